"""One question of a paper, solved. Its parts cite earlier ones, and its stem holds the data that they share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from worked.document.blocks import Blocks, Space
from worked.document.inline import Text
from worked.document.problem import Data, Problem
from worked.document.question import Question, part_label
from worked.errors import Fault, Refusal
from worked.kit.keys import QuestionKeys
from worked.kit.marking import Overrides
from worked.kit.posing import Posed, shared_by
from worked.kit.record import Earlier
from worked.kit.solution import solved
from worked.kit.task import Task
from worked.spec.authored import authored
from worked.spec.dealt import Dealt
from worked.spec.groups import GroupSpec
from worked.spec.own_questions import OwnSpec
from worked.spec.problems import ProblemSpec
from worked.spec.questions import QuestionSpec
from worked.spec.sheets import Sheet

Place = tuple[str, ...]


class _Worked(NamedTuple):
    """A part that later ones may cite."""

    place: Place
    typed: Mapping[str, Any]
    earlier: Earlier


@dataclass
class _Draft:
    """`posed` is None where the author has written it all."""

    spec: Any
    problem: Problem
    posed: Posed | None = None
    task: Sequence[Text] = ()
    parts: list[_Draft] = field(default_factory=list)

    def problems(self) -> Iterator[_Draft]:
        if not self.parts and self.posed:
            yield self
        for part in self.parts:
            yield from part.problems()

    def finished(self) -> Problem | Question:
        if not self.parts:
            return self.posed.written_into(self.problem, self.task) if self.posed else self.problem
        stem = self._with_shared_data() if self.spec.has_data or not self.spec.is_choice else self.problem
        return Question(stem, tuple(part.finished() for part in self.parts), self.spec.is_choice)

    def _with_shared_data(self) -> Problem:
        drafts = list(self.problems())
        shared, places = shared_by([draft.posed or Posed() for draft in drafts])
        family = [drafts[at] for at in places]
        if len(drafts) == 1 and self.spec.has_data and drafts[0].posed:
            shared, family = Posed(data=drafts[0].posed.data), drafts
        elif sum(any(own is draft for own in part.problems() for draft in family) for part in self.parts) < 2:
            return self.problem  # a stem further in will print it
        for draft in family:
            draft.posed = (draft.posed or Posed()).without(shared)
        stem = shared.written_into(self.problem)
        # The author's words stand for the scene only if Given says all of it again.
        if stem.own_wording and not (shared.restated and not any(d.posed and d.posed.restated for d in family)):
            scene = shared.written_into(replace(self.problem, question=())).question
            return replace(stem, question=stem.question + scene, own_wording=False)
        return stem


@dataclass
class Solver:
    """Unless it `explains`, problems hold only inputs and answers. Unless it `cites`, each part is worked in full."""

    sheet: Sheet
    explains: bool = True
    cites: bool = True
    notices: Sequence[str] = ()  # warnings for each problem that is not the same for everyone

    def question(self, dealt: Dealt, number: int) -> Problem | Question:
        """A refusal's faults name places in the spec."""
        return self._draft(dealt, (str(number),), [], None).finished()

    def _draft(self, dealt: Dealt, place: Place, worked: list[_Worked], inputs: Mapping[str, Any] | None) -> _Draft:
        """`inputs` are those of the nearest problems beside it, which an author's prose may name."""
        spec, parts, faults = dealt.spec, [], []
        inputs = _named_in_parts(dealt) or inputs
        for at, part in enumerate(dealt.parts):
            own = list(worked) if isinstance(spec, GroupSpec) and spec.is_choice else worked
            try:
                parts.append(self._draft(part, (*place, part_label(at, len(place) - 1)), own, inputs))
            except Refusal as refusal:
                faults += refusal.faults
        if faults:
            raise Refusal(faults)
        try:
            if isinstance(spec, ProblemSpec):
                return self._problem(spec, dealt, place, worked)
            heading = self._heading(dealt, place, inputs)
            if isinstance(spec, OwnSpec):
                return _Draft(spec, self._with_room(spec.problem(heading, dealt.variant, inputs), spec.keys))
            return _Draft(spec, heading, parts=parts)
        except Refusal as refusal:
            raise spec.refusal(refusal) from None

    def _heading(self, dealt: Dealt, place: Place, inputs: Mapping[str, Any] | None) -> Problem:
        spec, keys = dealt.spec, dealt.spec.keys
        is_answered = isinstance(spec, QuestionSpec)
        return Problem(
            id=dealt.id,
            kind=spec.kind_name if isinstance(spec, QuestionSpec) else "",
            copy_of=spec.copy_of,
            place=place,
            title=keys.title,
            marks=spec.marks,
            tags=keys.tags if is_answered else {},
            question=authored(keys.question, "question", spec.images, inputs),
            note=authored(keys.note, "note", spec.images),
            warnings=tuple(self.notices) if is_answered and spec.varies else (),
        )

    def _problem(self, spec: ProblemSpec, dealt: Dealt, place: Place, worked: list[_Worked]) -> _Draft:
        keys, variant, task = spec.keys, dealt.variant, spec.task(dealt.variant.drawn)
        typed = spec.with_drawn(variant.drawn)
        heading = replace(
            self._heading(dealt, place, spec.named(variant.drawn, task.inputs)),
            kind_title=spec.kind.title,
            kind_formulas=tuple(spec.kind.formulas),
            digits=keys.digits,
            inputs=_inputs(spec, task, typed),
        )
        if not self.explains:
            answers, warnings = task.answers()
            right = (variant.options.right,) if variant.options else ()
            return _Draft(spec, self._warned(replace(heading, answers=answers, right_options=right), spec, warnings))
        earlier = [_as_seen_from(place, task, typed, part) for part in worked if self.cites]
        problem, asked, record, in_full = solved(
            task, heading, variant.options, Overrides(keys.step_marks, keys.penalties), earlier
        )
        # A choice shows no working, so there is none to cite.
        if not variant.options:
            names = [answer.name for answer in problem.answers]
            worked.append(_Worked(place, typed, Earlier("", task.inputs, names, in_full)))
        problem = replace(problem, omissions=tuple(self.sheet.source.located(spec.placed(record.omissions))))
        return _Draft(spec, self._with_room(self._warned(problem, spec, record.warnings), keys), record.posed, asked)

    def _warned(self, problem: Problem, spec: ProblemSpec, warnings: Sequence[Fault]) -> Problem:
        located = (self.sheet.source.locate(w, "warning: ") for w in spec.placed([*warnings, *spec.warnings]))
        return replace(problem, warnings=(*located, *problem.warnings))

    def _with_room(self, problem: Problem, keys: QuestionKeys) -> Problem:
        """An exam is answered in a booklet. With no lines to work in, a blank grid goes too."""
        wanted = keys.room if keys.room is not None else 0 if self.sheet.head.type == "exam" else "auto"
        # The room goes by the marks: the length of the solution could hint at the answer.
        lines = wanted if isinstance(wanted, int) else 0 if problem.options else min(3 + int(2 * problem.marks), 22)
        room: Blocks = (*problem.room, Space(lines)) if lines else ()
        return replace(problem, room=room)


def _named_in_parts(question: Dealt) -> dict[str, Any]:
    """Where the parts differ, it is the first one's value."""
    inputs: dict[str, Any] = {}
    for one in question.walk() if question.parts else ():
        try:
            if isinstance(one.spec, ProblemSpec):
                inputs = one.spec.named(one.variant.drawn, one.spec.task(one.variant.drawn).inputs) | inputs
        except Refusal as refusal:
            raise one.spec.refusal(refusal) from None
    return inputs


def _as_seen_from(place: Place, task: Task, typed: Mapping[str, Any], part: _Worked) -> Earlier:
    common = next(at for at, (own, other) in enumerate(zip(place, part.place, strict=False)) if own != other)
    both = type(task.inputs).model_fields.keys() & type(part.earlier.inputs).model_fields.keys()
    differing = (name for name in both if typed.get(name) != part.typed.get(name))
    agrees = bool(both) and all(getattr(task.inputs, name) == getattr(part.earlier.inputs, name) for name in differing)
    return part.earlier._replace(label="".join(part.place[common:]), agrees=agrees)


def _inputs(spec: ProblemSpec, task: Task, typed: Mapping[str, Any]) -> dict[str, Data]:
    """Numbers as they were read, a file by its path, and everything else as it was typed."""
    inputs: dict[str, Data] = {}
    for name in typed.keys() - task.inputs.idle().keys():
        value = getattr(task.inputs, name)
        if name in spec.files:
            inputs[f"{name}_file"] = spec.files[name]
        else:
            inputs[name] = value if _is_data(value) else typed[name]
    order = list(type(task.inputs).model_fields)
    return dict(sorted(inputs.items(), key=lambda item: order.index(item[0].removesuffix("_file"))))


def _is_data(value: Any) -> bool:
    if type(value) is dict:
        return all(isinstance(key, str) and _is_data(item) for key, item in value.items())
    return all(map(_is_data, value)) if type(value) is list else isinstance(value, int | Fraction | str)
