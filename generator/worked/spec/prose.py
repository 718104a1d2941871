"""An author's Markdown, with `$LaTeX$`, as blocks of the document."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from worked.document.blocks import Block, Blocks, Equation, Heading, Items, Paragraph, Table, Verbatim
from worked.document.image import Image
from worked.document.inline import Inline, Math, Styled, Text, plain
from worked.errors import Fault, Refusal, nearest
from worked.maths.latex import words
from worked.maths.mathml import mathml

# A dollar sign at the end of a word (PRP$) opens nothing, and nor do the signs in "$5 or $10".
_MATHS = re.compile(r"\$\$(?P<display>.+?)\$\$|(?<![\w$])\$(?P<inline>(?![\s$])(?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)", re.S)
_STAR_IN_A_WORD = re.compile(r"(?<=[^\W_]|\^)\*(?=[^\W_])|(?<=\^)\*")
_NAME = re.compile(r"\{\{\s*([A-Za-z_]\w*)\s*\}\}")
_TABLE_ROW = re.compile(r"^ *\|.*", re.M)
_MOST_NESTING = 18
_MOST_MATHS = 5000  # characters
_MOST_MATHS_NESTING = 50
_NUMBER = re.compile(r"[\d./]+")
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|(?:re)?newcommand|providecommand)(?![A-Za-z])|\^\^")

# Authors know these from web pages, but pdflatex lacks them, or lacks them inside a formula.
_PORTABLE = {
    r"\argmax": r"\operatorname*{argmax}",
    r"\argmin": r"\operatorname*{argmin}",
    r"\widetilde": r"\tilde",
    r"\bm": r"\boldsymbol",
    r"\mathscr": r"\mathcal",
    r"\coloneqq": ":=",
    r"\lt": "<",
    r"\gt": ">",
} | {
    rf"\{end}{{{name}{star}}}": rf"\{end}{{aligned}}"
    for end in ("begin", "end")
    for name in ("align", "gather", "equation")
    for star in ("", "*")
}
_COMMAND = re.compile(r"\\(?:(?:begin|end)\{[a-z*]+\}|[A-Za-z]+|.)")


def _maths_rule(state: StateInline, silent: bool) -> bool:
    if match := _STAR_IN_A_WORD.match(state.src, state.pos):
        state.pending += "" if silent else "*"
    elif (match := _MATHS.match(state.src, state.pos, state.posMax)) and not silent:
        state.push("display" if match["display"] else "maths", "", 0).content = match["display"] or match["inline"]
    if match:
        state.pos = match.end()
    return bool(match)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """One with no scheme may be an image's path."""
        return _is_link(url) or ":" not in url


def _is_link(url: object) -> bool:
    return str(url).lower().startswith(("https://", "http://", "mailto:"))


@cache
def _parser() -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False}).enable("table")
    parser.disable(["entity", "reference", "hr", "lheading"])
    parser.inline.ruler.before("escape", "maths", _maths_rule)
    return parser


@lru_cache(maxsize=256)
def _tree(source: str, is_a_line: bool) -> SyntaxTreeNode:
    parse = _parser().parseInline if is_a_line else _parser().parse
    tokens = parse(_TABLE_ROW.sub(lambda row: _MATHS.sub(_with_bars_escaped, row[0]), source))
    # The parser silently drops what is nested too deeply.
    if any(part.level >= _MOST_NESTING for token in tokens for part in (token, *(token.children or ()))):
        raise Refusal(f"its lists, quotations or emphasis are past the limit of {_MOST_NESTING} levels; flatten them")
    return SyntaxTreeNode(tokens)


def _with_bars_escaped(maths: re.Match[str]) -> str:
    """The bar in $P(w | h)$ must not end a table's cell."""
    return re.sub(r"(?<!\\)\|", r"\\|", maths[0])


def prose(source: str, inputs: Mapping[str, str] | None, image: Callable[[str], Image] | None) -> Blocks:
    """With `inputs`, `{{ name }}` is looked up there. Nothing is ever evaluated. With no `image`, it is one line."""
    blocks: list[Block] = []
    faults = []
    for node in _tree(source, image is None).children:
        try:
            blocks += _Prose(inputs, image).blocks([node])
        except Refusal as refusal:
            faults.append(Fault(str(refusal), line=node.map[0] + 1 if node.map else None))
    if faults:
        raise Refusal(faults)
    return tuple(blocks)


class _Prose:
    def __init__(self, inputs: Mapping[str, str] | None, image: Callable[[str], Image] | None) -> None:
        self.inputs, self.image = inputs, image

    def filled(self, text: str, *, in_maths: bool = False) -> str:
        def look_up(match: re.Match[str]) -> str:
            if self.inputs is None:
                return match[0]
            if match[1] not in self.inputs:
                raise Refusal(f"{match[0]} names no input of this problem; {nearest(match[1], self.inputs)}")
            value = self.inputs[match[1]]
            if not in_maths:
                return value
            # The braces keep the 20 of x^{{ N }} together.
            return f"{{{value}}}" if _NUMBER.fullmatch(value) else words(value)

        return _NAME.sub(look_up, text)

    def maths(self, source: str) -> Math:
        if _DEFINITION.search(source):
            raise Refusal("maths cannot define commands; write the formula out")
        source = _COMMAND.sub(lambda command: _PORTABLE.get(command[0], command[0]), source)
        latex = " ".join(re.sub(r"(?<!\\)([%#])", r"\\\1", self.filled(source, in_maths=True)).split())
        if len(latex) > _MOST_MATHS:
            raise Refusal(
                f"a formula is past the limit of {_MOST_MATHS:,} characters; check its closing $, or split it"
            )
        tags = re.findall(r"<(/?)\w[^>]*(?<!/)>", mathml(latex))
        if max(accumulate(-1 if closes else 1 for closes in tags)) > _MOST_MATHS_NESTING:
            raise Refusal(f"a formula is past the limit of {_MOST_MATHS_NESTING} levels of nesting; split it")
        return _breakable(latex)

    def blocks(self, nodes: list[SyntaxTreeNode]) -> Iterator[Block]:
        for node in nodes:
            match node.type:
                case "paragraph":
                    yield from self.paragraph(node.children[0])
                case "inline":
                    yield Paragraph(self.text(node.children))
                case "heading":
                    yield Heading(self.text(node.children))
                case "bullet_list" | "ordered_list":
                    items = tuple(tuple(self.blocks(item.children)) for item in node.children)
                    yield Items(items, node.type == "ordered_list")
                case "fence" | "code_block":
                    yield Verbatim(tuple(self.filled(node.content).splitlines()))
                case "table":
                    head, *rows = [
                        tuple(self.text(cell.children) for cell in row.children)
                        for row in node.walk()
                        if row.type == "tr"
                    ]
                    yield Table(head, tuple(rows), "".join(map(_alignment, zip(head, *rows, strict=True))))
                case _:
                    yield from self.blocks(node.children)

    def paragraph(self, inline: SyntaxTreeNode) -> Iterator[Block]:
        run: list[SyntaxTreeNode] = []
        for node in [*inline.children, None]:
            if node and node.type != "display" and (node.type != "image" or _is_link(node.attrs["src"])):
                run.append(node)
                continue
            text = self.text(run)
            if any(not isinstance(span, str) or span.strip() for span in text.spans):
                yield Paragraph(text)
            if node and node.type == "image" and self.image:
                yield replace(self.image(unquote(str(node.attrs["src"]))), description=self.text(node.children).words)
            elif node:
                yield Equation(self.maths(node.content))
            run = []

    def text(self, nodes: list[Any]) -> Text:
        return Text(tuple(span for node in nodes for span in self.spans(node)))

    def spans(self, node: SyntaxTreeNode) -> tuple[Inline, ...]:
        match node.type:
            case "inline":
                return self.text(node.children).spans
            case "maths" | "display":
                return (self.maths(node.content),)
            case "strong" | "em":
                return (Styled("strong" if node.type == "strong" else "emphasis", self.text(node.children)),)
            case "link" | "image":
                text, url = self.text(node.children), str(node.attrs.get("href", node.attrs.get("src")))
                if _is_link(url):  # a picture from the web is never fetched
                    return (Styled("link", text or plain(url), url),)
                if node.type == "image":
                    raise Refusal("an image stands in a paragraph of prose, not in an option, a heading or a table")
                return ("[", *text.spans, f"]({unquote(url)})")
            case "code_inline":
                return (Styled("code", plain(self.filled(node.content))),)
            case "softbreak" | "hardbreak":
                return (" ",)
        return (self.filled(node.content),)


def _alignment(column: Sequence[Text]) -> str:
    """Only a column of sentences wraps, so that a table of words and numbers is made smaller to fit."""
    return "w" if any(len(cell.words.split()) > 3 for cell in column) else "l"


def _breakable(latex: str) -> Math:
    """Cut a long formula at its outermost = signs and wide spaces, so that it can wrap on a phone."""
    cuts, depth = [0], 0
    for match in re.finditer(r"\\(?:left|right|begin|end|qquad|quad|approx|times|not)(?![A-Za-z])|\\.|[{}=+]", latex):
        token = match[0]
        depth += (token in ("{", r"\left", r"\begin", r"\not")) - (token in ("}", r"\right", r"\end"))
        is_cut = token in ("=", "+", r"\approx", r"\times", r"\quad", r"\qquad")
        if is_cut and not depth and match.start() - cuts[-1] > 12 and latex[match.start() - 1] not in "^_:<>":
            cuts.append(match.start())
    pieces = [latex[a:b].strip() for a, b in zip(cuts, [*cuts[1:], None], strict=True)]
    try:
        for piece in pieces:
            mathml(piece)
    except Refusal:  # a sign was a command's argument, as in \overset{?}=
        return Math.of(latex)
    return Math.of(*pieces)
