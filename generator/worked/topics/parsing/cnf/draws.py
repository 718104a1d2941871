"""Random grammars to convert. Each has a unit rule, a word inside a longer rule and two long rules."""

from collections.abc import Callable
from typing import Any

from worked.kit import Draw, Work
from worked.topics.parsing.algorithms.grammar.rules import Grammar
from worked.topics.parsing.algorithms.grammar.sampling import with_probabilities
from worked.topics.parsing.algorithms.normal_form.units import Units
from worked.topics.parsing.grammar.constructions import filled_in
from worked.topics.parsing.grammar.draws import typed

_NAMES = "Mary/Ravi/Amina/Chen/Priya/Omar/Lena/Kofi"
# A verb, the word that marks its second object, a noun, an adjective and a name.
_SCENES = (
    f"sent/gave/showed/lent/sold to book/map/photo/parcel old/new/large/small {_NAMES}",
    f"bought/baked/made/ordered for cake/pie/loaf/pizza big/warm/fresh/small {_NAMES}",
    f"borrowed/took/got/hid from coat/key/ladder/pen red/old/spare/new {_NAMES}",
)
_WORDS = "V > 0 | 0*; N > 2 | 2*; Det > the"
_PHRASES = (
    "S > NP VP; VP > V NP | V NP 1 NP; NP > Det N | Det Adj N | {name}; Adj > 3",
    "S > NP VP | S Conj S; VP > V NP | V NP 1 NP; NP > Det N | {name}; Conj > and",
    "S > NP VP; VP > V NP | V NP 1 NP; NP > Det N | NP Conj NP | {name}; Conj > and",
)


def draw(given: Draw) -> dict[str, str]:
    rng, points = given.rng, given.showing
    # A part that parses draws the grammar, so that its sentence makes sense and has two readings.
    if "grammar" in given.stated or (not points and {"cyk", "inside-outside"} & {*given.beside}):
        return {}
    phrases = _PHRASES[0] if "empty-rule" in points else rng.choice(_PHRASES)
    names = "Name | 4" if "rules-merge" in points else "Name"
    names += "; Name > First | 4**; First > 4 | 4*" if "unit-chain" in points else "; Name > 4 | 4*"
    skeleton = f"{phrases.format(name=names)}; {_WORDS}"
    if "empty-rule" in points:  # the adjective is optional, so one rule serves for both noun phrases
        skeleton = skeleton.replace("Det N | ", "").replace("Adj > 3", "Adj > 3 | ")
    _, rules = filled_in(rng, rng.choice(_SCENES), skeleton)
    return {"grammar": typed(Grammar(tuple(with_probabilities(rng, rules)), "S"))}


def _has_unit_chain(work: Work[Any]) -> bool:
    below = Units(work.inputs.grammar.rules).below
    return any(rule.right[0] in below for own in below.values() for rule in own)


SHOWING: dict[str, Callable[[Work[Any]], bool]] = {
    "empty-rule": lambda work: bool(work.inputs.conversion.nullable),
    "unit-chain": _has_unit_chain,
    "rules-merge": lambda work: any(
        len(own) > 1 for stage in work.inputs.conversion.stages for own in stage.sources_by_rule.values()
    ),
}
