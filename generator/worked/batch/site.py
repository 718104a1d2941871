"""`worked site`: the pages and practice sheets as a static site. An exam is dropped before anything is solved."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from worked.batch.build import Sheets
from worked.batch.publishing import LIST_OF_FILES, refuse_keys_in
from worked.batch.site_contents import methods_of, pages_of, site_title
from worked.batch.staging import clear_killed_builds, files_in, remove_if_empty, staging, write
from worked.batch.workers import Workers
from worked.errors import WorkedError, some_of
from worked.render.site.contents import Card, Page
from worked.render.site.pages import Files, Site
from worked.render.site.search import Record, page_records
from worked.spec.dealing.single import one_paper
from worked.topics import OTHER_NAMES

_MOST_NAMED = 5


class _Shared(NamedTuple):
    sheets: Sheets
    site: Site
    seed: str | None
    stage: Path


@dataclass
class BuiltPage:
    """What came of one page."""

    card: Card | None = None
    records: Sequence[Record] = ()
    warnings: list[str] = field(default_factory=list)
    errors: Sequence[str] = ()


class Published(NamedTuple):
    pages: int
    exams: int
    warnings: list[str]


def build_site(
    sheets: Sheets,
    out: Path,
    seed: str | None = None,
    jobs: int | None = None,
    templates: Path | None = None,
    progress: Callable[[Iterable[BuiltPage], int], Iterable[BuiltPage]] = lambda made, count: made,
) -> Published:
    """Nothing in `out` changes unless every page can be built."""
    public = {name: sheet for name, sheet in sheets.items() if sheet.head.type != "exam"}
    pages = pages_of(public)
    site, methods = Site(site_title(public.values()), templates), methods_of(pages, public)
    neighbours = list(zip(pages, [None, *pages], [*pages[1:], None], strict=False))
    clear_killed_builds(out)
    present, earlier = files_in(out), _listed_files(out)
    strangers = [name for name in present if name not in earlier]
    refuse_keys_in(out, strangers, [sheet.file for name, sheet in sheets.items() if name not in public and sheet.file])
    with staging(out) as stage, Workers(_Shared(public, site, seed, stage.folder), jobs) as workers:
        made = list(progress(workers.map(_page, neighbours), len(pages)))
        if errors := [error for result in made for error in result.errors]:
            raise WorkedError(*errors)
        _write_all(stage.folder, site.index([result.card for result in made if result.card]))
        _write_all(stage.folder, site.formula_sheet(methods))
        _write_all(stage.folder, site.assets((record for result in made for record in result.records), methods))
        written = files_in(stage.folder)
        write(stage.folder / LIST_OF_FILES, json.dumps(sorted(written), indent=0).encode())
        # A page that has since become an exam must not stay published, nor the folder that names it.
        stage.stale = [file for name, file in present.items() if name in earlier and name not in written]
    for file in stage.stale:
        for folder in file.relative_to(out).parents[:-1]:
            remove_if_empty(out / folder)
    warnings = [warning for result in made for warning in result.warnings]
    warnings += _strangers([name for name in strangers if name not in written and not name.startswith(".")], out)
    return Published(len(pages), len(sheets) - len(public), list(dict.fromkeys(warnings)))


def _page(shared: _Shared, job: tuple[Page, Page | None, Page | None]) -> BuiltPage:
    page, previous, following = job
    sheet = shared.sheets[page.name]
    try:
        document = one_paper(sheet, shared.seed)
        with sheet.rendering():
            _write_all(shared.stage, shared.site.page(page, document, previous, following))
    except WorkedError as error:
        return BuiltPage(errors=error.messages)
    return BuiltPage(Card.of(page, document), page_records(page, document, OTHER_NAMES), document.warnings)


def _write_all(stage: Path, files: Files) -> None:
    for name, content in files:
        write(stage / name, content)


def _listed_files(out: Path) -> set[str]:
    """What the last build wrote. No other file is ever removed."""
    with suppress(OSError, ValueError, TypeError):
        return set(json.loads((out / LIST_OF_FILES).read_bytes()))
    return set()


def _strangers(names: Sequence[str], out: Path) -> Iterator[str]:
    if names:
        yield (
            f"warning: {out} also holds files that are not the site's ({', '.join(some_of(names, _MOST_NAMED))}); "
            "they would be published with it, so give the site a folder of its own"
        )
