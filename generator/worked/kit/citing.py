"""A part cites what an earlier part has worked, and neither works it again nor earns its marks again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from worked.document.blocks import Equation, Paragraph
from worked.document.inline import Math, joined, plain, uncapitalised
from worked.document.problem import Line
from worked.document.scheme import result_of
from worked.errors import Fault
from worked.kit.record import Draft, Earlier, Record
from worked.kit.wording import side_by_side
from worked.maths.chains import Link

MOST_RESULTS_REPEATED = 8
_ANSWERED = "this part asks only for what an earlier one has worked, so those marks are earned twice; put it first"


def cite_earlier_parts(record: Record, earlier: Sequence[Earlier]) -> None:
    """A step is cited if it stands there already, and both come of the same inputs or of the same steps."""
    agreeing = [part for part in earlier if part.agrees]
    sources: list[str] = []
    for step in record.steps:
        same = [part for part in agreeing if any(_has_results_of(step, own) for own in part.steps)]
        if all(sources):
            same += [part for part in earlier if any(own.lines == step.lines for own in part.steps)]
        sources.append(same[0].label if same else "")
    if not any(step.weight for step, source in zip(record.steps, sources, strict=True) if not source):
        sources[-1:] = [""] * len(sources[-1:])  # the answer has to be worked somewhere
        record.warnings += [Fault(_ANSWERED)] if any(step.weight for step in record.steps) else []
    steps: list[Draft] = []
    moved: dict[int, int] = {}
    for is_cited, run in groupby(range(len(sources)), lambda at: bool(sources[at])):
        places = list(run)
        if is_cited:
            steps.append(_citation([record.steps[at] for at in places], [sources[at] for at in places]))
        for at in places:
            steps += [] if is_cited else [_with_lines_cited(record.steps[at], agreeing)]
            # A step that is alike on other inputs carries no error over: one that is made there shows in the next.
            is_apart = is_cited and sources[at] not in [part.label for part in agreeing]
            moved[at] = len(steps) - (not is_apart or places[-1] == len(sources) - 1)
    record.steps = steps
    record.uses = {used: {moved.get(at, at) for at in places} for used, places in record.uses.items()}


def _results(step: Draft) -> list[Line]:
    return [line for line in step.lines if line.role != "teaching"] or step.lines


def _has_results_of(step: Draft, other: Draft) -> bool:
    return step.title == other.title and _results(step) == _results(other)


def _citation(steps: Sequence[Draft], sources: Sequence[str]) -> Draft:
    parts = tuple(dict.fromkeys(sources))
    done = joined((uncapitalised(step.title) for step in steps), last=" or ")
    lines = [Line("teaching", Paragraph(plain("There is no need to ") + done + " again."))]
    blocks = [line.block for step in steps for line in step.lines if line.role == "result"]
    # The last are those that the next step starts from.
    if results := [result_of(block.math) for block in blocks if isinstance(block, Equation)]:
        last = [line.block for line in steps[-1].lines if line.role == "result"]
        results = results if len(results) <= MOST_RESULTS_REPEATED else results[-len(last) :]
        if len(results) <= MOST_RESULTS_REPEATED:
            lines.append(Line("working", Equation(side_by_side(results))))
    return Draft(plain("Take the results of ") + joined(parts, last=" and "), 0, lines, parts)


def _with_lines_cited(step: Draft, earlier: Sequence[Earlier]) -> Draft:
    def cited(line: Line) -> Line:
        if line.role == "result" and isinstance(line.block, Equation) and len(line.block.math.links) > 2:
            for part in earlier:
                if any(line in own.lines for own in part.steps):
                    source = Link("", (rf"\quad\text{{from {part.label}}}",))
                    return Line("working", Equation(Math((*result_of(line.block.math).links, source))))
        return line

    lines = list(map(cited, step.lines))
    # Some line must be worked, for the step's marks.
    return replace(step, lines=lines) if any(line.role == "result" for line in lines) else step
