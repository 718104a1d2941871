"""An input that is left unknown: reading it, and finding it from the stated value of an answer."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from worked.document.blocks import Equation
from worked.document.inline import Math, Text, joined, math
from worked.errors import Refusal
from worked.kit.equations import roots_of
from worked.kit.fields import reader
from worked.kit.polynomials import AnyValue
from worked.kit.wording import equation, exactly
from worked.kit.work import Work
from worked.maths.algebra import one_fraction
from worked.maths.chains import chain
from worked.maths.expressions import (
    Bindings,
    Expr,
    Formula,
    Sym,
    Term,
    evaluate,
    expression,
    letters_in,
    nodes,
    substitute,
)
from worked.maths.numbers import UNDEFINED, Number, Value, fraction_of, is_finite, plain_decimal, value_of

MOST_TERMS = 200


def is_unknown(typed: str) -> bool:
    return typed.strip().casefold() in ("unknown", "?")


def or_unknown(symbol: Sym, read: Callable[[str], Any]) -> reader:
    """Annotates a number that may be given as `unknown`. Its value is then its own symbol."""
    return reader(lambda typed: symbol if is_unknown(typed) else read(typed), numeric=True)


def as_given(symbol: Sym, value: Term) -> Text:
    """`N = 20`, or `N` alone if it is unknown."""
    return Text((Math.of(symbol.latex) if value == symbol else equation(symbol, exactly(value)).math,))


def solve_for(
    work: Work[Any],
    unknown: Sym,
    steps: Sequence[Formula],
    target: Fraction,
    objection: Callable[[Value], str],
    names: Mapping[Sym, str] | None = None,
) -> Value:
    """The value of `unknown` at which the last of `steps`, each built on those before, comes to `target`.

    `objection` says why a value is out of range, if it is. `names` are the symbols as a spec has them.
    """
    last = steps[-1]
    x, name = ((names or {}).get(symbol, symbol.latex.replace("^", "")) for symbol in (unknown, last.left))
    condition = f"{name} = {_typed(target)}"
    work.because(
        "Everything in the formula for $@name$ is known but $@x$, so its stated value gives an equation in $@x$.",
        name=last.left,
        x=unknown,
    )
    whole, side = _set_up(work, unknown, steps, target)
    if evaluate(whole) is UNDEFINED:
        raise _refusal(f"no value of {x} gives {condition}, since it is undefined here; change the inputs")
    try:
        found = roots_of(work, side, value_of(target), unknown)
    except AnyValue:
        raise _refusal(f"every value of {x} gives {condition}; state an answer that depends on {x}") from None
    except NotImplementedError:
        raise _refusal(
            f"the equation {condition} is past the limit of what can be solved for {x} in steps, which is linear, "
            f"rational, power and logarithmic equations; give {x} a value, or write the formula for it as a step"
        ) from None
    roots = [root for root in dict.fromkeys(found) if _satisfies(substitute(whole, {unknown: root}), target)]
    if not roots:
        raise _refusal(f"there is no solution: no value of {x} gives {condition}; change it or the inputs")
    root = _in_range({root: objection(root) for root in roots}, x)
    if others := [other for other in dict.fromkeys(found) if other != root]:
        work.begin("Choose the solution")
        for other in others:
            why = "is out of range" if other in roots else "does not satisfy the first equation"
            work.say(f"$@x = @value$ {why}.", x=unknown, value=other)
        work.show(Equation(Math.of(chain(unknown, expression(root), digits=work.digits))))
    work.begin("Check the answer", weight=0)
    work.show(lambda: [_check(last.left, substitute(side, {unknown: root}), work.digits)])
    return root


def _refusal(message: str) -> Refusal:
    return Refusal(message, "such_that")


def _set_up(work: Work[Any], unknown: Sym, steps: Sequence[Formula], target: Fraction) -> tuple[Expr, Expr]:
    """The answer with its numbers in: as it stands, and as one fraction."""
    work.begin("Set up the equation", weight=2)
    composed: dict[Expr, Term] = {}
    for formula in steps:
        work.cite(formula)
        composed[formula.left] = whole = work.specialised(substitute(work.peek(formula), composed))
        if next(islice(nodes(whole), MOST_TERMS, None), None):
            raise _refusal(f"the equation is past the limit of {MOST_TERMS} terms; give the unknown a value")
    last, general = steps[-1], one_fraction(whole)
    numbers: Bindings = {known: exactly(work.value(known)) for known in letters_in(whole) - {unknown}}
    if len(steps) > 1:
        earlier = joined((math(formula.left.latex) for formula in steps[:-1]), last=" and ")
        formulas = "formulas" if steps[2:] else "formula"
        work.say(f"Put in the {formulas} for @earlier, so that only the inputs are left.", earlier=earlier)
        work.show(lambda: [equation(last.left, last.right, general)], role="working")
    side = substitute(general, numbers)
    work.say("Put in the numbers, and set the result equal to the stated value of $@name$.", name=last.left)
    work.show(lambda: [equation(side, exactly(target))])
    return substitute(whole, numbers), side


def _satisfies(side: Expr, target: Fraction) -> bool:
    value = evaluate(side)
    slack = 0 if value.is_Rational else (abs(target) or Fraction(1)) / 10**20
    return is_finite(value) and abs(fraction_of(value) - target) <= slack


def _in_range(objections: Mapping[Value, str], x: str) -> Value:
    def listed(roots: Sequence[Value]) -> str:
        return " or ".join(f"{x} = {_typed(root)}" for root in sorted(roots))

    root, *others = [root for root, objection in objections.items() if not objection] or [None]
    if root is None:
        first = min(objections)
        remedy = "" if first.is_Integer or first < 0 else ", or give it as an exact fraction if it was rounded"
        raise _refusal(
            f"there is no solution in range: the equation gives {listed(list(objections))}, but {objections[first]}; "
            f"change the value in such_that{remedy}"
        )
    if others:
        *_, below, greatest = sorted(map(fraction_of, [root, *others]))
        between = 0 if below < 0 < greatest else (below + greatest) / 2
        remedy = f"keep one with a condition such as `require: [{x} > {plain_decimal(value_of(between), 4)}]`"
        raise _refusal(f"there are several solutions in range: {listed([root, *others])}; {remedy}")
    return root


def _check(name: Sym, side: Expr, digits: int) -> Equation:
    return Equation(Math.of(chain(name, side, digits=digits)))


def _typed(number: Number) -> str:
    """For a message: exact, and a decimal where one is short."""
    value = value_of(number)
    decimal = plain_decimal(value, 8)
    if Fraction(decimal) == fraction_of(value) or not value.is_Rational or max(abs(value.p), value.q) > 10**30:
        return decimal
    return f"{value} (about {plain_decimal(value, 4)})"
