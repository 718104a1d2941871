"""The sheet of paper that a kind works on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from worked.document.blocks import Block, Equation, Paragraph, Rules, Table
from worked.document.inline import Math, Text
from worked.errors import Fault, KeyPath, Refusal
from worked.kit.kind import Goal, In
from worked.kit.mistakes import Mistake, Setting
from worked.kit.wording import side_by_side, text
from worked.maths.chains import Chain, Link, chain, factored
from worked.maths.expressions import Bindings, Expr, Formula, Sym, Term, evaluate, specialise, substitute
from worked.maths.numbers import DIGITS, Number, Value, shown_in_full, value_of

MOST_LINES = 10_000
T = TypeVar("T")


@dataclass
class Draft:
    """A step being written. Its share of the marks goes by `weight`."""

    title: Text
    weight: int
    blocks: list[Block] = field(default_factory=list)


@dataclass
class Work(Generic[In]):
    """One run of a solution. Unless it `explains`, it only computes, and whatever is written is dropped."""

    inputs: In
    asked: Sequence[Goal[In, Any]] = ()
    digits: int = DIGITS
    explains: bool = False
    mistake: Mistake | None = None
    rounding: Callable[[Value], Value] | None = None

    def __post_init__(self) -> None:
        self.question = Text()
        self.restated: list[Block] = []
        self.givens: list[Block] = []
        self.formulas: dict[Formula, None] = {}
        self.reasons: list[Block] = []
        self.steps: list[Draft] = []
        self.conclusions: list[Text] = []
        self.room: list[Block] = []
        self.warnings: list[Fault] = []
        self.omissions: list[Fault] = []
        self.used: dict[object, int] = {}  # each formula and setting, with the step that first used it
        self.used_in: dict[object, set[int]] = {}  # and with every step that used it
        self.constants: dict[Expr, Term] = {}
        self._known: dict[Expr, Term] = {}
        self._done: dict[object, Any] = {}
        self._lines = 0

    def let(self, values: Bindings) -> None:
        """Give symbols their values for the rest of the solution."""
        self._known.update(values)

    def fix(self, constants: Bindings) -> None:
        """Write these into every formula, as k = 1 turns add-k into add-one."""
        self.constants.update(constants)

    def use(self, setting: Setting[T]) -> T:
        self.note_use(setting)
        return cast(T, self.mistake.instead) if self.mistake and self.mistake.swaps is setting else setting.right

    def need(self, part: Goal[In, T] | Callable[[Work[In]], T]) -> T:
        """The result of a goal or of any other stage, which is worked once."""
        if part not in self._done:
            self._done[part] = part.solve(self) if isinstance(part, Goal) else part(self)
        return cast(T, self._done[part])

    def has(self, part: Goal[In, Any] | Callable[[Work[In]], Any]) -> bool:
        return part in self._done

    def warn(self, message: str, at: str | KeyPath = (), line: int | None = None) -> None:
        self.warnings.append(Fault(message, at, line))

    def value(self, subject: Formula | Expr, values: Bindings | None = None) -> Value:
        """Compute without showing anything."""
        return evaluate(self._numbers(self._general(subject), values), self.rounding)

    def chain(
        self,
        subject: Formula | Expr,
        values: Bindings | None = None,
        names: Mapping[Sym, Expr] | None = None,
        *,
        numbers_only: bool = False,
        brief: bool = False,
    ) -> Chain:
        """The working, to be put in a table or a sentence.

        `values` hold for this use alone, and `names` rename symbols for it: c(w) to c(Sam). With
        `numbers_only` the formula is not repeated; a `brief` chain leaves out the reductions.
        """
        if not self.explains:
            return Chain((), factored(self.value(subject, values)))
        general = self._general(subject)
        renamed: dict[Expr, Term] = dict((names or {}).items())
        forms = [substitute(subject.left, renamed)] if isinstance(subject, Formula) else []
        forms += [] if numbers_only else [substitute(general, renamed)]
        return chain(*forms, self._numbers(general, values), digits=self.digits, brief=brief)

    def compute(
        self,
        subject: Formula | Expr,
        values: Bindings | None = None,
        names: Mapping[Sym, Expr] | None = None,
        *,
        numbers_only: bool = False,
        brief: bool = False,
    ) -> Value:
        """Show the working as an equation. Without `values`, later formulas can use its result."""
        worked = self.chain(subject, values, names, numbers_only=numbers_only, brief=brief)
        self.show(Equation(Math.of(worked)))
        if values is None:
            self._known[subject.left if isinstance(subject, Formula) else self._general(subject)] = worked.value
        return worked.value

    def _general(self, subject: Formula | Expr) -> Expr:
        if isinstance(subject, Formula):
            self.cite(subject)
            subject = self.mistake.instead if self.mistake and self.mistake.swaps is subject else subject.right
        return specialise(subject, self.constants) if self.constants else subject

    def _numbers(self, general: Expr, values: Bindings | None) -> Expr:
        return substitute(general, {**self._known, **values} if values else self._known)

    def text(self, template: str | Text, /, **values: Any) -> Text:
        return template if isinstance(template, Text) else text(template, self.digits, **values)

    def begin(self, title: str | Text, /, weight: int = 1, **values: Any) -> None:
        """Open a step. One of weight 0 earns no marks."""
        if self.explains:
            self.steps.append(Draft(self.text(title, **values), weight))

    def step(self, title: str, subject: Formula | Expr, why: str = "") -> Value:
        """A step that is one equation."""
        self.begin(title)
        if why:
            self.say(why)
        return self.compute(subject)

    def say(self, template: str | Text, /, **values: Any) -> None:
        if self.explains:
            self.show(Paragraph(self.text(template, **values)))

    def show(self, *blocks: Block) -> None:
        if self.explains:
            self.reserve(sum(map(_length, blocks)))
            self._lines += sum(map(_length, blocks))
            self.steps[-1].blocks += blocks

    def reserve(self, lines: int) -> None:
        """Refuse a solution that is too long, before its lines are written."""
        if self.explains and self._lines + lines > MOST_LINES:
            raise Refusal(
                f"the solution is past the limit of {MOST_LINES:,} steps on a page; "
                "ask for less with a narrower find, or use `worked solve --json` for the answers alone",
                "find",
            )

    def ask(self, template: str | Text, /, **values: Any) -> None:
        """Set the scene of the question. "Find ..." is added to it."""
        self.question += self.text(template, **values) + " "

    def restate(self, values: Mapping[Sym, Number]) -> None:
        """List under Given the numbers that the question has already stated."""
        statements = (
            Math((Link("", (name.latex,)), Link("=", (shown_in_full(value_of(value)),))))
            for name, value in values.items()
        )
        self.restated.append(Equation(side_by_side(statements)))

    def restate_text(self, template: str, /, **values: Any) -> None:
        self.restated.append(Paragraph(self.text(template, **values)))

    def given(self, item: str | Text | Block, /, **values: Any) -> None:
        """Add data or a convention to Given. A question paper prints it, so it must give nothing away."""
        self.givens.append(Paragraph(self.text(item, **values)) if isinstance(item, str | Text) else item)

    def omit(self, at: str, limit: str) -> None:
        """Record that Given holds only a part of this input. It can then be a worked example, but not be set."""
        message = f"a question paper must hold all its data, but {at} is past the {limit} that it can print"
        self.omissions.append(Fault(f"{message}; shorten it, or build only the solutions", at))

    def cite(self, formula: Formula) -> None:
        """List a formula in the Formula section. Each one that is computed is listed."""
        self.formulas[formula] = None
        self.note_use(formula)

    def note_use(self, swappable: object) -> None:
        """Record that this step uses what a mistake can swap, where an engine applies it."""
        step = max(len(self.steps) - 1, 0)
        self.used.setdefault(swappable, step)
        self.used_in.setdefault(swappable, set()).add(step)

    def because(self, item: str | Text | Block, /, **values: Any) -> None:
        """Say why the formulas apply. This is also the hint, so it must not hold the answer."""
        if self.explains:
            self.reasons.append(Paragraph(self.text(item, **values)) if isinstance(item, str | Text) else item)

    def conclude(self, template: str | Text, /, **values: Any) -> None:
        """Add a sentence on what the answer means."""
        if self.explains:
            self.conclusions.append(self.text(template, **values))


def _length(block: Block) -> int:
    return len(block.rows) if isinstance(block, Table) else len(block.lines) if isinstance(block, Rules) else 1
