"""Triage by the operator's workflow, ahead of the main call. It is imported only if there is a workflow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from agentgate.beliefs.values import belief_key
from agentgate.conversation.beliefs import SPEAKER, Scope, Slot
from agentgate.conversation.language import language_of
from agentgate.conversation.records import Asked, Records
from agentgate.conversation.report import Question
from agentgate.conversation.requests import Flow, RunHook, read_store, write_store
from agentgate.errors import StoreError
from agentgate.sensors.slots.case import REMEMBERED_MESSAGES, SENSOR, Case, Finding, ModelReading, Triage
from agentgate.sensors.slots.side_reading import read_by_model
from agentgate.sensors.slots.wording import handing_off, note_for
from agentgate.turn.account import Account
from agentgate.turn.history import request_keys
from agentgate.turn.prepare import Prepared
from agentgate.turn.verdict import Verdict
from agentgate.workflows import Evidence, Step, evidence_from_facts


class Router:
    def __init__(self, triage: Triage) -> None:
        self._triage, self._workflow = triage, triage.workflow
        self._belief_keys = {
            slot: belief_key(SPEAKER, slot.replace("_", " ")) for slot in triage.workflow.slots
        }

    def __call__(self, account: Account, prepared: Prepared) -> Flow[Verdict | None]:
        """None if the turn is no matter for the workflow, so that the other sensors have it."""
        if account.turn.background:
            return None
        try:
            case = yield from self._recall(account, prepared)
            finding = yield from self._follow(case)
            if self._wants_reading(case, finding) and (
                read := (yield from self._read(account, case, finding))
            ):
                finding = yield from self._follow(read)
        except Exception as error:
            account.note_failure(SENSOR, error)
            return None
        if finding.step is None:
            return None
        verdict = self._verdict(case, finding, finding.step)
        # A correction is owed its answer before any new question.
        waits = prepared.briefing.disputed and verdict.action != "act" and not finding.follows_question
        return None if waits else verdict

    def _recall(self, account: Account, prepared: Prepared) -> Flow[Case]:
        turn, policy = account.turn, account.policy
        may_ask = turn.user_spoke_last and turn.prose_allowed and policy.on_ask == "ask"
        case = Case(prepared.situation, may_ask, self._facts(account))
        reads = self._triage.takes_readings and policy.effort != "local"
        keys = request_keys(turn, REMEMBERED_MESSAGES) if reads else {}
        scope: Scope = "shadow" if policy.mode == "shadow" else "own"
        wanted = self._belief_keys if turn.who.user else {}

        def read(records: Records) -> Case:
            places = {slot: Slot(turn.who.tenant, turn.who.user, scope, key) for slot, key in wanted.items()}
            held = {slot: one.value for slot, place in places.items() if (one := records.belief(place))}
            kept = records.questions(turn.who, keys.values())
            readings = {index: self._reading(kept[key]) for index, key in keys.items() if key in kept}
            return replace(case, believed=evidence_from_facts(self._workflow, held), readings=readings)

        try:
            return (yield from read_store(read)) if keys or wanted else case
        except StoreError as error:
            account.note_failure("store", error)
            return case

    def _facts(self, account: Account) -> Evidence:
        given = {name: fact for name, fact in account.turn.facts.items() if fact not in (None, "", [])}
        facts = evidence_from_facts(self._workflow, given)
        for name, slot in self._workflow.slots.items():
            if name in given and name not in facts:
                account.degraded.append(f"facts: {name} should be one of {', '.join(slot.values)}")
        return facts

    def _follow(self, case: Case) -> Flow[Finding]:
        # Drivers run a hook off the event loop, which an encoder or a large plan would hold up.
        return cast(Finding, (yield RunHook(self._triage.follow, case)))

    def _wants_reading(self, case: Case, finding: Finding) -> bool:
        turn, effort = case.situation.turn, case.situation.effort
        if not self._triage.takes_readings or effort == "local" or not turn.user_spoke_last:
            return False
        return (finding.worth_reading or effort == "thorough") and turn.last_user_index not in case.readings

    def _read(self, account: Account, case: Case, finding: Finding) -> Flow[Case | None]:
        """The case with the side model's reading, which is kept so that no later turn pays for it again."""
        turn = account.turn
        try:
            reading = yield from account.metered(
                read_by_model(self._workflow, turn.last_user_text, finding.asked)
            )
        except Exception as error:
            account.note_failure(SENSOR, error)
            return None
        [(index, key)] = request_keys(turn, 1).items()
        memo = {
            "on_topic": reading.on_topic,
            "values": {s: sorted(left) for s, left in reading.values.items()},
        }
        kept = Asked(SENSOR, Question(text=""), memo=memo)
        try:
            yield from write_store(lambda records: records.remember_question(turn.who, key, kept))
        except StoreError as error:
            account.note_failure("store", error)
        return replace(case, readings={**case.readings, index: reading})

    def _reading(self, kept: Asked) -> ModelReading:
        # The workflow may have been edited since.
        return ModelReading(kept.memo["on_topic"], evidence_from_facts(self._workflow, kept.memo["values"]))

    def _verdict(self, case: Case, finding: Finding, step: Step) -> Verdict:
        workflow = self._workflow
        figures: Mapping[str, float] = (
            {} if finding.repeated else {"regret": step.regret, "price": step.price}
        )
        reason = f"settled earlier: {step.reason}" if finding.repeated else step.reason
        verdict = Verdict(reason, uncertainty=step.uncertainty, sensor=SENSOR, weighed=figures)
        if finding.question:
            asked = Asked(SENSOR, finding.question, finding.number)
            return replace(verdict, action="ask", say=finding.question.text, asked=asked)
        unsettled = step.action == "handoff" or (
            step.action == "undefined" and workflow.handoff_cost is not None
        )
        if unsettled and case.may_ask and not finding.repeated:
            return replace(
                verdict, action="handoff", say=handing_off(language_of(case.situation.turn.messages))
            )
        return replace(verdict, note=note_for(workflow, step), route=step.route)
