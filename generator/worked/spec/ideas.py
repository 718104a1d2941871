"""A kind's own explanation, which opens a study page that has no introduction."""

import re
from functools import lru_cache
from typing import Any

from worked.document.blocks import Block, Blocks
from worked.kit.kind import Kind
from worked.spec.authored import authored
from worked.topics import idea_file

_NAMED_BLOCK = re.compile(r"^\{\{ (\w+) \}\}$", re.M)


@lru_cache(maxsize=256)
def idea_of(kind: Kind[Any]) -> Blocks:
    """A formula is named in the Markdown and not written there, so that it is the one that is computed."""
    file = idea_file(kind)
    opening, *rest = _NAMED_BLOCK.split(file.read_text(encoding="utf-8") if file else "")
    blocks: list[Block] = [*authored(opening, "idea")]
    for name, following in zip(rest[::2], rest[1::2], strict=True):
        blocks += named() if callable(named := kind.in_idea[name]) else [named]
        blocks += authored(following, "idea")
    return tuple(blocks)
