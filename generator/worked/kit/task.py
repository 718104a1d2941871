"""A kind with its inputs, and the silent runs that give answers without steps."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from worked.document.problem import Answer
from worked.document.responses import Cells, FreeText, Markable, Quantity
from worked.errors import Fault, Refusal
from worked.kit.fields import Model
from worked.kit.kind import Found, Goal, Kind
from worked.kit.mistakes import Mistake
from worked.kit.record import Earlier
from worked.kit.work import Work, record_of
from worked.maths.numbers import DIGITS, Value, rounded, value_of


class Outcome(NamedTuple):
    """A mistake's value for each quantity asked for, or None where it comes out right."""

    mistake: Mistake
    values: list[Any]

    @property
    def is_hidden(self) -> bool:
        return all(value is None for value in self.values)


Wrong = tuple[int, Any]  # a value, with the place of its response


def alike(outcomes: Iterable[Outcome], work: Work[Any]) -> dict[tuple[Wrong, ...], list[Mistake]]:
    """The mistakes by the wrong values that they give. Values that a marker cannot tell apart are one."""
    responses = markables(work)
    met: dict[int, list[Any]] = defaultdict(list)

    def as_met(index: int, value: Any) -> Wrong:
        met[index].append(value)
        return index, next(known for known in met[index] if responses[index].are_alike(value, known, work.digits))

    groups: dict[tuple[Wrong, ...], list[Mistake]] = {}
    # Conventions come first, so that a value which may be either gets the benefit of the doubt.
    for mistake, values in sorted(outcomes, key=lambda outcome: not outcome.mistake.is_convention):
        if wrong := tuple(as_met(index, value) for index, value in enumerate(values) if value is not None):
            groups.setdefault(wrong, []).append(mistake)
    return groups


def found(work: Work[Any], asked: Goal[Any, Any]) -> Found:
    result = work.need(asked)
    if isinstance(result, Found):
        return result
    assert asked.symbol is not None
    return Found(result, [Quantity(asked.symbol, result, asked.is_count)])


def markables_in(result: Found) -> list[Markable]:
    listed = (
        one for response in result.responses for one in (response.marked if isinstance(response, Cells) else [response])
    )
    return [response for response in listed if not isinstance(response, FreeText)]


def markables(work: Work[Any]) -> list[Markable]:
    return [response for asked in work.asked for response in markables_in(found(work, asked))]


@dataclass(frozen=True)
class Task:
    kind: Kind[Any]
    inputs: Model
    find: Sequence[Goal[Any, Any]] = ()
    digits: int = DIGITS

    def run(
        self,
        *,
        explains: bool = False,
        mistake: Mistake | None = None,
        rounding: Callable[[Value], Value] | None = None,
        earlier: Sequence[Earlier] = (),
    ) -> Work[Any]:
        inputs = self.inputs
        if mistake and isinstance(mistake.swaps, str):
            fields = {name: getattr(inputs, name) for name in type(inputs).model_fields}
            inputs = inputs.model_construct(None, **{**fields, mistake.swaps: mistake.instead})
        work = Work(
            inputs,
            self.find or self.kind.usual(self.inputs),
            self.digits,
            explains=explains,
            mistake=mistake,
            rounding=rounding,
            earlier=earlier,
        )
        self.kind.prepare(work)
        if explains:
            self.kind.pose(work)
        for asked in work.asked:
            work.need(asked)
        return work

    def answers(self) -> tuple[tuple[Answer, ...], list[Fault]]:
        """The answers alone, and any warnings."""
        work = self.run()
        return tuple(Answer(asked.name, found(work, asked).value) for asked in work.asked), record_of(work).warnings

    def outcomes(self, right: Work[Any]) -> Iterator[Outcome]:
        """What each mistake that could be made in this solution leads to."""
        wanted = markables(right)
        if not wanted or any(isinstance(one, Quantity) and one.right.free_symbols for one in wanted):
            return
        by_hand: Sequence[Any] = ()
        for mistake in self.kind.mistakes:
            if not (isinstance(mistake.swaps, str) or right.has_used(mistake.swaps)):
                continue
            if mistake.applies(self.inputs) and (values := self._values(wanted, mistake=mistake)):
                by_hand = by_hand or self.by_hand(right)
                excused = [None] * len(wanted) if mistake.narrows_tolerance else by_hand
                yield Outcome(
                    mistake,
                    [
                        value if value is not None and response.is_wrong(value, self.digits, rough) else None
                        for value, response, rough in zip(values, wanted, excused, strict=True)
                    ],
                )

    def near_misses(self, right: Work[Any], outcomes: Iterable[Outcome]) -> int:
        """How many wrong values would pass for the answer on a script that has one digit fewer."""
        wanted = markables(right)
        pairs = (pair for outcome in outcomes for pair in zip(wanted, outcome.values, strict=True))
        digits = max(self.digits - 1, 1)
        return sum(
            isinstance(one, Quantity) and value is not None and not one.is_wrong(value, digits) for one, value in pairs
        )

    def by_hand(self, right: Work[Any]) -> Sequence[Any]:
        """Each response as it comes out when every number on the way is rounded to the digits shown."""

        def rounding(value: Value) -> Value:
            if value.is_Integer or abs((decimal := rounded(value, self.digits)).adjusted()) > 300:
                return value
            return value_of(Fraction(decimal))

        wanted = markables(right)
        return (wanted and self._values(wanted, rounding=rounding)) or [None] * len(wanted)

    def _values(self, wanted: Sequence[Markable], **changed: Any) -> list[Any] | None:
        try:
            reached = {response.label: response.right for response in markables(self.run(**changed))}
        except Refusal:  # the wrong method has no answer here
            return None
        return [reached.get(response.label) for response in wanted]
