import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

torch = pytest.importorskip("torch")

from agentgate.learn.lookahead import objective  # noqa: E402

quick = settings(max_examples=40, derandomize=True, deadline=None)


def test_the_worked_examples():
    assert objective.advantages([1, 0, 0, 1]) == pytest.approx([0.866, -0.866, -0.866, 0.866], abs=1e-4)
    assert objective.prediction_share(2, 4) == 0.25
    assert objective.kl_estimate(torch.tensor(-1.0), torch.tensor(-1.5)) == pytest.approx(0.1065, abs=1e-4)


@quick
@given(st.lists(st.floats(-0.01, 1), min_size=2, max_size=16))
def test_advantages_sum_to_zero_and_equal_rewards_give_none(rewards):
    assert sum(objective.advantages(rewards)) == pytest.approx(0, abs=1e-6)
    assert objective.advantages(rewards[:1] * len(rewards)) == [0] * len(rewards)


@quick
@given(st.floats(0, 1e6), st.floats(0, 1e6))
def test_the_prediction_gradient_is_cut_only_as_far_as_its_cap(grpo, prediction):
    added = objective.prediction_share(grpo, prediction) * prediction
    assert added == pytest.approx(min(prediction, grpo / 2))


@quick
@given(st.floats(-500, 0), st.floats(-500, 0))
def test_the_kl_estimate_is_finite_and_never_negative(logprob, reference):
    assert 0 <= objective.kl_estimate(torch.tensor(logprob), torch.tensor(reference)) <= 10


@pytest.mark.parametrize(
    ("ratio", "advantage", "loss", "learns"),
    [
        (1, 1, -1, True),
        (2, 1, -1.2, False),
        (0.5, 1, -0.5, True),
        (0.5, -1, 0.8, False),
        (2, -1, 2, True),
        (9, -1, 3, False),
    ],
)
def test_the_surrogate_is_clipped_twice(ratio, advantage, loss, learns):
    logprob = torch.tensor(math.log(ratio) - 5, requires_grad=True)
    found = objective.surrogate_loss(logprob, torch.tensor(-5.0), torch.tensor(float(advantage)))
    found.backward()
    assert (found.item(), bool(logprob.grad)) == (pytest.approx(loss, abs=1e-5), learns)
