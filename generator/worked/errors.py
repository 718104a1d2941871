"""What is wrong with a user's input, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

T = TypeVar("T")
KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Fault:
    """One thing wrong, with its remedy.

    `at` is the key, or the path of keys, of the input it lies in, and `line` counts from 1 inside
    that input's text. The spec layer turns the two into a place in a file.
    """

    message: str
    at: str | KeyPath = ()
    line: int | None = None
    code: Literal["wrong", "misspelt-key", "other-shape"] = "wrong"
    meant: str = ""  # the key that a misspelt one is closest to

    @property
    def path(self) -> KeyPath:
        return (self.at,) if isinstance(self.at, str) else self.at


class Refusal(ValueError):
    """Raised by readers, engines and kinds, which know the input at fault but not its file."""

    def __init__(self, fault: str | Iterable[Fault], at: str | KeyPath = (), line: int | None = None) -> None:
        self.faults = [Fault(fault, at, line)] if isinstance(fault, str) else list(fault)
        super().__init__("\n".join(fault.message for fault in self.faults))


class WorkedError(Exception):
    """Bad input as the user is told of it: one `file:line: message` for each fault."""

    def __init__(self, *messages: str) -> None:
        self.messages = tuple(dict.fromkeys(messages))
        super().__init__("\n".join(self.messages))

    def __reduce__(self) -> tuple[Any, ...]:
        return WorkedError, self.messages


def quoted(typed: object) -> str:
    """A user's text for a message, cut short so that it cannot bury the remedy."""
    text = " ".join(str(typed).split())
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def some_of(items: Iterable[T], most: int, rest: str = "and {} more") -> list[T | str]:
    """The first few, and then how many more there are."""
    listed: list[T | str] = list(items)
    return listed if len(listed) <= most + 1 else [*listed[:most], rest.format(f"{len(listed) - most:,}")]


def closest(typed: str, names: Iterable[str]) -> str:
    """The name that may have been meant, if any."""
    known = {name.casefold(): name for name in names}
    return "".join(map(known.__getitem__, get_close_matches(typed.casefold()[:100], known, n=1)))


def nearest(typed: str, names: Iterable[str]) -> str:
    """The remedy for an unknown name: the closest known one, or else a short list of them."""
    listed = list(names)
    if meant := closest(typed, listed):
        return f"did you mean '{meant}'?"
    return "use one of " + ", ".join(some_of(listed, 20))
