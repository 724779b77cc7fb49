import math
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.beliefs.acknowledgment import templates
from agentgate.beliefs.confidence import agreement, combined, token_probability
from agentgate.beliefs.inference import inferred
from agentgate.beliefs.policy import BeliefPolicy, WordingThresholds
from agentgate.beliefs.values import same_value
from agentgate.beliefs.wording import Level, level_of, state_of
from agentgate.conversation.beliefs import Claim, Provenance, Trigger

PAPER, DEFAULT = BeliefPolicy(rules="paper"), BeliefPolicy()
quick = settings(derandomize=True, max_examples=60, deadline=None)
chances = st.floats(0, 1)
policies = st.sampled_from([PAPER, DEFAULT])


def claim(provenance, confidence, subject="France"):
    return Claim(subject, "capital", "Paris", provenance, confidence)


@pytest.mark.parametrize(
    ("provenance", "row"),
    [("parametric", "000113"), ("retrieved", "011223"), ("inferred", "000112"), ("told", "011222")],
)
def test_the_published_table_at_its_edges(provenance, row):
    levels = [level_of(claim(provenance, q), PAPER) for q in (0.14, 0.15, 0.39, 0.40, 0.74, 0.75)]
    assert levels == [Level(int(digit)) for digit in row]


@quick
@given(policies, st.sampled_from(["told", "inferred"]), chances | st.none())
def test_told_and_inferred_claims_never_assert(policy, provenance, confidence):
    assert level_of(claim(provenance, confidence), policy) < Level.ASSERT


@quick
@given(policies, st.sampled_from(get_args(Provenance)), chances, chances)
def test_wording_never_weakens_as_confidence_rises(policy, provenance, one, other):
    low, high = sorted((one, other))
    assert level_of(claim(provenance, low), policy) <= level_of(claim(provenance, high), policy)


@quick
@given(st.lists(chances, min_size=1), chances | st.none())
def test_another_extractor_never_raises_confidence(measured, another):
    assert combined(*measured, another) <= combined(*measured)


@quick
@given(chances)
def test_state_follows_confidence_alone_and_there_are_three_triggers(q):
    expected = "not_knowing" if q < 0.15 else "unsure" if q < 0.75 else "confident"
    assert state_of(claim("parametric", q)) == expected
    assert set(get_args(Trigger)) == {"user_correction", "insert_conflict", "retrieval_conflict"}


def test_policy_the_users_own_name_and_unmeasured_claims_are_not_hedged():
    for plain in (claim("retrieved", 0.3), claim("told", 0.6, subject="User"), claim("parametric", None)):
        assert level_of(plain, DEFAULT) == Level.ASSERT


def test_a_certain_inference_is_worded_like_its_premise():
    premise = claim("parametric", 1.0)
    certain = inferred(premise, "France", "continent", "Europe", certain=True)
    assert level_of(certain, DEFAULT) == Level.ASSERT
    assert level_of(certain, PAPER) == Level.HEDGE_HIGH
    doubtful = inferred(premise, "France", "language", "French")
    assert (
        level_of(inferred(doubtful, "France", "script", "Latin", certain=True), DEFAULT) == Level.HEDGE_HIGH
    )


def test_thresholds_are_settings_and_must_rise():
    lenient = BeliefPolicy(wording=WordingThresholds(decline_below=0, likely_from=0.1, assert_from=0.2))
    assert level_of(claim("parametric", 0.2), lenient) == Level.ASSERT
    with pytest.raises(ValueError, match="should rise"):
        WordingThresholds(likely_from=0.9)


def test_the_extractors():
    assert token_probability([math.log(0.5), 0.0]) == 0.75
    assert agreement("Paris", ["paris.", "The capital is Paris", "Parisian", "Lyon"]) == 0.5
    assert [agreement("Paris", ["Paris"]), token_probability([]), combined(None, None)] == [None] * 3


@pytest.mark.parametrize(
    "pair",
    ["Brasília|BRASILIA.", "The Hague|hague", "30 days|30-days", "３０日|30 日", "٣٠|30", "$1,200.00|$ 1200",
     "Straße|STRASSE", "Москва|москва!", "U.S.A.|usa"],
)  # fmt: skip
def test_spellings_of_one_value(pair):
    assert same_value(*pair.split("|"))


@pytest.mark.parametrize(
    "pair",
    ["1.5|15", "-5|5", "$5|€5", "5%|5", "C++|C#", "A-|A", "東京|京都", "かぎ|かき", "काम|कम", "?|!", "007|7"],
)
def test_values_that_differ(pair):
    assert not same_value(*pair.split("|"))


def test_every_language_names_both_values_in_both_templates():
    assert len(templates()) >= 12
    for phrases in templates().values():
        assert all(
            "1" in (text := phrases[kind].format(old=1, new=2)) and "2" in text
            for kind in ("verified", "unverified")
        )
