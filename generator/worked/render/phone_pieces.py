"""Further places to break a piece of maths that fits a page but not a phone."""

import re
from collections.abc import Iterator

_SHORT = 45  # characters of LaTeX
# A cut could part these from what they govern.
_WHOLE = re.compile(r"\\(left|begin|over|atop|choose|color|displaystyle|rm|bf|it|sf|tt)(?![A-Za-z])")
_TOKEN = re.compile(r"(?P<place>(?<=\))\\,|(?<=\}), (?=\\text)|\\mid )|\\.|[{}]")


def phone_pieces(latex: str) -> Iterator[str]:
    """It is cut between factors, and between the events of a probability, but never inside braces."""
    start = depth = 0
    for token in _TOKEN.finditer(latex) if len(latex) > _SHORT and not _WHOLE.search(latex) else ():
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token["place"] and not depth:
            yield latex[start : token.end()] + "{}"
            start = token.end()
    yield latex[start:]
