"""The sheet of paper that a kind works on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from worked.document.blocks import Block, Equation, Paragraph, Rules, Table
from worked.document.inline import Math, Text
from worked.document.problem import Line, Role
from worked.errors import Fault, KeyPath, Refusal
from worked.kit.kind import Goal, In
from worked.kit.mistakes import Mistake, Setting
from worked.kit.record import Draft, Earlier, Record
from worked.kit.wording import side_by_side, text
from worked.maths.chains import Chain, Link, chain, factored
from worked.maths.expressions import Bindings, Expr, Formula, Sym, Term, evaluate, specialise, substitute
from worked.maths.numbers import Number, Value, shown_in_full, value_of

MOST_LINES = 10_000
T = TypeVar("T")
P = ParamSpec("P")
AnyWork = TypeVar("AnyWork", bound="Work[Any]")


class Work(Generic[In]):
    """One run of a solution, with at most one mistake in it. Unless it `explains`, whatever is written is dropped."""

    def __init__(
        self,
        inputs: In,
        asked: Sequence[Goal[In, Any]],
        digits: int,
        *,
        explains: bool = False,
        mistake: Mistake | None = None,
        rounding: Callable[[Value], Value] | None = None,
        earlier: Sequence[Earlier] = (),
    ) -> None:
        self.inputs, self.asked, self.digits, self.earlier = inputs, asked, digits, earlier
        self._explains, self._mistake, self._rounding = explains, mistake, rounding
        self._record = Record()
        self._known: dict[Expr, Term] = {}
        self._done: dict[object, Any] = {}
        self._said: set[str] = set()
        self._lines = 0

    @property
    def is_rerun(self) -> bool:
        """Whether this run follows a mistake, or rounds as it goes. The inputs have then been judged already."""
        return bool(self._mistake or self._rounding)

    def asks_for(self, *names: str) -> bool:
        return any(goal.name in names for goal in self.asked)

    def let(self, values: Bindings) -> None:
        """Give symbols their values for the rest of the solution."""
        self._known.update(values)

    def fix(self, constants: Bindings) -> None:
        """Write these into every formula, as k = 1 turns add-k into add-one."""
        self._record.constants.update(constants)

    def use(self, setting: Setting[T]) -> T:
        self.note_use(setting)
        return cast(T, self.peek(setting))

    def peek(self, swappable: Formula | Setting[Any]) -> Any:
        """A setting or a formula's right side as this run has it, for an algorithm. `note_use` then places it."""
        return self._mistake.instead if self._mistake and self._mistake.swaps is swappable else swappable.right

    def has_used(self, swappable: Formula | Setting[Any]) -> bool:
        return swappable in self._record.uses

    def specialised(self, expr: Expr) -> Expr:
        return specialise(expr, self._record.constants) if self._record.constants else expr

    def need(self, part: Goal[In, T] | Callable[[Work[In]], T]) -> T:
        """The result of a goal or of any other stage, which is worked once."""
        if part not in self._done:
            self._done[part] = part.solve(self) if isinstance(part, Goal) else part(self)
        return cast(T, self._done[part])

    def has(self, part: Goal[In, Any] | Callable[[Work[In]], Any]) -> bool:
        return part in self._done

    def warn(self, message: str, at: str | KeyPath = (), line: int | None = None) -> None:
        self._record.warnings.append(Fault(message, at, line))

    def value(self, subject: Formula | Expr, values: Bindings | None = None) -> Value:
        """Compute without showing anything."""
        return evaluate(self._numbers(self._general(subject), values), self._rounding)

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
        if not self._explains:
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
        role: Role = "result",
    ) -> Value:
        """Show the working as an equation. Without `values`, later formulas can use its result."""
        worked = self.chain(subject, values, names, numbers_only=numbers_only, brief=brief)
        self.show(Equation(Math.of(worked)), role=role)
        if values is None:
            self._known[subject.left if isinstance(subject, Formula) else self._general(subject)] = worked.value
        return worked.value

    def _general(self, subject: Formula | Expr) -> Expr:
        if isinstance(subject, Formula):
            self.cite(subject)
        return self.specialised(self.peek(subject) if isinstance(subject, Formula) else subject)

    def _numbers(self, general: Expr, values: Bindings | None) -> Expr:
        return substitute(general, {**self._known, **values} if values else self._known)

    def text(self, template: str | Text, /, **values: Any) -> Text:
        return template if isinstance(template, Text) else text(template, self.digits, **values)

    def _block(self, item: str | Text | Block, values: Mapping[str, Any]) -> Block:
        return Paragraph(self.text(item, **values)) if isinstance(item, str | Text) else item

    def begin(self, title: str | Text, /, weight: int = 1, **values: Any) -> None:
        """Open a step. One of weight 0 earns no marks."""
        if self._explains:
            self._record.steps.append(Draft(self.text(title, **values), weight))

    def step(self, title: str, subject: Formula | Expr, why: str = "") -> Value:
        """A step that is one equation."""
        self.begin(title)
        if why:
            self.say(why)
        return self.compute(subject)

    def say(self, template: str | Text, /, **values: Any) -> None:
        """Teach: why the step is taken, or what it shows."""
        if self._explains:
            self.show(Paragraph(self.text(template, **values)), role="teaching")

    def say_once(self, sentence: str) -> None:
        if sentence not in self._said:
            self._said.add(sentence)
            self.say(sentence)

    def show(self, *blocks: Block | Callable[[], Iterable[Block]], role: Role = "result") -> None:
        """Add to the step. Blocks that are slow to make can be given as a function."""
        for block in blocks if self._explains else ():
            if callable(block):
                self.show(*block(), role=role)
                continue
            self.reserve(_length(block))
            self._lines += _length(block)
            self._record.steps[-1].lines.append(Line(role, block))

    def reserve(self, lines: int) -> None:
        """Refuse a solution that is too long, before its lines are written."""
        if self._explains and self._lines + lines > MOST_LINES:
            raise Refusal(
                f"the solution is past the limit of {MOST_LINES:,} steps on a page; "
                "ask for less with a narrower find, or use `worked solve --json` for the answers alone",
                "find",
            )

    def ask(self, template: str | Text, /, **values: Any) -> None:
        """Add a sentence to the scene of the question. It says what is so, and not what to find."""
        self._record.posed.scene.append(self.text(template, **values))

    def instruct(self, answers: str, template: str | Text, /, **values: Any) -> None:
        """Ask for these answers, named with spaces between, in words of the kind's own and not with "Find"."""
        self._record.instructions |= dict.fromkeys(answers.split(), self.text(template, **values))

    def restate(self, values: Mapping[Sym, Number]) -> None:
        """List under Given the numbers that the question has already stated."""
        statements = (
            Math((Link("", (name.latex,)), Link("=", (shown_in_full(value_of(value)),))))
            for name, value in values.items()
        )
        self._record.posed.restated.append(Equation(side_by_side(statements)))

    def restate_text(self, template: str, /, **values: Any) -> None:
        self._record.posed.restated.append(Paragraph(self.text(template, **values)))

    def given(self, *items: str | Text | Block, **values: Any) -> None:
        """Add a piece of data, with any label, to Given. A question paper prints it, so it must give nothing away."""
        self._record.posed.data.append(tuple(self._block(item, values) for item in items))

    def assume(self, template: str | Text, /, **values: Any) -> None:
        """State a convention that decides the answer. They follow the data, in one paragraph."""
        self._record.posed.conventions.append(self.text(template, **values))

    def leave(self, *blocks: Block) -> None:
        """Leave these on the question paper to be filled in."""
        self._record.room += blocks

    def omit(self, at: str, limit: str) -> None:
        """Record that Given holds only a part of this input. It can then be a worked example, but not be set."""
        message = f"a question paper must hold all its data, but {at} is past the {limit} that it can print"
        self._record.omissions.append(Fault(f"{message}; shorten it, or build only the solutions", at))

    def cite(self, formula: Formula) -> None:
        """List a formula in the Formula section. Each one that is computed is listed."""
        self._record.formulas[formula] = None
        self.note_use(formula)

    def note_use(self, swappable: object) -> None:
        """Record that this step uses what a mistake can swap, where an algorithm applies it."""
        step = max(len(self._record.steps) - 1, 0)
        self._record.uses.setdefault(swappable, set()).add(step)

    def because(self, item: str | Text | Block, /, **values: Any) -> None:
        """Say why the formulas apply. This is also the hint, so it must not hold the answer."""
        if self._explains:
            self._record.reasons.append(self._block(item, values))

    def accept(self, template: str | Text, /, **values: Any) -> None:
        """Say what other answer is right too. The marking scheme keeps this."""
        if self._explains:
            self._record.also_right.append(self.text(template, **values))

    def conclude(self, template: str | Text, /, **values: Any) -> None:
        """Add a sentence on what the answer means."""
        if self._explains:
            self._record.conclusions.append(self.text(template, **values))


def record_of(work: Work[Any]) -> Record:
    """For the kit, once the run is over."""
    return work._record


def writes(write: Callable[Concatenate[AnyWork, P], None]) -> Callable[Concatenate[AnyWork, P], None]:
    """Marks a function that only writes steps, so that a run which wants the answers alone skips it."""

    @wraps(write)
    def if_wanted(work: AnyWork, /, *arguments: P.args, **named: P.kwargs) -> None:
        if work._explains:
            write(work, *arguments, **named)

    return if_wanted


def _length(block: Block) -> int:
    return len(block.rows) if isinstance(block, Table) else len(block.lines) if isinstance(block, Rules) else 1
