import pytest

from agentgate.store import Store


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    return tmp_path / "gate.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def store(db):
    with Store(db) as opened:
        yield opened
