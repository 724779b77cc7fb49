import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from typer.testing import CliRunner

from agentgate.api.settings import Settings, load_settings
from agentgate.cli import app
from agentgate.errors import ConfigError


def init(*options):
    return CliRunner().invoke(app, ["init", *options], catch_exceptions=False).stdout


def test_the_file_states_the_defaults_and_its_commented_settings_work():
    Path("conf").mkdir()
    init("conf/gate.yaml")
    assert load_settings("conf/gate.yaml") == Settings()
    text = Path("conf/gate.yaml").read_text()
    schema = json.loads(Path("conf", re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]).read_text())
    Path("all.yaml").write_text(re.sub(r"^# (?=\w+:|  )", "", text, flags=re.MULTILINE))
    settings = load_settings("all.yaml")
    assert (settings.tools["refund_order"].risk, settings.retention.days) == ("irreversible", 90)
    for written in (text, Path("all.yaml").read_text()):
        jsonschema.validate(yaml.safe_load(written), schema)


@pytest.mark.parametrize("name", ["agentgate.yaml", "agentgate.schema.json"])
def test_a_file_is_replaced_only_when_asked(name, tmp_path):
    Path(name).write_text("mine")
    with pytest.raises(ConfigError, match="--force"):
        init()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]
    assert f"Replaced {name}" in init("--force")
    assert Path(name).read_text() != "mine"


def test_a_second_config_shares_the_schema():
    init()
    printed = json.loads(init("other.yaml", "--json"))
    assert printed == {"config": "other.yaml", "schema": "agentgate.schema.json", "replaced": []}


@pytest.mark.parametrize("path", [".", "gate.json", "absent/gate.yaml", "x" * 300])
def test_an_unusable_path_is_refused(path, tmp_path):
    with pytest.raises(ConfigError):
        init(path)
    assert list(tmp_path.iterdir()) == []
