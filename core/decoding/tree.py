"""One tree out of a search, the paths that are set against it, and nodes opened by hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .record import Fate, Hypothesis, Search

Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Node:
    path: Hypothesis
    fate: Fate | None  # None if the search never reached it
    appears: int  # the step from which it is part of the picture


class Tree:
    """Nodes by their tokens. A node's parent is the one with its last token removed."""

    def __init__(self, search: Search, *, pruned: int = 3) -> None:
        """Of each level, take what survived and the best `pruned` of what did not.

        Banned nodes are all taken, and count towards `pruned`.
        """
        self.nodes: dict[Tokens, Node] = {(): Node(Hypothesis(), Fate.KEPT, 0)}
        self._searched = len(search.levels)
        for step, level in enumerate(search.levels, 1):
            room = max(pruned - len(level.banned), 0)
            for fate in Fate:
                for path in level.paths(fate)[: room if fate is Fate.PRUNED else None]:
                    self.nodes[path.tokens] = Node(path, fate, step)

    def add_path(self, path: Hypothesis) -> None:
        for length in range(1, len(path.tokens) + 1):
            self._add(path.first(length), appears=length)

    def add_children(self, children: Iterable[Hypothesis]) -> None:
        """They appear with their parent, so a click shows them at any step."""
        for child in children:
            self._add(child, appears=self.nodes[child.tokens[:-1]].appears)

    def children(self, tokens: Tokens) -> list[Node]:
        """Likeliest first."""
        found = (node for key, node in self.nodes.items() if key and key[:-1] == tokens)
        return sorted(found, key=lambda node: -node.path.log_prob)

    def walk(self, tokens: Tokens = ()) -> Iterator[Node]:
        """Depth first. Drawn in this order within each level, no two edges cross."""
        yield self.nodes[tokens]
        for child in self.children(tokens):
            yield from self.walk(child.path.tokens)

    def lasts_until(self) -> dict[Tokens, int]:
        """For each node with a kept descendant, the last step at which it had one."""
        kept = sorted((key for key, node in self.nodes.items() if node.fate is Fate.KEPT), key=len)
        return {key[:length]: len(key) for key in kept for length in range(len(key) + 1)}

    def _add(self, path: Hypothesis, appears: int) -> None:
        parent = self.nodes[path.tokens[:-1]]
        was_scored = parent.fate is Fate.KEPT and len(path.tokens) <= self._searched
        self.nodes.setdefault(path.tokens, Node(path, Fate.PRUNED if was_scored else None, appears))
