"""The arguments and options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from worked.cli.running import tell
from worked.errors import nearest

if TYPE_CHECKING:
    from worked.document.sheet import Student

MOST_SETS = 10_000


def _names(known: Sequence[str], others: dict[str, str]) -> Callable[..., list[str]]:
    def read(_context: click.Context, _option: click.Parameter, typed: Sequence[str]) -> list[str]:
        names = [others.get(name, name) for group in typed for name in group.lower().replace(",", " ").split()]
        for name in names:
            if name not in known:
                raise click.BadParameter(f"there is no '{name}'; {nearest(name, known)}")
        return list(dict.fromkeys(names))

    return read


def _out(usual: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    folder = click.Path(file_okay=False, path_type=Path)
    return click.option("-o", "--out", type=folder, default=usual, show_default=True, help="Folder to write into.")


_FORMATS = ("html", "pdf", "docx", "md", "tex", "typ", "json", "moodle", "anki")
_VIEWS = ("questions", "answers", "solutions", "scheme")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

file = click.argument("file", type=_FILE)
paths = click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
out = _out("out")
site_out = _out("out/site")
formats = click.option(
    "-f",
    "--format",
    "formats",
    multiple=True,
    default=["html,pdf"],
    callback=_names(_FORMATS, {"latex": "tex", "markdown": "md", "typst": "typ", "word": "docx"}),
    metavar="F,...",
    help=f"Any of {', '.join(_FORMATS)}.  [default: html,pdf]",
)
views = click.option(
    "--view",
    "views",
    multiple=True,
    callback=_names(_VIEWS, {}),
    metavar="V,...",
    help=f"Any of {', '.join(_VIEWS)}.  [default: by the sheet's type]",
)
seed = click.option(
    "--seed", metavar="S", help="Any text; it decides the draws.  [default: a secret for an exam, else the file's name]"
)
sets = click.option("--sets", type=click.IntRange(1, MOST_SETS), metavar="N", help="Make N papers: A, B, ...")
roster = click.option("--roster", type=_FILE, help="Make a paper for each student in this CSV or xlsx file.")
only = click.option("--only", metavar="WHO", help="One student's id, or one set's letter.")
jobs = click.option("-j", "--jobs", type=click.IntRange(1, 61), metavar="N", help="Processes.  [default: every core]")
allow_files = click.option(
    "--allow-files",
    "allowed",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A further folder from which specs may read files.",
)
templates = click.option(
    "--templates",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Folder of templates that replace the built-in ones of the same name.",
)


def students(sets: int | None, roster: Path | None) -> "list[Student]":
    from worked.batch.roster import read_roster
    from worked.spec.dealing.students import lettered_sets

    if sets and roster:
        raise click.UsageError("give --sets or --roster, not both")
    if not roster:
        return lettered_sets(sets or 0)
    listed, notes = read_roster(roster)
    tell(notes)
    return listed
