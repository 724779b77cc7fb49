"""Token sequences packed into one row, with each shared beginning stored once.

The loop's calls repeat their instructions, and a group's rollouts repeat their task. A token attends only to
its ancestors and keeps its depth as its position, so the model computes what it would for each sequence
alone, with no padding and no repeats.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Tokens: TypeAlias = tuple[int, ...]
_ROOT = -1


class Tree:
    def __init__(self) -> None:
        self.tokens: list[int] = []
        self.depths: list[int] = []
        self.paths: dict[int, list[int]] = {}
        """The nodes of each sequence, under the sequence's number."""
        self._nodes: dict[tuple[int, int], int] = {}

    def add(self, number: int, sequence: Tokens) -> None:
        path, node = [], _ROOT
        for depth, token in enumerate(sequence):
            node = self._nodes.setdefault((node, token), len(self.tokens))
            if node == len(self.tokens):
                self.tokens.append(token)
                self.depths.append(depth)
            path.append(node)
        self.paths[number] = path

    def size_with(self, sequence: Tokens) -> int:
        node = _ROOT
        for depth, token in enumerate(sequence):
            if (node, token) not in self._nodes:
                return len(self.tokens) + len(sequence) - depth
            node = self._nodes[node, token]
        return len(self.tokens)

    def ancestry(self) -> NDArray[np.bool_]:
        """Row i marks node i and its ancestors, all of which come before it."""
        seen = np.eye(len(self.tokens), dtype=bool)
        for (parent, _), node in self._nodes.items():
            if parent != _ROOT:
                seen[node, :node] = seen[parent, :node]
        return seen


def trees(sequences: Sequence[Tokens], size: int, rows: int | None = None) -> Iterator[Tree]:
    """Each has at most ``size`` nodes, unless one sequence is longer, and at most ``rows`` sequences."""
    tree = Tree()
    for number in sorted(range(len(sequences)), key=sequences.__getitem__):
        if tree.paths and (tree.size_with(sequences[number]) > size or len(tree.paths) == rows):
            yield tree
            tree = Tree()
        tree.add(number, sequences[number])
    if tree.paths:
        yield tree
