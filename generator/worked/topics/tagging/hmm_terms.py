"""A model of the weather has observations and states, where a tagger has words and tags."""

import re
from collections.abc import Callable
from typing import Any

from worked.kit import Work, text
from worked.kit.page import Text

_OTHER = {
    "a word": "an observation",
    "word": "observation",
    "words": "observations",
    "tag": "state",
    "tags": "states",
    "tagging": "state sequence",
    "taggings": "state sequences",
    "sentence": "sequence",
    "sentences": "sequences",
    "tagged sentences": "sequences whose states are known",
    "tagged words": "observations",
    "be tagged": "have the states",
    "tagged": "in the state",
    "tags the sentence": "decodes the observations",
    "the sentence": "the observation sequence",
    "to tag": "to decode",
}
_TERM = re.compile(rf"(?<![@\w])({'|'.join(sorted(_OTHER, key=len, reverse=True))})\b", re.I)


def told(work: Work[Any], template: str) -> str:
    """One of the kind's own sentences in the problem's terms. It must hold no user's text."""

    def other(match: re.Match[str]) -> str:
        term = _OTHER[match[0].lower()]
        return term.capitalize() if match[0][0].isupper() else term

    return template if work.inputs.is_of_words else _TERM.sub(other, template)


def retold(template: str) -> Callable[[Work[Any]], Text]:
    return lambda work: text(told(work, template))
