"""Parse trees, and their one-line bracket form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tree:
    """A labelled node. A child that is a plain string is a word."""

    label: str
    children: tuple[Tree | str, ...]

    # A chain of unit rules can be deeper than Python's stack, so nothing here recurses.
    def walk(self) -> Iterator[tuple[Tree | str, int]]:
        """Every node and word with its depth, from the top down and left to right."""
        stack: list[tuple[Tree | str, int]] = [(self, 0)]
        while stack:
            item, depth = stack.pop()
            yield item, depth
            if isinstance(item, Tree):
                stack += [(child, depth + 1) for child in reversed(item.children)]

    def nodes(self) -> Iterator[Tree]:
        return (item for item, _ in self.walk() if isinstance(item, Tree))

    def words(self) -> list[str]:
        return [item for item, _ in self.walk() if isinstance(item, str)]

    def __str__(self) -> str:
        written: list[str] = []
        open_nodes = 0
        for item, depth in self.walk():
            written.append(")" * (open_nodes - depth) + (" " if depth else ""))
            written.append(f"({item.label}" if isinstance(item, Tree) else item)
            open_nodes = depth + isinstance(item, Tree)
        return "".join(written) + ")" * open_nodes
