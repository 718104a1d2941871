"""The chain rule, and the parameters that independence assumptions save."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import inf, prod

from pydantic import Field

from worked.kit import (
    Fault,
    Kind,
    Mistake,
    Model,
    Names,
    Positive,
    Refusal,
    Work,
    cell,
    equals_product,
    formulas,
    goal,
    quoted,
    text,
    writes,
)
from worked.kit.maths import Expr, Formula, Link, Sym, Term, Value, product, total
from worked.kit.page import Equation, Math, Table, math, plain
from worked.topics.probability import TOPIC
from worked.topics.probability.algorithms.events import read_variable, tidied
from worked.topics.probability.chain_rule.draws import SHAPES, draw
from worked.topics.probability.notation import probability_of, variable, variables

MOST_VARIABLES = 100

k, rows, m_i = Sym("k_i"), Sym(r"\prod_{j \in D_i} k_j"), Sym("m_i")
M, M_full = Sym("M"), Sym(r"M_{\text{full}}")
ALL_FACTORS, ALL_CELLS = Sym(r"\sum_i m_i"), Sym(r"k_1 k_2 \cdots k_n")
SIZES_ADDED, ROWS_ADDED = Sym(r"\sum_i k_i"), Sym(r"\sum_{j \in D_i} k_j")

CHAIN = Formula(Sym(r"P(x_1, \dots, x_n)"), Sym(r"\prod_i P(x_i \mid x_1, \dots, x_{i-1})"))
FACTOR = Formula(m_i, (k - 1) * rows)
MODEL = Formula(M, ALL_FACTORS)
FULL = Formula(M_full, ALL_CELLS - 1)


class Inputs(Model):
    variables: dict[str, Positive] = Field(
        min_length=1, max_length=MOST_VARIABLES, description="each variable's number of values, in the chain's order"
    )
    depends_on: dict[str, Names] = Field(
        {}, description="the earlier variables that each one depends on; all of them, for a variable that is left out"
    )

    @cached_property
    def sizes(self) -> dict[str, int]:
        return {tidied(name): size for name, size in self.variables.items()}

    @cached_property
    def earlier(self) -> dict[str, list[str]]:
        names = list(self.sizes)
        return {name: names[:index] for index, name in enumerate(names)}

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """What each variable depends on, in the chain's order."""
        stated = {
            read_variable(name, self.sizes): {read_variable(parent, self.sizes) for parent in parents}
            for name, parents in self.depends_on.items()
        }
        return {name: [p for p in before if p in stated.get(name, before)] for name, before in self.earlier.items()}

    @property
    def assumed(self) -> list[str]:
        """The variables that drop a condition."""
        return [name for name, parents in self.parents.items() if parents != self.earlier[name]]

    def faults(self) -> Iterator[Fault]:
        if "" in self.sizes or len(self.sizes) < len(self.variables):
            yield Fault("each variable needs a name of its own; rename one", "variables")
        seen = set()
        for typed, parents in self.depends_on.items():
            at = ("depends_on", typed)
            try:
                name = read_variable(typed, self.sizes)
                later = [p for p in parents if read_variable(p, self.sizes) not in self.earlier[name]]
            except Refusal as refusal:
                yield Fault(f"{refusal} (for no conditions, write [])" if typed in self.sizes else str(refusal), at)
                continue
            if name in seen:
                yield Fault(f"depends_on has {quoted(name)} twice; keep one", at)
            seen.add(name)
            for parent in later:
                yield Fault(
                    f"{quoted(name)} can depend only on variables before it, and {quoted(parent)} is not one; "
                    "remove it, or reorder variables",
                    at,
                )


def _run(inputs: Inputs, names: Sequence[str]) -> str:
    """The names, with dots for the middle of a long unbroken run."""
    order = list(inputs.sizes)
    if len(names) > 4 and all(order.index(after) == order.index(before) + 1 for before, after in pairwise(names)):
        return rf"{variable(names[0])}, \dots, {variable(names[-1])}"
    return ", ".join(map(variable, names))


def _factor(inputs: Inputs, name: str, parents: Mapping[str, Sequence[str]]) -> Sym:
    return probability_of(variable(name), _run(inputs, parents[name]))


def _factorised(inputs: Inputs, parents: Mapping[str, Sequence[str]]) -> Equation:
    joint = Link("", (probability_of(_run(inputs, list(inputs.sizes))).latex,))
    return Equation(Math((joint, equals_product(_factor(inputs, name, parents) for name in inputs.sizes))))


def pose(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.ask("A model with $M$ free parameters factorises the joint distribution of these variables by the chain rule.")
    head = (plain("Variable"), plain("Number of values"))
    listed = tuple((variables([name]), cell(size)) for name, size in inputs.sizes.items())
    if inputs.assumed:
        parents = (variables(names) or plain("none") for names in inputs.parents.values())
        listed_with = tuple((*row, last) for row, last in zip(listed, parents, strict=True))
        wraps = max(map(len, inputs.parents.values())) > 4
        work.given(Table((*head, plain("Conditioned only on")), listed_with, "lcw" if wraps else "lcl"))
    else:
        work.ask("The model assumes no independence.")
        work.restate_text("The model assumes no independence.")
        work.given(Table(head, listed, "lc"))
    work.assume("Do not count a probability that the others determine.")
    work.instruct("parameters", "Find $M$.")
    work.instruct(
        "parameters_without_assumptions", r"How many free parameters $M_{\text{full}}$ does the full joint table have?"
    )


@writes
def _factorise(work: Work[Inputs]) -> None:
    inputs = work.inputs
    work.begin("Write out the chain rule", weight=0 if inputs.assumed else 1)
    work.cite(CHAIN)
    work.say("Each variable is conditioned on all those before it. This is exact, and assumes nothing.")
    work.show(_factorised(inputs, inputs.earlier))
    if inputs.assumed:
        work.begin("Apply the assumptions")
        work.say("Drop the conditions that the model ignores for @names.", names=variables(inputs.assumed))
        work.show(_factorised(inputs, inputs.parents))


@goal("the number $M$ of free parameters in the model", M, is_count=True, possible=(0, inf))
def parameters(work: Work[Inputs]) -> Value:
    inputs = work.inputs
    work.because(
        "Variable $i$ has $k_i$ values and depends on the variables in $D_i$. Its factor holds one distribution for "
        "each combination of their values. A distribution adds up to 1, so it has $k_i - 1$ free parameters."
    )
    _factorise(work)
    work.begin("Count each factor", weight=2)
    counts, listed = [], []
    for name, size in inputs.sizes.items():
        sizes = [inputs.sizes[parent] for parent in inputs.parents[name]]
        values: dict[Expr, Term] = {k: size, rows: product(sizes), ROWS_ADDED: sum(sizes) or 1}
        counts.append(work.value(FACTOR, values))
        shortened = values | {rows: prod(sizes)} if len(sizes) > 4 else values
        worked = work.chain(FACTOR.right, shortened, numbers_only=True)
        listed.append((math(_factor(inputs, name, inputs.parents).latex), math(worked)))
    work.say("Multiply the free values of the variable by the number of combinations of its conditions.")
    work.show(Table((plain("Factor"), text("Parameters $m_i$")), tuple(listed), "ll"), role="working")
    work.begin("Add up the factors")
    return work.compute(MODEL, {ALL_FACTORS: total(counts)}, numbers_only=True)


@goal(r"the number $M_{\text{full}}$ needed with no assumptions", M_full, is_count=True, possible=(0, inf))
def parameters_without_assumptions(work: Work[Inputs]) -> Value:
    sizes = work.inputs.sizes.values()
    work.because("With no assumptions, the model is one distribution over all the combinations of values.")
    work.begin("Count the full joint table")
    work.say("Every combination of values has a probability, and the last is fixed because they add up to 1.")
    return work.compute(FULL, {ALL_CELLS: product(sizes), SIZES_ADDED: sum(sizes)}, numbers_only=True)


def conclude(work: Work[Inputs]) -> None:
    if not work.has(parameters):
        work.conclude("Each further variable multiplies the size of this table by its number of values.")
        return
    kept, full = work.need(parameters), work.value(FULL.right, {ALL_CELLS: product(work.inputs.sizes.values())})
    if kept < full:
        work.conclude("The assumptions save @saved of the @full parameters.", saved=full - kept, full=full)
    elif work.inputs.assumed:
        work.conclude("The assumptions save nothing here, since a variable with one value never varies.")
    else:
        work.conclude("The chain rule alone saves nothing: it only rearranges the full table.")


def _has_shape(shape: Callable[[list[str]], list[str]]) -> Callable[[Work[Inputs]], bool]:
    return lambda work: all(work.inputs.parents[name] == shape(before) for name, before in work.inputs.earlier.items())


KIND = Kind(
    "chain-rule",
    "The chain rule and the number of parameters",
    TOPIC,
    Inputs,
    goals=[parameters, parameters_without_assumptions],
    usual=lambda inputs: [parameters, parameters_without_assumptions],
    pose=pose,
    conclude=conclude,
    in_idea={"chain": formulas(CHAIN), "factor": formulas(FACTOR, MODEL, FULL)},
    formulas=[CHAIN, FACTOR, MODEL, FULL],
    example="variables: {t1: 10, t2: 10, t3: 10}\ndepends_on: {t3: [t2]}\n",
    draw=draw,
    showing={point: _has_shape(shape) for point, shape in SHAPES.items()},
    mistakes=[
        Mistake(
            "one-per-table",
            FACTOR,
            k * rows - 1,
            "Subtracting 1 once for each factor",
            "Each combination of conditions has its own distribution, so subtract 1 before multiplying.",
            applies=lambda inputs: any(inputs.parents.values()),
        ),
        Mistake(
            "conditions-ignored",
            FACTOR,
            k - 1,
            "Ignoring the conditions",
            "A factor needs a distribution for every combination of its conditions.",
            applies=lambda inputs: any(inputs.parents.values()),
        ),
        Mistake(
            "conditions-added",
            FACTOR,
            (k - 1) * ROWS_ADDED,
            "Adding the sizes of the conditions",
            "Conditions combine, so multiply their numbers of values.",
            applies=lambda inputs: any(len(parents) > 1 for parents in inputs.parents.values()),
        ),
        Mistake(
            "sizes-added",
            FULL,
            SIZES_ADDED - 1,
            "Adding the numbers of values",
            "The full table has a cell for each combination, so multiply.",
        ),
        Mistake(
            "every-entry",
            FACTOR,
            k * rows,
            "Counting every entry, free or not",
            is_convention=True,
        ),
        Mistake("every-cell", FULL, ALL_CELLS, "Counting every cell, free or not", is_convention=True),
    ],
)
