"""The notations in which grammars are printed, brought to the plain one. Every line keeps its number."""

import re
from unicodedata import normalize

NUMBER = r"(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE]-?\d+|/\d+)?%?"
ARROW = r"-{1,3}>|[–—−]+>|={1,2}>|::=|[→⟶⇒➔➝➞➜\uf0e0\uf0ae]"
HAS_ARROW = re.compile(ARROW).search

_TYPESET_BAR = re.compile(r"""[∣│｜¦](?!['"’”])""")
_TYPESET_LETTERS = re.compile("[\U0001d400-\U0001d7ffℎ]+")
_AS_EQUATION = re.compile(
    rf"\b(?:[Ppq]|Pr)\(([^\s(]{{1,99}}? *(?:{ARROW})(?:(?!\) *=|[Ppq]\().){{0,999}})\) *= *({NUMBER})(?<![.,])[.,;]?"
)
_AS_SET = re.compile(rf"\s*?(?:\w+ *= *)?\{{(?=\s*\S{{1,99}}? *(?:{ARROW}))")
_LAST_BRACE = re.compile(r"\}\.?\s*\Z")
_SPACED_PERCENT = re.compile(r" %(?<=\d %)(?= *(?:\||$))", re.M)
_WEIGHT_FIRST = re.compile(rf"^([ \t]*{NUMBER}[ \t]+\S+)(?=[ \t]+\S)", re.M)
_TAB_FOR_ARROW = re.compile(r"^([ ]*[^\s#]+)(?= *\t\s*?\S)", re.M)
_AS_LIST = re.compile(r"(?<=\S)([,;.])$")


def plain_notation(text: str) -> str:
    if not text.isascii():
        text = _TYPESET_LETTERS.sub(lambda letters: normalize("NFKC", letters[0]), _TYPESET_BAR.sub("|", text))
    if not HAS_ARROW(text):  # in columns, as parsers keep their rules
        text = (_WEIGHT_FIRST if _WEIGHT_FIRST.search(text) else _TAB_FOR_ARROW).sub(r"\1 ->", text)
    if ") =" in text or ")=" in text:  # P(S → NP VP) = 0.8
        text = _AS_EQUATION.sub(r"\1 [\2]  ", text)
    if (opening := _AS_SET.match(text)) and (closing := _LAST_BRACE.search(text)):  # P = {S → AB, A → a}
        text = "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
    if " %" in text:
        text = _SPACED_PERCENT.sub("%", text)
    first_line = text.lstrip().partition("\n")[0]
    return _without_list_marks(text) if any(mark in first_line for mark in ",;.") else text


def _without_list_marks(text: str) -> str:
    """Rules may be punctuated as a list: the same mark after each but the last, which may have a full stop."""
    lines = text.split("\n")
    *others, last = [line.rstrip() for line in lines if line.strip()] or [""]
    if others:
        is_list = all(line[-1] == others[0][-1] and _AS_LIST.search(line) for line in others)
        is_list = is_list and (last[-1] in (".", others[0][-1]) or (len(others) > 1 and others[0][-1] != "."))
    else:
        is_list = bool(re.search(rf"[,;] *\S{{1,99}}? *(?:{ARROW})", last[-999:]))
    return "\n".join(_AS_LIST.sub("", line.rstrip()) for line in lines) if is_list else text
