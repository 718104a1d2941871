"""For which values of a letter some formulas are probabilities, and which of several is then the greatest.

A ratio of polynomials changes sign only at a root or a pole, so one exact test settles each stretch between them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import sympy

from worked.errors import Refusal
from worked.maths.numbers import FLOAT_DIGITS, INFINITE, Value

HIGHEST_DEGREE = 24


class Interval(NamedTuple):
    low: Value
    high: Value
    has_low: bool = False
    has_high: bool = False

    @property
    def is_point(self) -> bool:
        return bool(self.low == self.high)


@dataclass(frozen=True)
class Piece:
    """An open stretch, or a point between two, where every formula is a probability."""

    interval: Interval
    sample: Value  # a short number in the stretch, or in the one next to the point
    best: frozenset[int]  # the formulas that none exceeds


def pieces_of(letter: Value, probabilities: Iterable[Value], formulas: Sequence[Value]) -> list[Piece]:
    """The values of the letter that keep each of `probabilities` from 0 to 1, cut wherever two `formulas` meet."""
    bounds = [_Signed(side, letter) for one in set(probabilities) for side in (one, 1 - one)]
    pairs = combinations(enumerate(formulas), 2)
    gaps = {(i, j): _Signed(first - second, letter) for (i, first), (j, second) in pairs}
    factors = {factor for signed in (*bounds, *gaps.values()) for factor in signed.zeros | signed.poles}
    roots = sorted(((_plain(root), f) for f in factors for root in f.real_roots()), key=lambda root: _near(root[0]))
    ends = [(-INFINITE, None), *roots, (INFINITE, None)]
    found = []
    for (low, _), (high, factor) in pairwise(ends):
        sample = _between(low, high)
        for interval, vanishing in ((Interval(low, high), None), (Interval(high, high, True, True), factor)):
            if interval.low is INFINITE or any(bound.sign(sample, vanishing) not in (0, 1) for bound in bounds):
                continue
            signs = {pair: gap.sign(sample, vanishing) for pair, gap in gaps.items()}
            beaten = {j if sign == 1 else i for (i, j), sign in signs.items() if sign}
            found.append(Piece(interval, sample, frozenset(range(len(formulas))) - beaten))
    return found


def joined_up(pieces: Iterable[Piece]) -> list[Interval]:
    """Pieces that touch, as one."""
    intervals: list[Interval] = []
    for low, high, has_low, has_high in (piece.interval for piece in pieces):
        if intervals and intervals[-1].high == low and (intervals[-1].has_high or has_low):
            intervals[-1] = intervals[-1]._replace(high=high, has_high=has_high)
        else:
            intervals.append(Interval(low, high, has_low, has_high))
    return intervals


class _Signed:
    def __init__(self, formula: Value, letter: Value) -> None:
        self.letter = letter
        if _degree(formula) > HIGHEST_DEGREE:
            raise Refusal(
                f"comparing these trees passes the limit of degree {HIGHEST_DEGREE} in {letter}; "
                "use smaller trees, or find only their probabilities",
                "trees",
            )
        self.top, self.bottom = (
            sympy.Poly(part, letter, domain="QQ") for part in sympy.cancel(formula).as_numer_denom()
        )
        self.zeros, self.poles = ({f.monic() for f, _ in part.factor_list()[1]} for part in (self.top, self.bottom))

    def sign(self, sample: Value, vanishing: sympy.Poly | None) -> int | None:
        """In the sample's stretch, or at its end, which is a root of `vanishing`. None at a pole."""
        if vanishing in self.poles:
            return None
        return 0 if vanishing in self.zeros else int(sympy.sign(self.top.eval(sample) * self.bottom.eval(sample)))


def _degree(formula: Value) -> int:
    """At most this, found without multiplying out."""
    if formula.is_Atom:
        return int(formula.is_Symbol)
    if formula.is_Pow:
        return _degree(formula.base) * abs(int(formula.exp))
    degrees = [_degree(part) for part in formula.args]
    return sum(degrees) if formula.is_Mul else max(degrees)


def _plain(root: Value) -> Value:
    """A fraction or a square root stays exact; any other root becomes a long decimal."""
    return _near(root) if root.has(sympy.CRootOf) else root


def _near(value: Value) -> Value:
    return value.evalf(3 * FLOAT_DIGITS)


def _between(low: Value, high: Value) -> Value:
    """A decimal with few digits, near the middle."""
    if low is -INFINITE or high is INFINITE:
        return sympy.floor(high) - 1 if high is not INFINITE else 0 if low is -INFINITE else sympy.ceiling(low) + 1
    low, high = (end if end.is_Rational else sympy.Rational(_near(end)) for end in (low, high))
    scale = 10
    while not low < (middle := sympy.floor((low + high) / 2 * scale + sympy.S.Half) / scale) < high:
        scale *= 10
    return middle
