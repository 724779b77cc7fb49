import re
import subprocess
import sys
import time

import httpx
import pytest

from agentgate.cli import main
from tests.samples import logged
from tests.server.talk import ACME, AUDIT, bearer


@pytest.fixture
def visitor(reader):
    with httpx.Client(base_url=reader.base_url, trust_env=False) as client:
        yield client


def sign_in(client, key=AUDIT, **fields):
    return client.post("sign-in", data={"key": key, **fields})


def token_of(client):
    return re.search(r'name="token" value="(\w+)"', client.get("records").text)[1]


def test_a_bearer_key_opens_the_page_and_user_filters_it(reader):
    address = str(reader.base_url).rstrip("/")
    page = reader.get(address, params={"user": "ann@example.org"})
    assert "cracked lid" in page.text and "Mercury" not in page.text
    assert page.headers["cache-control"] == "no-store"
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    refusal = reader.get(address, headers=bearer("wrong"))
    assert (refusal.status_code, "Audit key" in refusal.text, "Mercury" in refusal.text) == (401, True, False)


def test_without_an_audit_key_it_is_closed(serving, db):
    with serving(db, audit_key=None) as http:
        for response in (http.get(""), http.get("api/search"), sign_in(http, "")):
            assert (response.status_code, "set audit_key" in response.text) == (403, True)


def test_a_session_needs_the_key_and_ends(visitor, monkeypatch):
    assert (sign_in(visitor, "wröng").status_code, dict(visitor.cookies)) == (401, {})
    cookie = sign_in(visitor, f" {AUDIT}\n").headers["set-cookie"]
    assert "HttpOnly" in cookie and AUDIT not in cookie
    assert (visitor.get("search").status_code, visitor.get("api/search").status_code) == (200, 401)
    prolonged = cookie.partition(";")[0].replace("=", "=9")
    assert visitor.get("search", headers={"cookie": prolonged}).status_code == 401
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert visitor.get("search").status_code == 401


@pytest.mark.parametrize(("key", "status"), [(AUDIT, 200), ("a-new-audit-key", 401)])
def test_another_worker_takes_the_session_until_the_key_changes(visitor, serving, db, key, status):
    cookie = sign_in(visitor).headers["set-cookie"].partition(";")[0]
    with serving(db, audit_key=key) as other:
        assert other.get("search", headers={"cookie": cookie, **bearer("none")}).status_code == status


@pytest.mark.parametrize(
    "back", ["https://example.invalid/", "//example.invalid", "/console/\r\nx: y", "/v1/models"]
)
def test_signing_in_leads_only_into_the_console(visitor, back):
    assert sign_in(visitor, back=back).headers["location"] == "/console"


def test_a_form_needs_its_own_token_and_origin(http, db, turns):
    del http.headers["authorization"]
    sign_in(http)
    earlier = token_of(http)
    sign_in(http)
    token, own = token_of(http), f"http://{http.base_url.netloc.decode()}"

    def post(token, **headers):
        form = {"turn": turns["held"], "decision": "right", "token": token}
        return http.post("feedback", data=form, headers=headers).status_code

    assert post("") == post(earlier) == post("é") == 403
    assert post(token, origin="http://example.invalid") == post(token, origin="null") == 403
    assert post(token, **{"sec-fetch-site": "same-site"}) == 403
    assert (logged(db, "feedback"), post(token, origin=own), len(logged(db, "feedback"))) == ([], 303, 1)


def test_only_a_proxy_with_keys_answers_to_another_name(reader, serving, db):
    host = {"host": "gate.example.invalid"}
    assert reader.get("search", headers=host).status_code == 403
    with serving(db, keys={"acme": ACME}) as http:
        assert http.get("search", headers=host).status_code == 200


def test_the_proxy_does_not_load_the_console_to_start():
    code = "import sys, agentgate.server.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "server.proxy" in loaded and "jinja2" not in loaded and "server.console." not in loaded


def test_the_command_serves_a_database_with_a_key_of_its_own(db):
    command = [sys.executable, "-m", "agentgate", "audit", "serve", "--db", db, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url, key = server.stderr.readline().split()[-1], server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
                for page in ("search", "api/search"):
                    assert http.get(page).status_code == 401
                    assert "cracked lid" in http.get(page, headers=bearer(key)).text
                assert http.get(url.removesuffix("console")).headers["location"] == "/console"
                assert sign_in(http, key).status_code == 303
                assert http.get("search", headers={"host": "example.invalid"}).status_code == 403
        finally:
            server.terminate()
        assert (server.wait(), server.stderr.read()) == (0, "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--host", "0.0.0.0"], "audit_key needs 16"), (["--db", "absent.db"], "absent.db")],
)
def test_the_command_refuses_a_bad_start(monkeypatch, capsys, options, cause):
    monkeypatch.setattr("agentgate.cli.audit.serving.configure_logs", lambda: None)
    monkeypatch.setattr(sys, "argv", ["agentgate", "audit", "serve", "--port", "0", *options])
    with pytest.raises(SystemExit) as stop:
        main()
    assert (stop.value.code, cause in capsys.readouterr().err) == (2, True)
