"""Minimum edit distance, with its table and an alignment."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from math import inf
from typing import Annotated, Literal

import regex
from pydantic import Field

from worked.kit import (
    Amount,
    Cells,
    Fault,
    Found,
    FreeText,
    Kind,
    Mistake,
    Model,
    Quantity,
    Refusal,
    Setting,
    Trellis,
    Way,
    Words,
    Work,
    cell,
    choice,
    formulas,
    goal,
    text,
    writes,
)
from worked.kit.maths import Formula, Sym, Value, chain, expression, leaves, minimum, value_of
from worked.kit.page import NO_TEXT, Entry, Equation, Grid, Math, Move, Paragraph, Table, Text, math, plain
from worked.topics.spelling import TOPIC
from worked.topics.spelling.word_pairs import draw

MOST_SYMBOLS, MOST_IN_A_GRID, MOST_ALIGNMENTS_MARKED = 250, 20, 200

D, WHOLE, n, m = Sym("D(i, j)"), Sym(r"\text{distance}"), Sym("n"), Sym("m")
DELETE, INSERT, SUBSTITUTE, SWAP = (Sym(rf"\text{{{name}}}") for name in ("del", "ins", "sub", "swap"))
DIAGONAL, ABOVE, LEFT, TWO_BACK = map(Sym, ("D(i - 1, j - 1)", "D(i - 1, j)", "D(i, j - 1)", "D(i - 2, j - 2)"))
# In the order that breaks a tie: each edit's term, how far back it reaches, and its arrow.
EDITS = {
    "substitute": (DIAGONAL + SUBSTITUTE, 1, 1, r"{\nwarrow}"),
    "delete": (ABOVE + DELETE, 1, 0, r"{\uparrow}"),
    "insert": (LEFT + INSERT, 0, 1, r"{\leftarrow}"),
    "transpose": (TWO_BACK + SWAP, 2, 2, r"\text{t}"),
}
TERMS = [term for term, *_ in EDITS.values()]
DISTANCE, WITH_SWAPS = Formula(D, minimum(*TERMS[:3])), Formula(D, minimum(*TERMS))
ERROR_RATE = Formula(Sym(r"\text{error rate}"), WHOLE / n)
MATCH_IS_FREE, EDGES_ADD_UP = Setting(True), Setting(True)

Key = tuple[int, int]


class Inputs(Model):
    source: str = Field(description="the string to be edited; for an error rate, the reference")
    target: str = Field(description="the string that it is to become")
    insertion: Amount = Field(Fraction(1), description="the cost of inserting a symbol")
    deletion: Amount = Field(Fraction(1), description="the cost of deleting one")
    substitution: Amount = Field(Fraction(1), description="the cost of replacing one; Jurafsky & Martin charge 2")
    transposition: Amount | None = Field(None, description="the cost of swapping two neighbours, if that is allowed")
    unit: Annotated[
        Literal["letters", "words"], choice({"letter": "letters", "characters": "letters", "word": "words"})
    ] = Field("letters", description="what is edited. A letter is what a reader takes for one")
    lowercase: bool = Field(False, description="put both into lower case")

    @cached_property
    def symbols(self) -> list[list[str]]:
        texts = (" ".join((one.lower() if self.lowercase else one).split()) for one in (self.source, self.target))
        return [one.split() if self.unit == "words" else regex.findall(r"\X", one) for one in texts]

    def faults(self) -> Iterator[Fault]:
        for name, symbols in zip(("source", "target"), self.symbols, strict=True):
            if len(symbols) > MOST_SYMBOLS:
                yield Fault(f"{name} has {len(symbols):,} {self.unit}, past the limit of {MOST_SYMBOLS}", name)

    @property
    def last(self) -> Key:
        return len(self.symbols[0]), len(self.symbols[1])

    @property
    def is_small(self) -> bool:
        return max(self.last) <= MOST_IN_A_GRID


def _ways(work: Work[Inputs], table: Trellis[Key], i: int, j: int) -> Iterator[Way[Key]]:
    inputs, (source, target) = work.inputs, work.inputs.symbols
    if not (i or j):
        yield Way(None, D, {D: 0})
        return
    is_match = i and j and source[i - 1] == target[j - 1] and work.peek(MATCH_IS_FREE)
    can_swap = min(i, j) > 1 and source[i - 2 : i] == target[j - 2 : j][::-1] and source[i - 1] != source[i - 2]
    costs = [
        0 if is_match else inputs.substitution,
        inputs.deletion,
        inputs.insertion,
        inputs.transposition if can_swap else None,
    ]
    if not ((i and j) or work.peek(EDGES_ADD_UP)):
        costs = [0, 0, 0, 0]
    for (name, (term, up, left, _)), cost in zip(EDITS.items(), costs, strict=True):
        if cost is not None and i >= up and j >= left:
            earlier = i - up, j - left
            yield Way(earlier, term, dict(zip(leaves(term), (table.values[earlier], cost), strict=True)), name)


def filled(work: Work[Inputs]) -> Trellis[Key]:
    table: Trellis[Key] = Trellis("min")
    for i, j in product(*(range(size + 1) for size in work.inputs.last)):
        table.enter((i, j), _ways(work, table, i, j))
    work.cite(WITH_SWAPS if work.inputs.transposition else DISTANCE)
    work.because(
        "$D(i, j)$ is the distance between the first $i$ symbols of the source and the first $j$ of the target. The "
        r"last edit of the cheapest way is one of these, and $\text{sub}$ is 0 where the two symbols match."
    )
    work.begin("Fill the first row and column")
    work.note_use(EDGES_ADD_UP)
    work.say(
        "The first column deletes each symbol of the source in turn, and the first row inserts each of the target."
    )
    down, across = (
        index if cost == 1 else cost * index
        for index, cost in ((Sym("i"), work.inputs.deletion), (Sym("j"), work.inputs.insertion))
    )
    work.show(Paragraph(text("$D(i, 0) = @down$ and $D(0, j) = @across$.", down=down, across=across)))
    work.begin("Fill the other cells", weight=4)
    work.note_use(MATCH_IS_FREE)
    _show_table(work, table)
    return table


def _cheapest_paths(work: Work[Inputs]) -> int:
    return work.need(filled).count_paths(work.inputs.last)


def _name(key: Key) -> Sym:
    return Sym("D({}, {})".format(*key))


def _edit(inputs: Inputs, key: Key, way: Way[Key]) -> tuple[str, str, str]:
    """The edit, with the symbols that it takes from the source and gives to the target."""
    taken, given = (
        " ".join(own[start:end]) for own, start, end in zip(inputs.symbols, way.source or key, key, strict=True)
    )
    return "match" if taken == given else way.name, taken, given


@writes
def _show_table(work: Work[Inputs], table: Trellis[Key]) -> None:
    inputs = work.inputs
    firsts: dict[str, Key] = {}  # the first cell of each sort is worked in full
    for key in (key for key in table.ways if min(key)):
        firsts.setdefault(_edit(inputs, key, table.ways[key][0][0])[0] + str(len(table.ways[key])), key)
    for key in firsts.values():
        edit, taken, given = _edit(inputs, key, table.ways[key][0][0])
        said = "*@a* matches *@b*, so the diagonal costs nothing" if edit == "match" else "*@a* differs from *@b*"
        work.say(said + (", and the last two can be swapped:" if len(table.ways[key]) > 3 else ":"), a=taken, b=given)
        work.show(Equation(Math.of(chain(_name(key), table.working(key), digits=work.digits))), role="working")
    if inputs.is_small:
        work.say(
            "Go on a row at a time. An arrow points to each neighbour that gives the least; the marked cells are "
            "one cheapest path."
        )
        work.show(_grid(work, table))
    else:
        work.say("Go on a row at a time. The table is too large to print.")


def _blank(inputs: Inputs) -> Grid:
    rows, columns = (["#", *(symbol.strip() or "(space)" for symbol in own)] for own in inputs.symbols)
    return Grid.blank("Distances, with a row for each prefix of the source", rows, columns)


def _grid(work: Work[Inputs], table: Trellis[Key]) -> Grid:
    moves = []
    for key in table.ways:
        arrows = "".join(EDITS[way.name][3] for way in table.winners(key) if way.source)
        entry = Entry(value=cell(table.values[key], work.digits), pointer=math(arrows) if arrows else NO_TEXT)
        says = math(chain(_name(key), table.working(key), digits=work.digits, brief=True))
        moves.append(Move(key, table.sources(key), says, (entry,)))
    return _blank(work.inputs).after(moves, path=dict(next(table.paths(work.inputs.last))))


@goal("the minimum edit distance", WHOLE, is_count=True, possible=(0, inf))
def distance(work: Work[Inputs]) -> Value:
    least = work.need(filled).values[work.inputs.last]
    work.begin("Read off the distance")
    work.say("The last cell compares the whole source with the whole target.")
    work.let({WHOLE: least})
    work.show(lambda: [Equation(Math.of(chain(WHOLE, _name(work.inputs.last), expression(least), digits=work.digits)))])
    return value_of(least)


@goal("the table of distances")
def table(work: Work[Inputs]) -> Found:
    values, (height, width) = work.need(filled).values, work.inputs.last
    inner = [Quantity(_name(key), value) for key, value in values.items() if min(key) and key != (height, width)]
    rows = [[values[i, j] for j in range(width + 1)] for i in range(height + 1)]
    return Found(rows, [Cells(inner)], lambda: [_whole_grid(work)])


def _whole_grid(work: Work[Inputs]) -> Grid:
    if not work.inputs.is_small:
        raise Refusal(f"a page holds a table of {MOST_IN_A_GRID} symbols each way; use `worked solve --json`", "find")
    return replace(_grid(work, work.need(filled)), moves=())


@goal("a cheapest alignment")
def alignment(work: Work[Inputs]) -> Found:
    inputs = work.inputs
    paths = list(islice(work.need(filled).paths(inputs.last), MOST_ALIGNMENTS_MARKED + 1))
    edits, *ties = ([_edit(inputs, key, way) for key, way in path[1:]] for path in paths)
    work.begin("Follow the arrows back", weight=2)
    work.say(
        r"From the last cell, $\nwarrow$ is a match (m) or a substitution (s), $\uparrow$ a deletion (d) and "
        r"$\leftarrow$ an insertion (i). Where there is a choice, the first of these is taken."
    )
    columns = [[plain(taken or "–"), plain(given or "–"), plain(edit[0])] for edit, taken, given in edits]
    parts = [columns[start : start + 12] for start in range(0, len(columns), 12)]
    shown = [
        Table(
            (plain("Source"), *(one[0] for one in part)),
            ((plain("Target"), *(one[1] for one in part)), (plain("Edit"), *(one[2] for one in part))),
            "l" + "c" * len(part),
        )
        for part in parts
    ]
    cells = ", ".join(f"({i}, {j})" for (i, j), _ in reversed(paths[0]))
    work.show(Paragraph(text("The path is @cells.", cells=cells)), role="working")
    first, *others = ([edit[0][0] for edit in one] for one in (edits, *ties))
    response = Words(plain("the list of edits"), first, others) if len(ties) < MOST_ALIGNMENTS_MARKED else FreeText()
    data = [{"edit": edit, "source": taken, "target": given} for edit, taken, given in edits]
    return Found(data, [response], tuple(shown) or (Paragraph(plain("There is nothing to align.")),))


@goal("the number of cheapest alignments", Sym(r"\text{alignments}"), is_count=True, possible=(1, inf))
def alignments(work: Work[Inputs]) -> int:
    count = work.need(_cheapest_paths)
    work.begin("Count the paths", weight=2)
    work.say("Write 1 in the first cell. Give every other cell the sum of the cells that its arrows point to.")
    work.show(Paragraph(text("The last cell gets @count.", count=count)), role="working")
    return count


@goal("the error rate", ERROR_RATE.left)
def error_rate(work: Work[Inputs]) -> Value:
    work.need(distance)
    work.let(dict(zip((n, m), work.inputs.last, strict=True)))
    return work.step("Divide by the source's length", ERROR_RATE, "The source is the reference, of $n$ symbols.")


def _quoted(inputs: Inputs, symbols: list[str]) -> Text:
    typed = (" " if inputs.unit == "words" else "").join(symbols)
    return text("“*@typed*”", typed=typed) if typed else plain("the empty string")


def _state_costs(work: Work[Inputs]) -> None:
    inputs = work.inputs
    if inputs.insertion == inputs.deletion == inputs.substitution:
        said = "Inserting, deleting or substituting a @unit costs @i."
    elif inputs.insertion == inputs.deletion:
        said = "Inserting or deleting a @unit costs @i, and substituting one costs @s."
    else:
        said = "Inserting a @unit costs @i, deleting one costs @d, and substituting one costs @s."
    work.assume(said, unit=inputs.unit[:-1], i=inputs.insertion, d=inputs.deletion, s=inputs.substitution)
    if inputs.transposition:
        work.assume("Swapping two neighbours costs @t, and they are not edited again.", t=inputs.transposition)


def pose(work: Work[Inputs]) -> None:
    inputs, (source, target) = work.inputs, work.inputs.symbols
    strings = {"a": _quoted(inputs, source), "b": _quoted(inputs, target)}
    work.ask("Take @a as the source and @b as the target.", **strings)
    work.restate_text("The source is @a and the target is @b.", **strings)
    work.instruct("table", "Fill in the table of minimum edit distances, with a row for each prefix of the source.")
    work.instruct("alignments", "How many alignments have the least cost?")
    _state_costs(work)
    if " " in (*source, *target):
        work.assume("A space counts as a letter.")
    if inputs.unit == "letters" and any(len(symbol) > 1 for symbol in (*source, *target)):
        work.assume("A letter with its signs counts as one: @a and @b.", a=" · ".join(source), b=" · ".join(target))
    if any(a != b and a.lower() == b.lower() for a, b in product(source, target)):
        work.assume("Letter case counts.")
    if work.asks_for("alignment"):
        work.assume(
            "Write an alignment as its edits from the left: m (match), s (substitute), d (delete), i (insert)"
            + (", t (swap)." if inputs.transposition else ".")
        )
    if work.asks_for("error_rate"):
        work.assume("The error rate is the distance over the length of the source.")
    if inputs.is_small:
        work.leave(_blank(inputs))


def conclude(work: Work[Inputs]) -> None:
    if not work.has(alignment):
        return
    if (count := work.need(_cheapest_paths)) == 1:
        work.conclude("No other alignment is as cheap.")
    else:
        least = work.need(filled).values[work.inputs.last]
        work.accept("Any of the @count alignments that cost @least is right.", count=count, least=least)


MISTAKES = [
    Mistake(
        "match-charged",
        MATCH_IS_FREE,
        False,
        "Charging for a match",
        "Where the two symbols are the same, the diagonal costs nothing.",
    ),
    Mistake(
        "edges-zero",
        EDGES_ADD_UP,
        False,
        "Filling the first row and column with 0",
        "Those cells add up the costs of insertions or deletions.",
    ),
    Mistake(
        "substitution-1",
        "substitution",
        Fraction(1),
        "Charging 1 for a substitution",
        "Use the cost that the question states.",
    ),
    Mistake(
        "substitution-2",
        "substitution",
        Fraction(2),
        "Charging 2 for a substitution",
        "Use the cost that the question states.",
    ),
    Mistake(
        "over-the-target",
        ERROR_RATE,
        WHOLE / m,
        "Dividing by the target's length",
        "An error rate is out of the reference, which is the source.",
    ),
]

KIND = Kind(
    "edit-distance",
    "Minimum edit distance",
    TOPIC,
    Inputs,
    goals=[distance, table, alignment, alignments, error_rate],
    usual=lambda inputs: [distance, alignment],
    pose=pose,
    conclude=conclude,
    formulas=[DISTANCE, ERROR_RATE],
    in_idea={"formulas": formulas(DISTANCE)},
    example="source: intention\ntarget: execution\nsubstitution: 2\n",
    draw=draw,
    showing={
        "one-alignment": lambda work: work.need(_cheapest_paths) == 1,
        "several-alignments": lambda work: work.need(_cheapest_paths) > 1,
    },
    # Each mistake fills the table again, and nobody fills a large one by hand.
    mistakes=[one.only_if(lambda inputs: inputs.is_small) for one in MISTAKES],
)
