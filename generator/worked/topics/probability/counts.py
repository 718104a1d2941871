"""What the kinds that start from counts share: reading the table, printing it, and adding up its cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from pydantic import Field

from worked.kit import Count, Fault, Model, Positive, Refusal, Setting, Work, cell, quoted, writes
from worked.kit.maths import Formula, Sym, chain, total
from worked.kit.page import Equation, Math, Table, math, plain
from worked.topics.probability.algorithms.count_tables import Contradiction, CountTable, Tally
from worked.topics.probability.algorithms.events import Event, is_impossible, read_cell
from worked.topics.probability.notation import as_typed, count_name, event_text, variable, variables

MOST_CELLS = 5_000
MOST_VARIABLES = 20
MOST_CHECKS = 100_000  # each cell is checked for each pair of sets of variables
MOST_COLUMNS = 8
MOST_NAMED = 4

c_x, c_y, c_xy = Sym("c(x)"), Sym("c(y)"), Sym("c(x, y)")
SUMMED = Formula(c_x, Sym(r"\sum_y c(x, y)"))
CELLS_ADDED = Setting(slice(None))


class Counts(Model):
    counts: dict[str, Count] = Field(
        min_length=1, description="how often each event occurs, such as `w=books, t=noun: 7`"
    )
    total: Positive | None = Field(None, description="cases in all; leave it out if the counts are a whole table")

    @cached_property
    def table(self) -> CountTable:
        return read_table(self.counts, self.total)


def read_table(counts: Mapping[str, int], stated_total: int | None) -> CountTable:
    """Refuses counts that cannot be read, or that contradict each other."""
    if len(counts) > MOST_CELLS:
        raise Refusal(f"the table is past the limit of {MOST_CELLS:,} counts; merge some values", "counts")
    keys, values = _read_cells(counts)
    table = CountTable({event: counts[key] for event, key in keys.items()}, stated_total, values)
    if stated_total is None and not table.is_uniform:
        raise Refusal("total is missing; add it, since these counts do not all name the same variables", "total")
    if not table.total:
        raise Refusal("every count is 0, so there is nothing to estimate from; raise one, or add total", "counts")
    if len(counts) > (most := MOST_CHECKS // len(table.shapes) ** 2):
        raise Refusal(
            f"the table is past the limit of {most:,} counts, when they name so many different sets of variables; "
            "keep those that the question needs",
            "counts",
        )
    if found := table.contradiction():
        raise Refusal([_contradiction(table, found, keys)])
    return table


def _read_cells(counts: Mapping[str, int]) -> tuple[dict[Event, str], dict[str, dict[str, None]]]:
    keys: dict[Event, str] = {}
    cells, faults = [], []
    for key in counts:
        try:
            cells.append(read_cell(key))
        except Refusal as refusal:
            faults.append(Fault(str(refusal), ("counts", key)))
            continue
        if (first := keys.setdefault(frozenset(cells[-1]), key)) != key:
            faults.append(Fault(f"{quoted(key)} is the same event as {quoted(first)}; keep one", ("counts", key)))
    values: dict[str, dict[str, None]] = {name: {} for name, _ in max(cells, key=len, default=())}
    for name, value in (pair for pairs in cells for pair in pairs):
        values.setdefault(name, {})[value] = None
    if len(values) > MOST_VARIABLES:
        faults.append(Fault(f"the table is past the limit of {MOST_VARIABLES} variables; drop some", "counts"))
    if faults:
        raise Refusal(faults)
    return keys, values


def _contradiction(table: CountTable, found: Contradiction, keys: Mapping[Event, str]) -> Fault:
    whole, cells, cases = found
    named = ", ".join(f"{quoted(keys[each])} ({table.cells[each]})" for each in cells[:MOST_NAMED])
    named += ", ..." if len(cells) > MOST_NAMED else ""
    cause = f"there are {cases} cases in {named}" if cases > whole.count else f"the other counts leave it only {cases}"
    name = f"the count of {quoted(as_typed(table, whole.event))}" if whole.event else "total"
    return Fault(
        f"{name} is {whole.count}, but {cause}; these counts contradict each other, so correct one",
        ("counts", keys[whole.event]) if whole.event in keys else "counts" if whole.event else "total",
    )


def missing(table: CountTable, *events: Event) -> str:
    return "; ".join(
        f"the count of '{as_typed(table, event)}' is missing, and the stated cells are not known to cover the whole "
        "of it; add it to counts"
        for event in dict.fromkeys(events)
    )


def pose_counts(work: Work[Any]) -> None:
    table: CountTable = work.inputs.table
    names = variables(table.values)
    what = "the joint counts of" if len(table.values) > 1 and table.is_whole and table.is_uniform else "counts for"
    if work.inputs.total is None:
        work.ask("The table gives @what @names in a sample.", what=what, names=names)
    else:
        work.ask("The table gives @what @names in a sample of $N = @N$ cases.", what=what, names=names, N=table.total)
        work.restate_text("The sample has $N = @N$ cases.", N=table.total)
    if _fits_a_grid(table):
        work.given(_grid(table))
        return
    rows = tuple((event_text(table, event), cell(count)) for event, count in table.cells.items())
    work.given(Table((plain("Event"), plain("Count")), rows, "wr" if len(table.values) > 3 else "lr"))
    if not table.is_whole:
        work.assume("An event that is not listed may still occur.")
    elif table.is_uniform:
        work.assume("What is not listed never occurs.")


def _fits_a_grid(table: CountTable) -> bool:
    sizes = [len(values) for values in table.values.values()]
    is_dense = table.is_whole and table.is_uniform and prod(sizes) <= 3 * len(table.cells)
    return is_dense and 1 < len(sizes) <= 4 and sizes[-1] <= MOST_COLUMNS


def _grid(table: CountTable) -> Table:
    *down, across = ([(name, value) for value in values] for name, values in table.values.items())
    head = [math(variable(pairs[0][0])) for pairs in down] + [event_text(table, frozenset({pair})) for pair in across]
    rows = tuple(
        (*(plain(value) for _, value in row), *(cell(table.cells.get(frozenset({*row, pair}), 0)) for pair in across))
        for row in product(*down)
    )
    return Table(tuple(head), rows, "l" * len(down) + "r" * len(across))


def count_of(work: Work[Any], tally: Tally) -> int:
    """The count as this solution adds it up."""
    if len(tally.cells) > 1 and tally.event:
        table: CountTable = work.inputs.table
        return table.sum_of(tally.cells[work.use(CELLS_ADDED)])
    return tally.count


@writes
def show_sums(work: Work[Any], tallies: Sequence[Tally]) -> None:
    """Work out each count that is not stated."""
    table: CountTable = work.inputs.table
    for tally in tallies:
        name, cells = count_name(table, tally.event), tally.cells
        if tally.event and cells:
            work.cite(SUMMED)
        if not cells:
            work.say(_why_none(table, tally.event) + ", so $@name = 0$.", name=name)
            continue
        work.reserve(len(cells))
        is_named = tally.event and len(cells) <= MOST_NAMED and len(table.values) <= 2
        named = [total(count_name(table, each) for each in cells)] if is_named else []
        added = total(table.cells[each] for each in cells)
        work.show(Equation(Math.of(chain(name, *named, added, digits=work.digits))))


def _why_none(table: CountTable, event: Event) -> str:
    if is_impossible(event):
        return "A variable has one value at a time"
    return "The whole table has no such case" if table.is_whole else "The stated counts leave no room for such a case"
