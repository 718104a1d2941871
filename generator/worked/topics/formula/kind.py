"""The kind that an author's calculation makes."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from worked.kit import (
    Cells,
    Found,
    Goal,
    KeyPath,
    Kind,
    Mistake,
    Quantity,
    Refusal,
    Work,
    goal,
    nearest,
    quoted,
    solve_for,
)
from worked.kit.maths import (
    INFINITE,
    UNDEFINED,
    Comparison,
    Expr,
    Formula,
    Op,
    Sym,
    Term,
    Value,
    call,
    evaluate,
    is_finite,
    latex,
    letters_in,
    matrix,
    nodes,
    numbers_of,
    shaped,
    statement,
    substitute,
    vector,
    with_names,
)
from worked.kit.page import Equation, Math, math, plain
from worked.topics.formula.calculation import Calculation, Step
from worked.topics.formula.inputs import UNKNOWN, Given, Inputs, shape_of
from worked.topics.formula.wording import deciding, pose, say_why_there_is_no_number

_HOLDS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge, "=": operator.eq, "≠": operator.ne}
_MAY_BE_ROUNDED = {
    "divide",
    "root",
    "exp",
    "ln",
    "log2",
    "log10",
    "sin",
    "cos",
    "tan",
    "sigmoid",
    "tanh",
    "softmax",
    "mean",
    "norm",
    "pi",
}
_ROUNDED_FROM = 10**6  # a given this large, such as 2.998e8, is a measurement


def kind_of(calculation: Calculation, title: str = "") -> Kind[Inputs]:
    return _Solution(calculation).kind(title or "Calculation")


@contextmanager
def _at(path: KeyPath) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if any(fault.path for fault in refusal.faults):
            raise
        raise Refusal(str(refusal), path) from None


def term_of(symbol: Sym, given: Given) -> Term:
    if not isinstance(given, list):
        return symbol if isinstance(given, str) else given
    rows = [row for row in given if isinstance(row, list)]
    return matrix(rows) if rows else vector(entry for entry in given if isinstance(entry, Fraction))


class _Solution:
    def __init__(self, calculation: Calculation) -> None:
        self.made = calculation
        self.stages = {step: self._stage(step) for step in calculation.steps}
        self.named = {step.name: step for step in calculation.steps if step.name}
        self.goals = {name: self._goal(name) for name in calculation.symbols}

    def kind(self, title: str) -> Kind[Inputs]:
        return Kind(
            "formula",
            title,
            "",
            Inputs,
            goals=list(self.goals.values()),
            usual=lambda inputs: [self.goals[self.sought(inputs) or list(self.named)[-1]]],
            prepare=self.prepare,
            pose=lambda work: pose(work, self.made),
            draw=lambda given: {},
            is_fit=self.is_fit,
            example="",
            mistakes=list(self._mistakes()),
        )

    def _mistakes(self) -> Iterator[Mistake]:
        for step in self.made.steps:
            for name, formula, because in step.mistakes:
                assert isinstance(step.subject, Formula)
                done = plain("Using ") + math(f"{latex(step.result)} = {latex(formula)}")
                for_marker = done + ". " + because if because else done
                yield Mistake(name, step.subject, formula, done, because, for_marker=for_marker, narrows_tolerance=True)

    def sought(self, inputs: Inputs) -> str:
        """The given that is to be solved for, if any."""
        if not inputs.such_that:
            return ""
        unknowns = [name for name, given in inputs.given.items() if given == UNKNOWN]
        for name in inputs.such_that.keys() - self.named.keys():
            raise Refusal(f"such_that cannot state {quoted(name)}; {nearest(name, self.named)}", "such_that")
        if len(unknowns) != 1 or len(inputs.such_that) > 1:
            remedy = "state one step's value, and give just one given as `unknown`"
            raise Refusal(f"such_that solves one equation for one unknown; {remedy}", "such_that")
        return unknowns[0]

    def givens(self, inputs: Inputs) -> dict[Expr, Term]:
        return {self.made.symbols[name]: term_of(self.made.symbols[name], own) for name, own in inputs.given.items()}

    def prepare(self, work: Work[Inputs]) -> None:
        givens, shapes = (
            self.givens(work.inputs),
            {self.made.symbols[n]: shape_of(g) for n, g in work.inputs.given.items()},
        )
        work.let(givens)
        for step in () if work.is_rerun else self.made.steps:  # a draw may have changed their sizes
            with _at(step.at):
                shape = shaped(step.as_parsed, shapes)[1]
            shapes |= {self.made.symbols[step.name]: shape} if step.name else {}
            if shape and step.name in work.inputs.such_that:
                raise Refusal(
                    f"such_that states a number, but {step.name} is a list; add a step for one entry", "such_that"
                )
        if name := self.sought(work.inputs):
            work.let({self.made.symbols[name]: self._solve(work, self.made.symbols[name], givens)})
        elif not work.is_rerun and (failed := self._failed(work, givens)) is not None:
            said = f"these givens fail the condition {quoted(self.made.conditions[failed].typed)}"
            raise Refusal(f"{said}; change them, or widen their ranges", ("require", failed))

    def _solve(self, work: Work[Inputs], unknown: Sym, givens: Mapping[Expr, Term]) -> Value:
        ((name, target),) = work.inputs.such_that.items()
        route: list[Formula] = []
        for step in self._leading_to(work, self.named[name]):
            is_open = letters_in(self._right(work, step)) & {unknown, *(formula.left for formula in route)}
            if isinstance(step.subject, Formula) and (is_open or step.name == name):
                route.append(step.subject)
            elif not is_open:
                work.need(self.stages[step])

        def objection(root: Value) -> str:
            failed = self._failed(work, {**givens, unknown: root})
            work.need(deciding).update([] if failed is None else [failed])
            return "" if failed is None else f"require has {self.made.conditions[failed].typed}"

        with _at(("such_that",)):
            return solve_for(work, unknown, route, target, objection, {own: n for n, own in self.made.symbols.items()})

    def _right(self, work: Work[Inputs], step: Step) -> Expr:
        right: Expr = work.peek(step.subject) if isinstance(step.subject, Formula) else step.subject
        return right

    def _leading_to(self, work: Work[Inputs], last: Step) -> list[Step]:
        """In order, and itself too."""
        wanted = {last}
        for step in reversed(self.made.steps):
            wanted.update(self.made.needs(self._right(work, step)) if step in wanted else ())
        return [step for step in self.made.steps if step in wanted]

    def _failed(self, work: Work[Inputs], givens: Mapping[Expr, Term]) -> int | None:
        """The place of the first condition that these values do not meet."""
        values = dict(givens)
        for place, (_, comparisons) in enumerate(self.made.conditions):
            for last in (step for left, _, right in comparisons for step in self.made.needs(left + right)):
                for step in (step for step in self._leading_to(work, last) if step.result not in values):
                    with _at(step.at):
                        values[step.result] = evaluate(substitute(self._right(work, step), values))
            with _at(("require", place)):
                if not all(_holds(comparison, values) for comparison in comparisons):
                    return place
        return None

    def _stage(self, step: Step) -> Callable[[Work[Inputs]], Value]:
        def worked_out(work: Work[Inputs]) -> Value:
            for earlier in self._leading_to(work, step)[:-1]:
                work.need(self.stages[earlier])
            work.begin(
                step.title or plain("Find ") + (self.made.named(step.name) if step.name else math(latex(step.result)))
            )
            work.show(*step.why, role="teaching")
            with _at(step.at):
                value = work.compute(step.subject)
                if value is UNDEFINED or (not value.is_Matrix and value in (INFINITE, -INFINITE)):
                    say_why_there_is_no_number(work, self._right(work, step))
            return value

        return worked_out

    def _goal(self, name: str) -> Goal[Inputs, Found]:
        symbol = self.made.symbols[name]

        def answer(work: Work[Inputs]) -> Found:
            if name not in self.named and name != self.sought(work.inputs):
                remedy = f"give it as `unknown`, with such_that, or find one of {', '.join(self.named)}"
                raise Refusal(f"{name} is a given, and an answer only when it is solved for; {remedy}", "find")
            value = work.need(self.stages[self.named[name]]) if name in self.named else work.value(symbol)
            return self._found(symbol, value, work.digits, is_count=name in self.named and self._counts(work, name))

        return goal(name, name=name, reword=lambda work: self.made.named(name))(answer)

    def _counts(self, work: Work[Inputs], name: str) -> bool:
        """Whether no student would round on the way to it, so that it is marked exactly."""
        steps = self._leading_to(work, self.named[name])
        parts = [node for step in steps for node in nodes(self._right(work, step))]
        if isinstance(last := self._right(work, steps[-1]), Op) and last.operator in ("floor", "ceil"):
            return True
        numbers = (n for part in parts if not isinstance(part, Op) for n in numbers_of(work.value(part)))
        if not all(is_finite(n) and abs(n) < _ROUNDED_FROM**2 for n in numbers_of(work.value(steps[-1].result))):
            return False
        return not any(isinstance(p, Op) and p.operator in _MAY_BE_ROUNDED for p in parts) and all(
            n.is_Integer and abs(n) < _ROUNDED_FROM for n in numbers
        )

    def _found(self, symbol: Sym, value: Value, digits: int, *, is_count: bool) -> Found:
        names = {own: name for name, own in self.made.symbols.items()}
        if not value.is_Matrix:
            return Found(with_names(value, names), [Quantity(symbol, value, is_count)])
        places = [(i + 1, j + 1)[: 1 + (value.cols > 1)] for i in range(value.rows) for j in range(value.cols)]
        cells = [
            Quantity(Sym(latex(call("index", symbol, *at))), own, is_count)
            for at, own in zip(places, value, strict=True)
        ]
        rows = [[with_names(own, names) for own in row] for row in value.tolist()]
        data = rows if value.cols > 1 else [row[0] for row in rows]
        return Found(data, [Cells(cells)], lambda: [Equation(Math.of(statement(symbol, value, digits)))])

    def is_fit(self, work: Work[Inputs], showing: Any) -> bool:
        """A draw has a number for every answer."""
        values = (work.need(self.stages[self.named[own.name]]) for own in work.asked if own.name in self.named)
        return all(is_finite(entry) or entry.free_symbols for value in values for entry in numbers_of(value))


def _holds(comparison: Comparison, values: Mapping[Expr, Term]) -> bool:
    """Of a list, it must hold for every entry. One that rests on an unknown cannot be judged."""
    left, sign, right = comparison
    gaps = numbers_of(evaluate(substitute(left - right, values)))
    near = (0 if gap.is_Float and abs(gap) < _NO_GAP else gap for gap in gaps if not gap.free_symbols)
    return all(gap is not UNDEFINED and _HOLDS[sign](gap, 0) for gap in near)


_NO_GAP = Fraction(1, 10**36)  # the softmax adds up to 1, though its 40 digits may not
