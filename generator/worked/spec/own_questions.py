"""An essay, a multiple-choice question or a short answer, as its author wrote it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from worked.document.blocks import Paragraph
from worked.document.inline import Text, joined, plain
from worked.document.marking import Marked
from worked.document.problem import Answer, Problem, Step, option_letter
from worked.document.responses import Quantity, Words
from worked.errors import Fault, Refusal
from worked.maths.expressions import Sym
from worked.maths.numbers import value_of
from worked.maths.tolerance import is_markable, tolerance
from worked.maths.typed import read_number
from worked.spec.authored import authored, authored_line, prose_faults
from worked.spec.files import Files
from worked.spec.inheriting import Layer, gathered
from worked.spec.own_keys import OWN_KINDS, Essay, MultipleChoice, OwnKeys, ShortAnswer
from worked.spec.questions import QuestionSpec
from worked.spec.source import Source, under
from worked.spec.units import Variant, hashed
from worked.spec.validation import respell, unknown_keys, validated
from worked.spec.yaml_traps import CUT

_SUMS_UP = re.compile(r"(all|none|both|neither|either|any)(\W*$| (of )?(the|these|them|those|options)\b)", re.I)
_LABEL = r"\(?\b([1-9]|[a-e]|i{1,3}|iv)\b\)?"
_POINTS_AT_OTHERS = re.compile(rf"(?<![\w)])\([a-e]\)|{_LABEL}(,| and| or| nor| &) {_LABEL}|\b(above|below)\b", re.I)


@dataclass(kw_only=True)
class OwnSpec(QuestionSpec):
    keys: OwnKeys

    @property
    def kind_name(self) -> str:
        return self.keys.kind

    @property
    def known_keys(self) -> list[str]:
        return list(type(self.keys).model_fields)

    @property
    def options(self) -> list[str]:
        return self.keys.texts if isinstance(self.keys, MultipleChoice) else []

    @property
    def varies(self) -> bool:
        """Options such as "Both (a) and (b)" mean something only in the author's order."""
        summing = [bool(_SUMS_UP.match(text)) for text in self.options]
        is_ordered = summing != sorted(summing) or any(
            _POINTS_AT_OTHERS.search(text) for text, sums_up in zip(self.options, summing, strict=True) if not sums_up
        )
        return isinstance(self.keys, MultipleChoice) and self.keys.shuffle and not is_ordered

    @property
    def fingerprint(self) -> str:
        return hashed(sorted(self.options) if self.varies else "the same for everyone")

    @property
    def asked(self) -> list[Any]:
        has_several = isinstance(self.keys, MultipleChoice) and len(self.keys.right) > 1  # which the paper says
        return [self.fingerprint if self.varies else self.options, has_several, *self.wording]

    def resembles(self, fingerprint: str, held: Collection[Variant]) -> bool:
        """Many questions may have the options True and False."""
        return fingerprint == self.fingerprint and all(v.drawn.get("text") == hashed(self.wording) for v in held)

    def printed(self, redraws: int) -> list[Any]:
        return [self.asked, redraws, str(self.marks)]

    def finished(self, variant: Variant, seed: str) -> Variant:
        """An option such as "None of these" keeps its place."""
        if not self.varies:
            return variant
        free = [text for text in self.options if not _SUMS_UP.match(text)]
        Random(f"options {seed}").shuffle(free)
        dealt = [text if _SUMS_UP.match(text) else free.pop() for text in self.options]
        return Variant({"options": dealt, "text": hashed(self.wording)})

    def kept(self, variant: Variant) -> Variant | None:
        listed = variant.drawn.get("options")
        suits = isinstance(listed, list) and sorted(map(str, listed)) == sorted(self.options)
        return Variant({"options": listed, "text": hashed(self.wording)}) if suits else None

    def problem(self, heading: Problem, variant: Variant, inputs: Mapping[str, Any] | None) -> Problem:
        """`inputs` are those of the parts beside it, which its prose may name."""
        keys = self.keys
        heading = replace(heading, kind_title=keys.title_of_kind)
        if isinstance(keys, Essay):
            points = (
                Step(authored_line(p.wanted, ("points", at), inputs), (), p.marks) for at, p in enumerate(keys.points)
            )
            answer = Answer("answer", keys.answer.strip() or None, has_free_text=True)
            final = authored(keys.answer, "answer", self.images, inputs)
            return replace(heading, steps=tuple(points), answers=(answer,), final=final)
        assert isinstance(keys, MultipleChoice | ShortAnswer)
        heading = replace(heading, meaning=authored(keys.why, "why", self.images, inputs))
        if isinstance(keys, ShortAnswer):
            return _short_answer(keys, heading)
        return _choice(keys, heading, variant.drawn.get("options", keys.texts), inputs)


def _choice(keys: MultipleChoice, heading: Problem, dealt: Sequence[str], inputs: Mapping[str, Any] | None) -> Problem:
    options = tuple(authored_line(text, ("options", keys.texts.index(text)), inputs) for text in dealt)
    right = tuple(sorted(map(dealt.index, keys.right)))
    said = joined((plain(f"{option_letter(at)} ") + options[at] for at in right), "; ")
    return replace(
        heading,
        question=(*heading.question, Paragraph(plain("Choose all that apply."))) if right[1:] else heading.question,
        options=options,
        right_options=right,
        answers=(Answer("answer", [dealt[at] for at in right] if right[1:] else dealt[right[0]]),),
        final=(Paragraph(plain("Options " if right[1:] else "Option ") + said),),
    )


def _short_answer(keys: ShortAnswer, heading: Problem) -> Problem:
    """It is marked as a number if all that is accepted is one, and otherwise as words."""
    numbers = [number for typed in keys.answer if (number := _number(typed)) is not None]
    values: Sequence[Fraction | str] = numbers if len(numbers) == len(keys.answer) else keys.answer
    if values is numbers:
        is_whole = all(number.denominator == 1 for number in numbers)
        allowed = Fraction(0) if is_whole else min(tolerance(value_of(n), heading.digits) for n in numbers)
        marked = Marked(Quantity(Sym(r"\text{Answer}"), numbers[0], is_whole, ties=numbers[1:]), tolerance=allowed)
    else:
        first, *others = (typed.split() for typed in keys.answer)
        marked = Marked(Words(plain("the answer"), first, others))
    weighed = replace(marked, weight=max(int(heading.marks), 1))
    shown: list[Text] = [authored_line(typed, ("answer",)) for typed in keys.answer]
    also = (Paragraph(plain("Also accepted: ") + joined(shown[1:], "; ")),) if shown[1:] else ()
    answer = Answer("answer", values[0] if len(values) == 1 else list(values), (weighed,))
    return replace(heading, answers=(answer,), final=(Paragraph(plain("Answer: ") + shown[0]),), also_right=also)


def _number(typed: str) -> Fraction | None:
    """`007` is a word."""
    try:
        number = read_number(typed, count=bool(re.fullmatch(r"\d+(,\d{3})+", typed)))
    except Refusal:
        return None
    return number if is_markable(value_of(number)) and not re.match(r"0\d", typed) else None


def read_own(name: str, layers: Sequence[Layer], source: Source, files: Files) -> OwnSpec:
    (data, path), model = layers[0], OWN_KINDS[name]
    assert isinstance(data, dict)
    respell(data, model.model_fields, path, source)
    faults = under(path, unknown_keys(data, model.model_fields, name if "kind" in data else "a question with no kind"))
    values, origins = gathered(layers, model.model_fields)
    spec = OwnSpec(keys=model.model_construct(kind=name), path=path, origins=origins)
    try:
        keys = spec.keys = validated(model, values | {"kind": name})
        own = [
            Fault(CUT, (key, *at))
            for key in values.keys() & {"options", "answer", "points", "why"}
            for at in source.cut_in(values[key], origins[key])
        ]
        for key in ("question", "note", "why", "answer"):
            if isinstance(text := getattr(keys, key, None), str):
                own += prose_faults(text, key, files, spec.images)
        if not own:
            spec.problem(Problem("", name), Variant({}), None)
    except Refusal as refusal:
        own = refusal.faults
    if faults := faults + spec.placed(own):
        raise Refusal(faults)
    if isinstance(keys, Essay) and keys.points and "marks" not in origins:
        spec.keys = keys.model_copy(update={"marks": sum(point.marks for point in keys.points)})
        origins["marks"] = origins["points"]
    return spec
