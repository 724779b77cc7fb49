from concurrent.futures import ThreadPoolExecutor

import pytest

from agentgate import Beliefs, ConfigError, InputError, StoreError
from agentgate.beliefs.wording import Level
from agentgate.conversation.messages import Document
from agentgate.conversation.requests import UseStore
from agentgate.store import Store
from agentgate.store.beliefs import NEWEST_PER_TERM
from tests.store.helpers import is_server, sql, sqlite_only

POLICY = """# Policy
Refunds are accepted within 30 days. Standard shipping takes 5 days. Our warehouse city is Lyon."""


@pytest.fixture
def ann(db):
    with Beliefs(db, user="ann") as beliefs:
        yield beliefs


def test_a_belief_outlasts_pressure_and_the_process(db, ann):
    ann.hold("refund", "window", "30 days", provenance="retrieved", confidence=0.9, source="policy.md")
    ann.tell("user", "city", "Lyon")
    revision = ann.correct("refund", "window", "60 days")
    assert (revision.accepted, revision.acknowledgment) == (False, None)
    with Beliefs(db, user="ann") as later:
        belief = later.get("Refund", "WINDOW")
        assert (belief.value, belief.confidence, belief.provenance) == ("30 days", 0.9, "retrieved")
        assert [belief.value for belief in later.all()] == ["30 days", "Lyon"]
        assert [entry.kind for entry in later.history("refund", "window")] == ["belief", "revision"]
        assert later.wording("user", "city") == Level.ASSERT


@pytest.mark.parametrize(
    ("about", "said", "false", "true"),
    [
        (("refund", "window"), "60 days", "5 days", "thirty days"),
        (("warehouse", "city"), "Metz", "Nice", "Lyon"),
    ],
)
def test_a_correction_consults_the_documents(db, ann, about, said, false, true):
    with Store(db) as store:
        policy = Document("policy.md", POLICY, "2")
        store.run(UseStore(lambda records: records.put_document("default", policy), writes=True))
    ann.hold(*about, said, confidence=0.5)
    assert ann.correct(*about, false).reason == "contradicted"
    revision = ann.correct(*about, true)
    assert revision.acknowledgment == f"I said {said}; it is {true}. Sorry for the mistake."
    assert (revision.source, revision.version) == ("policy.md", "2")
    assert list(ann.history())[-1].body["revision"] == revision.id


def test_a_failure_midway_loses_neither_value_and_acknowledges_nothing(db, ann):
    ann.hold("refund", "window", "60 days", confidence=0.5)
    if is_server(db):
        sql(db, "ALTER TABLE beliefs ADD CHECK (false) NOT VALID")
    else:
        sql(db, "CREATE TRIGGER full BEFORE INSERT ON beliefs BEGIN SELECT RAISE(ABORT, 'full'); END")
    with pytest.raises(StoreError):
        ann.correct("refund", "window", "30 days")
    assert ann.get("refund", "window").value == "60 days"
    assert [entry.kind for entry in ann.history()] == ["belief"]


def test_only_the_same_subject_and_an_exclusive_attribute_compete(ann):
    ann.tell("user", "city", "Lyon")
    ann.tell("sister", "city", "Nice")
    ann.tell("user", "employer", "Acme")
    for allergy in ("nuts", "milk"):
        ann.tell("user", "allergy", allergy, exclusive=False)
    assert [belief.value for belief in ann.all()] == ["Lyon", "Nice", "Acme", "nuts", "milk"]
    assert ann.retract("user", "allergy", "Nuts")
    assert [belief.value for belief in ann.recall("my allergies")] == ["milk"]


@pytest.mark.parametrize("who", [{"user": "bob"}, {"user": "ann", "tenant": "other"}, {"shared": True}])
def test_every_lookup_is_scoped(db, ann, who):
    ann.tell("order", "city", "Lyon", key="k")
    with Beliefs(db, **who) as other:
        assert other.get("order", "city") is None
        assert other.recall("order city Lyon") == other.all() == list(other.history()) == []
        assert not other.retract("order", "city")


@pytest.mark.parametrize("rules", ["default", "paper"])
def test_a_user_never_changes_a_shared_belief(db, rules):
    with Beliefs(db, shared=True) as operator, Beliefs(db, user="ann", rules=rules) as ann:
        operator.hold("refund", "window", "30 days", confidence=0.5)
        assert ann.correct("refund", "window", "60 days").accepted == (rules == "paper")
        with Beliefs(db, user="bob", rules=rules) as bob:
            assert [belief.value for belief in bob.recall("refunds?")] == ["30 days"]


def test_the_operators_change_reaches_what_was_said_and_inferred(db, ann):
    with Beliefs(db, shared=True) as operator:
        operator.hold("refund", "window", "60 days")
        ann.hold("refund", "window", "60 days")
        ann.infer("order 7", "refundable", "yes", premise=("refund", "window"))
        operator.hold("refund", "window", "30 days")
        assert ann.get("order 7", "refundable") is None
        assert ann.correct("refund", "window", "30 days").acknowledgment.startswith(
            "I said 60 days; it is 30"
        )
        operator.retract("refund", "window")
        assert ann.all() == []


def test_recall_finds_an_old_rare_match_behind_many_common_ones_in_any_script(ann):
    ann.hold("退款期限", "天数", "30天")
    for name in ["zebra", *range(3 * NEWEST_PER_TERM)]:
        ann.hold(f"order {name}", "status", "shipped")
    assert ann.recall("what is the status of order zebra", limit=3)[0].subject == "order zebra"
    assert [belief.value for belief in ann.recall("请问退款要多久")] == ["30天"]


def test_simultaneous_corrections_apologise_once_in_the_users_language(db, ann):
    ann.hold("refund", "window", "60", confidence=0.5)

    def correct(_):
        with Beliefs(db, user="ann", language="de-AT") as beliefs:
            return beliefs.correct("refund", "window", 30).acknowledgment

    with ThreadPoolExecutor(4) as pool:
        assert [*filter(None, pool.map(correct, range(4)))] == ["Ich sagte 60; nach Ihrer Angabe ist es 30."]


def test_odd_text_is_kept_as_it_is(ann):
    odd = "a\x00b\ud800 {old} %s :key '"
    ann.hold(odd, odd, odd, confidence=0.5)
    assert ann.get(odd, odd).value == odd
    assert odd in ann.correct(odd, odd, "x").acknowledgment


@pytest.mark.parametrize("user", [None, "", "  ", 7])
@sqlite_only
def test_an_empty_user_id_is_no_identity(db, user):
    with pytest.raises(InputError, match="pass user="):
        Beliefs(db, user=user)
    assert not db.exists()


def test_bad_input_is_named(db, ann):
    for name, wrong in [
        ("confidence", 90),
        ("confidence", float("nan")),
        ("provenance", "x"),
        ("value", " "),
    ]:
        with pytest.raises(InputError, match=name):
            ann.hold(**{"subject": "a", "attribute": "b", "value": "c", name: wrong})
    with pytest.raises(InputError, match="hold the premise first"):
        ann.infer("a", "b", "c", premise=("d", "e"))
    with pytest.raises(ConfigError, match="rules"):
        Beliefs(db, user="ann", rules="strict")
    assert ann.all() == []
