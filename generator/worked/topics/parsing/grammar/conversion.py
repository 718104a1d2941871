"""The steps of a conversion to Chomsky normal form: one a stage, with what it removes and adds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from worked.kit import Work, side_by_side, some_of, writes
from worked.kit.maths import Expr, Sym, chain, expression, product, ratio, statement, substitute, total, value_of, words
from worked.kit.page import Equation, Math, RuleLine, Rules, Text, joined, math
from worked.topics.parsing.algorithms.grammar.rules import Rule, Word
from worked.topics.parsing.algorithms.normal_form.conversion import Conversion, Form, Side
from worked.topics.parsing.algorithms.normal_form.empty_rules import emptying_rules
from worked.topics.parsing.algorithms.normal_form.stages import Source, Stage, StageName
from worked.topics.parsing.algorithms.normal_form.units import Cycle, Units
from worked.topics.parsing.grammar.wording import rule_line

MOST_CHANGES_LISTED = 120
MOST_NAMES_LISTED = 12
MOST_TERMS_SHOWN = 4

FORMS: dict[Form, str] = {
    "strict": "strict Chomsky normal form",
    "epsilon-free": "Chomsky normal form",
    "extended": "extended Chomsky normal form",
}
SHAPES: dict[Form, str] = {
    "strict": (
        r"every rule is $A \to B\,C$ or $A \to a$, except that a new start symbol, which is on no right side, "
        r"may have the rule $S_0 \to \varepsilon$"
    ),
    "epsilon-free": r"every rule is $A \to B\,C$ or $A \to a$",
    "extended": r"every rule is $A \to B\,C$, $A \to a$ or a unit rule $A \to B$",
}
_TITLES: dict[StageName, str] = {
    "start": "Add a new start symbol",
    "empty": "Remove the empty rules",
    "unit": "Remove the unit rules",
    "words": "Take words out of longer rules",
    "long": "Split the long rules",
}
_NOTHING_TO_DO: dict[StageName, str] = {
    "empty": "No rule is empty, so nothing changes.",
    "unit": "There is no unit rule, so nothing changes.",
    "words": "No word stands beside another symbol, so nothing changes.",
    "long": "No rule has more than two symbols, so nothing changes.",
}
# What each stage does, and what it does to probabilities.
_WHY: dict[StageName, tuple[str, str]] = {
    "start": (
        "The new symbol is on no right side, so it alone stands for the whole sentence.",
        "Its rule has probability 1.",
    ),
    "empty": (
        "Write each rule again in every way that keeps or drops such a category, then delete the empty rules.",
        "Multiply by $e(B)$ where $B$ is dropped, and by $1 - e(B)$ where it is kept. A category $A$ now stands only "
        "for its non-empty strings, so divide its own rules by $1 - e(A)$, unless it is the start symbol.",
    ),
    "unit": (
        r"Replace each unit rule $A \to B$ by a copy, for $A$, of every rule of $B$. Start from the foot of a chain, "
        "so that $B$ has no unit rule left by then.",
        "A copy does the work of two rules, so it has the product of their probabilities.",
    ),
    "words": (
        "A word may only stand alone on a right side, so anywhere else a new category takes its place.",
        "The new category's one rule has probability 1.",
    ),
    "long": (
        "Let a helper symbol stand for part of a long right side, and repeat until only pairs are left.",
        "The first part keeps the probability and each helper's rule has 1, so their product is unchanged.",
    ),
}


def assume_helpers(work: Work[Any], conversion: Conversion, side: Side) -> None:
    """The conventions that decide the new rules."""
    grammar = conversion.original
    if any(len(rule.right) > 2 for rule in grammar.rules):
        work.assume(f"Helper symbols X1, X2, … stand for the {side} end of a long rule.")
    if any(len(rule.right) > 1 and any(isinstance(symbol, Word) for symbol in rule.right) for rule in grammar.rules):
        work.assume("Where a word *w* needs a category of its own, call it T_*w*.")
    if grammar.is_weighted and conversion.nullable:
        work.assume("Where a category can be empty, rescale its other rules to take up that probability.")


def part_that_converts(work: Work[Any]) -> str:
    """The label of an earlier part whose answer is this problem's converted grammar, if there is one."""

    def ends(conversion: Conversion) -> list[object]:
        return [(grammar.start, grammar.rules) for grammar in (conversion.original, conversion.grammar)]

    for part in work.earlier:
        other = getattr(part.inputs, "conversion", None)
        if other and "rules" in part.asked and ends(other) == ends(work.inputs.conversion):
            return part.label
    return ""


@writes
def show_conversion(work: Work[Any], conversion: Conversion) -> None:
    """The stages that change something. Those of an earlier part are written as they are there, and so are cited."""
    for stage in conversion.stages:
        if stage.changes:
            show_stage(work, conversion, stage, is_in_answer=bool(part_that_converts(work)))


@writes
def show_stage(work: Work[Any], conversion: Conversion, stage: Stage, *, is_in_answer: bool) -> None:
    count, is_weighted = stage.changes, conversion.original.is_weighted
    work.begin(_TITLES[stage.name], weight=count and 1 + (count > 3) + (stage.name == "empty"))
    if not count:
        work.say(_NOTHING_TO_DO[stage.name])
        return
    if stage.name == "empty":
        _show_nullable(work, conversion, stage)
    why, weighing = _WHY[stage.name]
    work.say(" ".join([why, *([weighing] if is_weighted else []), *_remarks(conversion, stage)]))
    if stage.name == "unit":
        for cycle in list(dict.fromkeys(Units(stage.before).cycle_of.values()))[:MOST_NAMES_LISTED]:
            _show_cycle(work, cycle, is_weighted)
    changes = Rules(tuple(islice(_changes(work, stage), MOST_CHANGES_LISTED)))
    work.show(changes, role="working" if is_in_answer else "result")
    if count > MOST_CHANGES_LISTED:
        work.say("The stage makes @count changes. The rest are of the same sort.", count=f"{count:,}")


def listed_names(names: Sequence[str]) -> Text:
    return joined(some_of(names, MOST_NAMES_LISTED, "{} more"), last=" and ")


def _remarks(conversion: Conversion, stage: Stage) -> Iterator[str]:
    """Whatever this grammar makes the stage do beyond the usual."""
    sources = stage.sources_by_rule
    if stage.name == "start" and conversion.form != "strict":
        yield "It is needed because the old one can be empty, and is also used inside rules."
    if stage.name == "long":
        if stage is not conversion.stages[-1]:
            yield "This comes early here: a rule with $k$ symbols that can be empty would turn into $2^k$ rules."
        helpers = [symbol for rule in stage.added for symbol in rule.right if symbol in conversion.helpers]
        new = {rule.left for rule in stage.added} & conversion.helpers - {rule.left for rule in stage.before}
        if sum(symbol in new for symbol in helpers) > len(new):
            yield "Rules with the same part share a helper."
    if conversion.original.is_weighted and any(len(own) > 1 for own in sources.values()):
        yield "Where a rule arises in more than one way, add the probabilities."
    if sources.keys() - {rule.sides for rule in stage.after}:
        yield "A category that now yields nothing goes, and so does every rule that needs it."
    if stage is next((earlier for earlier in conversion.stages if earlier.removed), None):
        yield "Rules that go are struck out, and new ones are marked +."


def _changes(work: Work[Any], stage: Stage) -> Iterator[RuleLine]:
    """Each new rule comes after the ones that it was made from."""
    removed = {rule.sides: rule for rule in stage.removed}
    added = {rule.sides: rule for rule in stage.added}
    kept = {rule.sides: rule for rule in stage.before if rule.sides not in removed and stage.name == "empty"}
    for sides, sources in stage.sources_by_rule.items():
        for old in (sides, *(source.origin.sides for source in sources if source.origin.left == sides[0])):
            if old in removed:
                yield rule_line(removed.pop(old), "removed")
            elif old in kept and sides in added:
                yield rule_line(kept.pop(old))
        if sides in added:
            line, working = rule_line(added.pop(sides), "added"), _working(work, sources)
            yield replace(line, probability=working) if working else line
    yield from (rule_line(rule, "removed") for rule in removed.values())
    yield from (rule_line(rule, "added") for rule in added.values())


def _working(work: Work[Any], sources: Sequence[Source]) -> Text | None:
    def term(source: Source) -> Expr:
        top = product(source.factors)
        return top if source.divisor is None else top / source.divisor

    if len(sources) > MOST_TERMS_SHOWN or not sources[0].factors:
        return None
    return math(chain(total(map(term, sources)), digits=work.digits, brief=True))


def _show_nullable(work: Work[Any], conversion: Conversion, stage: Stage) -> None:
    names = list(conversion.nullable)
    lost = " This form has no empty rule, so the empty sentence is lost." if conversion.loses_empty_string else ""
    if not conversion.original.is_weighted:
        work.say("@names can yield the empty string.@lost", names=listed_names(names), lost=lost)
        return
    work.say(
        "@names can yield the empty string.@lost The probability $e(A)$ that $A$ does so is a sum over those of "
        "its rules whose whole right side can vanish.",
        names=listed_names(names),
        lost=lost,
    )
    show_chances_of_empty(work, emptying_rules(stage.before), conversion.nullable, with_rest=True)


@writes
def show_chances_of_empty(
    work: Work[Any], emptying: Mapping[str, Sequence[Rule]], chances: Mapping[str, Fraction | None], *, with_rest: bool
) -> None:
    known: dict[Expr, Any] = {_empty(name): value or 0 for name, value in chances.items()}
    settled: set[object] = set()
    is_circular = False
    for name in list(chances)[:MOST_NAMES_LISTED]:
        rules = emptying[name]
        general = total(product([rule.probability or 0, *(_empty(str(s)) for s in rule.right)]) for rule in rules)
        worked = chain(_empty(name), general, substitute(general, known), digits=work.digits)
        rest = [statement(1 - _empty(name), 1 - worked.value, work.digits)] if with_rest and worked.value < 1 else []
        work.show(Equation(side_by_side(map(Math.of, [worked, *rest]))))
        is_circular |= not all(settled.issuperset(rule.right) for rule in rules)
        settled.add(name)
    if is_circular:
        work.say("Where a value depends on itself, it is the least solution of its equation.")


def _empty(category: str) -> Sym:
    return Sym(f"e({words(category)})")


def _show_cycle(work: Work[Any], cycle: Cycle, is_weighted: bool) -> None:
    names = listed_names(cycle.members)
    if not is_weighted:
        alone = "A rule from @names to itself adds nothing, so it simply goes."
        together = "The unit rules of @names form a cycle, so each gets the other rules of them all."
        work.say(alone if len(cycle.members) == 1 else together, names=names)
    elif len(cycle.members) == 1:
        work.say("@names can become itself any number of times, so multiply each of its rules by", names=names)
        loop = expression(cycle.rules[0].probability or 0)
        work.show(
            Equation(Math.of(chain(Sym(r"1 + q + q^2 + \dots"), ratio(1, 1 - loop), digits=work.digits))),
            role="working",
        )
    else:
        work.say(
            "The unit rules of @names form a cycle. Let $u(A, B)$ be the total probability of the chains from $A$ to "
            r"$B$: it solves $u(A, B) = \sum_C P(A \to C)\,u(C, B)$, with 1 added if $A$ is $B$. Then $A$ gets each "
            "other rule of $B$, multiplied by $u(A, B)$.",
            names=names,
        )
        totals = (
            Math.of(statement(Sym(f"u({words(a)}, {words(b)})"), value_of(reach), work.digits))
            for a, row in zip(cycle.members, cycle.reach, strict=True)
            for b, reach in zip(cycle.members, row, strict=True)
        )
        work.show(Equation(side_by_side(islice(totals, 2 * MOST_NAMES_LISTED))), role="working")
