from pathlib import Path

import pytest

from agentgate import ConfigError
from agentgate.api.settings import load_settings


def test_a_keyword_beats_a_variable_which_beats_the_file(monkeypatch):
    Path("gate.yaml").write_text("mode: shadow\neffort: local\nprice: 0.3\ntools:\n  Pay: {risk: read}\n")
    monkeypatch.setenv("AGENTGATE_EFFORT", "thorough")
    monkeypatch.setenv("AGENTGATE_PRICE", "0.4")
    monkeypatch.setenv("AGENTGATE_TOOLS__sendMail__RISK", "irreversible")
    settings = load_settings("gate.yaml", price=0.5, db=Path("x.db"))
    assert (settings.mode, settings.effort, settings.price, settings.db) == (
        "shadow",
        "thorough",
        0.5,
        "x.db",
    )
    assert {name: tool.risk for name, tool in settings.tools.items()} == {
        "Pay": "read",
        "sendMail": "irreversible",
    }


@pytest.mark.parametrize(
    "content", [b"mode: off", b"\xef\xbb\xbfMode: Off\r\n\r\ntools:\r\n", "mode: OFF".encode("utf-16")]
)
def test_a_file_reads_as_people_save_it(content):
    Path("gate.yaml").write_bytes(content)
    assert load_settings("gate.yaml").mode == "off"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("efort: local", "setting efort in gate.yaml: no such name; did you mean effort?"),
        ("mode: loud", "setting mode in gate.yaml: should be 'enforce', 'shadow' or 'off'"),
        ("tools: {pay: {risk: high}}", "setting tools.pay.risk in gate.yaml: should be 'read'"),
        ("upstream: http://model.invalid/v1", "the commands take it as --upstream"),
        ("audit_key: ${CONSOLE_AUDIT_KEY}", "audit_key in gate.yaml: variables are not expanded"),
        ("upstream_key: $OPENAI_API_KEY", "upstream_key in gate.yaml: variables are not expanded"),
        ("keys:\n  acme: ${ACME_PROXY_KEY_1}", "keys.acme.key in gate.yaml: variables are not expanded"),
        ("price: .nan", "setting price"),
        ("mode: shadow\nmode: off", "line 2"),
        ("mode: [", "not valid YAML"),
        ("- mode", "should hold settings by name"),
    ],
)
def test_a_wrong_setting_gets_one_line_with_the_cause(content, message):
    Path("gate.yaml").write_text(content)
    with pytest.raises(ConfigError) as raised:
        load_settings("gate.yaml")
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_wrong_variable_is_named_as_one(monkeypatch):
    monkeypatch.setenv("AGENTGATE_MODE", "loud")
    with pytest.raises(ConfigError, match="setting mode in the AGENTGATE_"):
        load_settings()


def test_a_switch_in_place_of_a_section_is_shown_what_goes_there():
    with pytest.raises(ConfigError, match=r"setting lookahead: .* as in \{revisions: "):
        load_settings(lookahead=True)


@pytest.mark.parametrize("name", ["db", "documents", "workflow", "encoder", "estimator", "calibration"])
def test_every_path_may_start_at_home(name):
    assert getattr(load_settings(**{name: "~/gate"}), name) == str(Path.home() / "gate")
