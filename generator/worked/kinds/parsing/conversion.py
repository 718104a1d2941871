"""The steps of a conversion to Chomsky normal form: one a stage, with what it removes and adds."""

from typing import Any

from worked.document.blocks import Equation, RuleLine, Rules
from worked.document.inline import Math, joined
from worked.engines.cnf import Conversion, Form, Stage, StageName
from worked.engines.empty_rules import emptying_rules
from worked.engines.units import Units
from worked.kinds.parsing.grammars import rule_line
from worked.kit import Work
from worked.maths.chains import chain
from worked.maths.expressions import Sym, product, substitute, total
from worked.maths.latex import words

MOST_CHANGES_LISTED = 120

FORMS: dict[Form, str] = {
    "strict": (
        r"strict Chomsky normal form (Definition 1), where every rule is $A \to B\,C$ or $A \to a$, except that "
        r"a new start symbol, which is on no right side, may have the rule $S_0 \to \varepsilon$"
    ),
    "epsilon-free": r"Chomsky normal form (Definition 2), where every rule is $A \to B\,C$ or $A \to a$",
    "extended": (
        r"extended Chomsky normal form (Definition 3), where every rule is $A \to B\,C$, $A \to a$ or a unit rule $A \to B$"
    ),
}
_TITLES: dict[StageName, str] = {
    "start": "Add a new start symbol",
    "empty": "Remove the empty rules",
    "unit": "Remove the unit rules",
    "words": "Take the words out of longer rules",
    "long": "Split the long rules",
}
_NOTHING_TO_DO: dict[StageName, str] = {
    "empty": "No rule is empty, so nothing changes.",
    "unit": "There is no unit rule, so nothing changes.",
    "words": "No word stands beside another symbol, so nothing changes.",
    "long": "No rule has more than two symbols, so nothing changes.",
}
# Why each stage is done, and what it does to probabilities.
_WHY: dict[StageName, tuple[str, str]] = {
    "start": (
        "The new symbol is on no right side, so it alone stands for the whole sentence.",
        "Its rule has probability 1.",
    ),
    "empty": (
        "Write each rule again in every way that keeps or drops those categories, then delete the empty rules.",
        "Multiply by $e(B)$ for a dropped $B$ and by $1 - e(B)$ for a kept one. Then divide by $1 - e(A)$, where "
        "$A$ is the left side, unless $A$ is the start symbol.",
    ),
    "unit": (
        r"Where unit rules lead from $A$ to $B$, give $A$ every other rule of $B$. Then delete the unit rules.",
        "Multiply the probabilities along the way, and add those of rules that come out the same.",
    ),
    "words": (
        "A word may stand only alone on a right side, so elsewhere a new category takes its place.",
        "The new rule has probability 1.",
    ),
    "long": (
        "A helper symbol stands for part of a long right side, until every rule has at most two symbols.",
        "The first part keeps the probability and each helper's rule has 1, so the product is unchanged.",
    ),
}


def show_conversion(work: Work[Any], conversion: Conversion, *, every_stage: bool = False) -> None:
    """A stage that changes nothing is passed over, unless `every_stage` is to be accounted for."""
    for stage in conversion.stages if work.explains else ():
        lines = _changes(stage)
        if not lines:
            if every_stage:
                work.begin(_TITLES[stage.name], weight=0)
                work.say(_NOTHING_TO_DO[stage.name])
            continue
        work.begin(_TITLES[stage.name], weight=2)
        if stage.name == "empty":
            _show_nullable(work, conversion, stage)
        why, weighing = _WHY[stage.name]
        work.say(f"{why} {weighing}" if conversion.original.is_weighted else why)
        if stage.name == "unit" and conversion.original.is_weighted:
            _mention_cycles(work, stage)
        work.show(Rules(tuple(lines[:MOST_CHANGES_LISTED])))
        if len(lines) > MOST_CHANGES_LISTED:
            work.say("Another @count changes of the same sort are not listed.", count=len(lines) - MOST_CHANGES_LISTED)


def _changes(stage: Stage) -> list[RuleLine]:
    if stage.before == stage.after:
        return []
    return [
        *(rule_line(rule, "removed") for rule in stage.removed),
        *(rule_line(rule, "added") for rule in stage.added),
    ]


def _show_nullable(work: Work[Any], conversion: Conversion, stage: Stage) -> None:
    names = list(conversion.nullable)[:MOST_CHANGES_LISTED]
    work.say("@names can yield the empty string.", names=joined(names, last=" and "))
    if conversion.original.is_weighted:
        work.say("The probability $e(A)$ that $A$ is empty is a sum over those of its rules that can vanish.")
        emptying = emptying_rules(stage.before)
        known = {_empty(name): value or 0 for name, value in conversion.nullable.items()}
        for name in names:
            terms = (product([rule.probability or 0, *(_empty(str(s)) for s in rule.right)]) for rule in emptying[name])
            general = total(terms)
            work.show(Equation(Math.of(chain(_empty(name), general, substitute(general, known), digits=work.digits))))
    if conversion.loses_empty_string:
        work.say("The start symbol is among them, and this form has no empty rule, so the empty string is lost.")


def _empty(category: str) -> Sym:
    return Sym(f"e({words(category)})")


def _mention_cycles(work: Work[Any], stage: Stage) -> None:
    if cyclic := list(Units(stage.before).cycle_of):
        work.say(
            r"The unit rules of @names form a cycle, which can be gone round any number of times. A loop of "
            r"probability $q$ multiplies by $1 + q + q^2 + \dots = 1/(1 - q)$.",
            names=joined(cyclic[:MOST_CHANGES_LISTED], last=" and "),
        )
