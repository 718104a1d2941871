"""A spec's data, and the place in a file that each piece of it came from."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from worked.errors import Fault, KeyPath, Refusal

# What a web page or a PDF leaves in pasted text: odd spaces, invisible marks and ligatures.
_PASTED = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\ufeff\xad\u2060", "")
    | dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n")
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
)


class Place(NamedTuple):
    file: str
    line: int
    text_line: int | None = None  # where the value's first line is, if its lines are the file's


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
        file, line, text_line = self.places.get(path, Place(self.name, 1))
        if fault.line and text_line:
            line = text_line + fault.line - 1
        return f"{file}:{line}: {prefix}{fault.message}"

    def located(self, faults: Iterable[Fault]) -> list[str]:
        return [self.locate(fault) for fault in faults]


def under(path: KeyPath, faults: Iterable[Fault]) -> list[Fault]:
    return [Fault(fault.message, path + fault.path, fault.line) for fault in faults]


def tidy(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PASTED))


def read_text(path: Path) -> str:
    try:
        return tidy(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8 text; save it again with the encoding UTF-8") from None
    except OSError as error:
        raise Refusal(f"cannot read {path} ({error.strerror}); check the path") from None
