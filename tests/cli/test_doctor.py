import json
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agentgate.cli import app
from agentgate.errors import ConfigError
from agentgate.store import Store, migrations
from tests.support.replies import (
    CLOSE,
    HANG,
    chunked,
    completion,
    text_events,
    tool_call,
    whole,
)
from tests.support.upstream import MockUpstream

ABILITIES = {
    "json_schema": "response_format",
    "logprobs": "logprobs",
    "tools": "tools",
    "streaming": "stream",
}


def refusal(status, message):
    return whole({"error": {"message": message}}, status)


def model(*, ignores=(), refuses=(), names=("small",), key=None):
    def script(request):
        if key and request.headers.get("authorization") != f"Bearer {key}":
            return refusal(401, f"wrong key: {request.headers.get('authorization', '')[7:]}")
        if request.method == "GET":
            return whole({"data": [{"id": name} for name in names]})
        asked = {name: value for name, value in request.json.items() if name not in ignores}
        if asked["model"] not in names:
            return refusal(404, "no such model")
        if refused := asked.keys() & set(refuses):
            return refusal(400, f"{refused.pop()} is not supported")
        return supported(asked)

    return script


def supported(asked):
    if "stream" in asked:
        return chunked(text_events("Hel", "lo"))
    if "tools" in asked:
        return whole(completion(None, [tool_call("get_weather", {"city": "Lyon"})]))
    if "response_format" in asked:
        fields = asked["response_format"]["json_schema"]["schema"]["properties"]
        return whole(completion(json.dumps({name: one["enum"][0] for name, one in fields.items()})))
    reply = completion("Hello")
    if "logprobs" in asked:
        token = {"token": "Hello", "logprob": -0.1}
        reply["choices"][0]["logprobs"] = {"content": [token | {"top_logprobs": [token]}]}
    return whole(reply)


@pytest.fixture(autouse=True)
def _surroundings(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # It would leave the logs pointing at the runner's closed stream.
    monkeypatch.setattr("agentgate.cli.doctor.configure_logs", lambda: None)


@pytest.fixture
def upstream():
    with MockUpstream() as mock:
        mock.main = model()
        yield mock


def doctor(*options):
    result = CliRunner().invoke(app, ["doctor", "--json", *options], catch_exceptions=False)
    printed = json.loads(result.stdout)
    checks = {check["check"]: check for check in printed["checks"]}
    failed = any(check["status"] == "fail" for check in checks.values())
    assert (result.exit_code, printed["ok"]) == (int(failed), not failed)
    assert all(check["fix"] for check in checks.values() if check["status"] in ("warn", "fail"))
    return checks


def troubles(checks):
    """Leaves out the console, which has no key in most tests."""
    wrong = {name: check["status"] for name, check in checks.items() if check["status"] in ("warn", "fail")}
    return {name: status for name, status in wrong.items() if name != "console"}


def test_a_sound_setup_passes_every_check_and_leaves_no_file(upstream, monkeypatch, tmp_path):
    monkeypatch.setenv("AGENTGATE_AUDIT_KEY", "0123456789abcdef")
    checks = doctor("--upstream", upstream.url)
    expected = ["config", "database", "console", "upstream", "key", "model", *ABILITIES]
    assert [(name, check["status"]) for name, check in checks.items()] == [(name, "ok") for name in expected]
    assert (len(upstream.requests), list(tmp_path.iterdir())) == (6, [])


@pytest.mark.parametrize("how", ["ignores", "refuses"])
@pytest.mark.parametrize(("check", "field"), ABILITIES.items())
def test_a_missing_ability_is_found_even_behind_a_200(upstream, check, field, how):
    upstream.main = model(**{how: [field]})
    checks = doctor("--upstream", upstream.url)
    assert troubles(checks) == {check: "warn"}
    assert ("not supported" in checks[check]["found"]) == (how == "refuses")


def test_a_model_that_refuses_max_tokens_is_asked_its_own_way(upstream):
    upstream.main = model(refuses=["max_tokens"])
    assert troubles(doctor("--upstream", upstream.url)) == {}
    assert "max_completion_tokens" in upstream.requests[-1].json


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (chunked(text_events("Hel", "lo")[:2]), "warn"),
        (chunked([*text_events("Hel")[:1], CLOSE]), "fail"),
        (refusal(429, "slow down"), "fail"),
    ],
)
def test_a_stream_that_does_not_finish_is_not_taken_for_support(upstream, script, status):
    upstream.main = lambda request: script if b'"stream"' in request.body else model()(request)
    assert troubles(doctor("--upstream", upstream.url)) == {"streaming": status}


@pytest.mark.parametrize("options", [(), ("--model", "small")])
def test_keys_are_tried_and_never_printed(upstream, monkeypatch, options):
    upstream.main = model(key="the-right-one")
    assert "OPENAI_API_KEY" in doctor("--upstream", upstream.url, *options)["key"]["fix"]
    monkeypatch.setenv("OPENAI_API_KEY", "a-wrong-one")
    checks = doctor("--upstream", upstream.url, *options)
    assert troubles(checks) == {"key": "fail"}
    assert "a-wrong-one" not in json.dumps(checks)
    monkeypatch.setenv("AGENTGATE_UPSTREAM_KEY", "the-right-one")
    assert troubles(doctor("--upstream", upstream.url, *options)) == {}


def test_models_are_chosen_and_misspellings_named(upstream, monkeypatch):
    upstream.main = model(names=("large", "small"))
    assert doctor("--upstream", upstream.url)["model"]["fix"] == "pass --model NAME"
    assert doctor("--upstream", upstream.url, "--model", "smal")["model"]["fix"] == "did you mean small?"
    monkeypatch.setenv("AGENTGATE_SIDE_MODEL", "small")
    checks = doctor("--upstream", upstream.url, "--model", "large")
    assert [checks[name]["found"].split()[-1] for name in ABILITIES] == ["small", "small", "large", "large"]
    monkeypatch.setenv("AGENTGATE_SIDE_MODEL", "tiny")
    assert troubles(doctor("--upstream", upstream.url, "--model", "large")) == {"side_model": "fail"}
    monkeypatch.setenv("AGENTGATE_EFFORT", "local")
    assert doctor("--upstream", upstream.url, "--model", "large")["logprobs"]["status"] == "skip"


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (whole(b"<html>Welcome</html>", content_type="text/html"), "/v1"),
        (refusal(404, "not found"), "/v1"),
        (whole(b"", 308, [("Location", "/elsewhere")]), "final URL"),
        ([HANG], "--timeout"),
    ],
)
@pytest.mark.parametrize("options", [(), ("--model", "small")])
def test_something_that_is_not_a_model_fails(upstream, script, advice, options):
    upstream.main = script
    timeout = "0.1" if script == [HANG] else "20"
    checks = doctor("--upstream", upstream.url, "--timeout", timeout, *options)
    [failed] = troubles(checks)
    assert advice in checks[failed]["fix"]


def test_a_closed_port_fails_without_showing_the_urls_secrets():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        checks = doctor("--upstream", f"http://a:hush@127.0.0.1:{unlistening.getsockname()[1]}/v1?k=hush")
    assert troubles(checks) == {"upstream": "fail"}
    assert "hush" not in json.dumps(checks)


@pytest.mark.parametrize(
    ("text", "check", "words"),
    [
        ("efort: local", "config", "did you mean effort?"),
        ("mode: [", "config", "not valid YAML"),
        ("workflow: absent.yaml", "workflow", "absent.yaml"),
        ("estimator: folder", "workflow", "needs a workflow"),
        ("documents: absent", "documents", "absent"),
        ("calibration: absent.json", "calibration", "absent.json"),
        ("db: absent/gate.db", "database", "no folder"),
        ("db: gate.yaml", "database", "not a database"),
    ],
)
def test_a_fault_in_the_config_is_named(text, check, words):
    Path("gate.yaml").write_text(text)
    checks = doctor("--config", "gate.yaml")
    assert troubles(checks) == {check: "fail"}
    assert words in f"{checks[check]['found']} {checks[check]['fix']}"


def test_what_would_be_silently_ignored_is_pointed_out(monkeypatch):
    Path("agentgate.yaml").write_text("mode: shadow")
    monkeypatch.setenv("AGENTGATE_EFORT", "local")
    monkeypatch.setenv("AGENTGATE_LOG_LEVEL", "info")
    checks = doctor()
    assert "--config agentgate.yaml" in checks["config"]["fix"]
    assert checks["variables"]["fix"] == "did you mean AGENTGATE_EFFORT?"


def test_a_flag_given_as_a_variable_is_called_a_flag(monkeypatch):
    monkeypatch.setenv("AGENTGATE_UPSTREAM", "http://model.invalid/v1")
    assert doctor()["variables"]["fix"] == "pass it as --upstream"


@pytest.mark.parametrize(
    ("setting", "fix"),
    [("", None), ("mode: shadow", "set mode: enforce"), ("effort: local", "set effort: balanced")],
)
def test_lookahead_that_would_never_run_is_pointed_out(setting, fix):
    Path("agentgate.yaml").write_text("lookahead: {revisions: 2}\n" + setting)
    assert doctor()["lookahead"]["fix"] == fix


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("SELECT 1", "ok"),
        (f"UPDATE {migrations.VERSION_TABLE} SET version_num = '{migrations.REVISIONS[0]}'", "warn"),
        (f"UPDATE {migrations.VERSION_TABLE} SET version_num = 'future'", "fail"),
        (f"DROP TABLE {migrations.VERSION_TABLE}", "fail"),
    ],
)
def test_a_database_is_judged_and_left_as_it_was(change, status):
    Store("gate.db").close()
    with closing(sqlite3.connect("gate.db", isolation_level=None)) as connection:
        connection.execute(change)
    before = Path("gate.db").read_bytes()
    assert doctor("--db", "gate.db")["database"]["status"] == status
    assert Path("gate.db").read_bytes() == before


def test_an_upstreams_words_cannot_drive_the_terminal(upstream):
    upstream.main = refusal(500, "\x1b[2Jbroken")
    result = CliRunner().invoke(app, ["doctor", "--upstream", upstream.url], color=True)
    assert (result.exit_code, "\x1b" in result.stdout, "broken" in result.stdout) == (1, False, True)


@pytest.mark.parametrize("options", [("--upstream", "localhost"), ("--upstream", ""), ("--timeout", "nan")])
def test_a_bad_flag_is_bad_input(options):
    assert isinstance(CliRunner().invoke(app, ["doctor", *options]).exception, ConfigError)


def test_a_postgresql_database_is_judged_without_being_set_up(postgres_url):
    for _ in range(2):
        assert "will be set up" in doctor("--db", postgres_url)["database"]["found"]
    Store(postgres_url).close()
    assert "up to date" in doctor("--db", postgres_url)["database"]["found"]
