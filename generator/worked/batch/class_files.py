"""The two files that cover a whole class: one PDF to print, and one table of answers."""

import csv
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from worked.document.problem import option_letter
from worked.document.sheet import Document
from worked.render import EXPORTS
from worked.render.data import answer_data
from worked.render.pdf_parts import TAIL, with_identifier

PRINT_FILE = "print.pdf"
ANSWERS_FILE = "class-answers.csv"
CLASS_FILES = (PRINT_FILE, ANSWERS_FILE, *(export.file for export in EXPORTS.values()))
PAPERS_AT_ONCE = 500
_CELL_LIMIT = 32_000  # Excel's


def join_papers(papers: Sequence[Path], target: Path) -> None:
    """A paper with an odd number of pages gets a blank one, so that two-sided printing keeps papers apart."""
    import pypdfium2

    # A new document would be stamped with the time, so the first paper is the base.
    shutil.copyfile(papers[0], target)
    longer = target.with_suffix(".part")
    # What is imported stays in memory, so a large class is appended in parts.
    for start in range(1, len(papers), PAPERS_AT_ONCE):
        part = papers[start : start + PAPERS_AT_ONCE]
        with pypdfium2.PdfDocument(target) as joined, longer.open("wb") as file:
            for path in part:
                if len(joined) % 2:
                    joined.new_page(*joined.get_page_size(len(joined) - 1)).close()
                with pypdfium2.PdfDocument(path) as paper:
                    joined.import_pages(paper)
            joined.save(file, flags=pypdfium2.raw.FPDF_INCREMENTAL if start > 1 else 0)
        _fix_identifier(longer, part[-1])
        longer.replace(target)


def _fix_identifier(path: Path, last_paper: Path) -> None:
    with path.open("r+b") as file:
        start = file.seek(max(path.stat().st_size - TAIL, 0))
        tail = with_identifier(file.read(), last_paper.read_bytes())
        file.seek(start)
        file.write(tail)


def answer_row(document: Document) -> dict[str, str]:
    assert document.student
    row = {"id": document.student.id, "name": document.student.name, "paper code": str(document.code)}
    for problem in document.problems:
        column = f"Q{problem.number} {problem.id}"
        if problem.right_options:
            row[f"{column} option"] = ", ".join(option_letter(at).strip("()") for at in problem.right_options)
        # An essay's model answer is the same for everyone who has it, and too long for a cell.
        answers = problem.answers if problem.kind != "essay" else ()
        row |= {f"{column} {answer.name}": _written(answer_data(answer.value)) for answer in answers}
    return row


def _written(data: Any) -> str:
    if isinstance(data, dict) and data.keys() == {"exact", "decimal"} and not isinstance(data["exact"], dict):
        # A spreadsheet would read the fraction 2/3 as a date.
        return str(data["decimal"] or data["exact"])
    if isinstance(data, dict):
        return "; ".join(f"{key}: {_written(item)}".removesuffix(": ") for key, item in data.items())
    if isinstance(data, list):
        return "; ".join(map(_written, data))
    return ("yes" if data else "no") if isinstance(data, bool) else data or ""


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    is_formula = cell.startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d.e-]+", cell)
    return ("'" if is_formula else "") + (cell if len(cell) <= _CELL_LIMIT else cell[:_CELL_LIMIT] + "...")


def write_answers(rows: Sequence[Mapping[str, str]], target: Path) -> None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    with target.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows([_as_text(row.get(column, "")) for column in columns] for row in rows)
