"""What the sources say on a matter. Where they could be about something else, they say nothing."""

import heapq
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agentgate.beliefs.reading.claims import Claim
from agentgate.beliefs.reading.names import answer_in, capitalised_terms, name_terms, names_in, stance_on
from agentgate.beliefs.reading.passages import Passage, Reading
from agentgate.beliefs.reading.topics import QUALIFIERS, SUBJECTS, THRESHOLD, Topic, excludes, topic_of
from agentgate.beliefs.reading.values import Value, among

PASSAGES_WEIGHED = 40
_INHERITED = 0.6
"""The weight of a term that a claim has only from its surroundings."""
_PRICE = topic_of("price")
_BOUNDS = topic_of("start end")
"""Documents have many ways to say these: first aired, was launched, is valid to."""
_DEADLINE = re.compile(r"\b(?:must|due|no later|deadline)\b", re.IGNORECASE)
_TIME_TAKEN = re.compile(r"\b(?:usually|typically|normally|takes?|processed|answered|reviewed)\b", re.I)
_GOODS = re.compile(
    r"\b(?:return|exchange|cancel|ship|send|on|for) (?:the|your|this|that|these|those) ((?:[a-z]+ ?){1,3})",
    re.I,
)
_CLAUSE = re.compile(
    r";|,\s(?=[a-z])(?!(?:and )?(?:s?he|it|they|an?|who)\b)|\b(?:but|while|whereas|although|though)\b"
)


class Finding(NamedTuple):
    passage: Passage
    value: Value | None
    """None when the passage covers the matter, but its answer could not be picked out."""
    topic: Topic


class _Match(NamedTuple):
    score: float
    passage: Passage
    claim: Claim

    @property
    def finding(self) -> Finding:
        return Finding(self.passage, self.claim.value, self.claim.topic)


def closest(sources: Iterable[Reading], topic: Topic, most: int = PASSAGES_WEIGHED) -> list[Passage]:
    passages = (passage for source in sources for passage in source.about(topic))
    return heapq.nlargest(most, passages, key=lambda one: _score(topic, one.own | one.question, one.topic))


def figure_on(
    sources: Sequence[Reading], topic: Topic, proposed: Value | None, said: Value | None
) -> Finding | None:
    """The figure that settles a dispute. None if the sources lack one, or could mean either side's."""
    sides = [side for side in (proposed, said) if side]
    matches = _matches(sources, topic, sides[0], sides)
    if not matches:
        return None
    best = [match for match in matches if match.score == matches[0].score]
    if proposed and proposed.is_free and any(one.claim.value.is_free for one in matches[len(best) :]):
        # It is free on some condition, which this user may meet.
        return None
    backing = [[match for match in best if match.claim.value.agrees(side)] for side in sides]
    if len(sides) == 2 and all(backing):
        return backing[0][0].finding if sides[0].agrees(sides[1]) else None
    if backed := next((found for found in backing if found), None):
        return backed[0].finding
    general = best[0]
    if said and any(said.agrees(one.claim.value) and topic <= one.claim.topic for one in matches):
        # A passage further off has our answer, so the nearest one is about another case.
        return None
    if not said and any(
        one.passage is general.passage and one.claim.value.agrees(sides[0]) for one in matches
    ):
        # One sentence has two figures, and the user's words do not say which of them is meant.
        return None
    if (
        general.claim.lead - topic - capitalised_terms(general.passage.text[1:])
        and topic - general.claim.topic
    ):
        return None
    return general.finding if len(best) == 1 or not general.claim.lead - topic else None


def support_for(sources: Sequence[Reading], claim: Claim) -> Finding | None:
    matches = _matches(sources, claim.topic, claim.value, [claim.value])
    return next((match.finding for match in matches if match.claim.value.agrees(claim.value)), None)


def contradiction_of(sources: Sequence[Reading], claim: Claim, asked: Topic) -> Finding | None:
    """The figure that a claim is at odds with, only where the two are plainly about one thing."""
    matches = _matches(sources, claim.topic, claim.value, [claim.value])
    if claim.value.is_bare or not matches:
        return None
    best = matches[0]
    shared = claim.topic & best.claim.topic
    if claim.value.is_free and claim.topic - shared - _PRICE:
        # Much is free that goes with a thing which is not, such as switching to a plan.
        return None
    if any(
        one.claim.value.agrees(claim.value) and not claim.topic & one.claim.topic < shared for one in matches
    ):
        return None
    if claim.lead and any(
        one.claim.value.agrees(claim.value) and claim.own <= one.claim.own for one in matches
    ):
        return None
    tied = [one for one in matches if one.score == best.score]
    narrower = best.claim.lead - claim.topic
    if narrower and any(not one.claim.value.agrees(best.claim.value) for one in tied):
        return None
    other = claim.lead - best.claim.topic
    excused = asked & _goods_in(claim.clause)
    if other - excused or (other and narrower) or narrower & QUALIFIERS:
        return None
    if _DEADLINE.search(best.claim.clause) and _TIME_TAKEN.search(claim.clause):
        return None
    same_measure = (claim.value.kind, claim.value.period) == (best.claim.value.kind, best.claim.value.period)
    return best.finding if same_measure else None


def name_on(
    sources: Sequence[Reading], topic: Topic, proposed: Value | None, said: Value | None
) -> Finding | None:
    """The name that settles a dispute. None if no passage answers, or either side could be meant."""
    sides = [side for side in (proposed, said) if side]
    passages = [one for one in closest(sources, topic) if not excludes(topic, one.topic)]
    backed = [
        (_name_score(topic, passage, side), passage, side)
        for passage in passages[:8]
        for side in sides
        if _covers(topic, passage.topic, passage, anchored=True) and _gives(passage, side, topic)
    ]
    covering = [one for one in passages[:8] if _covers(topic, one.topic, one, anchored=False)]
    answering = next((one for one in covering if one.claims or answer_in(one.text, topic)), None)
    floor = _name_score(topic, answering, None) if answering else 0
    best = [one for one in backed if one[0] >= max(floor, *(score for score, _, _ in backed))]
    if not best and all(side is said for _, _, side in backed):
        # A passage further off is enough to leave an answer standing, but not to overturn one.
        best = backed
    if len({side for _, _, side in best}) > 1 and not sides[0].agrees(sides[1]):
        answer = answer_in(best[0][1].text, topic)
        best = [one for one in best if answer and answer.agrees(one[2]) and one[1] is best[-1][1]]
        if len(best) != 1:
            return None
    if best:
        _, passage, side = best[0]
        return Finding(passage, _as_written(side, passage, topic), topic)
    if backed or answering is None or len(topic) < 2 or topic & SUBJECTS:
        return None
    stated = [name for name, stance in names_in(answering.text, topic) if stance == "asserted"]
    return Finding(answering, stated[0] if len(stated) == 1 else None, topic)


def _matches(sources: Sequence[Reading], topic: Topic, like: Value, sides: Sequence[Value]) -> list[_Match]:
    """Best first, and among equals the least qualified."""
    matches = [
        _Match(_score(topic, claim.own | passage.question, claim.topic), passage, claim)
        for passage in closest(sources, topic)
        for claim in passage.claims
        if claim.value.rivals(like) and not excludes(topic, claim.topic)
        if not _is_a_waiver(claim, passage) or any(side.is_free for side in sides)
        if _covers(topic, claim.topic, passage, anchored=any(map(claim.value.agrees, sides)))
    ]
    return sorted(matches, key=lambda match: (-match.score, len(match.claim.lead - topic)))


def _goods_in(clause: str) -> Topic:
    """The thing that a rule is applied to: the jacket of "you can return your jacket within 60 days"."""
    return topic_of(" ".join(match[1] for match in _GOODS.finditer(clause)))


def _is_a_waiver(claim: Claim, passage: Passage) -> bool:
    """Shipping that is "free on orders over $75" has a price all the same."""
    return claim.value.is_free and any(THRESHOLD in one.topic for one in passage.claims)


def _score(topic: Topic, own: Topic, whole: Topic) -> float:
    return len(topic & own) + _INHERITED * len(topic & whole - own)


def _covers(topic: Topic, other: Topic, passage: Passage, *, anchored: bool) -> bool:
    """``anchored``: the passage holds one side's value, which is itself a sign that it is on the matter."""
    shared, missing = topic & other, topic - other
    if missing & QUALIFIERS - (_BOUNDS if anchored else frozenset()):
        return False
    if topic & SUBJECTS or shared & QUALIFIERS:
        return bool(shared & SUBJECTS) or not (topic | passage.own) & SUBJECTS
    if not missing:
        return bool(shared)
    names = capitalised_terms(passage.text)
    if shared <= names and other - topic - names - passage.question and not (anchored and len(shared) > 2):
        # The same person or place, but another fact about it.
        return False
    return len(shared) > len(missing) or (anchored and len(shared) >= max(2, 0.4 * len(topic)))


def _gives(passage: Passage, name: Value, topic: Topic) -> bool:
    if stance := stance_on(name, passage.text):
        return stance != "denied"
    answer = answer_in(passage.text, topic)
    return answer is not None and among(answer.terms, name_terms(name.text))


def _as_written(name: Value, passage: Passage, topic: Topic) -> Value | None:
    """The passage's "Dana Whitfield" for the user's "dana"."""
    if not stance_on(name, passage.text):
        return answer_in(passage.text, topic)
    written = (one for one, _ in names_in(passage.text, topic))
    return next((one for one in written if name.terms < one.terms or one.text.lower() == name.text), name)


def _name_score(topic: Topic, passage: Passage, name: Value | None) -> float:
    """A name in an aside, as in "X is the capital, though Y is larger", scores by that aside alone."""
    clauses = [one for one in _CLAUSE.split(passage.text) if any(names_in(one, topic))]
    best = max((len(topic & topic_of(one)) for one in clauses), default=0)
    holding = [len(topic & topic_of(one)) for one in clauses if name and stance_on(name, one)]
    terms = topic & (passage.own | passage.question)
    # Any sentence about a place has its name, so the other words say more.
    weight = _score(topic, terms, passage.topic) - 0.3 * len(terms & capitalised_terms(passage.text[1:]))
    return weight - (best - max(holding) if holding else 0)
