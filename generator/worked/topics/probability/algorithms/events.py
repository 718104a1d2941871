"""Events such as `w=books, t=noun`, and conditional ones such as `w=books | t=noun`, as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from worked.errors import Refusal, nearest, quoted

# Each variable with its value. The empty event is certain: its count is the total.
Event = frozenset[tuple[str, str]]
Values = Mapping[str, Collection[str]]
CERTAIN: Event = frozenset()
LONGEST = 1000

_WRAPPED = re.compile(r"(?:p|pr|prob|c|count|#) ?[(\[](.*)[)\]]", re.IGNORECASE)
_SEPARATOR = r" ?(?P<bar>[|∣]) ?| (?P<given>given) | ?(?:, and |[,;&∧∩]) ?| and |$"
_TERM = re.compile(
    r"(?:(?P<variable>\w[\w'′.-]*(?: [\w'′.-]+)*?) ?==? ?)?"
    r"""(?:"(?P<double>[^"]+)"|'(?P<single>[^']+)'|[“‘](?P<curly>[^”’]+)[”’]|(?P<bare>[^ =,;&∧∩|∣"“][^=,;&∧∩|∣]*?))"""
    rf"(?:{_SEPARATOR})"
)
_FORM = "write it like w=books, t=noun, and put quotes around a value that holds one of = , ; & |"


class Query(NamedTuple):
    """P(outcome | condition)."""

    outcome: Event
    condition: Event = CERTAIN

    @property
    def both(self) -> Event:
        return self.outcome | self.condition


class _Term(NamedTuple):
    variable: str | None
    value: str
    is_condition: bool


def variables_of(event: Event) -> frozenset[str]:
    return frozenset(variable for variable, _ in event)


def is_impossible(event: Event) -> bool:
    """Whether it gives one variable two values."""
    return len(variables_of(event)) < len(event)


def tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def _terms(typed: str) -> Iterator[_Term]:
    text = tidied(typed)
    if len(text) > LONGEST:
        raise Refusal(f"{quoted(typed)} is past the limit of {LONGEST:,} characters in an event; shorten it")
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1].strip()
    position, is_condition = 0, False
    while term := _TERM.match(text, position):
        variable, value = term["variable"], term["double"] or term["single"] or term["curly"] or term["bare"]
        if not value.strip():
            break
        if variable and (joined := re.match(r"(.+?) (?:and|given) ", variable)):  # a value alone, then another term
            raise Refusal(f"{quoted(typed)} cannot be read; put a comma or a | after {quoted(joined[1])}")
        yield _Term(variable, value.strip(), is_condition)
        if term["bar"] or term["given"]:
            if is_condition:
                raise Refusal(f"{quoted(typed)} has more than one |; list the conditions after the first, with commas")
            is_condition = True
        position = term.end()
        if position == len(text) and term[0].endswith((value, *"\"'”’")) and text[-1] not in ",;&∧∩|∣":
            return
    raise Refusal(f"{quoted(typed)} is not an event; {_FORM}")


def _event(pairs: Collection[tuple[str, str]], typed: str) -> Event:
    if is_impossible(event := frozenset(pairs)):
        raise Refusal(f"{quoted(typed)} gives one variable two values at once; list each value on its own")
    return event


def read_cell(typed: str) -> list[tuple[str, str]]:
    """The event that a count is stated for, in the order it was typed."""
    pairs = []
    for variable, value, is_condition in _terms(typed):
        if is_condition:
            raise Refusal(f"{quoted(typed)} has a condition, but a count is of things together; use a comma for the |")
        if variable is None:
            raise Refusal(f"{quoted(value)} in {quoted(typed)} has no variable; {_FORM}")
        pairs.append((variable, value))
    _event(pairs, typed)
    return pairs


def named_pairs(typed: str) -> list[tuple[str, str]]:
    """Each `variable=value` in a query, with no table to check it against."""
    return [(variable, value) for variable, value, _ in _terms(typed) if variable]


def read_query(typed: str, values: Values) -> Query:
    """`values` are those that the table has for each variable."""
    terms = [(_pair(term, values), term.is_condition) for term in _terms(typed)]
    outcome, condition = ([pair for pair, is_condition in terms if is_condition == side] for side in (False, True))
    return Query(_event(outcome, typed), _event(condition, typed))


def read_variable(typed: str, names: Collection[str]) -> str:
    """The one of `names` that was meant, whatever its letter case."""
    name = tidied(typed)
    if name in names:
        return name
    alike = [known for known in names if known.casefold() == name.casefold()]
    if len(alike) != 1:
        raise Refusal(f"there is no variable {quoted(typed)}; {nearest(name, names)}")
    return alike[0]


def _pair(term: _Term, values: Values) -> tuple[str, str]:
    value = term.value
    if term.variable is None:
        owners = [variable for variable in values if value in values[variable]]
        if len(owners) != 1:
            cause = f"could be a value of {' or '.join(owners)}" if owners else "is in no count"
            raise Refusal(f"{quoted(value)} {cause}; name its variable, as in w=books")
        return owners[0], value
    variable = read_variable(term.variable, values)
    if value not in values[variable] and _may_be_a_slip(value, values[variable]):
        raise Refusal(
            f"no count has {quoted(f'{variable}={value}')}; {nearest(value, values[variable])} "
            "(if it never occurs, list it with a count of 0)"
        )
    return variable, value


def _may_be_a_slip(value: str, known: Collection[str]) -> bool:
    """An unlisted value would count as unseen, which is wrong for a misspelling or for `noun or verb`."""
    if value.isdecimal():
        return any(other.lstrip("0") == value.lstrip("0") for other in known)
    folded = [other.casefold() for other in known]
    return not value.isalnum() or bool(get_close_matches(value.casefold(), folded, n=1, cutoff=0.75))
