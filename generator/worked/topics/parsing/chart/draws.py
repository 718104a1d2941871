"""Random problems for the kinds that fill a chart."""

from collections.abc import Callable, Sequence
from typing import Any

from worked.kit import Draw, Work
from worked.topics.parsing.grammar.draws import grammar_and_sentence
from worked.topics.parsing.grammar.teaching_points import POINTS, Trial

MOST_TREES_UNTIED = 5  # a longer list of trees is bound to hold ties


def draw(given: Draw) -> dict[str, str]:
    has_long_rule = ("binarize" in given.stated or "cnf" in given.beside) and "grammar" not in given.stated
    size = min(max(int(given.number("n_best") or 1), 1), MOST_TREES_UNTIED)
    points = [*given.showing, "needs-conversion"] if has_long_rule else [*given.showing]
    # A part that converts the grammar has more to do with a unit rule. Only a kind with a `form` can follow it then.
    if has_long_rule and "cnf" in given.beside and "form" in given.stated and {*given.showing} <= {"two-parses", "tie"}:
        points += [] if "inside-outside" in given.beside else ["needs-unit-rule"]
    # If nothing else is asked, the answer must not always be yes.
    if list(given.find) == ["accepted"] and not given.showing and given.rng.random() < 1 / 2:
        points.append("rejected")
    return grammar_and_sentence(given, points, size)


def _shows(point: str) -> Callable[[Work[Any]], bool]:
    def shows(work: Work[Any]) -> bool:
        size = min(getattr(work.inputs, "n_best", None) or 1, MOST_TREES_UNTIED)
        return POINTS[point](Trial(work.inputs.as_read, work.inputs.words, size))

    return shows


def is_fit(work: Work[Any], showing: Sequence[str]) -> bool:
    may_be_rejected = "rejected" in showing or (not showing and [goal.name for goal in work.asked] == ["accepted"])
    return may_be_rejected or bool(work.inputs.parsed.chart.accepted)


SHOWING = {point: _shows(point) for point in POINTS}
