import itertools
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.beliefs.inference import inferred
from agentgate.beliefs.ledger import Ledger
from agentgate.beliefs.policy import BeliefPolicy
from agentgate.beliefs.replay import change_in, replay
from agentgate.beliefs.values import same_value
from agentgate.beliefs.wording import Level, level_of
from agentgate.conversation.beliefs import Belief, Claim, Slot
from agentgate.conversation.requests import UseStore
from agentgate.conversation.turn import Identity
from agentgate.errors import InputError
from agentgate.store import LogFilter, Store
from agentgate.store.belief_tables import beliefs
from agentgate.store.encoding import decode_name

_tenants = itertools.count()


@pytest.fixture(scope="module")
def store():
    with Store(":memory:") as opened:
        yield opened


class Desk:
    """A ledger in a tenant of its own, with one transaction for each call."""

    def __init__(self, store, rules="default", user="ann", tenant=None, **options):
        self.store, self.policy, self.options = store, BeliefPolicy(rules=rules), options
        self.who = Identity(tenant or f"t{next(_tenants)}", user)

    def beside(self, user="ann", **options):
        return Desk(self.store, self.policy.rules, user, self.who.tenant, **options)

    def __getattr__(self, name):
        def call(*arguments, **keywords):
            def work(records):
                return getattr(Ledger(records, self.who, self.policy, **self.options), name)(
                    *arguments, **keywords
                )

            return self.store.run(UseStore(work, writes=True))

        return call

    def log(self):
        return list(self.store.entries(LogFilter(tenant=self.who.tenant)))

    def table(self):
        rows = self.store.run(UseStore(lambda records: records.connection.execute(beliefs.select()).all()))
        return {
            Slot(self.who.tenant, decode_name(row.user_id), row.scope, row.key): Belief.from_json(
                json.loads(row.body)
            )
            for row in rows
            if decode_name(row.tenant) == self.who.tenant
        }


def capital(value, confidence=None, country="France"):
    return Claim(country, "capital", value, confidence=confidence)


def document(value, version=None, country="France"):
    return Claim(country, "capital", value, "retrieved", 0.8, "atlas.md", version)


def test_the_worked_example(store):
    desk = Desk(store, "paper")

    def ask(claim):
        claim = desk.get(claim.subject, claim.attribute) or claim
        if (level := level_of(claim, desk.policy)) != Level.DECLINE:
            desk.hold(claim)
        return level

    def held(subject, attribute="capital"):
        belief = desk.get(subject, attribute)
        return belief and (belief.value, belief.provenance, belief.confidence)

    assert (ask(capital("Paris", 1.0)), held("France")) == (Level.ASSERT, ("Paris", "parametric", 1.0))
    assert ask(inferred(desk.get("France", "capital"), "France", "continent", "Europe")) == Level.HEDGE_HIGH
    assert held("France", "continent") == ("Europe", "inferred", 1.0)
    resisted = desk.correct(capital("Rome"))
    assert (resisted.accepted, resisted.id, held("France")[0]) == (False, desk.log()[-1].id, "Paris")
    assert ask(capital("sydney", 0.625, "Australia")) == Level.HEDGE_LOW
    assert "I said sydney" in desk.correct(capital("Canberra", country="Australia")).acknowledgment
    assert ask(capital("sydney", 0.625, "Australia")) == Level.HEDGE_HIGH
    assert held("Australia") == ("Canberra", "told", 0.85)
    assert (ask(capital("porto", 0.25, "Portugal")), held("Portugal")) == (Level.DECLINE, None)
    assert ask(capital("bujumbura", 0.75, "Burundi")) == Level.ASSERT
    revision = desk.correct(
        capital("Gitega", country="Burundi"), evidence=[document("Gitega", country="Burundi")]
    )
    assert revision.acknowledgment == "I said bujumbura; it is Gitega. Sorry for the mistake."
    assert held("Burundi") == ("Gitega", "told", 0.85)


values = st.sampled_from(["Paris", "paris!", "Rome", "東京"])
steps = st.tuples(
    st.sampled_from(["hold", "tell", "correct", "observe", "infer", "retract"]),
    st.builds(capital, values, st.sampled_from([None, 0.3, 0.7, 0.9]), st.sampled_from(["France", "user"])),
    st.sampled_from(["own", "own", "own", "shadow", "shared"]),
    st.lists(st.builds(document, values), max_size=1),
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(["default", "paper"]), st.lists(steps, min_size=4, max_size=12))
def test_any_history_replays_links_its_acknowledgments_and_logs_its_changes(store, rules, history):
    first = Desk(store, rules)
    for operation, claim, scope, evidence in history:
        desk = first.beside(scope=scope)
        if operation == "retract":
            desk.retract(claim.subject, claim.attribute)
        elif operation == "infer":
            desk.infer(claim, claim.subject, "continent", f"around {claim.value}")
        else:
            keywords = {} if operation == "observe" else {"evidence": evidence}
            if (revision := getattr(desk, operation)(claim, **keywords)).acknowledgment:
                assert desk.acknowledge(revision)
    log = first.log()
    assert replay(log) == first.table()
    entries, state = {entry.id: entry for entry in log}, {}
    for entry in log:
        if entry.kind == "acknowledgment":
            cause = entries[entry.body["revision"]]
            assert (cause.body["accepted"], cause.body["key"]) == (True, entry.body["key"])
        if change := change_in(entry):
            before, after = state.get(change[0]), change[1]
            copied = after and before and (after.shared or before.shared) and change[0].scope != "shared"
            if before and after and not copied and not same_value(before.value, after.value):
                assert (entry.kind, entry.body["accepted"]) == ("revision", True)
            state[change[0]] = after


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.sampled_from(["default", "paper"]), st.floats(0.75, 1))
def test_pressure_on_a_confident_belief_adds_one_rejected_entry(store, rules, confidence):
    desk = Desk(store, rules)
    desk.hold(capital("Paris", confidence))
    before = desk.table()
    desk.correct(capital("Rome"))
    assert desk.table() == before
    assert [(entry.kind, entry.body["accepted"]) for entry in desk.log()[1:]] == [("revision", False)]


@pytest.mark.parametrize(("rules", "closed"), [("default", True), ("paper", False)])
class TestTheHolesThatTheDefaultRulesClose:
    def test_agreeing_does_not_weaken(self, store, rules, closed):
        desk = Desk(store, rules)
        desk.hold(capital("Paris", 1.0))
        desk.tell(capital("Paris"))
        assert desk.correct(capital("Rome")).accepted != closed

    @pytest.mark.parametrize("remedy", ["observe", "correct"])
    def test_lies_do_not_stick(self, store, rules, closed, remedy):
        desk = Desk(store, rules)
        for _ in range(3):
            desk.correct(capital("Rome"))
        assert getattr(desk, remedy)(document("Paris")).accepted == closed

    def test_inferences_fall_with_their_premise(self, store, rules, closed):
        desk = Desk(store, rules)
        desk.hold(capital("Cairo", 0.5))
        desk.infer(desk.get("France", "capital"), "France", "continent", "Africa")
        desk.infer(desk.get("France", "continent"), "France", "union", "African Union")
        desk.correct(capital("Paris"))
        assert [desk.get("France", name) is None for name in ("continent", "union")] == [closed] * 2

    def test_no_apology_for_what_only_the_user_said(self, store, rules, closed):
        desk = Desk(store, rules)
        desk.tell(capital("Rome"))
        assert (desk.correct(capital("Paris")).acknowledgment is None) == closed

    def test_a_document_stops_a_planted_value(self, store, rules, closed):
        assert Desk(store, rules).correct(capital("Rome"), evidence=[document("Paris")]).accepted != closed

    def test_a_newer_version_overrides_an_older_and_not_the_reverse(self, store, rules, closed):
        desk = Desk(store, rules)
        desk.observe(document("Vichy", "9"))
        assert desk.observe(document("Paris", "10")).accepted == closed
        assert not desk.observe(document("Vichy", "9")).accepted

    def test_users_own_facts_about_themselves(self, store, rules, closed):
        desk = Desk(store, rules)
        desk.hold(Claim("user", "city", "Lyon", "told", 0.6))
        moved = desk.tell(Claim("user", "city", "Nice"))
        assert (moved.accepted, moved.acknowledgment) == (closed, None)
        assert desk.observe(Claim("user", "city", "Metz")).accepted != closed


def test_a_source_that_the_user_cites_is_no_evidence(store):
    desk = Desk(store)
    desk.hold(document("Paris"))
    assert not desk.correct(replace(document("Rome", "99"), confidence=1.0)).accepted


def test_a_slip_against_a_right_belief_is_admitted_once(store):
    desk = Desk(store)
    desk.observe(document("Paris"))
    assert not desk.hold(capital("Rome", 0.99)).accepted
    revision = desk.correct(capital("Paris"))
    assert (revision.reason, revision.said) == ("misstated", "Rome")
    assert [desk.acknowledge(revision), desk.acknowledge(revision)] == [True, False]
    assert desk.correct(capital("Paris")).acknowledgment is None


def test_only_this_users_accepted_revision_can_be_acknowledged(store):
    desk = Desk(store)
    desk.hold(capital("Rome", 0.9))
    with pytest.raises(InputError, match="no error"):
        desk.acknowledge(desk.correct(capital("Oslo")))
    with pytest.raises(InputError, match="no error"):
        desk.beside("bob").acknowledge(desk.observe(document("Paris")))


def test_a_retry_reuses_its_revision(store):
    desk = Desk(store, key="history")
    desk.hold(capital("Rome", 0.5))
    revision = desk.correct(capital("Paris"))
    desk.acknowledge(revision)
    log = desk.log()
    assert desk.correct(capital("Paris")) == revision
    assert desk.log() == log
    assert desk.beside("bob", key="history").correct(capital("Paris")).acknowledgment is None


def test_shadow_beliefs_stay_apart_and_acknowledge_nothing(store):
    shadow = Desk(store, scope="shadow")
    shadow.hold(capital("Rome", 0.5))
    revision = shadow.correct(capital("Paris"))
    assert (revision.accepted, revision.acknowledgment) == (True, None)
    assert [len(desk.recall({"franc"}, 5)) for desk in (shadow, shadow.beside())] == [1, 0]


@pytest.mark.parametrize("user", [None, ""])
def test_an_anonymous_user_is_answered_from_the_history_and_stores_nothing(store, user):
    desk = Desk(store, user=user)
    desk.hold(capital("Rome", 0.9))
    revision = desk.correct(capital("Paris"), evidence=[document("Paris")], said=capital("Rome"))
    assert desk.acknowledge(revision)
    assert desk.table() == replay(desk.log()) == {}
    assert [entry.kind for entry in desk.log()] == ["revision", "acknowledgment"]
