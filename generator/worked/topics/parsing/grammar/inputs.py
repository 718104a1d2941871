"""The inputs that the kinds with a grammar share, and how Given states them."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

from worked.kit import FROM_FILE, Fault, Model, Refusal, Work, choice, quoted, reader
from worked.topics.parsing.algorithms.chart.cyk import Span
from worked.topics.parsing.algorithms.grammar.lexicon import is_a_mark
from worked.topics.parsing.algorithms.grammar.reader import read_grammar, starting_at
from worked.topics.parsing.algorithms.grammar.rules import Grammar
from worked.topics.parsing.algorithms.normal_form.conversion import Form, Side
from worked.topics.parsing.grammar.wording import rules_block

MOST_RULES_LISTED = 500

_FORMS = {"1": "strict", "2": "epsilon-free", "3": "extended"}
FormName = Annotated[
    Form,
    choice(
        {prefix + number: name for number, name in _FORMS.items() for prefix in ("", "def-", "definition-")}
        | {"ε-free": "epsilon-free"}
    ),
]
Layout = Literal["triangle", "pyramid", "rows"]
SideName = Annotated[Side, choice()]


class GrammarInputs(Model):
    grammar: Annotated[Grammar, reader(read_grammar, lines=True), FROM_FILE] = Field(
        description="the rules, one a line, with or without probabilities"
    )
    start: str | None = Field(None, description="the start symbol; else `%start`, else S or the symbol above it")

    @cached_property
    def as_read(self) -> Grammar:
        return starting_at(self.grammar, self.start)

    def faults(self) -> Iterator[Fault]:
        try:
            starting_at(self.grammar, self.start)
        except Refusal as refusal:
            yield from refusal.faults

    @property
    def has_long_rule(self) -> bool:
        return any(len(rule.right) > 2 for rule in self.grammar.rules)

    def idle_binarize(self) -> Mapping[str, str]:
        is_idle = "binarize" in self.model_fields_set and not self.has_long_rule
        return {"binarize": "the grammar has no rule of three or more symbols"} if is_idle else {}

    def doubtful_brackets(self, words: Iterable[str] = ()) -> Iterator[Fault]:
        """`F -> (E)` has brackets as words if these words have some too."""
        if self.grammar.doubts.unless_bracketed and set("()[]{}").isdisjoint(words):
            yield from (replace(fault, at="grammar") for fault in self.grammar.doubts.unless_bracketed)

    def lettered_rules(self) -> Iterator[Fault]:
        """For the kinds that need every probability to be a number."""
        if rule := self.grammar.first_with_a_letter:
            yield Fault(
                "this probability has a letter, which only tree-probability can work with", "grammar", rule.line
            )


class SentenceInputs(GrammarInputs):
    sentence: Annotated[str, reader(str, lines=True)] = Field(description="the words to parse, or ε")
    indexing: Annotated[Literal["words", "fenceposts"], choice({"fencepost": "fenceposts", "word": "words"})] = Field(
        "words", description="cells are named by their first and last word, from 1, or by the gaps, from 0"
    )
    layout: Annotated[Layout, choice()] = Field(
        "triangle", description="the chart: words on top, a pyramid on its words, or a row for each end position"
    )
    grammar_in: str | None = Field(
        None, description="where the grammar is already printed, such as `Example 1`; Given then refers to it"
    )
    conversion_in: str | None = Field(
        None, description="where its normal form is already worked out; the steps then start at the chart"
    )

    @cached_property
    def words(self) -> tuple[str, ...]:
        return self.grammar.lexicon.read_sentence(self.sentence)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.lettered_rules()
        try:
            yield from self.doubtful_brackets(self.grammar.lexicon.read_sentence(self.sentence))
        except Refusal as refusal:
            yield from (Fault(fault.message, "sentence") for fault in refusal.faults)

    def cell_key(self, span: Span) -> str:
        return f"{span[0] + (self.indexing == 'words')},{span[1]}"

    def cell_name(self, span: Span) -> str:
        return f"[{self.cell_key(span)}]"


def pass_on_warnings(work: Work[Any]) -> None:
    for fault in work.inputs.grammar.warnings:
        work.warn(fault.message, "grammar", fault.line)


def refuse_doubts_of_rejection(grammar: Grammar, words: Sequence[str] = (), covering: Container[str] = ()) -> None:
    """A sentence is not called ungrammatical while a slip in typing the grammar could be the cause.

    `covering` has the categories that do cover all of it.
    """
    has_marks = any(map(is_a_mark, words))  # which shows that the grammar's marks are words too
    if doubts := [
        Fault(f"the sentence has no parse, and {fault.message}", "grammar", fault.line)
        for symbol, fault in grammar.doubts.if_rejected.items()
        if symbol not in words and not (has_marks and is_a_mark(symbol))
    ]:
        raise Refusal(doubts)
    if grammar.doubts.of_start and covering:
        used = {symbol for rule in grammar.rules for symbol in rule.right if symbol != rule.left} - {"S"}
        if tops := [name for name in grammar.categories if name in covering and name not in used]:
            found = f"the sentence has a parse from {quoted(tops[0])} but none from {quoted(grammar.start)}"
            raise Refusal(f"{found}; say which is the start symbol, as in `start: {tops[0]}`", "grammar")


def give_grammar(work: Work[Any]) -> None:
    grammar: Grammar = work.inputs.as_read
    if isinstance(work.inputs, SentenceInputs) and (place := work.inputs.grammar_in):
        work.given("Use the grammar of @place, with start symbol @start.", place=place, start=grammar.start)
        return
    if len(grammar.rules) > MOST_RULES_LISTED:
        work.omit("grammar", f"{MOST_RULES_LISTED} rules")
        size = f"{len(grammar.rules):,}"
        work.given(
            "The grammar has start symbol @start and @size rules, too many to list.", size=size, start=grammar.start
        )
        return
    work.given(
        "The @grammar has start symbol @start and these rules, with words in italics:",
        rules_block(grammar.rules),
        grammar="probabilistic grammar" if grammar.is_weighted else "grammar",
        start=grammar.start,
    )
