"""A spec's data, and the place in a file that each piece of it came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from stat import S_ISCHR
from typing import Any, NamedTuple

from worked.errors import Fault, KeyPath, Refusal
from worked.spec.workbooks import as_text, is_workbook

MOST_DEPTH = 50
MOST_BYTES = 200_000_000  # above the largest corpus or treebank that is within its own limit

# What a web page or a PDF leaves in pasted text: odd spaces, invisible marks and ligatures.
_PASTED = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff\xad\u2060\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
)
_IS_PASTED = re.compile(f"[{''.join(map(chr, _PASTED))}]")  # far quicker than translating a whole corpus
# What Windows-1252 makes of Cyrillic or Greek, and of the UTF-8 in a file that mixes the two.
_IS_GARBLED = re.compile("[À-ÿ]{4}|[ÂÃÎÏ][¡-¿]|â[€†ˆ]").search


class Place(NamedTuple):
    file: str
    line: int  # 0 in data that has no lines
    text_line: int | None = None  # where the value's first line is, if its lines are the file's
    is_folded: bool = False  # it was typed on several lines, which YAML has joined
    is_cut: bool = False  # it is unquoted words with one space and a # after them
    is_split: bool = False  # it is an inline list of unquoted items, which YAML has cut at every comma
    is_blank: bool = False  # nothing was typed, not even quotes


@dataclass
class Source:
    name: str
    data: Any = None
    places: dict[KeyPath, Place] = field(default_factory=dict)

    def locate(self, fault: Fault, prefix: str = "") -> str:
        """`file:line: message`, at the deepest part of the fault's path that the file has."""
        path = fault.path
        while path and path not in self.places:
            path = path[:-1]
        file, line, text_line, *_ = self.places.get(path, Place(self.name, 1))
        if fault.line and text_line:
            line = text_line + fault.line - 1
        return f"{file}{f':{line}' if line else ''}: {prefix}{fault.message}"

    def located(self, faults: Iterable[Fault]) -> list[str]:
        return [self.locate(fault) for fault in faults]

    def cut_in(self, value: Any, origin: KeyPath) -> Iterator[KeyPath]:
        """The places inside a value of free text where a # may have ended it early."""
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from ((key, *at) for at in self.cut_in(item, (*origin, key)))
        elif (place := self.places.get(origin)) and place.is_cut:
            yield ()

    def move(self, old: KeyPath, new: KeyPath, value: Any) -> None:
        """Find a value, and all that is in it, under a new key."""
        if old in self.places:
            self.places[new] = self.places[old]
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                self.move((*old, key), (*new, key), item)


def under(path: KeyPath, faults: Iterable[Fault]) -> list[Fault]:
    return [replace(fault, at=path + fault.path) for fault in faults]


def tidy(text: str) -> str:
    # A PDF's page break follows a line's end, and a word processor's line break is a vertical tab.
    for ending in ("\r\n", "\r", "\n\f", "\f", "\v"):
        text = text.replace(ending, "\n")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _IS_PASTED.sub(lambda found: found[0].translate(_PASTED), text))


def read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    try:
        status = path.stat()
        if S_ISCHR(status.st_mode) or status.st_size > MOST_BYTES:
            raise Refusal(f"{path} is not a file within the limit of {MOST_BYTES // 10**6} MB; use a part of it")
        if is_workbook(path):
            return tidy(as_text(path))
        readings = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf)
    except OSError as error:
        raise Refusal(f"cannot read {path} ({error.strerror}); check the path") from None
    # Not `best()`, which goes by how a text looks, and so takes the ε of a short UTF-8 grammar for Îµ.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or (text.encoding == "cp1252" and _IS_GARBLED(str(text))):
        raise Refusal(f"{path.name} is not all in UTF-8, UTF-16 or Windows-1252; save it again as plain text in UTF-8")
    return tidy(str(text))
