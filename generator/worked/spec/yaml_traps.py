"""Where YAML does not say what its author meant, and what to tell the author."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import Any

import yaml

from worked.errors import quoted
from worked.spec.source import MOST_DEPTH

TOO_DEEP = f"the nesting is past the limit of {MOST_DEPTH} levels; check the brackets and the indentation"
_QUOTE_ADVICE = "a backslash in double quotes is an escape; use single quotes around LaTeX"
_DASH_ADVICE = "a list item starts with a plain hyphen; type - in place of this dash or bullet"
_BULLETS = ("– ", "— ", "− ", "• ")
# What \frac, \times, \neq and the like become. A tab or a line break alone may well be meant.
_ESCAPED_LATEX = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x85\u2028\u2029]|\r(?!\n)|\t(?:imes|ext|heta)"
    r"|(?<![\w$])\$(?! )[^$]*(?:\t[a-z]|\xa0|\n(?:eq?|abla|ot(?:in)?|u|mid|eg|i|[lg]eq|ewline)(?![a-z]))"
)
_CURLY = re.compile(r"[“„]([^“”„]*)[”“]|‘([^‘]*)’")
_PROSE_KEYS = ("title", "question", "note", "intro", "institution", "course", "exam", "topic", "date")
CUT = "YAML drops the rest of this line from the # on; put the text in single quotes, or two spaces before a comment"


def is_plain(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style


def unquoted(plain: str) -> str:
    """Text without the curly quotes that a word processor made of straight ones."""
    match = None if plain.isascii() else _CURLY.fullmatch(plain)
    return match[match.lastindex or 0] if match else plain


def scalar_traps(event: Any) -> Iterator[str]:
    if event.style == '"' and _ESCAPED_LATEX.search(event.value):
        yield _QUOTE_ADVICE


def entry_traps(key: Any, value: Any, lines: Sequence[str]) -> Iterator[str]:
    """`key` and `value` are the events that open one entry of a mapping."""
    if not is_plain(key):
        return
    if key.value.startswith(_BULLETS):
        yield _DASH_ADVICE
    if key.value.casefold() not in _PROSE_KEYS or not is_plain(value):
        return
    if is_cut(value, lines) if value.value else re.match(r": #", _after(key, lines)):
        yield CUT


def is_cut(plain: Any, lines: Sequence[str]) -> bool:
    """Whether a # follows so closely that it may be a part of the text."""
    return _after(plain, lines, 2) == " #"


def inline_traps(events: Sequence[Any], is_list: bool, lines: Sequence[str]) -> Iterator[str]:
    """`events` open the items of a [list], or the keys and values of a {mapping}."""
    splits = "YAML splits this at every comma; quote each item that holds a comma, or write numbers without one"
    if any(is_plain(event) and event.value[:1] in ("“", "‘") and event.value[-1] not in "”’" for event in events):
        yield "curly quotes do not hold a comma; type straight ones"
    elif is_list:
        gaps = {_after(event, lines, 2) for event in events[:-1] if is_plain(event)}
        tight = {gap for gap in gaps if gap[:1] == "," and gap[1:].strip()}
        # [5,000] has no space to compare with, but no number is written 000.
        if tight and (gaps & {",", ", "} or any(_is_one_number(a, b) for a, b in pairwise(events))):
            yield splits
    else:
        for key, value in zip(events[::2], events[1::2], strict=True):
            if is_plain(key) and is_plain(value) and not value.value and ":" not in _after(key, lines, 2):
                if ":" in key.value:
                    yield f"{quoted(key.value)} needs a space after its colon"
                elif len(events) > 2:
                    yield splits


def _is_one_number(before: Any, after: Any) -> bool:
    is_text = is_plain(before) and is_plain(after)
    return is_text and bool(re.fullmatch(r"[1-9]\d{0,2},0\d\d", f"{before.value},{after.value}"))


def _after(event: Any, lines: Sequence[str], count: int = 80) -> str:
    line, column = event.end_mark.line, event.end_mark.column
    return lines[line][column : column + count] if line < len(lines) else ""


def syntax_advice(error: yaml.MarkedYAMLError, lines: Sequence[str]) -> tuple[int, str]:
    """The line at fault, and what to do about it."""
    problem, context = str(error.problem), str(error.context)
    is_unclosed = "scanning" in context or "flow" in context
    stop = error.problem_mark.line if error.problem_mark else 0
    start = error.context_mark.line if is_unclosed and error.context_mark else stop
    last = max(len(lines) - 1, 0)
    start, stop = min(start, last), min(stop, last)
    if "escape" in problem or "hexdecimal" in problem:
        return stop + 1, _QUOTE_ADVICE
    if "nesting depth" in problem:
        return stop + 1, TOO_DEEP
    if lines[0].startswith("{\\rtf"):
        return 1, "this file is rich text; save it again as plain text"
    if "\t" in lines[stop] and ("tab" in problem or "any token" in problem):
        return stop + 1, "YAML does not allow a tab here; use spaces"
    for number in dict.fromkeys((start, stop, max(stop - 1, 0))):
        for pattern, advice in _SYMPTOMS:
            if re.match(pattern, lines[number].lstrip()):
                return number + 1, advice
    if "mapping values" in problem:
        advice = "quote text that holds ': ', and check the indentation"
        return stop + 1, f"this line has a colon that YAML cannot place; {advice}"
    return start + 1, (
        f"this is not valid YAML ({problem}); check the indentation and the space after each colon, "
        "and put single quotes around text with special characters"
    )


_SYMPTOMS = [
    ("|".join(_BULLETS), _DASH_ADVICE),
    ("```", "this line is a Markdown fence, and no part of the spec; delete it"),
    (r"(- )?\w+:[^\s/]", "a key's colon needs a space after it; add one"),
    (r"(- )?\w+: +[“‘].*: ", "curly quotes do not hold a colon; type straight ones"),
    (r"(- )?\w+: +'(?:[^']|'')*\w'\w", "an apostrophe ends text in single quotes; type it twice, as in 'it''s'"),
    (r"(- )?\w+: +(\{\{|[*`@%])", "text that starts with {, *, `, @ or % needs single quotes around it"),
]


def with_stated_indents(lines: Sequence[str]) -> str:
    """YAML takes a block's indent from its first line, but a table's header starts further in than its rows."""
    mended = list(lines)
    for number, line in enumerate(lines):
        if key := re.fullmatch(r"( *(?:- +)*)[^\s#].*: +\|", line.rstrip()):
            below = (len(own) - len(own.lstrip(" ")) for own in islice(lines, number + 1, None) if own.strip())
            deeper = [indent - len(key[1]) for indent in takewhile(len(key[1]).__lt__, below)]
            if deeper and min(deeper) < 10 and (deeper[0] > min(deeper) or "\t" in lines[number + 1]):
                mended[number] = f"{line.rstrip()}{min(deeper)}"
    return "\n".join(mended)
