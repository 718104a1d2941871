"""`worked kinds`: the reference of the kinds, from their own definitions."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from markupsafe import Markup

from worked.kit.kind import Kind
from worked.kit.wording import text
from worked.render.templating import environment, filled
from worked.spec.catalogue import keys_in
from worked.spec.starter import example, usual_answers


def listing(kinds: Sequence[Kind[Any]]) -> str:
    return filled(environment("txt", first="authoring"), "listing.txt", kinds=kinds)


def reference(kinds: Sequence[Kind[Any]], format: Literal["md", "txt"]) -> str:
    helpers = {"keys_in": keys_in, "example": example, "usual_answers": usual_answers, "text": text, "cell": _cell}
    return filled(environment(format, first="authoring"), f"reference.{format}", kinds=kinds, **helpers)


def _cell(description: str) -> Markup:
    """A description for a Markdown table. Its `code` stays code, and the rest is not markup."""
    escaped = re.sub(r"(`[^`]*`)|[<*$\\]", lambda match: match[1] or f"\\{match[0]}", description)
    return Markup(escaped.replace("|", r"\|"))
