"""Variables and events as they are typed and printed."""

import re
from collections.abc import Iterable

from worked.kit import split_names, text
from worked.kit.maths import Sym, words
from worked.kit.page import Text, joined, math
from worked.topics.probability.algorithms.count_tables import CountTable
from worked.topics.probability.algorithms.events import CERTAIN, Event

N = Sym("N")


def listed_names(typed: object) -> list[str]:
    """What a draw can make of names that have not been checked yet."""
    names = split_names(typed)
    return list(dict.fromkeys(map(str, names))) if isinstance(names, list) else []


def variable(name: str) -> str:
    """`t` and `t1` are set as letters, and anything longer as a word."""
    if lettered := re.fullmatch(r"([A-Za-z])(\d*)", name, re.ASCII):
        return lettered[1] + (f"_{{{lettered[2]}}}" if lettered[2] else "")
    return words(name)


def variables(names: Iterable[str]) -> Text:
    """For a sentence, where a name that is a word needs italics to stand out."""
    return joined(
        (text("*@name*", name=name) if variable(name) == words(name) else math(variable(name)) for name in names),
        last=" and ",
    )


def probability_of(outcome: str, condition: str = "") -> Sym:
    return Sym(rf"P({outcome} \mid {condition})" if condition else f"P({outcome})")


def _pairs(table: CountTable, event: Event) -> list[str]:
    return [f"{variable(name)}{{=}}{words(value)}" for name, value in table.in_order(event)]


def event_text(table: CountTable, event: Event) -> Text:
    return joined(map(math, _pairs(table, event)), last=" and ")


def count_name(table: CountTable, event: Event) -> Sym:
    return Sym(f"c({', '.join(_pairs(table, event))})") if event else N


def probability_name(table: CountTable, outcome: Event, condition: Event = CERTAIN) -> Sym:
    return probability_of(", ".join(_pairs(table, outcome)), ", ".join(_pairs(table, condition)))


def as_typed(table: CountTable, event: Event) -> str:
    """For a message, or a drawn spec."""
    return ", ".join(f"{name}={_guarded(value)}" for name, value in table.in_order(event))


def _guarded(value: str) -> str:
    if not re.search(r"""[=,;&∧∩|∣]|^["'“‘]| (and|given)\b""", value):
        return value
    return f"'{value}'" if '"' in value else f'"{value}"'
