import pytest

from agentgate.store import Store


@pytest.fixture
def db(tmp_path):
    return tmp_path / "gate.db"


@pytest.fixture
def store(db):
    with Store(db) as opened:
        yield opened
