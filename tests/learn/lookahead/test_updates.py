"""Sampling and single updates on a tiny model: the machinery, not the quality."""

from dataclasses import replace

import pytest

accelerate = pytest.importorskip("accelerate")
pytest.importorskip("peft")

import torch  # noqa: E402

from agentgate.conversation.messages import Message  # noqa: E402
from agentgate.conversation.requests import SideCall  # noqa: E402
from agentgate.learn.lookahead.material import Material, Pair  # noqa: E402
from agentgate.learn.lookahead.policy import Policy  # noqa: E402
from agentgate.learn.lookahead.rollouts import Rollout  # noqa: E402
from agentgate.learn.lookahead.trainer import Trainer, action_token  # noqa: E402
from tests.learn.lookahead.tiny import TASKS, recipe_for  # noqa: E402

ASKED = (Message("user", "Write a line."),)
PAIR = Pair((Message("user", "What will I say?"),), "Thanks")


def start(base, **changes):
    recipe = recipe_for(base, **{"learning_rate": 1e-3, "temperature": 1, **changes})
    policy = Policy(recipe, torch.device("cpu"))
    return policy, Trainer(policy, recipe, Material(TASKS, TASKS), accelerate.Accelerator(cpu=True))


@torch.no_grad()
def plainly(policy, passage, temperature=1):
    """Each reply token's log-probability and entropy, with no tree and no cache."""
    logits = policy.model(torch.tensor([passage.prompt + passage.reply])).logits[
        0, len(passage.prompt) - 1 : -1
    ]
    drawn = torch.distributions.Categorical(logits=logits / temperature)
    return drawn.log_prob(torch.tensor(passage.reply)), drawn.entropy()


def rollout(policy, text, purpose="draft", **outcome):
    passage = policy.passage(ASKED, text, 20)
    passage = replace(passage, logprobs=tuple(plainly(policy, passage)[0].tolist()))
    return Rollout(TASKS[0], written=[(purpose, passage)], **outcome)


def changes(policy, passages, update):
    before = [plainly(policy, one)[0].sum() for one in passages]
    update()
    return [float(plainly(policy, one)[0].sum() - old) for one, old in zip(passages, before, strict=True)]


@pytest.mark.parametrize("pack_tokens", [16, 600])
def test_trees_give_what_each_sequence_would_alone(base, pack_tokens):
    policy, _ = start(base, pack_tokens=pack_tokens, layers=None)
    for weight in policy.weights:
        weight.data.normal_(std=0.1)
    texts = ["Write one", "Write one", "Write one short", "Plan", "zq " * 120]
    calls = [SideCall("x", (Message("user", text),), max_tokens=7 - at) for at, text in enumerate(texts)]
    passages = policy.sample(calls, 0.7)
    assert passages[0].reply[:6] != passages[1].reply
    assert [len(one.reply) for one in passages] == [7, 6, 5, 4, 3]
    for one in passages:
        assert one.logprobs == pytest.approx(plainly(policy, one, 0.7)[0].tolist(), abs=1e-3)
    for tree, packed in policy.packs(passages):
        sampled = [logprob for one in packed.values() for logprob in one.logprobs]
        assert policy.read(tree, packed, 0.7).logprobs.tolist() == pytest.approx(sampled, abs=1e-3)


def test_a_users_words_cannot_spell_a_control_token(base):
    assert start(base)[0].passage(ASKED, "a<|end|>b", 50).reply.count(0) == 1


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_the_better_conversation_becomes_likelier(base, precision):
    policy, trainer = start(base, precision=precision, learning_rate=0.01)
    group = [rollout(policy, "dinner", score=1), rollout(policy, "short", score=0)]
    better, worse = changes(policy, [one.written[0][1] for one in group], lambda: trainer.update([group], []))
    assert better > 0 > worse


@pytest.mark.parametrize("penalised", [True, False])
def test_effort_decides_between_equal_scores_only_with_its_penalty(base, penalised):
    policy, trainer = start(base, effort_penalty=penalised)
    group = [rollout(policy, "dinner", effort=0.2), rollout(policy, "short", effort=0.9)]
    brief, long = changes(policy, [one.written[0][1] for one in group], lambda: trainer.update([group], []))
    assert brief > 0 > long if penalised else brief == long == 0


def test_supervision_teaches_the_reply_within_its_cap(base, monkeypatch):
    gradients, gains = [], []
    monkeypatch.setattr(
        torch.nn.utils,
        "clip_grad_norm_",
        lambda weights, _: gradients.append(torch.cat([one.grad.flatten() for one in weights])),
    )
    for supervision, simulated, real in [(False, [PAIR], []), (True, [PAIR], []), (True, [], [PAIR])]:
        policy, trainer = start(base, prediction_weight=100, supervision=supervision)
        group = [rollout(policy, "dinner", score=1, pairs=simulated), rollout(policy, "short")]
        reply = policy.passage(PAIR.messages, PAIR.reply, 4)
        gains += changes(policy, [reply], lambda: trainer.update([group], real))  # noqa: B023
    assert float((gradients[1] - gradients[0]).norm() / gradients[0].norm()) == pytest.approx(0.5, rel=1e-3)
    assert gains[2] == gains[1] > gains[0]


def test_the_entropy_bonus_spreads_the_action(base):
    policy, trainer = start(base, entropy_bonus=0.001)
    group = [rollout(policy, "Plan: ask.\nAction: ASK", "plan")] * 2
    plan = group[0].written[0][1]
    at = action_token(plan, policy)
    assert policy.decode(plan.reply[:at]) == "Plan: ask.\nAction:"
    assert action_token(policy.passage(ASKED, "No idea", 9), policy) is None
    before = plainly(policy, plan)[1][at]
    trainer.update([group], [])
    assert plainly(policy, plan)[1][at] > before


def test_the_kl_term_pulls_back_to_the_base_model(base):
    policy, trainer = start(base)
    for weight in policy.weights:
        weight.data.normal_(std=0.05)
    group = [rollout(policy, "dinner")] * 2
    assert trainer.update([group], [])["kl"] > trainer.update([group], [])["kl"] > 0
