"""The settings for keys and tenants, and naming a tenant outside the proxy."""

import json
import sys
from pathlib import Path

import pytest

from agentgate import Beliefs, ConfigError, Gate, InputError, feedback
from agentgate.api.settings import load_settings
from agentgate.cli import main

KEY = "0123456789abcdef-secret"


@pytest.mark.parametrize("variable", ["AGENTGATE_KEYS__Web", "AGENTGATE_KEYS__Web__KEY"])
def test_the_file_describes_a_key_and_a_variable_holds_it(monkeypatch, variable):
    Path("gate.yaml").write_text("keys:\n  Web: {tenant: acme, requests_per_minute: 5}\nlimits: {body: 2MiB}")
    with pytest.raises(ConfigError, match=r"keys.Web.key in gate.yaml: field required"):
        load_settings("gate.yaml")
    monkeypatch.setenv(variable, f"{KEY}\n")
    settings = load_settings("gate.yaml")
    entry = settings.keys["Web"]
    assert (entry.key.get_secret_value(), entry.requests_per_minute, settings.tenants) == (KEY, 5, {"acme"})
    assert settings.limits.body == 2 * 2**20
    assert KEY not in repr(settings) + settings.model_dump_json()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"keys": {"acme": "short"}}, "16 characters"),
        ({"keys": {KEY: "acme"}}, "NAME: KEY, in that order"),
        ({"keys": {KEY: {"tenant": "acme"}}}, "NAME: KEY, in that order"),
        ({"keys": {KEY: None}}, "NAME: KEY, in that order"),
        ({"keys": [KEY]}, "mapping"),
        ({"keys": {"a": KEY, "b": KEY}}, "a and b have the same key"),
        ({"keys": {"a": {"key": KEY, "requests_per_min": 1}}}, "did you mean requests_per_minute"),
        ({"keys": {"a": KEY}, "audit_key": KEY}, "also a proxy key"),
        ({"upstream_key": f"Bearer {KEY}"}, "no space"),
        ({"tenant": " "}, "setting tenant"),
    ],
)
def test_a_wrong_key_is_named_but_not_shown(settings, cause):
    with pytest.raises(ConfigError, match=cause) as raised:
        load_settings(**settings)
    assert KEY not in str(raised.value)


def test_the_library_and_the_commands_agree_on_a_tenant(monkeypatch, capsys):
    def command(*words):
        monkeypatch.setattr(sys, "argv", ["agentgate", *words, "--json"])
        with pytest.raises(SystemExit):
            main()
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    Path("policy.md").write_text("Refunds are accepted within 37 days.")
    command("documents", "load", "policy.md", "--tenant", "acme")
    assert command("documents", "list") == []
    seen = []
    with Gate(lambda messages: seen.extend(messages) or "Yes.", tenant="acme", effort="local") as gate:
        turn = gate.chat("Are refunds accepted?", user="ann").agentgate.turn
    assert "37 days" in seen[-1]["content"]
    with pytest.raises(InputError):
        feedback(turn, expect="act")

    monkeypatch.setenv("AGENTGATE_TENANT", "acme")
    feedback(turn, expect="act")
    with Beliefs(user="ann") as beliefs:
        beliefs.tell("user", "city", "Lyon")
    assert "Lyon" in str(command("audit", "show", "--user", "ann"))
    assert [line["id"] for line in command("documents", "list")] == ["policy.md"]
    assert command("documents", "withdraw", "policy.md")[0]["status"] == "withdrawn"
    assert command("audit", "forget", "--user", "ann", "--yes")[0]["tenant"] == "acme"
    assert {entry["tenant"] for entry in command("audit", "log")} == {"acme"}
