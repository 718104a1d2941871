"""The Python API: load a spec or pass a dict, solve it, read the answers, and render the solution."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any, Literal, overload

from worked.document.problem import Data, Problem
from worked.document.sheet import Document, View
from worked.document.views import VIEWS, cut
from worked.errors import WorkedError, nearest, quoted
from worked.maths.numbers import FLOAT_DIGITS, INFINITE, UNDEFINED, rounded, value_of
from worked.maths.trees import Tree
from worked.render import PAGE_FORMATS, render
from worked.spec.dealing.single import one_paper
from worked.spec.sheets import Sheet as Spec
from worked.spec.sheets import load_sheet, sheet_from_data, sheet_from_text

__all__ = ["Result", "Solution", "Spec", "WorkedError", "load", "parse", "solve"]

FilePath = str | PathLike[str]
TextFormat = Literal["html", "md", "tex", "typ", "json", "txt"]

# The typesetter, the precision of logarithms and the counts that problems share all serve one thread at a time.
_ONE_THREAD = RLock()

# A frame keeps the page's styles and the notebook's apart. It grows to fit, where scripts may run.
_FRAME = (
    '<iframe title="{title}" srcdoc="{page}" style="width: 100%; height: 40em; border: 0" '
    'onload="const page = this.contentDocument.documentElement; '
    "new ResizeObserver(() => this.style.height = page.offsetHeight + 1 + 'px').observe(page)\"></iframe>"
)


def load(spec: FilePath | Mapping[str, Any], *, allow_files: Iterable[FilePath] = ()) -> Spec:
    """Read and check a spec file, or a dict with the same keys. `allow_files` are further folders that it may read."""
    if isinstance(spec, str) and ("\n" in spec or ": " in spec) and not spec.endswith((".yaml", ".yml")):
        raise WorkedError("a string is taken as a file's path; give YAML text to worked.parse")
    with _ONE_THREAD:
        if isinstance(spec, Mapping):
            return sheet_from_data(spec, allowed=_folders(allow_files))
        return load_sheet(Path(spec), _folders(allow_files))


def parse(text: str, *, allow_files: Iterable[FilePath] = ()) -> Spec:
    """Read and check a spec's YAML text."""
    with _ONE_THREAD:
        return sheet_from_text(text, allowed=_folders(allow_files))


def _folders(given: FilePath | Iterable[FilePath]) -> list[Path]:
    """One path must not be taken letter by letter, which would allow `/`."""
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def solve(
    spec: Spec | FilePath | Mapping[str, Any], *, seed: str | int | None = None, only: str | None = None
) -> "Solution":
    """Solve the same draw as `worked solve` does with `--seed` and `--only`."""
    return Solution(spec if isinstance(spec, Spec) else load(spec), None if seed is None else str(seed), only)


@dataclass(frozen=True)
class Result:
    """One problem: its inputs as they were drawn, and the answers that `find` names."""

    id: str
    kind: str
    inputs: dict[str, Any]
    answers: dict[str, Any]
    warnings: tuple[str, ...]


class Solution:
    """A solved sheet. Its steps are worked out only when it is first rendered."""

    def __init__(self, spec: Spec, seed: str | None = None, only: str | None = None) -> None:
        self._spec, self._seed, self._only = spec, seed, only
        with _ONE_THREAD:
            self.problems: list[Result] = list(map(_result, one_paper(spec, seed, only, explains=False).problems))

    def __getitem__(self, id: str) -> Result:
        by_id = {problem.id: problem for problem in self.problems}
        if id not in by_id:
            raise KeyError(f"there is no problem {quoted(id)}; {nearest(str(id), by_id)}")
        return by_id[id]

    @property
    def answers(self) -> dict[str, Any]:
        """The answers of a spec that has one problem."""
        if len(self.problems) > 1:
            raise ValueError(f"this sheet has {len(self.problems)} problems; use .problems, or [id].answers")
        return self.problems[0].answers

    @cached_property
    def _document(self) -> Document:
        return one_paper(self._spec, self._seed, self._only)

    @overload
    def render(self, format: TextFormat = "html", view: View = "solutions") -> str: ...
    @overload
    def render(self, format: Literal["pdf", "docx"], view: View = "solutions") -> bytes: ...
    def render(self, format: str | TextFormat = "html", view: View = "solutions") -> str | bytes:
        """Bytes for a PDF or a Word file, and text for every other format."""
        content = self._content(format, view)
        return content if format in ("pdf", "docx") else content.decode()

    def save(self, file: FilePath, view: View = "solutions") -> None:
        """Write the file, in the format of its extension."""
        path = Path(file)
        content = self._content(path.suffix[1:].lower(), view)
        path.parent.mkdir(parents=True, exist_ok=True)
        from worked.batch.staging import replace_file  # solving needs no batch code

        replace_file(path, content)

    def _content(self, format: str, view: View) -> bytes:
        for what, name, known in (("format", format, PAGE_FORMATS), ("view", view, VIEWS)):
            if name not in known:
                raise ValueError(f"there is no {what} {quoted(name)}; {nearest(name, known)}")
        with _ONE_THREAD, self._spec.rendering():
            return render(cut(self._document, view), format)

    def __str__(self) -> str:
        return self.render("txt")

    def __repr__(self) -> str:
        return f"<Solution of {', '.join(problem.id for problem in self.problems)}>"

    def _repr_html_(self) -> str:
        return _FRAME.format(page=escape(self.render("html")), title=escape(self._document.title))


def _result(problem: Problem) -> Result:
    answers = {answer.name: _in_python(answer.value) for answer in problem.answers}
    return Result(problem.id, problem.kind, _in_python(problem.inputs), answers, problem.warnings)


def _in_python(data: Data) -> Any:
    if data is None or isinstance(data, bool | str):
        return data
    if isinstance(data, Tree):
        return str(data)
    if isinstance(data, Mapping):
        return {key: _in_python(item) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_in_python, data))
    value = value_of(data)
    if value.is_Rational:
        return value.p if value.q == 1 else Fraction(value.p, value.q)
    if value is UNDEFINED or value in (INFINITE, -INFINITE):
        return math.nan if value is UNDEFINED else float(value)
    return value if value.free_symbols else rounded(value, FLOAT_DIGITS - 10)
