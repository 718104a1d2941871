"""The steps that fill a CYK chart, and the finished chart, both read from the engine's record."""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

from worked.kit import Work, cell, text
from worked.kit.maths import Formula, Sym
from worked.kit.page import NO_TEXT, Block, Cell, Entry, Grid, Move, Node, Table, Text, joined, math, plain
from worked.topics.parsing.algorithms.chart.cyk import Span
from worked.topics.parsing.algorithms.chart.ranking import Derivation
from worked.topics.parsing.algorithms.grammar.rules import Word
from worked.topics.parsing.grammar.inputs import SentenceInputs
from worked.topics.parsing.grammar.weights import WEIGHT
from worked.topics.parsing.grammar.wording import MOST_DRAWN_LEVELS, probability_text, right_text

MOST_WORDS_IN_A_GRID = 16
MOST_ROOM_IN_A_GRID = 600  # words × entries down its height; past this a page would shrink it beyond reading
MOST_RANKS_REPLAYED = 20  # each move holds its whole cell
MOST_WORDS_IN_FULL = 8  # past this, splits that give nothing get no line of their own

LEFT, RULE, BELOW = Sym(r"\pi[b, m, B]"), Sym(r"P(A \to B\,C)"), Sym(r"\pi[b, e, B]")
RIGHT = {"words": Sym(r"\pi[m + 1, e, C]"), "fenceposts": Sym(r"\pi[m, e, C]")}
UNIT_RULE = Sym(r"P(A \to B)")
BY_PAIR = {indexing: Formula(Sym(r"\text{val}"), LEFT * right * RULE) for indexing, right in RIGHT.items()}
BY_UNIT = Formula(Sym(r"\text{val}"), BELOW * UNIT_RULE, when=r"\text{unit rule}")


def chart_block(inputs: SentenceInputs, entries: Mapping[Span, Sequence[Entry]], moves: Sequence[Move] = ()) -> Block:
    """The triangle, or a list of its filled cells where a page is too small for it."""
    size = len(inputs.words)
    tallest = {span[0]: len(entries[span]) for span in sorted(entries, key=lambda span: len(entries[span]))}
    if size > MOST_WORDS_IN_A_GRID or size * sum(tallest.values()) > MOST_ROOM_IN_A_GRID:
        listed = ((plain(inputs.cell_name(span)), joined(map(_entry_text, own), "; ")) for span, own in entries.items())
        return Table((plain("Cell"), plain("Entries")), tuple(listed), "lw")
    rows: list[list[Cell | None]] = [[None] * size for _ in range(size)]
    for span in combinations(range(size + 1), 2):
        begin, end = span
        row, column = {
            "triangle": (begin, end - 1),
            "pyramid": (size - (end - begin), begin),
            "rows": (size - end, begin),
        }[inputs.layout]
        rows[row][column] = Cell(span, inputs.cell_name(span), tuple(entries.get(span, ())))
    return Grid(
        "CYK chart, with a column for each word",
        inputs.words,
        tuple(map(tuple, rows)),
        has_headings_below=inputs.layout != "triangle",
        moves=tuple(moves),
    )


def _entry_text(entry: Entry) -> Text:
    label = text("**@label**" if entry.is_marked else "@label", label=entry.label)
    return joined(filter(None, [label, entry.value, entry.pointer]), " ")


def entry_name(inputs: SentenceInputs, derivation: Derivation) -> str:
    return derivation.way.rule.left + inputs.cell_name(derivation.span)


def parts_text(inputs: SentenceInputs, derivation: Derivation) -> Text:
    """The rule's right side, with the cell of each category on it."""
    if not derivation.parts:
        return right_text(derivation.way.rule)
    return plain(" ".join(entry_name(inputs, part) for part in derivation.parts))


@dataclass
class Filling:
    work: Work[Any]
    tried: Mapping[Span, Sequence[Derivation]]  # each filled cell's candidates, in order
    size: int  # of an entry's list
    weighs: bool  # whether probabilities play a part
    is_whole: bool  # or else only the candidates that the answer rests on are listed
    best: Collection[tuple[Span, str]]  # the entries of the first tree
    entries: dict[Span, tuple[Entry, ...]] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    _nodes: dict[object, tuple[Node, int]] = field(default_factory=dict)
    _shown: dict[Derivation, Entry] = field(default_factory=dict)

    @cached_property
    def inputs(self) -> SentenceInputs:
        inputs: SentenceInputs = self.work.inputs
        return inputs

    @property
    def is_ranked(self) -> bool:
        return self.size > 1

    @property
    def lists_idle(self) -> bool:
        return self.is_whole and len(self.inputs.words) <= MOST_WORDS_IN_FULL

    def fill(self, *, by_column: bool) -> None:
        size = len(self.inputs.words)
        if self.weighs and size > 1:
            self.work.cite(BY_PAIR[self.inputs.indexing])
        for number in range(1, size + 1):
            if by_column:
                spans = [(begin, number) for begin in reversed(range(number))]
            else:
                spans = [(begin, begin + number) for begin in range(size - number + 1)]
            if spans := [span for span in spans if self.is_whole or span in self.tried]:
                self._step(number, spans, by_column)

    def _step(self, number: int, spans: Sequence[Span], by_column: bool) -> None:
        work, words = self.work, self.inputs.words
        rows: list[list[Text]] = []
        for span in spans:
            for index, row in enumerate(self._rows(span)):
                rows.append([plain("" if index else self.inputs.cell_name(span)), *row])
            work.reserve(len(rows))
        weight = 1 + sum(bool(row[-1]) for row in rows if number > 1) // 2  # by the candidates worked out
        if by_column:
            work.begin("Fill column @number, *@word*", weight, number=number, word=words[number - 1])
        elif number == 1:
            work.begin("Look up each word", weight)
        else:
            work.begin(
                "Fill the last cell" if number == len(words) else "Fill the spans of @n words",
                weight,
                n=number,
            )
        if self.weighs:
            work.note_use(WEIGHT)
        if number <= 2:
            work.say(self._advice(number, by_column))
        if rows:
            work.show(_table(rows, with_outcomes=self._has_outcomes(number, rows)), role="working")
        if not self.lists_idle and (empty := [span for span in spans if span not in self.entries]):
            work.say(
                "No rule fits at any split of @cells.", cells=joined(map(self.inputs.cell_name, empty), last=" or ")
            )

    def _has_outcomes(self, number: int, rows: Sequence[Sequence[Text]]) -> bool:
        return (number > 1 and self.is_whole) or len({row[-1] for row in rows}) > 1

    def _advice(self, number: int, by_column: bool) -> str:
        if number == 1:
            has_units = any(one.way.rule.is_unit for own in self.tried.values() for one in own)
            then = " Then apply unit rules to what the cell holds, until nothing changes; do so in every cell."
            return "A word's cell gets each category that has a rule for that word." + (then if has_units else "")
        order = "Go up the column, from the word's own cell. " if by_column else ""
        only = " Only the splits that give something are listed." if self.is_whole and not self.lists_idle else ""
        return (
            f"{order}Cut each longer span in two at every split $m$, and look for a rule whose right side is one "
            f"entry from each half.{only}"
        )

    def _rows(self, span: Span) -> Iterator[list[Text]]:
        tried = self.tried.get(span, ())
        held: dict[str, list[Derivation]] = defaultdict(list)
        idle = list(self._idle_splits(span, {candidate.way.split for candidate in tried})) if self.lists_idle else []
        for candidate in tried:
            while idle and (candidate.way.rule.is_unit or idle[0][0] < candidate.way.split):
                yield self._idle_row(span, *idle.pop(0))
            outcome = self._enter(candidate, held[candidate.way.rule.left])
            if self.size <= MOST_RANKS_REPLAYED or candidate is tried[-1]:
                self.entries[span] = tuple(entry for own in held.values() for entry in self._entries(own))
            rule = plain(f"{candidate.way.rule.left} → ") + parts_text(self.inputs, candidate)
            value = self._product(candidate)
            sources = tuple(part.span for part in candidate.parts)
            self._record(span, sources, joined(filter(None, [rule, value]), ": ") + f", {outcome}")
            ranks = ", ".join(str(part.rank) for part in candidate.parts) if self.is_ranked else ""
            split = str(candidate.way.split or ("unit" if candidate.parts else ""))
            yield [plain(split), rule, plain(ranks), value, plain(outcome)]
        for splits in idle:
            yield self._idle_row(span, *splits)
        if not tried and span[1] - span[0] == 1:
            yield [NO_TEXT, plain("no rule is left for this word"), NO_TEXT, NO_TEXT, NO_TEXT]

    def _record(self, span: Span, sources: tuple[Span, ...], says: Text) -> None:
        if self.size <= MOST_RANKS_REPLAYED:
            self.moves.append(Move(span, sources, says, self.entries.get(span, ()), range(*span)))

    def _idle_splits(self, span: Span, used: Collection[int]) -> Iterator[tuple[int, str, str]]:
        """Splits that give nothing: each with its place in the order, its name and the reason."""
        hollow: dict[int, str] = {}
        idle = []
        for split in (split for split in range(span[0] + 1, span[1]) if split not in used):
            halves = {half: self._labels(half) for half in ((span[0], split), (split, span[1]))}
            if empty := [half for half, labels in halves.items() if not labels]:
                hollow[split] = self.inputs.cell_name(empty[0])
            else:
                idle.append((split, str(split), _no_rule_for(*halves.values())))
        if hollow:
            names = [*hollow.values()] if len(hollow) < 3 else ["a half"]
            reason = f"{' and '.join(names)} {'is' if len(names) == 1 else 'are'} empty"
            idle.append((min(hollow), _listed([*hollow]), reason))
        yield from sorted(idle)

    def _labels(self, span: Span) -> list[str]:
        return sorted({entry.label for entry in self.entries.get(span, ())})

    def _idle_row(self, span: Span, first: int, splits: str, reason: str) -> list[Text]:
        sources = ((span[0], first), (first, span[1])) if splits == str(first) else ()
        self._record(span, sources, plain(f"Split at {splits}: {reason}"))
        return [plain(splits), plain(reason), NO_TEXT, NO_TEXT, NO_TEXT]

    def _product(self, candidate: Derivation) -> Text:
        rule = candidate.way.rule
        if not self.weighs or rule.probability is None:
            return NO_TEXT
        if not candidate.parts:
            return probability_text(rule)
        formula = BY_UNIT if rule.is_unit else BY_PAIR[self.inputs.indexing]
        self.work.cite(formula)
        names = (BELOW, UNIT_RULE) if rule.is_unit else (LEFT, RIGHT[self.inputs.indexing], RULE)
        factors = [*(part.probability for part in candidate.parts), rule.probability]
        return math(
            self.work.chain(formula.right, dict(zip(names, factors, strict=True)), numbers_only=True, brief=True)
        )

    def _enter(self, candidate: Derivation, held: list[Derivation]) -> str:
        """Put the candidate in its entry if it belongs there, and say what became of it."""
        rival = held[-1] if held else None
        if not self.weighs:
            held.append(candidate)
            return "another way" if rival else "added"
        insort(held, candidate)
        del held[self.size :]
        if self.is_ranked and candidate.rank:
            return f"kept, rank {candidate.rank}"
        if not self.is_whole:
            return "kept"
        if candidate in held:
            return "pushed out later" if self.is_ranked else "better: replaces" if rival else "entered"
        return "tie: first stays" if rival and rival.probability == candidate.probability else "worse: discarded"

    def _entries(self, held: Sequence[Derivation]) -> list[Entry]:
        entries = [self._shown.get(derivation) or self._entry(derivation) for derivation in held[:5]]
        if self.weighs or len(held) == 1:
            return entries + [self._entry(derivation) for derivation in held[5:]]
        pointers = [entry.pointer for entry in entries[:4] if entry.pointer] + ([plain("…")] if len(held) > 4 else [])
        return [Entry(entries[0].label, NO_TEXT, joined(pointers, " "), entries[0].is_marked, entries[0].picture)]

    def _key(self, derivation: Derivation) -> object:
        """Without probabilities, an entry's first tree stands for them all."""
        return derivation if self.weighs else (derivation.span, derivation.way.rule.left)

    def _entry(self, derivation: Derivation) -> Entry:
        split, _, rule = derivation.way
        pointer = [*([split] if split else []), *(part.way.rule.left for part in derivation.parts)]
        pointer += [part.rank for part in derivation.parts] if self.is_ranked else []
        below = [self._nodes[self._key(part)] for part in derivation.parts]
        children = tuple(node for node, _ in below) or tuple(Node(s.text) for s in rule.right if isinstance(s, Word))
        node, levels = Node(rule.left, children), 1 + max((n for _, n in below), default=0)
        self._nodes.setdefault(self._key(derivation), (node, levels))
        self._shown[derivation] = Entry(
            rule.left,
            cell(derivation.probability, self.work.digits) if self.weighs else NO_TEXT,
            plain(f"({','.join(map(str, pointer))})") if pointer else NO_TEXT,
            (derivation.span, rule.left) in self.best and (derivation.rank == 1 or not self.weighs),
            node if levels <= MOST_DRAWN_LEVELS else None,
        )
        return self._shown[derivation]


def _table(rows: Sequence[Sequence[Text]], *, with_outcomes: bool) -> Table:
    head = ["Cell", "Split", "Rule and its parts", "Ranks", "Probability", *(["Outcome"] if with_outcomes else [])]
    shown = [i for i in range(len(head)) if any(row[i] for row in rows)]
    return Table(
        tuple(plain(head[i]) for i in shown),
        tuple(tuple(row[i] for i in shown) for row in rows),
        "".join("llwlwl"[i] for i in shown),
        groups=frozenset(index for index, row in enumerate(rows) if index and row[0]),
    )


def _no_rule_for(firsts: Sequence[str], seconds: Sequence[str]) -> str:
    if len(firsts) * len(seconds) > 4:
        return "no rule joins the halves"
    return "no rule for " + " or ".join(f"{first} {second}" for first in firsts for second in seconds)


def _listed(splits: Sequence[int]) -> str:
    """`1–3, 5`."""
    runs: list[list[int]] = []
    for split in splits:
        if runs and runs[-1][-1] == split - 1:
            runs[-1][1:] = [split]
        else:
            runs.append([split])
    return ", ".join("–".join(map(str, run)) for run in runs)
