"""The words and phrases, in brackets, that random trees are made of."""

from random import Random
from typing import Literal, NamedTuple

from worked.kit import Draw, Fault, Refusal
from worked.kit.maths import Tree
from worked.topics.parsing.grammar.trees import typed_trees


class Scene(NamedTuple):
    """A verb that may go without its object. After "with", a tool belongs to the verb and a part to the object."""

    verb: str
    objects: tuple[str, ...]
    tools: tuple[str, ...]
    parts: tuple[str, ...]


SCENES = (
    Scene("ate", ("noodles", "salads", "dumplings"), ("forks", "chopsticks"), ("olives", "mushrooms")),
    Scene("painted", ("houses", "barns", "cottages"), ("brushes", "rollers"), ("porches", "chimneys")),
    Scene("read", ("letters", "labels", "menus"), ("torches", "lenses"), ("stains", "misprints")),
    Scene("watched", ("sailors", "hikers", "riders"), ("telescopes", "binoculars"), ("hats", "flags")),
    Scene("drew", ("castles", "towers", "ships"), ("pencils", "crayons"), ("flags", "cannons")),
    Scene("cleaned", ("ovens", "pans", "kettles"), ("sponges", "brushes"), ("dents", "scratches")),
    Scene("wrote", ("essays", "reports", "stories"), ("pens", "pencils"), ("jokes", "footnotes")),
)
NAMES = ("Asha", "Ben", "Chen", "Dina", "Elif", "Farid", "Grace", "Hugo", "Ivan", "Meera", "Omar", "Ravi")
PEOPLE = ("students", "children", "visitors", "neighbours", "teachers", "twins")
ADJECTIVES = ("young", "tired", "eager", "quiet", "new")
PRONOUNS = {"he": "him", "she": "her", "we": "us", "they": "them"}  # as subject and as object

Attachment = Literal["flat", "verb", "noun"]


def pronoun(word: str) -> str:
    return f"(NP (Pron {word}))"


def noun(word: str) -> str:
    return f"(NP (N {word}))"


def definite(word: str, adjective: str = "") -> str:
    before = f"(Adj {adjective}) " if adjective else ""
    return f"(NP (Det the) {before}(N {word}))"


def any_subject(rng: Random) -> str:
    return rng.choice([pronoun(rng.choice(list(PRONOUNS))), noun(rng.choice(NAMES)), definite(rng.choice(PEOPLE))])


def phrase(preposition: str, thing: str) -> str:
    return f"(PP (P {preposition}) {thing})"


def clause(subject: str, verb: str, *rest: str) -> str:
    return f"(S {subject} (VP {' '.join([f'(V {verb})', *rest])}))"


def attached(subject: str, verb: str, thing: str, modifier: str, to: Attachment) -> str:
    if to == "verb":
        return f"(S {subject} (VP (VP (V {verb}) {thing}) {modifier}))"
    return clause(subject, verb, f"(NP {thing} {modifier})" if to == "noun" else f"{thing} {modifier}")


def repeated(tree: object, times: int) -> str:
    return f"{times} x {tree}" if times > 1 else str(tree)


def stated_trees(given: Draw, key: str) -> tuple[Tree, ...]:
    """The trees that a draw must go with."""
    try:
        return typed_trees(given.stated[key], str(given.stated.get("function_tags")).casefold() == "keep")
    except Refusal as refusal:
        raise Refusal(Fault(f"{key}: {f.message}", (key, *f.path), f.line) for f in refusal.faults) from None
