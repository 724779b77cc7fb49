import sys
from functools import partial

import pytest

from agentgate.cli import main
from agentgate.store import Store
from tests.audit.story import tell_the_story


@pytest.fixture(scope="session")
def story(tmp_path_factory):
    path = tmp_path_factory.mktemp("story") / "gate.db"
    with Store(path) as store:
        tell_the_story(store)
    return path.read_bytes()


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path, story):
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres_url")
        with Store(url) as store:
            tell_the_story(store)
        return url
    (tmp_path / "data").mkdir()
    path = tmp_path / "data" / "gate.db"
    path.write_bytes(story)
    return path


@pytest.fixture
def audit(command):
    return partial(command, "audit")


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agentgate", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
