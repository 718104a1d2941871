"""Sentences, words and n-grams, read as people type them."""

import re
import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from worked.errors import Refusal, quoted

START, END, UNKNOWN = "<s>", "</s>", "<UNK>"
MOST_TOKENS = 5_000_000

Gram = tuple[str, ...]

_STRETCH = 1_000_000  # characters that are split at a time, when tokens are only counted
# As notes, web pages and PDFs have them: <S>, < /s >, ⟨s⟩, <BOS>, <end>.
_MARKER = re.compile(
    r"(?:[<⟨〈\u2329‹＜]|&lt;) ?(?:(s|[bs]os|start)|[/\\] ?[se]|s ?/|e|eos|end|stop) ?(?:[>⟩〉\u232a›＞]|&gt;)",
    re.IGNORECASE,
)
_MARKED = re.compile(r"<s>[^<\n]*\n[^<]*</s>")
_MARKS_OUTSIDE = re.compile(r"^[^\w<\n]+(?=<s>)|(?<=</s>)[^\w<\n]+(?=<s>|$)", re.MULTILINE)
_LABEL = re.compile(r"\s*(?:[•◦▪–-]\s|\(?(?:[a-z]{1,8} ?)?(\d{1,4})[.:)]+(?:\s|(?=<)))", re.IGNORECASE)
_OPENING = "\"'“‘„«([¿¡—"
_CLOSING = "\"'”’»)].,;:!?…—।॥。，、！？؟،"
_CLITIC = re.compile(r"['’](?:s|re|ve|ll|d|m)", re.IGNORECASE)
_ONE_MARK = re.compile(r"\.{2,}|.")
_FULL_STOP = re.compile(
    r"(?<![.!?…।॥。！？؟])(?<!\b[Mm][rs])(?<!\b[Dd]r)(?<!\b[Mm]rs)(?<!\b[Pp]rof)(?<!\.[A-Za-z])"
    r"([.!?…।॥。！？؟]+[\"'”’»)]*)\s+"
)
_LONE_STOP = re.compile(r"(?<=\s)([.!?…।॥。]+)\s+")
_ENDS_APART = re.compile(r"\s[.!?](?:\s+\W{1,2})*\s*(?:</s>\s*)?$").search
_ABBREVIATION = re.compile(r"(?<!\S)\w\S*+(?<=\.)(?=[ \t]+[^\s<])")
_LINES_JUDGED = 200
_FUNCTION = r"(?:[pcs]|pr|prob|count|p(?:kn|wb|mle?)|[pc][_*^][\w*{}-]*) ?[(\[]"
_WRAPPED = re.compile(_FUNCTION + r"(.*)[)\]][ =?.]*", re.IGNORECASE | re.DOTALL)
_UNCLOSED = re.compile(_FUNCTION + r"[^)\]]*", re.IGNORECASE)
_BAR = re.compile(r"[∣│｜]|(?<=\S) given (?=\S)")
_LISTING_COMMA = re.compile(r"(?<=[^\s\d]),|(?<=\d),(?!\d)")


class Event(NamedTuple):
    """A word after a history."""

    history: Gram
    word: str

    @property
    def gram(self) -> Gram:
        return (*self.history, self.word)

    def __str__(self) -> str:
        return f"{self.word} | {' '.join(self.history)}" if self.history else self.word


def typed_sentences(text: str, *, at_marks: bool = False) -> list[str]:
    """A sentence a line, or between markers. A text of one line that has none is split `at_marks` in any case."""
    if len(text) > 2 * MOST_TOKENS and _size(text) > MOST_TOKENS:
        raise Refusal(f"the text is past the limit of {MOST_TOKENS:,} tokens; use a part of it")
    lines = [line for line in _with_usual_markers(text).splitlines() if line.strip()]
    text = "\n".join(_unlabelled(lines))
    if at_marks or (len(lines) == 1 and END not in text):
        text = (_LONE_STOP if is_tokenised(text) else _FULL_STOP).sub("\\1\n", text)
    return between_markers(text)


def is_tokenised(text: str) -> bool:
    """Whether most of its sentences end in a mark that stands alone."""
    lines = [line[-40:] for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED] if line.strip()]
    return 2 * sum(bool(_ENDS_APART(line)) for line in lines) > len(lines)


@lru_cache(maxsize=4)
def abbreviations(text: str) -> frozenset[str]:
    """In a text that sets its full stops apart, one that is attached inside a line belongs to its word: `in.`."""
    return frozenset(_ABBREVIATION.findall(text) if is_tokenised(text) else ())


def _size(text: str) -> int:
    starts = range(0, len(text), _STRETCH)
    cut_in_two = sum(not (text[at - 1].isspace() or text[at].isspace()) for at in starts[1:])
    return sum(len(text[at : at + _STRETCH].split()) for at in starts) - cut_in_two


def _unlabelled(lines: list[str]) -> list[str]:
    """Without the bullets, or the numbers from 1 up, if every line has one."""
    bare = []
    for number, line in enumerate(lines, 1):
        if not (label := _LABEL.match(line)) or int(label[1] or number) != number or not line[label.end() :].strip():
            return lines
        bare.append(line[label.end() :])
    return bare if len(bare) > 1 else lines


def _with_usual_markers(text: str) -> str:
    may_have_one = any(opening in text for opening in "<⟨〈\u2329‹＜&")
    return _MARKER.sub(lambda marker: f" {START if marker[1] else END} ", text) if may_have_one else text


def between_markers(text: str) -> list[str]:
    if START in (text := _with_usual_markers(text)) or END in text:
        text = _MARKS_OUTSIDE.sub("", _MARKED.sub(lambda wrapped: " ".join(wrapped[0].split()), text))
        text = text.replace(START, "\n").replace(END, "\n")
    return [sentence for line in text.splitlines() if (sentence := line.strip())]


def markers_in(text: str) -> set[str]:
    return {START if start else END for start in _MARKER.findall(text)}


def runs_on(sentence: str) -> bool:
    """Whether a new sentence seems to begin inside this one."""
    if sentence == sentence.lower():
        return bool((_LONE_STOP if _ENDS_APART(sentence[-40:]) else _FULL_STOP).search(sentence))
    return any(sentence[stop.end() :][:1].isupper() for stop in _FULL_STOP.finditer(sentence))


class Tokeniser(dict[str, Gram]):
    """Holds the words that each run of characters makes, so that a long text costs a look-up a token."""

    def __init__(self, *, lowercase: bool = False, keeps_marks: bool = False, whole: Container[str] = ()) -> None:
        self.whole = whole  # words that keep their marks
        self.lowercase = lowercase
        self.keeps_marks = keeps_marks

    def __missing__(self, typed: str) -> Gram:
        self[typed] = words = (typed,) if typed.isascii() and typed.isalpha() and typed.islower() else self._cut(typed)
        return words

    def _cut(self, typed: str) -> Gram:
        text = unicodedata.normalize("NFC", typed).strip("\ufeff\u200b")
        before, word, after = ("", text, "") if text in self.whole else _without_marks(text)
        word = UNKNOWN if word.upper() == UNKNOWN else (word.lower() if self.lowercase else word)
        word = word.replace("’", "'")
        if self.keeps_marks and (before or after):
            return (*_ONE_MARK.findall(before), word, *_ONE_MARK.findall(after))
        return (word,) if word else ()

    def sentences(self, typed: Sequence[str]) -> list[Gram]:
        """The words of sentences that hold no markers."""
        cut = (tuple(chain.from_iterable(map(self.__getitem__, sentence.split()))) for sentence in typed)
        return [words for words in cut if words]

    def words(self, phrase: str) -> Gram:
        return tuple(word for typed in _with_usual_markers(phrase).split() for word in self[typed])

    def gram(self, typed: str) -> Gram:
        """`I am`, `c(I, am)` or `am | I`."""
        if "|" in typed:
            return self.event(typed).gram
        if not (words := self._listed(_unwrapped(typed))):
            raise Refusal("expected one or more words here")
        return words

    def event(self, typed: str) -> Event:
        """`am | I`, `P(Sam|I,am)`, or a word alone."""
        inside = _unwrapped(typed)
        ahead, bar, behind = (inside if "|" in inside else _BAR.sub("|", inside, 1)).partition("|")
        predicted, history = self._listed(ahead), self._listed(behind)
        if len(predicted) > 1 and not bar:
            meant = Event(predicted[:-1], predicted[-1])
            raise Refusal(f"{quoted(typed)} does not say which word is predicted; write {quoted(meant)}")
        if len(predicted) != 1 or "|" in behind or (bar and not history):
            raise Refusal(f"cannot read {quoted(typed)}; write one word, a bar and its history, such as 'am | I'")
        return Event(history, predicted[0])

    def _listed(self, phrase: str) -> Gram:
        return self.words(_LISTING_COMMA.sub(" ", phrase))


def _unwrapped(typed: str) -> str:
    if wrapped := _WRAPPED.fullmatch(typed.strip()):
        return wrapped[1]
    if _UNCLOSED.fullmatch(typed.strip()):
        raise Refusal(f"{quoted(typed)} lacks its closing bracket; if it holds a comma, put it in quotes")
    return typed


def _without_marks(text: str) -> tuple[str, str, str]:
    """The marks before a word, the word, and the marks after it. Marks that stand alone are a word."""
    end = len(text.rstrip(_CLOSING))
    begin = 0 if _CLITIC.fullmatch(text[:end]) else len(text) - len(text.lstrip(_OPENING))
    if begin >= end:
        return "", text, ""
    for opening, closing in ("()", "[]"):
        if opening in text[begin:end]:  # as in f(x)
            end = max(end, text.find(closing, end) + 1)
    return text[:begin], text[begin:end], text[end:]


def padded(sentence: Gram, order: int, markers: str) -> Gram:
    return (START,) * (order - 1) * (markers != "none") + sentence + ((END,) if markers == "both" else ())


def events_of(tokens: Gram, order: int) -> list[Event]:
    """Each token that is predicted, with as much history as the order allows and the sentence has."""
    return [Event(tokens[max(at - order + 1, 0) : at], word) for at, word in enumerate(tokens) if word != START]
