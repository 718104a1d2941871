"""A problem as a marker needs it: the results to look for, their marks, and the wrong values to expect."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from worked.document.blocks import Block, Blocks, Equation, Paragraph, Table
from worked.document.figure import Figures
from worked.document.grid import Grid
from worked.document.inline import BESIDE, Math, Text, joined, plain
from worked.document.marking import WrongAnswer
from worked.document.mistakes import ways_to_go_wrong
from worked.document.problem import Line, Problem, Step
from worked.document.sheet import marks_text
from worked.document.widths import LONGEST_UNBROKEN, without_commands
from worked.maths.chains import ABOUT, EQUALS, Link

_FRACTION = re.compile(r"^(=? ?-?)\\frac\{(\d+)\}\{(\d+)\}$")
_GAP = "\u2002\u2002 "
_LONGEST_IN_LINE = 60  # characters of LaTeX that a step's only equation may keep of its substitution


def marked_steps(problem: Problem) -> tuple[Step, ...]:
    """The steps that earn marks, each with the results that the answer does not show."""
    answer = {_plain(block) for block in problem.final}

    def marked(step: Step) -> Step:
        results = [_plain(line.block) for line in step.lines if line.role == "result"]
        shown = in_brief(tuple(block for block in results if block not in answer), with_numbers=len(results) == 1)
        return Step(step.title, tuple(Line("result", block) for block in shown), step.marks)

    return tuple(marked(step) for step in problem.steps if step.marks)


def _plain(block: Block) -> Block:
    """A marker checks a grid's values, and has no use for its names, pointers or replay."""
    if not isinstance(block, Grid):
        return block
    rows = tuple(
        tuple(
            cell
            and replace(cell, name="", entries=tuple(replace(e, pointer=Text(), picture=None) for e in cell.entries))
            for cell in row
        )
        for row in block.rows
    )
    return replace(block, rows=rows, moves=())


def answer_in_brief(blocks: Blocks) -> Blocks:
    """Its pictures come last, so that its words make one paragraph."""
    return in_brief(tuple(sorted(blocks, key=lambda block: isinstance(block, Figures))))


def in_brief(blocks: Blocks, *, with_numbers: bool = False) -> Blocks:
    """Equations and sentences that follow one another become one paragraph, with only the results of the equations."""

    def brief(block: Block) -> Text:
        if isinstance(block, Equation):
            return joined((Text((_unbroken(result_of(math, with_numbers)),)) for math in _statements(block.math)), _GAP)
        return block.text if isinstance(block, Paragraph) else Text()

    short: list[Block] = []
    for is_text, run in groupby(blocks, lambda block: isinstance(block, Equation | Paragraph)):
        listed = list(run)
        short += [Paragraph(joined(map(brief, listed), _GAP))] if is_text else map(_plain, listed)
    return tuple(short)


def _unbroken(math: Math) -> Math:
    return Math.of(math.latex) if len(without_commands(math.latex)) <= LONGEST_UNBROKEN else math


def _statements(math: Math) -> list[Math]:
    """Those that stand side by side in it, each as a chain of its own."""
    if not math.links[0].pieces[-1].endswith(BESIDE) and len(math.links) > 1:
        return [math]
    statements = []
    for link in math.links:
        pieces = [piece.removesuffix(BESIDE) for piece in link.pieces]
        statements.append(Math((Link(link.relation, tuple(pieces)),)))
    return statements


def _on_one_line(text: Text) -> Text:
    """A stacked fraction is hard to read in small type, and takes two lines of a table."""
    return Text(tuple(_slashed(span) if isinstance(span, Math) else span for span in text.spans))


def _slashed(math: Math) -> Math:
    def slashed(pieces: tuple[str, ...]) -> tuple[str, ...]:
        is_alone = [after.startswith((EQUALS, ABOUT)) for after in (*pieces[1:], EQUALS)]
        return tuple(_FRACTION.sub(r"\1\2/\3", p) if alone else p for p, alone in zip(pieces, is_alone, strict=True))

    return Math(tuple(Link(link.relation, slashed(link.pieces)) for link in math.links))


def result_of(math: Math, with_numbers: bool = False) -> Math:
    """A chain without its working: its name, the numbers put in if asked for, a plain fraction, and its end."""
    links = math.links
    if len(links) < 2 or any(link.relation not in (EQUALS, ABOUT) for link in links[1:]):
        return _slashed(math)
    kept = {0, len(links) - 1}
    if _FRACTION.fullmatch(" ".join(links[-2].pieces)) and not _FRACTION.fullmatch(" ".join(links[-1].pieces)):
        kept.add(len(links) - 2)
    if with_numbers:
        kept.update([at for at, link in enumerate(links) if at and _is_substitution(link)][:1])
    return _slashed(Math(tuple(_only(links, sorted(kept)))))


def _is_substitution(link: Link) -> bool:
    latex = " ".join(link.pieces)
    is_flat = len(latex) <= _LONGEST_IN_LINE and r"\frac" not in latex
    return is_flat and not re.search("[A-Za-z]", re.sub(r"\\[a-z]+", "", latex))


def _only(links: tuple[Link, ...], kept: list[int]) -> Iterator[Link]:
    for before, at in zip([-1, *kept], kept, strict=False):
        is_rounded = any(link.relation == ABOUT for link in links[before + 1 : at + 1])
        yield Link(ABOUT if is_rounded else links[at].relation, links[at].pieces)


def expected_mistakes(problem: Problem) -> Blocks:
    """A wrong option needs no row, since it earns nothing."""
    ways = [] if problem.options else ways_to_go_wrong(problem)
    rows = tuple(_row(wrong, problem) for wrong in ways if not wrong.carried_from)
    blocks: list[Block] = (
        [Table((plain("If you see"), plain("What was done"), plain("Give")), rows, "wwr")] if rows else []
    )
    if cited := dict.fromkeys(part for step in problem.steps for part in step.cites):
        said = plain(f"Do not charge again for an error made in {' or '.join(cited)}.")
        carried = joined((_on_one_line(wrong.shown) for wrong in ways if wrong.carried_from), "; ")
        blocks.append(Paragraph(said + " Carried on, one may give " + carried + "." if carried else said))
    return tuple(blocks)


def _row(wrong: WrongAnswer, problem: Problem) -> tuple[Text, ...]:
    remark = " (another convention)" if wrong.is_convention else " (impossible value)" if wrong.is_impossible else ""
    return (
        _on_one_line(wrong.shown),
        wrong.for_marker + remark,
        plain(f"{marks_text(wrong.earned)} of {marks_text(problem.marks)}"),
    )
