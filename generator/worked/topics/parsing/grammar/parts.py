"""What the parts of a question ask of the same inputs. Steps that go by this are alike in each, and so are cited."""

from collections.abc import Sequence
from typing import Any, Literal

from worked.kit import Work


def asked_so_far(work: Work[Any]) -> list[Sequence[str]]:
    """The answers of each such part, down to this one."""
    same = (part for part in work.earlier if type(part.inputs) is type(work.inputs) and part.agrees)
    return [*(part.asked for part in same), [goal.name for goal in work.asked]]


def role_of(work: Work[Any], answer: str, *, idle: Sequence[str] = ()) -> Literal["working", "result"]:
    """A scheme gives values once, so they are working where they are an answer. `idle` answers do not need them."""
    first = next(asked for asked in asked_so_far(work) if not {*asked} <= {*idle})
    return "working" if answer in first else "result"
