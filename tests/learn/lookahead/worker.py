"""One of several processes: it makes a fixed update on its share of the groups, then runs the command."""

import sys

import accelerate
import torch

from agentgate.cli import main
from agentgate.learn.lookahead.material import Material
from agentgate.learn.lookahead.policy import Policy
from agentgate.learn.lookahead.rollouts import roll_out
from agentgate.learn.lookahead.trainer import Trainer
from tests.learn.lookahead.tiny import TASKS, command_for, recipe_for


def fixed_update(base):
    recipe = recipe_for(base)
    policy = Policy(recipe, torch.device("cpu"))
    trainer = Trainer(policy, recipe, Material(TASKS, TASKS), accelerate.Accelerator(cpu=True))
    groups = [roll_out([task] * 3, policy, recipe, recipe.temperature) for task in TASKS[:3]]
    return trainer.update(trainer.share(groups), [])


if __name__ == "__main__":
    _, base, out, facts = sys.argv
    torch.save(fixed_update(base), facts)
    sys.argv = ["agentgate", *command_for(base, out)]
    main()
