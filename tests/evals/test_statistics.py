import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentgate.evals.statistics import auroc, ece, mean, paired_difference, rate, rate_difference


def width(estimate):
    return estimate.high - estimate.low


def test_independent_rows_get_jeffreys_interval():
    estimate = rate([True] * 30 + [False] * 70)
    assert (estimate.value, estimate.n) == (0.3, 100)
    assert (estimate.low, estimate.high) == pytest.approx((0.217, 0.395), abs=0.01)


def test_no_interval_collapses_at_an_extreme():
    assert rate([False] * 20).high == pytest.approx(0.117, abs=0.02)
    assert rate([True] * 20).low == pytest.approx(0.883, abs=0.02)
    assert width(paired_difference([True] * 20, [True] * 20)) > 0.1
    assert auroc(range(20), [False] * 10 + [True] * 10).low < 0.95


def test_copies_within_a_group_add_no_certainty():
    for outcomes in ([True, False] * 10, [False] * 20):
        copied = rate(outcomes * 10, list(range(20)) * 10)
        assert width(copied) == pytest.approx(width(rate(outcomes)), abs=0.02)
        assert width(rate(outcomes * 10)) < width(copied) / 2


def test_pairing_removes_what_the_rows_share():
    scores = list(np.random.default_rng(1).normal(0, 10, 50))
    difference = paired_difference([score + 1 + i % 2 for i, score in enumerate(scores)], scores)
    assert difference.value == pytest.approx(1.5)
    assert width(difference) < width(mean(scores)) / 10


def test_a_difference_of_rates_allows_unequal_sides():
    assert rate_difference([True, True, False, False], [True, False, False, False]).value == pytest.approx(
        2 / 3
    )


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), max_size=12))
def test_auroc_is_the_share_of_pairs_in_order(rows):
    rows = [*rows, (2, True), (1, False)]
    pairs = [(a > b) + (a == b) / 2 for a, true in rows if true for b, other in rows if not other]
    estimate = auroc(*zip(*rows, strict=True))
    assert estimate.value == pytest.approx(np.mean(pairs))
    assert estimate.low <= estimate.value <= estimate.high


def test_ece_weighs_each_bin_by_its_rows():
    assert ece([1.0] * 4 + [0.25] * 4, [True, True, False, False, True, False, False, False]).value == 0.25


def test_a_figure_that_the_rows_cannot_give_is_none():
    assert rate([]).value is None
    assert ece([], []).value is None
    assert auroc([0.1, 0.9], [True, True]).value is None
    assert mean([1.0, 2.0], ["one group"] * 2).low is None
