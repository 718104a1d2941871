"""Whether two variables are independent, outright or given others, checked cell by cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from pydantic import Field

from worked.kit import Fault, Found, Kind, Names, Refusal, Work, formulas, goal, quoted, writes, yes_or_no
from worked.kit.maths import Chain, Expr, Formula, Sym, ratio, shown_as_decimal
from worked.kit.page import Table, Text, joined, math, plain
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import read_variable
from worked.topics.probability.algorithms.independence import Comparison, Comparisons, compare
from worked.topics.probability.counts import Counts, missing, pose_counts, show_sums
from worked.topics.probability.independence.draws import draw
from worked.topics.probability.notation import event_text, probability_name, probability_of, variable, variables

P_x, P_y, P_x_z, P_y_z = Sym("P(x)"), Sym("P(y)"), Sym(r"P(x \mid z)"), Sym(r"P(y \mid z)")
INDEPENDENT = Formula(Sym("P(x, y)"), P_x * P_y, when=r"\text{all } x, y")
CONDITIONALLY = Formula(Sym(r"P(x, y \mid z)"), P_x_z * P_y_z, when=r"\text{all } x, y, z")


class Inputs(Counts):
    between: Names = Field(description="the two variables to test")
    given: Names = Field([], description="the variables to hold fixed, for conditional independence")

    @cached_property
    def pair(self) -> list[str]:
        return [read_variable(name, self.table.values) for name in self.between]

    @cached_property
    def fixed(self) -> list[str]:
        return [read_variable(name, self.table.values) for name in self.given]

    @cached_property
    def comparisons(self) -> Comparisons:
        return compare(self.table, self.pair, self.fixed)

    def faults(self) -> Iterator[Fault]:
        if faults := list(self._naming_faults()):
            yield from faults
        elif self.comparisons.verdict is None:
            yield Fault(f"independence needs every cell, and {self._gap()}", "counts")

    def _naming_faults(self) -> Iterator[Fault]:
        values, seen = self.table.values, set()
        if len(self.between) != 2:
            yield Fault("between needs two variables, such as [a, b]; put any conditions under given", "between")
        for key, names in (("between", self.between), ("given", self.given)):
            for typed in names:
                try:
                    if (name := read_variable(typed, values)) in seen:
                        yield Fault(f"{quoted(name)} is named twice in between and given; keep one", key)
                    seen.add(name)
                except Refusal as refusal:
                    yield Fault(str(refusal), key)

    def _gap(self) -> str:
        if self.comparisons.missing:
            return missing(self.table, self.comparisons.missing[0])
        return (
            f"the counts are missing for {self.comparisons.unchecked} of the {self.table.total} cases, which have "
            f"other values of {' or '.join(self.pair + self.fixed)}; add their cells to counts"
        )


def _claim(work: Work[Inputs], relation: str) -> Text:
    """`a and b are independent given c`."""
    inputs = work.inputs
    claim = variables(inputs.pair) + f" {relation}"
    return claim + " given " + variables(inputs.fixed) if inputs.fixed else claim


def pose(work: Work[Inputs]) -> None:
    pose_counts(work)
    work.given("Take the relative frequencies in this sample as the exact probabilities.")


@goal(
    "whether the two variables are independent", reword=lambda work: plain("whether ") + _claim(work, "are independent")
)
def independent(work: Work[Inputs]) -> Found:
    verdict = bool(work.inputs.comparisons.verdict)
    _explain(work)
    return Found(verdict, [yes_or_no(plain("Are ") + _claim(work, "independent") + "?", verdict)])


@writes
def _explain(work: Work[Inputs]) -> None:
    inputs = work.inputs
    made = inputs.comparisons.made
    work.reserve(len(made))
    work.cite(CONDITIONALLY if inputs.fixed else INDEPENDENT)
    work.because(
        "Independence means that each joint probability is the product of its two marginals"
        + (", within every group of cases that agree on @z. " if inputs.fixed else ". ")
        + "It must hold in every cell: one that fails refutes it, and one that agrees proves nothing.",
        z=variables(inputs.fixed),
    )
    for context, group in groupby(made, lambda comparison: comparison.context.event):
        cells, where = list(group), event_text(inputs.table, context)
        _add_up(work, cells, plain(" where ") + where if context else Text())
        work.begin("Compare each cell with the product" + (" where @z" if context else ""), weight=2, z=where)
        _compare(work, cells)
    if unseen := inputs.comparisons.unseen:
        listed = joined((event_text(inputs.table, event) for event in unseen), "; ", last=" or with ")
        work.say("There is no case with @z, so there is nothing to check there.", z=listed)
    if inputs.comparisons.unchecked:
        work.say("The counts do not give the other cells, but a cell has already failed.")


def _add_up(work: Work[Inputs], cells: Sequence[Comparison], where: Text) -> None:
    joint, first, second, context = zip(*cells, strict=True)
    sums = [tally for tally in dict.fromkeys((*context, *first, *second)) if not tally.is_stated]
    merged = [tally for tally in joint if not tally.is_stated and (tally.cells or not work.inputs.table.is_whole)]
    if not (sums or merged):
        return
    work.begin("Add up the counts@where", where=where)
    work.say_once("The test needs the count of each value on its own. Add the cells that have that value.")
    show_sums(work, sums + merged, names_cells=False)


def _sides(work: Work[Inputs], cell: Comparison) -> tuple[Chain, Chain]:
    joint, first, second = (ratio(tally.count, cell.context.count) for tally in (cell.joint, cell.first, cell.second))
    formula = CONDITIONALLY if work.inputs.fixed else INDEPENDENT
    shares: dict[Expr, Expr] = {P_x: first, P_y: second, P_x_z: first, P_y_z: second}
    return work.chain(joint, numbers_only=True), work.chain(formula.right, shares, numbers_only=True, brief=True)


def _compare(work: Work[Inputs], cells: Sequence[Comparison]) -> None:
    inputs = work.inputs
    x, y = map(variable, inputs.pair)
    z = ", ".join(map(variable, inputs.fixed))
    joint, apart = probability_of(f"{x}, {y}", z), rf"{probability_of(x, z).latex}\,{probability_of(y, z).latex}"
    rows = []
    for cell in cells:
        values, (left, right) = dict(cell.joint.event), _sides(work, cell)
        looks_equal = shown_as_decimal(left.value, work.digits) == shown_as_decimal(right.value, work.digits)
        answer = "yes" if cell.holds else "not exactly" if looks_equal else "no"
        rows.append((*(plain(values[name]) for name in inputs.pair), math(left), math(right), plain(answer)))
    work.say(
        "Divide each count by @size, the number of cases@here.",
        size=cells[0].context.count,
        here=(" in this group" if z else ""),
    )
    work.show(Table((math(x), math(y), math(joint.latex), math(apart), plain("Equal?")), tuple(rows), "llllc"))


def conclude(work: Work[Inputs]) -> None:
    inputs = work.inputs
    x, y = (variables([name]) for name in inputs.pair)
    failed = next((cell for cell in inputs.comparisons.made if not cell.holds), None)
    if failed is None:
        opening = "Every cell agrees: once we know @z, " if inputs.fixed else "Every cell agrees: "
        work.conclude(
            opening + "learning @y does not change the probabilities of @x.", x=x, y=y, z=variables(inputs.fixed)
        )
        return
    # A cell can only fail where its second value occurs, so this condition has cases.
    outcome, context = failed.first.event - failed.context.event, failed.context.event
    work.conclude(
        "Learning @y tells us something about @x: $@before = @a$, but $@after = @b$.",
        x=x,
        y=y,
        before=probability_name(inputs.table, outcome, context),
        a=work.value(ratio(failed.first.count, failed.context.count)),
        after=probability_name(inputs.table, outcome, failed.second.event),
        b=work.value(ratio(failed.joint.count, failed.second.count)),
    )


def _outright(work: Work[Inputs]) -> bool | None:
    return compare(work.inputs.table, work.inputs.pair, []).verdict


def _holds(work: Work[Inputs]) -> bool:
    return bool(work.inputs.comparisons.verdict)


KIND = Kind(
    "independence",
    "Independence and conditional independence",
    TOPIC,
    Inputs,
    goals=[independent],
    usual=lambda inputs: [independent],
    pose=pose,
    conclude=conclude,
    in_idea={"independent": formulas(INDEPENDENT, CONDITIONALLY)},
    formulas=[INDEPENDENT, CONDITIONALLY],
    example=(
        "counts:\n"
        "  tag=noun, number=singular: 45\n  tag=noun, number=plural: 15\n"
        "  tag=verb, number=singular: 30\n  tag=verb, number=plural: 10\n"
        "between: [tag, number]\n"
    ),
    draw=draw,
    showing={
        "independent": _holds,
        "dependent": lambda work: not _holds(work),
        "some-cells-agree": lambda work: not _holds(work) and any(c.holds for c in work.inputs.comparisons.made),
        "only-conditionally": lambda work: _holds(work) and _outright(work) is False,
        "only-outright": lambda work: not _holds(work) and _outright(work) is True,
    },
)
