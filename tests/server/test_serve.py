"""The command, as a real process."""

import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import openai
import pytest

from agentgate.cli import main
from agentgate.store import Store
from tests.server.talk import HELLO, VAGUE, WHICH_MERCURY, send_exactly, text_of
from tests.support.replies import chunked, text_events
from tests.support.upstream import eventually


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "agentgate", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (announced := re.search(r"serving (\S+)", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield process, announced[1], said
        finally:
            process.terminate()


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_drains_streams_and_flushes_the_log(upstream, tmp_path, workers):
    stopping, db = threading.Event(), tmp_path / "log.db"
    first, *rest = text_events("Before", " and after")
    upstream.main, upstream.side = chunked([first, stopping, *rest]), WHICH_MERCURY
    with serving("--upstream", upstream.url, "--db", db, "--workers", workers) as (process, url, _):
        client = openai.OpenAI(base_url=url, api_key="k", max_retries=0)
        assert client.chat.completions.create(**VAGUE).agentgate["action"] == "ask"
        chunks = client.chat.completions.create(**HELLO, stream=True)
        process.send_signal(signal.SIGTERM)
        eventually(lambda: not is_listening(url))
        stopping.set()
        assert text_of(chunks) == "Before and after"
        assert (process.wait(30), process.stderr.read()) == (0, "")
    with Store(db) as store:
        assert [entry.body["outcome"] for entry in store.entries()] == ["delivered", "delivered"]


def test_an_unreachable_upstream_is_a_warning_and_the_proxy_still_starts():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        with serving("--upstream", base, "--db", ":memory:") as (_, url, said):
            assert said.startswith(f"agentgate: warning: no answer from the upstream at {base}")
            assert send_exactly(url, "GET", "/v1/models")[0] == 502


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--upstream", ""], "--upstream http"),
        (["--upstream", "localhost/v1"], "not an http(s) URL"),
        (["--host", "0.0.0.0"], "use 127.0.0.1"),
        (["--port", "70000"], "outside 0..65535"),
        (["--port", "{busy}"], "already in use"),
        (["--port", "{upstream}"], "the proxy's own"),
        (["--mode", "loud"], "setting mode"),
        (["--config", "missing.yaml"], "missing.yaml"),
        (["--db", "a-file/log.db"], "a-file"),
        (["--workers", "0"], "--workers"),
        (["--workers", "2", "--db", ":memory:"], "in memory"),
        (["--config", "workflow.yaml"], "no-such-workflow"),
        (["--config", "workflow.yaml", "--workers", "2"], "no-such-workflow"),
        (["--config", "documents.yaml"], "no-such-documents"),
        (["--config", "calibration.yaml"], "no-such-calibration"),
        (["--config", "estimator.yaml"], "needs a workflow"),
    ],
)
def test_a_wrong_start_is_one_line_and_exit_2(upstream, tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("agentgate.cli.serve.configure_logs", lambda: None)
    monkeypatch.setattr("agentgate.server.run.run", lambda *_, **__: pytest.fail("the proxy started"))
    (tmp_path / "a-file").touch()
    for setting in ("workflow", "documents", "calibration", "estimator"):
        (tmp_path / f"{setting}.yaml").write_text(f"{setting}: no-such-{setting}")
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(SystemExit) as stop:
        given = [option.format(busy=busy.getsockname()[1], upstream=upstream.port) for option in options]
        monkeypatch.setattr(
            sys, "argv", ["agentgate", "serve", "--upstream", upstream.url, "--port", "0", *given]
        )
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert (stop.value.code, cause in line) == (2, True), line
