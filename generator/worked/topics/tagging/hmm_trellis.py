"""The pass from left to right that Viterbi and the forward algorithm share."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from worked.kit import Cells, Fold, Found, Mistake, Refusal, Setting, Trellis, Way, Work, over
from worked.kit.maths import Formula, Sym, words
from worked.kit.page import Block, Grid
from worked.topics.tagging.hmm import HmmInputs
from worked.topics.tagging.hmm_names import END, START
from worked.topics.tagging.hmm_tables import READS_ROWS, emitted

MOST_WORDS_IN_A_GRID, MOST_TAGS_IN_A_GRID = 10, 16

MOVE, EMIT = Sym(r"P(t \mid u)"), Sym(r"P(w_i \mid t)")
OPEN, EMIT_FIRST = Sym(rf"P(t \mid {words(START)})"), Sym(r"P(w_1 \mid t)")
CLOSE = Sym(rf"P({words(END)} \mid t)")

Key = tuple[int, str]  # a word's number, from 1, and a tag. The end is one more cell


class Recurrence:
    def __init__(self, letter: str, fold: Fold, whole: Sym) -> None:
        self.letter, self.whole = letter, whole
        self.before, self.last = Sym(letter + "_{i-1}(u)"), Sym(letter + "_n(t)")
        self.step, self.ending = Setting(self.before * MOVE * EMIT), Setting(self.last * CLOSE)
        self.fold: Setting[Fold] = Setting(fold)
        self.first_word = Formula(Sym(letter + "_1(t)"), OPEN * EMIT_FIRST)
        self.later_word = Formula(Sym(letter + "_i(t)"), over(fold, "u", self.step.right))
        self.with_end = Formula(whole, over(fold, "t", self.ending.right))
        self.without_end = Formula(whole, over(fold, "t", self.last))

    def name(self, key: Key) -> Sym:
        return self.whole if key[1] == END else cell_name(self.letter, key)

    def computed(self, work: Work[Any]) -> Trellis[Key]:
        trellis: Trellis[Key] = Trellis(work.peek(self.fold))
        for key in [*cells_of(work.inputs), end_of(work.inputs)]:
            trellis.enter(key, self._ways(work, trellis, *key))
        return trellis

    def _ways(self, work: Work[Any], trellis: Trellis[Key], number: int, tag: str) -> Iterator[Way[Key]]:
        """Those that are possible, so that an impossible cell has no back-pointer."""
        model = work.inputs.model
        emit = emitted(work, tag, work.inputs.words[number - 1]) if tag != END else Fraction(1)
        if number == 1 and emit and model.move(START, tag):
            yield Way(None, work.peek(self.first_word), {OPEN: model.move(START, tag), EMIT_FIRST: emit})
        term = work.peek(self.step) if tag != END else work.peek(self.ending) if model.has_end else self.last
        for earlier in model.emissions if number > 1 and emit else ():
            source = number - 1, earlier
            moved = model.move(earlier, tag) if tag == END or work.peek(READS_ROWS) else model.move(tag, earlier)
            if (before := trellis.values[source]) and (moved or term == self.last):
                yield Way(source, term, {self.before: before, self.last: before, MOVE: moved, CLOSE: moved, EMIT: emit})

    @property
    def factors_dropped(self) -> list[Mistake]:
        return [
            Mistake(
                "start-dropped",
                self.first_word,
                EMIT_FIRST,
                "Leaving out the start probability",
                "The first cell is also multiplied by the chance of starting.",
            ),
            Mistake(
                "end-dropped",
                self.ending,
                self.last,
                "Leaving out the end probability",
                "The last cell is also multiplied by the chance of ending.",
            ),
            Mistake(
                "emission-dropped",
                self.step,
                self.before * MOVE,
                "Leaving out the later emissions",
                "Every cell is also multiplied by the chance of its word.",
            ),
        ]


def cell_name(letter: str, key: Key) -> Sym:
    return Sym(f"{letter}_{{{key[0]}}}({words(key[1])})")


def cells_of(inputs: HmmInputs) -> list[Key]:
    return list(product(range(1, len(inputs.words) + 1), inputs.model.emissions))


def end_of(inputs: HmmInputs) -> Key:
    return len(inputs.words) + 1, END


def fits(inputs: HmmInputs) -> bool:
    return len(inputs.words) <= MOST_WORDS_IN_A_GRID and len(inputs.model.emissions) <= MOST_TAGS_IN_A_GRID


def blank(inputs: HmmInputs, what: str) -> Grid:
    return Grid.blank(f"{what}, with a row for each tag", list(inputs.model.emissions), inputs.words)


def place(inputs: HmmInputs, key: Key) -> tuple[int, int]:
    return list(inputs.model.emissions).index(key[1]), key[0] - 1


def by_word(inputs: HmmInputs, entries: Mapping[Key, Any], responses: list[Cells], block: Callable[[], Block]) -> Found:
    def shown() -> list[Block]:
        if not fits(inputs):
            raise Refusal(
                f"a page holds a trellis of {MOST_WORDS_IN_A_GRID} words and {MOST_TAGS_IN_A_GRID} tags; use `worked "
                "solve --json`",
                "find",
            )
        return [block()]

    columns = [{tag: entries[n, tag] for tag in inputs.model.emissions} for n in range(1, len(inputs.words) + 1)]
    return Found(columns, responses, shown)
