"""A kind's own explanation, which opens a study page that has no introduction."""

import re
from functools import cache
from typing import Any

from worked.document.blocks import Block, Blocks
from worked.kit.kind import Kind
from worked.spec.authored import authored
from worked.topics import idea_file

_NAMED_BLOCK = re.compile(r"^\{\{ (\w+) \}\}$", re.M)


@cache
def idea_of(kind: Kind[Any]) -> Blocks:
    """A formula is named in the Markdown and not written there, so that it is the one that is computed."""
    opening, *rest = _NAMED_BLOCK.split(idea_file(kind).read_text(encoding="utf-8"))
    blocks: list[Block] = [*authored(opening, "idea")]
    for name, following in zip(rest[::2], rest[1::2], strict=True):
        blocks += named() if callable(named := kind.in_idea[name]) else [named]
        blocks += authored(following, "idea")
    return tuple(blocks)
