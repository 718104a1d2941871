"""The name of the edit that turns a word into a typo."""

from worked.kit import text
from worked.kit.page import Text
from worked.topics.spelling.noisy_channel.inputs import letters


def difference(word: str, typo: str) -> tuple[list[str], list[str]]:
    """The letters that were meant and those typed for them, without the start and end that the two share."""
    meant, typed = letters(word), letters(typo)
    for end in (0, -1):
        while meant and typed and meant[end] == typed[end]:
            del meant[end], typed[end]
    return meant, typed


def edit_named(word: str, typo: str) -> Text:
    meant, typed = difference(word, typo)
    template = {
        (0, 0): "none",
        (0, 1): "*@typed* inserted",
        (1, 0): "*@meant* deleted",
        (1, 1): "*@meant* replaced by *@typed*",
    }.get((len(meant), len(typed)), "more than one")
    if len(meant) == 2 and meant == typed[::-1]:
        template = "*@meant* swapped to *@typed*"
    return text(template, meant="".join(meant).replace(" ", "space"), typed="".join(typed).replace(" ", "space"))
