"""The Given of a problem that fills a chart."""

from typing import Any

from worked.kit import Work
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, Side
from worked.topics.parsing.grammar.conversion import FORMS, RESCALING
from worked.topics.parsing.grammar.inputs import SentenceInputs, give_grammar


def give_sentence_and_grammar(work: Work[Any], conversion: Conversion, side: Side = "right") -> None:
    inputs: SentenceInputs = work.inputs
    work.restate_text("The sentence: *@sentence*", sentence=" ".join(inputs.words))
    give_grammar(work)
    if inputs.indexing == "words":
        work.given("The words are numbered from 1, and cell $[b, e]$ covers words $b$ to $e$.")
    else:
        work.given("The gaps around the words are numbered from 0, and cell $[b, e]$ runs from gap $b$ to gap $e$.")
    if conversion.grammar.rules == conversion.original.rules:
        return
    form = FORMS[conversion.form]
    if inputs.conversion_in:
        work.given(f"Use its {form.partition(', where')[0]} from @place.", place=inputs.conversion_in)
    else:
        helpers = f" A helper symbol stands for the {side} end of a long rule." if inputs.has_long_rule else ""
        rescaling = f" {RESCALING}" if inputs.grammar.is_weighted and bool(conversion.nullable) else ""
        work.given(f"First put the grammar into {form}.{helpers}{rescaling}")
