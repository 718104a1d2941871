"""Jinja for every text format. Whatever a template prints is escaped for that format."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from markupsafe import Markup

from worked.bundled import TEMPLATES
from worked.document.blocks import Block
from worked.document.image import Image
from worked.document.inline import Math, Styled, Text
from worked.document.sheet import Document, marks_text
from worked.errors import WorkedError
from worked.render import fitting, monospace, scripts
from worked.render.dialects import DIALECTS, PLAIN, TERMINAL, Dialect, for_mathjax, html_math
from worked.render.typst_maths import literal, typst_maths

# Braces are everywhere in LaTeX, and Typst has {#.
_ANGLED: dict[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(map(PLAIN.write, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


@cache
def _data_url(font: str) -> str:
    return "data:font/woff2;base64," + b64encode((TEMPLATES / "html" / "fonts" / font).read_bytes()).decode()


def _css_string(text: str) -> str:
    return '"' + re.sub(r"[^\w .,-]", lambda sign: f"\\{ord(sign[0]):06x} ", text) + '"'


def _jpeg_in_hex(image: Image) -> str:
    """As pdflatex takes a picture that is inside its source: a PDF object's sizes, and then its bytes."""
    import PIL.Image

    picture = PIL.Image.open(BytesIO(image.content))
    picture.save(jpeg := BytesIO(), "JPEG", quality=88)
    lines = jpeg.getvalue().hex("\n", 50)
    return f"{{{picture.width}}}{{{picture.height}}}{{{lines}}}"


# Each of these gives finished text in some format, which must not be escaped again.
_WRITERS: dict[str, Callable[..., str]] = {
    "display_html": lambda math: html_math(math, display=True),
    "for_mathjax": for_mathjax,
    "typst_maths": typst_maths,
    "typst_string": literal,
    "fenced": _fenced,
    "data_url": _data_url,
    "css_string": _css_string,
    "jpeg_in_hex": _jpeg_in_hex,
}
_HELPERS: dict[str, Callable[..., Any]] = {
    "marks": marks_text,
    "in_plain_text": PLAIN.write,
    "rule_rows": fitting.rule_rows,
    "column_ems": fitting.column_ems,
    "row_name_ems": fitting.row_name_ems,
    "table_ems": fitting.table_ems,
    "is_scaled": fitting.is_scaled,
    "may_be_too_wide": fitting.may_be_too_wide,
    "is_wide": fitting.is_wide,
    "lines_in": fitting.lines_in,
    "stays_whole": fitting.stays_whole,
    "height_of": fitting.height_of,
    "is_brief": fitting.is_brief,
    "wrapped": monospace.wrapped,
    "table_lines": monospace.table_lines,
    "grid_lines": monospace.grid_lines,
}


@cache
def environment(
    format: str, overrides: Path | None = None, *, first: str = "", dialect: Dialect | None = None
) -> Environment:
    """A template is looked for among the overrides, then in the folder `first`, then in the format's own."""
    write = (dialect or DIALECTS[format]).write
    folders = [*filter(None, [first]), format]
    path = [*(overrides / name for name in (*folders, ""))] if overrides else []

    def written(value: Any) -> Any:
        if isinstance(value, Markup) or not isinstance(value, str | Text | Math | Styled):
            return value
        return Markup(write(value))

    def show(blocks: Iterable[Block], between: str = "") -> Markup:
        """Each block, by the macro of its name."""
        macros = jinja.get_template(f"blocks.{format}").module
        return Markup(between.join([getattr(macros, type(block).__name__.lower())(block) for block in blocks]))

    jinja = Environment(
        loader=FileSystemLoader([*path, *(TEMPLATES / name for name in folders)]),
        undefined=StrictUndefined,
        autoescape=True,
        finalize=written,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
        **(_ANGLED if format in ("tex", "typ") else {}),
    )
    jinja.globals["show"] = show
    jinja.filters |= _HELPERS | {name: _as_markup(write) for name, write in _WRITERS.items()}
    return jinja


def _as_markup(write: Callable[..., str]) -> Callable[..., Markup]:
    return lambda value: Markup(write(value))


def filled(jinja: Environment, name: str, **context: Any) -> str:
    try:
        return jinja.get_template(name).render(**context)
    except TemplateSyntaxError as error:
        raise WorkedError(f"{error.filename}:{error.lineno}: {error.message}; mend the template") from None
    except TemplateError as error:
        raise WorkedError(f"{_template_line(error) or name}: {error.message}; mend the template") from None


def _template_line(error: BaseException) -> str:
    place, trace = "", error.__traceback__
    while trace:
        if not (file := trace.tb_frame.f_code.co_filename).endswith(".py"):
            place = f"{file}:{trace.tb_lineno}"
        trace = trace.tb_next
    return place


def for_terminal(document: Document) -> str:
    """Plain text, but with a grammar's words in italics."""
    return filled(environment("txt", dialect=TERMINAL), "page.txt", document=document)


def page(document: Document, format: str, overrides: Path | None = None, name: str = "page", **more: Any) -> str:
    def text(**preamble: Any) -> str:
        context: dict[str, Any] = {"scripts": [], "characters": [], **preamble}
        return filled(environment(format, overrides), f"{name}.{format}", document=document, **context, **more)

    # A preamble depends on the characters below it, so a page that has unusual ones is filled again.
    first = text()
    if format == "typ" and (needed := scripts.scripts_in(first)):
        return text(scripts=needed)
    if format == "tex" and (taught := scripts.tex_characters(first)):
        return text(characters=taught)
    return first
