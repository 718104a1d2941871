"""`worked build`: every paper of every sheet, in every view and format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from worked.batch import class_files
from worked.batch.lock_writing import lock_files, one_build_at_a_time
from worked.batch.outdated import carries, changes, leftovers, refuse_unlocked_papers
from worked.batch.plan import Request, paper_path
from worked.batch.publishing import refuse_exams_in_a_site
from worked.batch.staging import staging, write
from worked.batch.workers import Workers
from worked.document.views import cut
from worked.errors import WorkedError, nearest, quoted
from worked.render import EXPORTS, export, render
from worked.spec.dealing.class_papers import ClassPapers, Missing, deal, opened_lock, proposals
from worked.spec.dealing.locks import is_named_in
from worked.spec.dealing.single import class_for, paper_of
from worked.spec.draws import seed_of
from worked.spec.papers import Paper, compose
from worked.spec.sheets import Sheet
from worked.spec.units import Variant

Sheets = Mapping[PurePosixPath, Sheet]
Progress = Callable[[Iterable["BuiltPaper"], int], Iterable["BuiltPaper"]]


class _Batch(NamedTuple):
    """What every worker is given once."""

    sheets: Sheets
    request: Request
    stage: Path


@dataclass
class BuiltPaper:
    """What came of one job."""

    files: list[PurePosixPath] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    errors: Sequence[str] = ()
    replaces_another: bool = False  # the output folder holds this paper with another code


@dataclass(frozen=True)
class Summary:
    sheets: int
    papers: int
    files: list[Path]
    warnings: list[str]


def build(sheets: Sheets, request: Request, progress: Progress = lambda jobs, count: jobs) -> Summary:
    """Nothing in `request.out` or beside a spec changes unless everything can be built."""
    _check_redraws(sheets, request.redraw)
    exams = {name: sheet.file for name, sheet in sheets.items() if sheet.head.type == "exam" and sheet.file}
    refuse_exams_in_a_site({request.out / name: file for name, file in exams.items()})
    with (
        one_build_at_a_time(exams.values()),
        staging(request.out) as stage,
        Workers(_Batch(sheets, request, stage.folder), request.jobs) as workers,
    ):
        deals = _deal_all(sheets, request, workers)
        for name in exams:
            refuse_unlocked_papers(request.out / name, sheets[name], deals[name])
        made = _make_all(deals, workers, progress)
        files = [file for results in made.values() for result in results for file in result.files]
        if not request.only:
            for name, dealt in deals.items():
                files += _for_whole_class(workers.shared, name, dealt, made[name])
        for name, file in exams.items():
            stage.records |= lock_files(deals[name].lock, file)
    written = [request.out / file for file in files]
    rewritten = set(written)
    warnings: list[str] = []
    for name, sheet in sheets.items():
        dealt = deals[name]
        warnings += [*dealt.warnings, *(warning for result in made[name] for warning in result.warnings)]
        warnings += changes(sheet, dealt, has_replaced=any(result.replaces_another for result in made[name]))
        # Without a roster, the lock's class may hold sets and students who have left.
        in_class = dealt.papers if request.students else _chosen(dealt, sheet, request)
        warnings += leftovers(request.out / name, sheet, dealt, in_class, rewritten)
    return Summary(len(sheets), sum(map(len, made.values())), written, list(dict.fromkeys(warnings)))


def _check_redraws(sheets: Sheets, redraw: Sequence[str]) -> None:
    exams = [sheet for sheet in sheets.values() if sheet.head.type == "exam"]
    ids = [unit.id for sheet in exams for unit in sheet.units]
    for name in redraw:
        holders = [sheet for sheet in exams if any(is_named_in(unit.id, [name]) for unit in sheet.units)]
        if not holders:
            advice = nearest(name, ids) if ids else "only an exam is locked, so use --seed for other draws"
            if whole := next((id for id in ids if is_named_in(name, [id])), None):
                advice = f"parts share one draw, so use --redraw {whole}"
            raise WorkedError(f"--redraw: no exam here has a problem {quoted(name)} to draw again; {advice}")
        if holders[1:]:
            raise WorkedError(f"--redraw: several exams have a problem {quoted(name)}; build the one you mean alone")


def _deal_all(sheets: Sheets, request: Request, workers: Workers[_Batch]) -> dict[PurePosixPath, ClassPapers]:
    deals: dict[PurePosixPath, ClassPapers] = {}
    errors: list[str] = []
    for name, sheet in sheets.items():

        def propose(wanted: Sequence[list[Missing]], name: PurePosixPath = name) -> Iterator[list[Variant]]:
            return workers.map(_propose, [(name, missing) for missing in wanted])

        try:
            lock = opened_lock(sheet, request.seed, request.redraw)
            students = request.students or (class_for(request.only, lock) if request.only else [])
            deals[name] = deal(sheet, lock, students, propose, request.follow, is_kept=True)
        except WorkedError as error:
            errors += error.messages
    if errors:
        raise WorkedError(*errors)
    return deals


def _propose(batch: _Batch, job: tuple[PurePosixPath, list[Missing]]) -> list[Variant]:
    return proposals(batch.sheets[job[0]], job[1])


def _chosen(dealt: ClassPapers, sheet: Sheet, request: Request) -> list[Paper]:
    return [paper_of(request.only, dealt.papers, sheet)] if request.only else dealt.papers


def _make_all(
    deals: Mapping[PurePosixPath, ClassPapers], workers: Workers[_Batch], progress: Progress
) -> dict[PurePosixPath, list[BuiltPaper]]:
    sheets, request, _ = workers.shared
    jobs = [(name, paper) for name, dealt in deals.items() for paper in _chosen(dealt, sheets[name], request)]
    made: dict[PurePosixPath, list[BuiltPaper]] = {name: [] for name in sheets}
    errors: list[str] = []
    for (name, paper), result in zip(jobs, progress(workers.map(_paper, jobs), len(jobs)), strict=True):
        made[name].append(result)
        errors += result.errors
        if errors and paper.student:  # the rest of the class would only repeat them
            break
    if errors:
        raise WorkedError(*errors)
    return made


def _paper(batch: _Batch, job: tuple[PurePosixPath, Paper]) -> BuiltPaper:
    (name, paper), request = job, batch.request
    sheet, made = batch.sheets[name], BuiltPaper()
    try:
        document = compose(sheet, paper, explains=bool(request.formats))
        for view in request.views_of(sheet):
            shown = cut(document, view)
            for format in request.formats:
                made.files.append(path := paper_path(name, view, paper.student, format))
                with sheet.rendering():
                    write(batch.stage / path, render(shown, format, request.templates))
                if (earlier := request.out / path).is_file() and not carries(earlier, document.code):
                    made.replaces_another |= carries(batch.stage / path, document.code)
    except WorkedError as error:
        return BuiltPaper(errors=error.messages)
    made.warnings = document.warnings
    made.answers = class_files.answer_row(document) if paper.student else {}
    return made


def _for_whole_class(
    batch: _Batch, name: PurePosixPath, dealt: ClassPapers, made: Sequence[BuiltPaper]
) -> list[PurePosixPath]:
    sheet, request, stage = batch.sheets[name], batch.request, batch.stage
    files, papers, seed = [], dealt.papers, seed_of([dealt.lock.seed])
    (stage / name).mkdir(parents=True, exist_ok=True)
    for format in request.exports:
        files.append(name / EXPORTS[format].file)
        # The first paper brings with it the questions of its banks that no one may have been dealt.
        seeds = [seed, *[""] * (len(papers) - 1)]
        documents = (compose(sheet, paper, bank_seed=own) for paper, own in zip(papers, seeds, strict=True))
        with sheet.rendering():
            write(stage / files[-1], export(format, str(name), documents, request.templates))
    if request.students and request.formats:
        files.append(name / class_files.ANSWERS_FILE)
        class_files.write_answers([result.answers for result in made], stage / files[-1])
    if request.students and "pdf" in request.formats and "questions" in request.views_of(sheet):
        files.append(name / class_files.PRINT_FILE)
        files_to_print = [stage / paper_path(name, "questions", paper.student, "pdf") for paper in papers]
        class_files.join_papers(files_to_print, stage / files[-1])
    return files
