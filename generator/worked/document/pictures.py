"""Blocks that are drawn: parse trees and bar charts."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from worked.document.inline import NO_TEXT, Text
from worked.maths.trees import Tree


@dataclass(frozen=True)
class Node:
    """A node to draw. One without children is a word; a marked one has a heavy line to its parent."""

    label: str
    children: tuple[Node, ...] = ()
    marked: bool = False

    @classmethod
    def of(cls, tree: Tree | str) -> Node:
        if isinstance(tree, str):
            return cls(tree)
        return cls(tree.label, tuple(map(cls.of, tree.children)) or (cls("ε"),))

    def __str__(self) -> str:
        return f"({self.label} {' '.join(map(str, self.children))})" if self.children else self.label


@dataclass(frozen=True)
class DrawnTree:
    root: Node
    caption: Text = NO_TEXT


@dataclass(frozen=True)
class Trees:
    """Trees side by side, as far as they fit."""

    trees: tuple[DrawnTree, ...]


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[Fraction, ...]


@dataclass(frozen=True)
class Bars:
    """One or two series over the same labels, such as a distribution before and after smoothing."""

    labels: tuple[str, ...]
    series: tuple[Series, ...]
    caption: Text = NO_TEXT
