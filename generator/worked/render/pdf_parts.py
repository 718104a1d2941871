"""A long document is typeset in parts, since Typst needs one to three megabytes for each kilobyte of its source."""

import re
from collections.abc import Iterator, Sequence
from hashlib import md5
from io import BytesIO

from worked.errors import Refusal

LONGEST_WHOLE = 160_000  # characters of source
LONGEST_PART = 120_000
HEAVIEST_STEP = 700_000
TAIL = 1024  # bytes at a PDF's end that hold its id

# The templates write these lines. A user's text cannot, since it stands in strings whose line breaks are escaped.
_FIRST_PAGE = "\n// the first page\n"
_PROBLEM, _STEP = (re.compile(rf"^(?=// next {what}$)", re.M) for what in ("problem", "step"))
_LATER_PAGE = "\n#counter(page).update(int(sys.inputs.pages-before) + 1)\n"


def parts_of(source: str) -> list[str]:
    """Each compiles alone. They end with a problem where they can, and otherwise with a step."""
    prelude, is_marked, body = source.partition(_FIRST_PAGE)
    if len(body) <= LONGEST_WHOLE or not is_marked:
        return [source]
    parts = [""]
    for piece in _pieces(body):
        if _weight(piece) > HEAVIEST_STEP:
            raise Refusal(
                "one step or answer is past the limit on its size in a PDF, which is about 20 pages; "
                "ask for less, or build with -f html"
            )
        if parts[-1] and len(parts[-1]) + len(piece) > LONGEST_PART:
            parts.append("")
        parts[-1] += piece
    return [prelude + _LATER_PAGE + part for part in parts] if len(parts) > 1 else [source]


def _weight(source: str) -> int:
    """Its length, where maths counts six times, as it does in memory."""
    return len(source) + 5 * sum(map(len, source.split("$")[1::2]))


def _pieces(body: str) -> Iterator[str]:
    head, *problems = _PROBLEM.split(body)
    for problem in [head + "".join(problems[:1]), *problems[1:]]:
        yield from _STEP.split(problem) if len(problem) > LONGEST_PART else [problem]


def page_count(pdf: bytes) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def joined(pdfs: Sequence[bytes]) -> bytes:
    import pypdfium2

    # A new document would be stamped with the time, so the first part is the base.
    with pypdfium2.PdfDocument(pdfs[0]) as whole, BytesIO() as file:
        for pdf in pdfs[1:]:
            with pypdfium2.PdfDocument(pdf) as part:
                whole.import_pages(part)
        whole.save(file)
        content = file.getvalue()
    return content[:-TAIL] + with_identifier(content[-TAIL:], pdfs[-1])


def with_identifier(tail: bytes, last_part: bytes) -> bytes:
    """PDFium ends a file with a random id, which would make two builds differ."""
    identifier = md5(last_part, usedforsecurity=False).hexdigest().upper()
    return re.sub(rb"<[0-9A-F]{32}>", f"<{identifier}>".encode(), tail)
