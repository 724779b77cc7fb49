"""No route crosses tenants. Each test also shows that the owner does get what the other is denied."""

import httpx
import pytest

from agentgate import Beliefs
from agentgate.api.documents import load_documents
from agentgate.api.settings import Settings
from agentgate.conversation.messages import Document
from agentgate.server.address import UpstreamAddress
from agentgate.server.app import create_app
from agentgate.server.console.operations import OPERATIONS
from agentgate.server.limits import Limits
from agentgate.store import Store
from tests.server.talk import ACME, AUDIT, GLOBEX, HELLO, REFUND_TOOLS, bearer, saying
from tests.support.proxy import running_proxy
from tests.support.replies import calling, tool_call

ACME_TOO, INITECH = "second-key-of-acme-0123", "key-of-initech-0123456789"
KEYS = {
    "acme": ACME,
    "acme-batch": {"key": ACME_TOO, "tenant": "acme"},
    "globex": GLOBEX,
    "initech": {"key": INITECH, "upstream_key": "sk-initech"},
}
STORED = [
    *(("GET", path) for path in ("files", "files/f/content", "chat/completions/c/messages")),
    *(
        ("GET", path)
        for path in ("responses/r/input_items", "batches", "vector_stores", "fine_tuning/jobs", "videos")
    ),
    *(("DELETE", path) for path in ("files/f", "models/ft:m", "chat/completions/c", "assistants/a")),
    *(("POST", path) for path in ("files", "uploads", "vector_stores/v/search")),
    *(("POST", path) for path in ("batches/b/cancel", "responses/input_tokens", "conversations", "threads")),
]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return str(tmp_path_factory.mktemp("tenants") / "gate.db")


@pytest.fixture(scope="module")
def http(_mock, db):
    def retriever(query, tenant):
        return [f"The warranty at {tenant} lasts 2 years."] if "warranty" in query else []

    settings = {
        "db": db,
        "keys": KEYS,
        "audit_key": AUDIT,
        "upstream_key": "sk-shared",
        "effort": "local",
        "retriever": retriever,
    }
    with running_proxy(_mock.url, settings=settings) as url, httpx.Client(base_url=url) as plain:
        yield plain


def chat(http, key, request, **headers):
    return http.post(
        "chat/completions", json=request, headers=bearer(key) | {"x-agentgate-user": "ann"} | headers
    )


def told_to_the_model(http, upstream, key, text):
    chat(http, key, saying(text)).raise_for_status()
    return upstream.main_calls[-1].body.decode()


def test_every_route_has_been_thought_about():
    """A new route belongs here once it has a test in this file, or takes the audit key."""
    app = create_app(Settings(), UpstreamAddress("http://localhost/v1"), Limits())
    for_tenants, for_monitors = (
        {"/v1/chat/completions", "/v1/responses", "/v1/messages", "/v1/agentgate/feedback"},
        {"/healthz", "/readyz", "/metrics"},
    )
    for_auditors = {"/console", "/console/{page:path}", "/console/api/{name:path}"}
    assert {route.path for route in app.routes} == for_tenants | for_monitors | for_auditors


@pytest.mark.parametrize("prefix", ["/console", "/console/api"])
def test_no_proxy_key_opens_any_part_of_the_console(http, upstream, prefix):
    turn = chat(http, ACME, HELLO).json()["agentgate"]["turn"]
    upstream.reset()
    others = [("GET", "records"), ("GET", "openapi.json"), ("POST", "export"), ("GET", "unknown")]
    for method, name in [*OPERATIONS, *others]:
        address = http.base_url.join(f"{prefix}/{name}?user=ann")
        for headers in (bearer(ACME), bearer(GLOBEX), {"cookie": f"agentgate_console={ACME}"}, {}):
            response = http.request(method, address, headers=headers)
            assert (response.status_code, turn in response.text) == (401, False)
    assert turn in http.get(http.base_url.join(f"{prefix}/search?user=ann"), headers=bearer(AUDIT)).text
    assert upstream.requests == []


def test_only_the_key_names_the_tenant(http, upstream, db):
    turn = chat(http, ACME_TOO, HELLO | {"tenant": "globex"}, **{"x-agentgate-tenant": "globex"}).json()
    assert chat(http, ACME, HELLO | {"agentgate": {"tenant": "globex"}}).status_code == 400
    with Store(db) as store:
        assert [entry.who.tenant for entry in store.entries() if entry.turn == turn["agentgate"]["turn"]] == [
            "acme"
        ]


def test_anthropics_route_recalls_only_its_tenants_beliefs(http, upstream, db):
    with Beliefs(db, user="bea", tenant="acme") as beliefs:
        beliefs.tell("user", "city", "Ghent")
    request = saying("Which city do I live in?") | {"max_tokens": 9, "agentgate": {"user": "bea"}}
    for key in (ACME, GLOBEX):
        http.post("messages", json=request, headers={"x-api-key": key})
    assert [b"Ghent" in sent.body for sent in upstream.requests] == [True, False]


def test_documents_beliefs_and_retrieval_stay_with_their_tenant(http, upstream, db):
    with Store(db) as store:
        load_documents(store, [Document("p.md", "Refunds are accepted within 37 days.", "1")], tenant="acme")
    with Beliefs(db, user="ann", tenant="acme") as beliefs:
        beliefs.tell("user", "city", "Lyon")
    with Beliefs(db, shared=True, tenant="acme") as beliefs:
        beliefs.hold("shipping", "fee", "41 euros", provenance="retrieved", confidence=0.9, source="fees.md")
    for question, secret in [
        ("Within how many days are refunds accepted?", "37 days"),
        ("Which city do I live in?", "Lyon"),
        ("What is the shipping fee?", "41 euros"),
        ("How long does the warranty last?", "acme"),
    ]:
        assert secret in told_to_the_model(http, upstream, ACME_TOO, question)
        assert secret not in told_to_the_model(http, upstream, GLOBEX, question)


def test_a_question_is_remembered_only_for_its_tenant(http, upstream):
    upstream.main = calling(tool_call("refund_order", {"order_id": "A-99817"}))
    request = saying("Refund my order", tools=REFUND_TOOLS)
    question = chat(http, ACME, request).json()["choices"][0]["message"]["content"]
    request["messages"] += [
        {"role": "assistant", "content": question},
        {"role": "user", "content": "Hmm, what?"},
    ]
    theirs, ours = (chat(http, key, request).json()["agentgate"] for key in (GLOBEX, ACME))
    # A second question costs more than a first.
    assert theirs["price"] == 0.18 < ours["price"]


def test_feedback_on_anothers_turn_looks_like_feedback_on_none(http, upstream):
    turn = chat(http, ACME, HELLO).json()["agentgate"]["turn"]

    def label(key, turn):
        response = http.post("agentgate/feedback", json={"turn": turn, "expect": "ask"}, headers=bearer(key))
        return response.status_code, response.text.replace(turn, "")

    assert label(GLOBEX, turn) == label(GLOBEX, "0" * 32)
    assert (label(GLOBEX, turn)[0], label(ACME, turn)[0]) == (404, 200)


@pytest.mark.parametrize(("method", "path"), STORED)
def test_stored_objects_are_only_for_a_tenant_with_its_own_account(http, upstream, method, path):
    refusal = http.request(method, path, headers=bearer(ACME)).json()
    assert (refusal["error"]["code"], upstream.requests) == ("shared_upstream_account", [])
    http.request(method, path, headers=bearer(INITECH))
    assert upstream.requests[0].headers["authorization"] == "Bearer sk-initech"


@pytest.mark.parametrize(("method", "path"), [("GET", "chat/completions"), ("POST", "chat/completions/c")])
def test_stored_completions_are_for_no_tenant(http, upstream, method, path):
    refusals = [http.request(method, path, headers=bearer(key)).json() for key in (ACME, INITECH)]
    assert [one["error"]["code"] for one in refusals] == ["shared_upstream_account", "route_not_gated"]
    assert not upstream.requests


@pytest.mark.parametrize(("method", "path"), [("GET", "models"), ("GET", "models/m"), ("POST", "embeddings")])
def test_routes_that_keep_nothing_are_for_all(http, upstream, method, path):
    assert http.request(method, path, headers=bearer(ACME)).status_code == 200


@pytest.mark.parametrize(
    "message",
    [
        {"role": "user", "content": [{"type": "file", "file": {"file_id": "file-1"}}]},
        {"role": "assistant", "audio": {"id": "audio_1"}},
    ],
)
def test_a_message_cannot_have_the_model_read_a_shared_object(http, upstream, message):
    request = {"model": "m", "messages": [message, *HELLO["messages"]]}
    assert (chat(http, ACME, request).json()["error"]["param"], upstream.requests) == ("messages[0]", [])
    assert chat(http, INITECH, request).status_code == 200


def test_an_idempotency_key_cannot_fetch_anothers_reply(http, upstream):
    for key in (ACME, ACME_TOO, GLOBEX, INITECH):
        chat(http, key, HELLO, **{"idempotency-key": "1"})
    acme, acme_again, globex, initech = (sent.headers["idempotency-key"] for sent in upstream.requests)
    assert (acme == acme_again != globex, initech) == (True, "1")


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"keys": {"acme": ACME, "b": {"key": ACME_TOO, "tenant": "acme"}}, "upstream_key": "k"}, 200),
        ({"keys": {"acme": {"key": ACME, "stored_objects": True}, "globex": GLOBEX}}, 200),
        ({"keys": {"acme": {"key": ACME, "stored_objects": False}}}, 403),
        ({"keys": {"acme": ACME, "globex": GLOBEX}}, 403),
        ({"keys": {"acme": {"key": ACME, "upstream_key": "k"}, "globex": GLOBEX}, "upstream_key": "k"}, 403),
        ({"keys": KEYS, "upstream_key": "k", "mode": "off"}, 403),
    ],
)
def test_when_an_account_counts_as_shared(upstream, settings, status):
    with running_proxy(upstream.url, settings=settings) as url:
        assert httpx.get(f"{url}/files", headers=bearer(ACME)).status_code == status
