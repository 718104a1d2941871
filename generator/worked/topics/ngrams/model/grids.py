"""A grid with a row for each history, as the entries of a table of n-grams."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ValidatorFunctionWrapHandler, WrapValidator

from worked.kit import Count, Probability, Refusal, normal_name, quoted, read_table

ROW_SUMS = "row-sums"
_Typed = dict[str, float | str | dict[str, float | str]] | str


def is_grid(typed: object) -> bool:
    return isinstance(typed, str) or (isinstance(typed, dict) and any(isinstance(row, dict) for row in typed.values()))


def _entries(typed: object) -> object:
    if not is_grid(typed):
        return typed
    rows = read_table(typed)
    if isinstance(typed, str) and all(len(row) < 2 for row in rows.values()):
        raise Refusal("a grid has a column for each of two or more words; write a list as a mapping, such as {i: 25}")
    return {f"{word} | {history}": str(number) for history, row in rows.items() for word, number in row.items()}


def _sums_or_counts(typed: object, read: ValidatorFunctionWrapHandler) -> object:
    if not isinstance(typed, str):
        return read(typed)
    if normal_name(typed) != ROW_SUMS:
        raise Refusal(f"cannot read {quoted(typed)}; write {ROW_SUMS}, or counts such as {{i: 2533}}")
    return ROW_SUMS


CountTable = Annotated[dict[str, Count], BeforeValidator(_entries, json_schema_input_type=_Typed)]
ProbabilityTable = Annotated[dict[str, Probability], BeforeValidator(_entries, json_schema_input_type=_Typed)]
HistoryCounts = Annotated[
    dict[str, Count], WrapValidator(_sums_or_counts, json_schema_input_type=dict[str, Count] | Literal["row-sums"])
]
