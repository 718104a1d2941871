"""Each way to get a problem wrong, and how a solution tells of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from worked.document.inline import Text, joined
from worked.document.marking import WrongAnswer
from worked.document.problem import Problem, option_letter

Way = Mapping[int, WrongAnswer]  # by the place of each response that it changes


def ways_to_go_wrong(problem: Problem) -> list[WrongAnswer]:
    """Each once, shown with as few values as tell it from all the others."""
    ways: dict[str, dict[int, WrongAnswer]] = {}
    for index, marked in enumerate(problem.responses):
        for wrong in marked.wrong_answers:
            ways.setdefault(wrong.name, {})[index] = wrong
    told = [_told_apart(way, [other for other in ways.values() if other is not way], problem) for way in ways.values()]
    return sorted(told, key=lambda wrong: wrong.is_convention)


def _told_apart(way: Way, others: Sequence[Way], problem: Problem) -> WrongAnswer:
    def agreeing(among: Sequence[Way], index: int) -> list[Way]:
        shown = way[index].shown if index in way else None
        return [other for other in among if (other[index].shown if index in other else None) == shown]

    first = min(way, key=lambda index: (not way[index].is_impossible, len(agreeing(others, index))))
    shown, others = [way[first].shown], agreeing(others, first)
    for index, marked in enumerate(problem.responses):
        if len(agreeing(others, index)) < len(others):
            shown.append(way[index].shown if index in way else marked.response.named(marked.value, problem.digits))
            others = agreeing(others, index)
    return replace(way[first], shown=joined(shown, " and "))


def note_on(wrong: WrongAnswer) -> Text:
    """What was done, then its value, then the rule."""
    return wrong.told(
        wrong.shown + ("" if wrong.option is None else f", which is option {option_letter(wrong.option)}")
    )
