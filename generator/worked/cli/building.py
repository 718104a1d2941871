"""The commands that solve specs: build, solve, practice and check."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

import click

from worked.cli import options
from worked.cli.running import counted, tell, with_progress_bar
from worked.errors import WorkedError

if TYPE_CHECKING:
    from worked.batch.build import Sheets
    from worked.batch.checking import Report


@click.command()
@options.paths
@options.out
@options.formats
@options.views
@options.seed
@options.sets
@options.roster
@options.only
@click.option("--redraw", multiple=True, metavar="ID", help="Draw a locked problem again, for everyone.")
@click.option(
    "--follow",
    type=click.Choice(["names", "ids"]),
    help="Which of the two a locked paper stays with, where the roster has changed.",
)
@options.jobs
@options.templates
@options.allow_files
def build(
    paths: Sequence[Path], allowed: Sequence[Path], sets: int | None, roster: Path | None, **request: Any
) -> None:
    """Build spec files, or folders of them."""
    from worked.batch.finding import load_sheets

    _build(load_sheets(paths, allowed), students=options.students(sets, roster), **request)


def _build(sheets: "Sheets", formats: Sequence[str], **request: Any) -> None:
    from worked.batch.build import build as build_sheets
    from worked.batch.plan import Request
    from worked.render import EXPORTS, FORMATS

    began = time.monotonic()
    pages, exports = [name for name in FORMATS if name in formats], [name for name in EXPORTS if name in formats]
    if exports and request.get("only"):
        raise click.UsageError(f"{exports[0]} is one file for the whole class; leave out --only")
    summary = build_sheets(sheets, Request(formats=pages, exports=exports, **request), with_progress_bar)
    tell(summary.warnings)
    folder = request["out"] / next(iter(sheets)) if len(sheets) == 1 else request["out"]
    papers = f", {counted(summary.papers, 'paper')}" if request.get("students") or request.get("only") else ""
    made = f"{counted(summary.sheets, 'sheet')}{papers}, {counted(len(summary.files), 'file')}"
    click.echo(f"Built {made} in {folder} ({time.monotonic() - began:.1f} s)")


@click.command()
@options.file
@click.option("--json", "as_json", is_flag=True, help="Print the answers alone, as JSON.")
@options.only
@options.seed
@options.sets
@options.roster
@options.allow_files
def solve(
    file: Path, as_json: bool, only: str | None, seed: str | None, allowed: Sequence[Path], **class_: Any
) -> None:
    """Show the worked solution in the terminal, for the same draw as build."""
    from worked.document.views import cut
    from worked.render.data import answers_json
    from worked.spec.dealing.class_papers import opened_lock
    from worked.spec.dealing.single import one_paper
    from worked.spec.sheets import load_sheet

    sheet = load_sheet(file, allowed)
    document = one_paper(sheet, seed, only, options.students(**class_), explains=not as_json)
    if not document.student and opened_lock(sheet, seed).students:
        tell(sheet.error("warning: no student or set in the lock holds this paper; add --only").messages)
    tell(document.warnings)
    if as_json:
        click.echo(answers_json(document).rstrip())
        return
    from worked.render.templating import for_terminal

    click.echo(for_terminal(cut(document, "solutions")).rstrip())


@click.command()
@click.argument("kinds", metavar="KIND...", nargs=-1, required=True)
@click.option("-n", "--number", type=click.IntRange(1, 1000), default=10, show_default=True, help="Questions in all.")
@click.option("--seed", metavar="S", help="The seed of an earlier sheet, to make it again.  [default: a new one]")
@options.out
@options.formats
def practice(kinds: Sequence[str], number: int, seed: str | None, **request: Any) -> None:
    """Make a sheet of fresh questions and their solutions, with no YAML to write."""
    from secrets import token_hex

    from worked.kit.fields import normal_name
    from worked.spec.sheets import sheet_from_data
    from worked.topics import kind_named

    names = list(dict.fromkeys(kind_named(name).name for typed in kinds for name in typed.split(",") if name))
    copies = {name: len(range(index, number, len(names))) for index, name in enumerate(names)}
    problems = [{"kind": name, "random": True, "copies": count} for name, count in copies.items() if count]
    sheet = sheet_from_data({"type": "practice", "problems": problems}, "practice")
    seed = token_hex(3) if seed is None else seed
    # Each seed has its own folder, so that a new sheet never replaces one that is half done.
    label = "".join(filter(str.isalnum, normal_name(seed)))[:40]
    _build({PurePosixPath(f"practice-{label}"): sheet}, seed=seed, **request)
    click.echo(f"Seed: {seed} (add --seed {seed} to make this sheet again)")


@click.command()
@options.paths
@click.option("-n", "--draws", type=click.IntRange(1), default=100, show_default=True, help="Draws of each problem.")
@options.jobs
@options.allow_files
def check(paths: Sequence[Path], allowed: Sequence[Path], draws: int, jobs: int | None) -> None:
    """Validate specs, try many draws and report on them. Writes nothing."""
    from worked.batch import checking
    from worked.batch.finding import load_sheets

    reports, errors = checking.check(load_sheets(paths, allowed), draws, jobs)
    for report in reports:
        click.echo("\n".join(_described(report)))
        tell(report.warnings)
        errors += report.failures
    if errors:
        raise WorkedError(*errors)
    click.echo(f"Checked {counted(len(reports), 'problem')}: no failures")


def _described(report: "Report") -> Iterator[str]:
    from worked.maths.numbers import plain_decimal, value_of

    def between(least: Any, most: Any) -> str:
        return " to ".join(dict.fromkeys(plain_decimal(value_of(end), 4) for end in (least, most)))

    extent = "all there are" if report.is_all else "more exist"
    facts = [f"{counted(report.variants, 'distinct variant')} ({extent})" if report.is_drawn else "fixed"]
    facts += [f"{between(min(report.steps), max(report.steps))} steps"] if report.steps else []
    facts += [counted(report.failures.total(), "failure")] if report.failures or report.is_drawn else []
    yield f"{report.sheet}: {report.problem}: {', '.join(facts)}"
    for name, spread in report.answers.items() if report.is_drawn else ():
        values = f", from {between(min(spread.numbers), max(spread.numbers))}" if len(set(spread.numbers)) > 1 else ""
        yield f"  {name}: {counted(len(spread.different), 'different answer')}{values}"
