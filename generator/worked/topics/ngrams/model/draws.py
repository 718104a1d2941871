"""Random corpora, and sentences to try on a corpus or a table."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import ValidationError

from worked.kit import Draw, Fault, Refusal, Work
from worked.topics.ngrams.algorithms.corpus import END, START, UNKNOWN, Event, Gram, events_of, padded
from worked.topics.ngrams.algorithms.counts import CorpusCounts
from worked.topics.ngrams.model.fields import gram_name
from worked.topics.ngrams.model.inputs import AnyModel, ModelInputs

TRIES = 24
# Subjects, verbs, adjectives, objects and closing words. Any one of each makes a sentence.
THEMES = tuple(
    tuple(slot.split() for slot in theme.split("/"))
    for theme in (
        "I we you they / like drink make want / hot cold sweet fresh / tea coffee milk cocoa / daily too",
        "Ann Ravi Mary Omar / reads writes buys likes / old short long funny / books poems stories plays / now too",
        "cats owls foxes hawks / chase watch catch see / small grey young wild / mice birds rabbits frogs / daily here",
        "farmers we they monks / grow sell pick eat / red ripe sweet fresh / apples plums grapes pears / here too",
        "pupils tutors we you / solve set try like / hard easy new short / problems puzzles riddles sums / daily now",
        "she he Mina John / sings plays writes hears / old sad new slow / songs tunes ballads hymns / now too",
        "children artists we they / draw paint see like / big red old tiny / boats houses trains kites / here today",
        "chefs we you guests / cook serve order want / hot spicy plain fresh / rice soup noodles bread / today here",
    )
)
# Every corpus has as many words, so that it takes as long to count.
SHAPES = ((0, 1, 2, 3), (0, 1, 2, 3), (0, 1, 3), (0, 1, 2, 3, 4), (0, 1, 3, 4))
STRANGERS = ("zebras", "violins", "lanterns", "mangoes", "comets")
WEIGHTS = {2: ((2, 8), (3, 7), (4, 6), (1, 9)), 3: ((1, 3, 6), (2, 3, 5), (1, 2, 7), (1, 4, 5))}
METHOD_OF = {"k": "add-k", "weights": "interpolation", "discount": "absolute-discounting", "alpha": "stupid-backoff"}


@dataclass(frozen=True)
class Scene:
    """A model, and a source of sentences that suit it."""

    inputs: ModelInputs
    rng: Random
    showing: Sequence[str]
    sample: Callable[[], Gram]

    def events(self, sentence: Gram) -> list[Event]:
        return events_of(padded(sentence, self.inputs.n, self.inputs.markers), self.inputs.n)

    def unseen(self, events: Iterable[Event]) -> int:
        return sum(not self.inputs.source.row(event.history).get(event.word) for event in events)

    def sentence(self, unseen: int, suits: Callable[[Gram], bool] = lambda sentence: True) -> Gram:
        """One with about that many unseen n-grams, of a length to work by hand, and if possible new."""
        source = self.inputs.source
        known = source.sentences[:100] if isinstance(source, CorpusCounts) else ()
        tried: dict[Gram, tuple[int, ...]] = {}
        for _ in range(TRIES):
            words = self.sample()
            if words not in tried:
                misses = abs(self.unseen(self.events(words)) - unseen)
                tried[words] = (not suits(words), misses, max(3 - len(words), len(words) - 6, 0), words in known)
                if not any(tried[words]):
                    break
        return min(tried, key=tried.__getitem__)

    @property
    def wants_unseen(self) -> bool:
        return self.inputs.smoothing != "none" or "unseen-bigram" in self.showing or "zero-probability" in self.showing

    def stranger(self) -> str:
        return self.rng.choice(STRANGERS)


def draw_around(given: Draw, asking: str, ask: Callable[[Scene], Any], *, smoothed: bool = False) -> dict[str, Any]:
    """Draw whatever the model lacks, and then the kind's own input, which is named `asking`."""
    rng, stated, drawn = given.rng, given.stated, _method(given, smoothed=smoothed)
    has_model = any(name in stated for name in ModelInputs.alternatives)
    if asking in stated and not has_model:
        raise Refusal(
            f"a corpus cannot be drawn around your {asking}; state the corpus too, or remove {asking}", asking
        )
    slots = [rng.sample(slot, size) for slot, size in zip(rng.choice(THEMES), (2, 2, 2, 2, 1), strict=True)]
    if not has_model:
        drawn["corpus"] = _corpus(rng, slots)
    try:
        inputs = ModelInputs.model_validate(
            {k: v for k, v in (drawn | {**stated}).items() if k in ModelInputs.model_fields}
        )
    except ValidationError:  # the same fault is found again, and reported, when the draw is checked
        return drawn | {asking: "word"}

    source = inputs.source
    slots = _slots_of(source.words) if has_model else slots

    def sample() -> Gram:
        if not isinstance(source, CorpusCounts):
            return _walked(rng, inputs)
        if not slots:
            return _spliced(rng, source.sentences)
        # Few new sentences are made of seen trigrams alone, so some of the corpus's own are offered too.
        is_new = inputs.n < 3 or rng.random() < 1 / 2
        return tuple(rng.choice(slot) for slot in slots[:4]) if is_new else rng.choice(source.sentences)

    return drawn | {asking: ask(Scene(inputs, rng, given.showing, sample))}


def _slots_of(words: Collection[str]) -> list[list[str]]:
    """Those of a corpus that another part has drawn, so that new sentences of its words make sense."""
    for theme in THEMES:
        slots = [[word for word in slot if word in words] for slot in theme]
        if all(slots) and sum(map(len, slots)) == len(words):
            return slots
    return []


def _method(given: Draw, *, smoothed: bool) -> dict[str, Any]:
    """The method is the same for everyone, so that the work is. Only its numbers are drawn."""
    stated, showing = given.stated, given.showing
    drawn: dict[str, Any] = {}
    if "smoothing" not in stated:
        implied = [method for name, method in METHOD_OF.items() if name in stated]
        is_own = not any(name in stated for name in ModelInputs.alternatives)
        needs_it = {"unseen-bigram", "unknown-word", "count-halved"} & set(showing) or "V" in stated
        if implied or "unseen-history" in showing:
            drawn["smoothing"] = [*implied, "stupid-backoff"][0]
        elif (needs_it or (smoothed and is_own)) and "probabilities" not in stated:
            drawn["smoothing"] = "add-one"
    if "unknown-word" in showing:
        drawn["V_includes"] = [END, UNKNOWN]
    if "unseen-history" in showing and "counts" not in stated and "probabilities" not in stated:
        drawn["order"] = "3"
    try:
        keys = {key: typed for key, typed in {**drawn, **stated}.items() if key in ("smoothing", "order")}
        method = _Method.model_validate(keys)
    except ValidationError:
        return drawn
    if method.smoothing == "add-k":
        drawn["k"] = given.rng.choice(["0.5", "0.1", "0.2", "0.25"])
    if method.smoothing == "interpolation" and (choices := WEIGHTS.get(method.order or 2)):
        drawn["weights"] = {gram_name(n): f"0.{x}" for n, x in enumerate(given.rng.choice(choices), 1)}
    return drawn


class _Method(ModelInputs):
    """The method alone, before there is a model to check it against."""

    def faults(self) -> Iterator[Fault]:
        yield from ()


def _corpus(rng: Random, slots: Sequence[Sequence[str]]) -> list[str]:
    while True:
        lines = [" ".join(rng.choice(slots[place]) for place in shape) for shape in rng.sample(SHAPES, len(SHAPES))]
        if len(set(lines)) == len(lines) and len(set(" ".join(lines).split())) == sum(map(len, slots)):
            return lines


def _spliced(rng: Random, sentences: Sequence[Gram]) -> Gram:
    """The start of one sentence and the end of another, mostly joined at a word that they share."""
    first, second = rng.choice(sentences), rng.choice(sentences)
    head, tail = first[:8], second[-8:]
    joints = [(i, j) for i, word in enumerate(head) for j, other in enumerate(tail) if word == other and i]
    if joints and rng.random() < 2 / 3:
        i, j = rng.choice(joints)
        return head[:i] + tail[j:]
    cut = rng.randint(1, min(len(head), 3))
    return head[:cut] + (second[cut:] if len(second) <= 8 else tail[-3:])


def _walked(rng: Random, inputs: ModelInputs) -> Gram:
    """A path through the n-grams that a table lists."""
    source, kept = inputs.source, inputs.n - 1
    tokens = padded((), inputs.n, "start" if inputs.markers != "none" else "none")
    for _ in range(8 if source.ends and inputs.markers == "both" and kept else 4):
        history = tokens[max(len(tokens) - kept, 0) :]
        options = list(source.row(history)) or ([] if set(tokens) - {START} else source.words)
        if not options or (word := rng.choice(options)) == END:
            break
        tokens += (word,)
    return tuple(word for word in tokens if word != START)


def has_unseen(work: Work[AnyModel]) -> bool:
    """Whether an n-gram that is asked for was never seen, though its history was."""
    rows = ((work.inputs.source.row(event.history), event.word) for event in work.inputs.asked_events())
    return any(row and not row.get(word) for row, word in rows)


def has_unseen_history(work: Work[AnyModel]) -> bool:
    return any(not work.inputs.source.row(event.history) for event in work.inputs.asked_events())


def has_unknown_word(work: Work[AnyModel]) -> bool:
    return any(word not in (START, END, *work.inputs.source.words) for word in work.inputs.asked_words())
