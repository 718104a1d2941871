"""Whether two variables are independent, outright or given others, checked cell by cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from pydantic import Field

from worked.kit import Fault, Found, Kind, Names, Refusal, Work, formulas, goal, quoted, writes, yes_or_no
from worked.kit.maths import Chain, Expr, Formula, Sym, ratio, shown_as_decimal, statement
from worked.kit.page import Paragraph, Table, Text, joined, math, plain
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import read_variable
from worked.topics.probability.algorithms.independence import Comparison, Comparisons, compare
from worked.topics.probability.counts import Counts, missing, pose_counts, show_sums
from worked.topics.probability.independence.draws import draw
from worked.topics.probability.notation import event_text, probability_name, probability_of, variable, variables

MOST_PRODUCTS_LISTED = 9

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


def _question(work: Work[Inputs]) -> Text:
    return plain("Are ") + _claim(work, "conditionally independent" if work.inputs.fixed else "independent") + "?"


def pose(work: Work[Inputs]) -> None:
    pose_counts(work)
    work.assume("Take the relative frequencies as the exact probabilities.")
    work.instruct("independent", _question(work))


@goal(
    "whether the two variables are independent", reword=lambda work: plain("whether ") + _claim(work, "are independent")
)
def independent(work: Work[Inputs]) -> Found:
    verdict = bool(work.inputs.comparisons.verdict)
    _explain(work)
    return Found(verdict, [yes_or_no(_question(work), verdict)])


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
    failed = [cell for cell in made if not cell.holds]
    if failed[1:]:
        work.accept("Any one cell that fails is reason enough.")
    for context, group in groupby(made, lambda comparison: comparison.context.event):
        cells, where = list(group), event_text(inputs.table, context)
        where = plain(" where ") + where if context else Text()
        weight = int(not failed or failed[0] in cells)  # one cell that fails settles the question
        _add_up(work, cells, where, weight)
        work.begin("Test the cells@where", weight=2 * weight, where=where)
        _compare(work, cells)
    if unseen := inputs.comparisons.unseen:
        listed = joined((event_text(inputs.table, event) for event in unseen), "; ", last=" or with ")
        work.say("There is no case with @z, so there is nothing to check there.", z=listed)
    if inputs.comparisons.unchecked:
        work.say("The counts do not give the other cells, but a cell has already failed.")


def _add_up(work: Work[Inputs], cells: Sequence[Comparison], where: Text, weight: int) -> None:
    joint, first, second, context = zip(*cells, strict=True)
    sums = [tally for tally in dict.fromkeys((*context, *first, *second)) if not tally.is_stated]
    merged = [tally for tally in joint if not tally.is_stated and (tally.cells or not work.inputs.table.is_whole)]
    if not (sums or merged):
        return
    work.begin("Add up the counts@where", weight=weight, where=where)
    work.say_once("The test needs the count of each value on its own. Add the cells that have that value.")
    show_sums(work, sums + merged)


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
    work.show(
        Table((math(x), math(y), math(joint.latex), math(apart), plain("Equal?")), tuple(rows), "llllc"), role="working"
    )
    work.show(Paragraph(_finding(work, cells)))


def _finding(work: Work[Inputs], cells: Sequence[Comparison]) -> Text:
    if failed := next((cell for cell in cells if not cell.holds), None):
        joint, apart = (side.value for side in _sides(work, failed))
        return work.text(
            "For @cell, the joint probability is @joint but the product is @apart.",
            cell=event_text(work.inputs.table, failed.joint.event - failed.context.event),
            joint=joint,
            apart=apart,
        )
    if len(cells) > MOST_PRODUCTS_LISTED:
        return plain("The two sides agree in every cell.")
    products = (work.text("@value", value=_sides(work, cell)[1].value) for cell in cells)
    return plain("The two sides agree in every cell: ") + joined(products) + "."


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
    outcome = failed.first.event - failed.context.event
    before, after = (
        math(
            statement(
                probability_name(inputs.table, outcome, among.event),
                work.value(ratio(hits.count, among.count)),
                work.digits,
            )
        )
        for hits, among in ((failed.first, failed.context), (failed.joint, failed.second))
    )
    work.conclude("Learning @y tells us something about @x: @before, but @after.", x=x, y=y, before=before, after=after)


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
