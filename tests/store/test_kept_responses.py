from agentgate.api.stored_responses import stored_response_work
from agentgate.conversation.records import Kept
from agentgate.conversation.turn import Identity
from agentgate.store.holds import place_hold, release_hold

ANN = Identity("acme", "ann")


def found(store, who, *ids):
    return store.write(lambda records: records.responses(who, ids))


def test_a_response_comes_with_its_ancestors_and_only_to_its_owner(store):
    chain = [Kept(f"r{n}\0", {"n": n}, f"r{n - 1}\0" if n else None) for n in range(4)]
    store.write(lambda records: records.keep_responses(ANN, chain))
    assert found(store, ANN, "r2\0", "other") == {one.id: one for one in chain[:3]}
    assert (
        found(store, Identity("acme", "bob"), "r2\0") == found(store, Identity("globex", "ann"), "r2\0") == {}
    )


def test_an_id_that_an_upstream_repeats_makes_no_loop(store):
    store.write(lambda records: records.keep_responses(ANN, [Kept("r", {"n": 1}), Kept("r", {"n": 2}, "r")]))
    assert found(store, ANN, "r") == {"r": Kept("r", {"n": 2}, "r")}


def test_a_legal_hold_outlasts_a_request_to_delete(store):
    store.write(lambda records: records.keep_responses(ANN, [Kept("r", {"items": ["m"]}), Kept("m", {})]))
    deletion = stored_response_work("DELETE", "/v1/responses/r", "", tenant="acme", mode="enforce")
    for change, left in ((place_hold, {"r", "m"}), (release_hold, set())):
        store.write(lambda records, change=change: change(records, ANN, None))
        store.run(deletion)
        assert found(store, ANN, "r", "m").keys() == left
