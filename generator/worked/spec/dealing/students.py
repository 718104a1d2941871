"""Lettered sets, and a student's id as the name of a file."""

import re
from itertools import count, islice, product
from string import ascii_uppercase

from worked.document.sheet import Student

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def lettered_sets(size: int) -> list[Student]:
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    return [Student(name, is_set=True) for name in islice(names, size)]


def file_stem(student: Student) -> str:
    """The id as a name that every system takes for a plain file: `21/CS/007` is `21-CS-007`."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*]+', "-", student.id).strip("-.")
    stem = stem.encode()[:150].decode(errors="ignore")
    return f"_{stem}" if not stem or _RESERVED.fullmatch(stem) else stem
