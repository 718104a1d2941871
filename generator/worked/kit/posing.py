"""A question as a kind poses it, in pieces, so that parts can print what they share once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain

from worked.document.blocks import Block, Blocks, Paragraph
from worked.document.inline import Text, joined
from worked.document.problem import Problem


@dataclass
class Posed:
    scene: list[Text] = field(default_factory=list)
    restated: list[Block] = field(default_factory=list)  # what Given repeats of the scene
    data: list[Blocks] = field(default_factory=list)
    conventions: list[Text] = field(default_factory=list)

    def without(self, shared: "Posed") -> "Posed":
        return Posed(**{n: [p for p in getattr(self, n) if p not in getattr(shared, n)] for n in _PIECES})

    def written_into(self, problem: Problem, task: Sequence[Text] = ()) -> Problem:
        """The author's own words, if the problem has any, take the place of the scene."""
        return replace(
            problem,
            question=(*problem.question, *_paragraph(task if problem.question else [*self.scene, *task])),
            own_wording=bool(problem.question),
            restated=tuple(self.restated),
            given=(*chain.from_iterable(self.data), *_paragraph(self.conventions)),
        )


_PIECES = [piece.name for piece in fields(Posed)]


def _paragraph(sentences: Sequence[Text]) -> Blocks:
    return (Paragraph(joined(sentences, " ")),) if sentences else ()


def shared_by(parts: Sequence[Posed]) -> tuple[Posed, list[int]]:
    """What the most parts have in common, and their places. Any other part keeps its own, so none is in doubt."""
    signs: list[Sequence[object]] = [part.data or part.scene[:1] for part in parts]
    holders = Counter(tuple(at for at, own in enumerate(signs) if sign in own) for own in signs for sign in own)
    family = max(holders, key=len, default=())
    if len(family) < 2:
        return Posed(), []
    first, *rest = (parts[at] for at in family)
    for other in rest:
        first = first.without(first.without(other))
    return first, list(family)
