"""The symbolic side of adjusted counts: an input that is unknown, and the proofs on the study page."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

import sympy
from pydantic import BeforeValidator

from worked.kit import (
    Fault,
    Goal,
    Mistake,
    Refusal,
    Work,
    as_given,
    equation,
    goal,
    nearest,
    normal_name,
    or_unknown,
    quoted,
    read_amount,
    read_count,
    read_positive,
    reader,
    solve_for,
    text,
)
from worked.kit.maths import Formula, Num, Sym, Value, chain, evaluate, read_number, specialise, substitute
from worked.kit.page import Blocks, Equation, Math, Paragraph, Text

N, V, c, k = map(Sym, "NVck")
Routes = Mapping[str, Sequence[Formula]]

_ALLOWED = {
    N: "a whole number, at least 1 and at least c",
    V: "a whole number, 1 or more",
    c: "a whole number from 0 to N",
    k: "above 0",
}

Tokens = Annotated[int | Sym, or_unknown(N, read_positive)]
Types = Annotated[int | Sym, or_unknown(V, read_positive)]
Occurrences = Annotated[int | Sym, or_unknown(c, read_count)]
Added = Annotated[Fraction | Sym, or_unknown(k, read_amount)]
_Answer = Annotated[str, BeforeValidator(lambda typed: normal_name(typed).replace("-", "_"))]
Condition = dict[_Answer, Annotated[Fraction, reader(read_number, numeric=True)]]


def faults(condition: Mapping[str, Fraction], unknowns: Sequence[Sym], routes: Routes) -> Iterator[Fault]:
    for name in condition:
        if name not in routes:
            yield Fault(f"such_that cannot state {quoted(name)}; {nearest(name, routes)}", "such_that")
    if len(condition) > 1 or (condition and len(unknowns) > 1):
        yield Fault(
            "such_that solves one equation for one unknown; state one answer, and every other input", "such_that"
        )


def sought(inputs: Any) -> list[Goal[Any, Value]]:
    """The input that is to be solved for, as an answer, if there is one."""
    return [GOALS[unknown] for unknown in inputs.unknowns if inputs.such_that]


def _goal(wording: str, unknown: Sym) -> Goal[Any, Value]:
    def solved_for(work: Work[Any]) -> Value:
        if GOALS[unknown] not in sought(work.inputs):
            name = unknown.latex
            raise Refusal(f"{name} is an answer only when it is solved for; add {name}: unknown and such_that", "find")
        return work.value(unknown)

    return goal(wording, unknown, name=unknown.latex, is_count=unknown != k)(solved_for)


GOALS = {
    N: _goal("the number of tokens $N$", N),
    V: _goal("the vocabulary size $V$", V),
    c: _goal("the count $c$", c),
    k: _goal("the value of $k$", k),
}


def settle_unknown(work: Work[Any], routes: Routes) -> None:
    """Solve `such_that`, so that the rest of the solution can use the result."""
    if not sought(work.inputs):
        return
    (unknown,), ((name, target),) = work.inputs.unknowns, work.inputs.such_that.items()

    def objection(root: Value) -> str:
        tokens, types, count, added = (work.value(symbol, {unknown: root}) for symbol in (N, V, c, k))
        is_whole = root.is_Integer or unknown == k or work.is_rerun  # a mistake seldom comes out whole
        is_allowed = is_whole and 0 <= count <= tokens and min(tokens, types, added) > 0
        return "" if is_allowed else f"{unknown.latex} must be {_ALLOWED[unknown]}"

    work.let({unknown: solve_for(work, unknown, routes[name], target, objection)})


def pose_numbers(work: Work[Any], routes: Routes) -> None:
    """Finish the question with what it states or leaves open, and list its numbers under Given."""
    inputs = work.inputs
    numbers = {name: value for name, value in inputs.values.items() if value != name and (name, value) != (k, 1)}
    if sought(inputs):
        ((name, target),) = inputs.such_that.items()
        answer = routes[name][-1].left
        what = {"probability": "smoothed probability", "original_probability": "unsmoothed probability"}
        work.ask("The word's @what is @it.", what=what.get(name, name.replace("_", " ")), it=as_given(answer, target))
        numbers[answer] = target
    elif inputs.unknowns:
        work.assume(f"Give each answer as a formula in ${', '.join(name.latex for name in inputs.unknowns)}$.")
    if numbers:
        work.restate(numbers)
    work.restate_text("Use add-one smoothing." if inputs.k == 1 else "Use add-$k$ smoothing.")


def mistakes(adjusted: Formula) -> list[Mistake]:
    """Those that are made in setting up the equation."""
    return [
        Mistake(
            "total-for-v",
            adjusted,
            (c + k) * (N / (k * V)),
            "Taking the whole enlarged total for $V$",
            "It holds the $N$ tokens too, so subtract them.",
            applies=lambda inputs: inputs.V == V,
        ),
        Mistake(
            "count-not-raised",
            adjusted,
            c * (N / (N + k * V)),
            "Leaving the count as it was",
            "Smoothing adds to the word's own count, as well as to the total.",
            applies=lambda inputs: bool(inputs.unknowns),
        ),
    ]


@cache
def _lead(adjusted: Formula) -> Value:
    """The one factor of c* − c that can be negative."""
    top = sympy.numer(sympy.together(evaluate(adjusted.right - c)))
    return sympy.cancel(top / k.unknown)


def conclude(work: Work[Any], adjusted: Formula) -> None:
    """Say for which values of the unknowns the count rises."""
    known = {name.unknown: work.value(name) for name in (N, V, c)}
    lead = _lead(adjusted).subs(known)
    if lead.is_number:
        change = "rises" if lead > 0 else "falls" if lead < 0 else "stays the same"
        work.conclude(f"The count {change}, whatever values are put into the formulas.")
    elif not work.inputs.c:
        work.conclude("The count of an unseen word always rises.")
    else:
        unknown = next(name for name in (c, V, N) if name in work.inputs.unknowns)
        work.conclude("The count rises exactly when @condition.", condition=_positive_when(lead, unknown))


def _positive_when(lead: Value, unknown: Sym) -> Text:
    """`lead` is linear in the unknown, and every other letter in it is positive."""
    slope, constant = sympy.Poly(lead, unknown.unknown).all_coeffs()
    sign = "<" if slope.could_extract_minus_sign() else ">"
    return text(f"$@x {sign} @bound$", x=unknown, bound=Num(-constant / slope))


@cache
def proofs(adjusted: Formula, smoothed: Formula) -> Blocks:
    """For add-one smoothing. sympy finds the last link of each chain, and the inequality."""
    c_star, raised = adjusted.left, specialise(adjusted.right, {k: 1})
    probability = chain(smoothed.left, smoothed.right, substitute(smoothed.right, {c_star: raised}))
    together = sympy.together(evaluate(raised - c))
    top, bottom = map(sympy.expand, sympy.fraction(together))
    return (
        Paragraph(text("**It is the same probability.** Put the formula for $c^*$ into $c^*/N$, and $N$ cancels.")),
        Equation(Math.of(probability)),
        Paragraph(text("**Not every count falls.** Subtract the old count from the new one.")),
        equation(c_star - c, raised - c, Num(together), Num(top) / Num(bottom)),
        Paragraph(
            text(
                "The denominator $@bottom$ is positive, so a count rises exactly when $@top > 0$, that is, when "
                "@condition. Smoothing pulls every count towards the average: frequent words lose, and rare words "
                "gain, even ones that were seen.",
                top=Num(top),
                bottom=Num(bottom),
                condition=_positive_when(top, c),
            )
        ),
    )
