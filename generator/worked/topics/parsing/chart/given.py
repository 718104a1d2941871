"""The question of a problem that fills a chart."""

from typing import Any

from worked.kit import Work
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, Side
from worked.topics.parsing.grammar.conversion import FORMS, SHAPES, assume_helpers, part_that_converts
from worked.topics.parsing.grammar.inputs import SentenceInputs, give_grammar

_CELLS = {
    "words": "The words are numbered from 1, and cell $[b, e]$ covers words $b$ to $e$.",
    "fenceposts": "The gaps around the words are numbered from 0, and cell $[b, e]$ runs from gap $b$ to gap $e$.",
}


def pose_parse(work: Work[Any], order: str, algorithm: str, *, names_cells: bool, side: Side = "right") -> None:
    """`order` has a place for @sentence. Unless an answer `names_cells`, only the solution explains their names."""
    inputs: SentenceInputs = work.inputs
    conversion: Conversion = work.inputs.conversion
    is_changed = conversion.grammar.rules != conversion.original.rules
    part = part_that_converts(work) if is_changed else ""
    sentence, end = " ".join(inputs.words), ", using the grammar from @part." if part else "."
    work.ask(order + end, sentence=sentence, part=part)
    stated = f"The sentence “*@sentence*” is to be parsed with the {algorithm} algorithm"
    work.restate_text(stated + end, sentence=sentence, part=part)
    give_grammar(work)
    if is_changed and not part:
        _assume_form(work, conversion, side)
    (work.assume if names_cells else work.because)(_CELLS[inputs.indexing])


def _assume_form(work: Work[Any], conversion: Conversion, side: Side) -> None:
    form = conversion.form
    if place := work.inputs.conversion_in:
        work.assume(f"Use the grammar's {FORMS[form]} from @place.", place=place)
        return
    if form == "extended" and not any(rule.is_unit for rule in conversion.grammar.rules):
        form = "epsilon-free"  # the same grammar, under its usual name
    work.assume(f"First convert the grammar to {FORMS[form]}, in which {SHAPES[form]}.")
    assume_helpers(work, conversion, side)
