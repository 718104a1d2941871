"""How much room a text takes, in a terminal and on a page."""

import re
from unicodedata import category, east_asian_width

LONGEST_UNBROKEN = 40  # printed characters of a formula in running text


def columns_of(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def ems_of(text: str) -> float:
    """About how wide the text is in the page's face."""
    return sum(map(_ems_of_letter, text))


def without_commands(latex: str) -> str:
    """Roughly what is printed of it."""
    return re.sub(r"\\[a-z]+|[{}_^]", "", latex)


def _ems_of_letter(letter: str) -> float:
    if "\u0b80" <= letter <= "\u0bff" or "\u0d00" <= letter <= "\u0d7f":  # Tamil and Malayalam run wide
        return 1.05 * columns_of(letter)
    if letter in "↖↑←":
        return 1.1
    return 0.74 if letter.isupper() or letter in "mw" else 0.32 if letter in "iljt.,() " else 0.52 * columns_of(letter)


def padded(text: str, width: int, align: str = "l") -> str:
    spare = " " * (width - columns_of(text))
    return spare + text if align == "r" else text + spare
