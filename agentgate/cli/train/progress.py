"""How a training command reports as it goes."""

import sys

from agentgate.cli.output import printable


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
