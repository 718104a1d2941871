"""The keys of the questions that authors write and answer themselves."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from worked.document.question import MOST_PARTS
from worked.errors import Fault, Refusal, nearest, quoted
from worked.kit.fields import Lines, Model, normal_name
from worked.kit.keys import Line, Marks, QuestionKeys

_HAS_A_LABEL = re.compile(r"\(?[a-z1-9][.)] ", re.I).match


def _listed(typed: object) -> object:
    return [typed] if isinstance(typed, str) else typed


def _point(typed: object) -> object:
    if not isinstance(typed, dict):
        raise Refusal("each point is written like {for: names both, marks: 1}")
    return {{"mark": "marks"}.get(normal_name(key), normal_name(key)): value for key, value in typed.items()}


OneOrMore = Annotated[list[Line], BeforeValidator(_listed, json_schema_input_type=list[str] | str)]


class Point(Model):
    wanted: Line = Field(alias="for")
    marks: Marks


class OwnKeys(QuestionKeys):
    title_of_kind: ClassVar[str]
    example: ClassVar[str]

    question: str = Field(min_length=1, description="the question, as prose")


class Essay(OwnKeys):
    title_of_kind = "Essay"
    example = (
        "question: How does a stemmer differ from a lemmatiser?\n"
        "answer: A stemmer cuts off endings by rule. A lemmatiser finds the word's dictionary form.\n"
    )

    answer: str = Field("", description="a model answer, as prose")
    points: list[Annotated[Point, BeforeValidator(_point)]] = Field(
        [], description="what earns the marks, such as [{for: names both, marks: 1}]; they add up to `marks`"
    )


class MultipleChoice(OwnKeys):
    title_of_kind = "Multiple choice"
    example = "question: Which of these is a closed word class?\noptions: [Noun, Verb, Pronoun]\nanswer: Pronoun\n"

    options: Lines = Field(description="the options, each a line of prose")
    answer: OneOrMore = Field(min_length=1, description="the text of the right option, or a list of them")
    shuffle: bool = Field(True, description="whether each paper has the options in an order of its own")
    why: str = Field("", description="the reason, for the solutions")

    def faults(self) -> Iterator[Fault]:
        texts = self.texts
        if not 2 <= len(texts) <= MOST_PARTS:
            yield Fault(f"a choice needs from 2 to {MOST_PARTS} options; list them, as in [Noun, Verb]", "options")
        for at, text in enumerate(texts):
            if not text or text in texts[:at]:
                yield Fault(f"the option {quoted(text)} is empty or listed twice; mend it", ("options", at))
        if texts and all(map(_HAS_A_LABEL, texts)):
            yield Fault("the paper letters the options itself; take away your own labels", "options")
        for typed in self.answer:
            if not self.option_named(typed):
                remedy = (
                    "give its text, since the order changes" if len(typed.strip("()")) == 1 else nearest(typed, texts)
                )
                yield Fault(f"the answer {quoted(typed)} is not one of the options; {remedy}", "answer")

    @property
    def texts(self) -> list[str]:
        return [" ".join(option.split()) for option in self.options]

    @property
    def right(self) -> set[str]:
        return set(map(self.option_named, self.answer))

    def option_named(self, typed: str) -> str:
        alike = [text for text in self.texts if text.casefold() == typed.casefold()]
        return typed if typed in alike else alike[0] if len(alike) == 1 else ""


class ShortAnswer(OwnKeys):
    title_of_kind = "Short answer"
    example = "question: How many bigrams does a sentence of six words have, without markers?\nanswer: 5\n"

    answer: OneOrMore = Field(min_length=1, description="a number or a word, or a list of those that are accepted")
    why: str = Field("", description="the reason, for the solutions")

    def faults(self) -> Iterator[Fault]:
        if not all(self.answer):
            yield Fault("an answer is empty; give a number or a word", "answer")


OWN_KINDS: dict[str, type[OwnKeys]] = {"essay": Essay, "multiple-choice": MultipleChoice, "short-answer": ShortAnswer}
OTHER_OWN_NAMES = {"mcq": "multiple-choice"}


def own_kind_named(typed: str) -> str:
    """Its usual name, or nothing if it is not one of these."""
    name = OTHER_OWN_NAMES.get(normal_name(typed), normal_name(typed))
    return name if name in OWN_KINDS else ""
