"""Keys: who gets in, and what goes upstream."""

import httpx
import openai
import pytest
from starlette.routing import Route

from agentgate.api.settings import Settings
from agentgate.errors import ConfigError
from agentgate.server import monitoring
from agentgate.server.address import UpstreamAddress
from agentgate.server.app import create_app, for_auditors
from agentgate.server.run import check_access
from tests.server.talk import ACME, AUDIT, GLOBEX, HELLO, VAGUE, bearer, open_request, send_exactly
from tests.support.proxy import running_proxy
from tests.support.replies import whole

KEYS = {"acme": ACME, "globex": GLOBEX}


@pytest.fixture(scope="module")
def holding(_mock):
    with (
        running_proxy(
            _mock.url, keys=KEYS, upstream_key="sk-held", audit_key=AUDIT, verdict_wait=None
        ) as url,
        httpx.Client(base_url=url) as http,
    ):
        yield http


@pytest.fixture(scope="module")
def passing(_mock):
    with (
        running_proxy(_mock.url, keys=KEYS, audit_key=AUDIT, verdict_wait=None) as url,
        httpx.Client(base_url=url) as http,
    ):
        yield http


@pytest.mark.parametrize(
    "headers",
    [
        bearer(ACME),
        {"authorization": f"bearer  {ACME}"},
        {"x-api-key": ACME, "authorization": "Bearer unused"},
        {"api-key": ACME, "openai-project": "another", "x-gateway-auth": f"Bearer {ACME}"},
        {"x-agentgate-key": ACME, "x-api-key": "sk-own"},
    ],
)
def test_a_held_key_replaces_the_clients_on_main_side_and_relayed_calls(holding, upstream, headers):
    assert holding.post("chat/completions", json=VAGUE, headers=headers).status_code == 200
    assert holding.get("models", headers=headers).status_code == 200
    assert (len(upstream.side_calls), len(upstream.main_calls)) == (1, 2)
    for sent in upstream.requests:
        assert [pair for pair in sent.header_list if pair[0] in {*headers, "authorization"}] == [
            ("authorization", "Bearer sk-held")
        ]


def test_the_sdk_passes_its_own_key_through(passing, upstream):
    url, ours = str(passing.base_url), {"X-Agentgate-Key": ACME}
    with openai.OpenAI(base_url=url, api_key="sk-own", default_headers=ours) as client:
        client.chat.completions.create(**VAGUE)
    assert [sent.headers["authorization"] for sent in upstream.requests] == ["Bearer sk-own"] * 2
    assert ACME not in repr(upstream.requests)


@pytest.mark.parametrize("key", [ACME, GLOBEX, AUDIT])
def test_none_of_our_keys_is_passed_through(passing, upstream, key):
    passing.post("chat/completions", json=HELLO, headers={"x-agentgate-key": ACME} | bearer(key))
    assert "authorization" not in upstream.requests[0].headers


@pytest.mark.parametrize("route", ["chat/completions", "embeddings", "agentgate/feedback", "nowhere"])
@pytest.mark.parametrize(
    "headers",
    [{}, bearer(ACME[:-1]), bearer(AUDIT), bearer("sk-held"), {"x-agentgate-key": "wrong"} | bearer(ACME)],
)
def test_without_a_proxy_key_nothing_is_served(holding, upstream, route, headers):
    response = holding.post(route, json=HELLO, headers=headers)
    assert (response.status_code, response.json()["error"]["code"]) == (401, "invalid_api_key")
    assert response.headers["www-authenticate"].startswith("Bearer")
    assert not upstream.requests


def test_a_stranger_is_refused_before_the_body_arrives(holding):
    with open_request(str(holding.base_url), HELLO, length=2**20) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 401")


def test_a_key_in_the_query_is_refused(holding, upstream):
    response = holding.get("models", params={"key": ACME}, headers=bearer(ACME))
    assert (response.json()["error"]["code"], upstream.requests) == ("key_in_url", [])


@pytest.mark.parametrize("route", ["chat/completions", "embeddings"])
def test_a_refusal_of_the_held_key_is_ours_and_does_not_quote_it(holding, upstream, route):
    upstream.main = whole({"error": {"message": "Incorrect API key: sk-held"}}, 401)
    response = holding.post(route, json=HELLO, headers=bearer(ACME))
    assert (response.status_code, "upstream_key" in response.text) == (502, True)
    assert "sk-held" not in response.text


def test_with_keys_any_host_name_will_do_and_monitors_need_none(holding, upstream):
    url, host = str(holding.base_url), {"Host": "gate.internal"}
    assert send_exactly(url, "GET", "/v1/models", headers=host | bearer(ACME))[0] == 200
    for path in ("/healthz", "/readyz", "/metrics"):
        assert holding.get(holding.base_url.join(path), headers=host).status_code == 200


def test_a_web_page_cannot_spend_the_key_that_a_keyless_proxy_holds(upstream):
    with running_proxy(upstream.url, upstream_key="sk-held") as url:
        for path in ("/v1/chat/completions", "/v1/agentgate/feedback", "/v1/embeddings", "/metrics"):
            for page in ({"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}, {"Host": "rebound.example"}):
                assert send_exactly(url, "POST", path, b"{}", page)[0] == 403
        assert not upstream.requests
        send_exactly(url, "GET", "/v1/models")
    assert upstream.requests[0].headers["authorization"] == "Bearer sk-held"


@pytest.mark.parametrize(("audit_key", "statuses"), [(AUDIT, [200, 401, 401]), (None, [403, 403, 403])])
def test_an_audit_route_takes_the_audit_key_and_no_other(upstream, monkeypatch, audit_key, statuses):
    def with_an_audit_route(*arguments):
        app = create_app(*arguments)
        app.routes.append(Route("/audited", for_auditors(monitoring.health)))
        return app

    monkeypatch.setattr("tests.support.proxy.create_app", with_an_audit_route)
    with running_proxy(upstream.url, keys=KEYS, audit_key=audit_key) as url:
        tried = (bearer(AUDIT), bearer(ACME), {})
        assert [send_exactly(url, "GET", "/audited", headers=headers)[0] for headers in tried] == statuses


@pytest.mark.parametrize(
    ("settings", "url", "cause"),
    [
        ({}, "", "there are no keys"),
        ({"audit_key": AUDIT, "upstream_key": "k"}, "", "there are no keys"),
        ({"keys": KEYS, "audit_key": "short"}, "", "audit_key needs 16"),
        ({"keys": KEYS, "upstream_key": "k"}, "ann:secret@", "remove one"),
        ({"keys": KEYS, "documents": "policy"}, "", "which no key has"),
    ],
)
def test_an_unsafe_or_contradictory_start_is_refused(settings, url, cause):
    check_access("0.0.0.0", Settings(keys=KEYS), UpstreamAddress(f"http://{url}localhost/v1"))
    with pytest.raises(ConfigError, match=cause):
        check_access("0.0.0.0", Settings(**settings), UpstreamAddress(f"http://{url}localhost/v1"))
