"""A style sheet written into the tags of our own HTML, for a page that takes no style sheets."""

import re
from functools import cache

Element = frozenset[str]  # its tag, and each class with a dot before it

_TAG = re.compile(r"<(/?)(\w+)([^>]*)>")
_ATTRIBUTE = re.compile(r' (class|style)="([^"]*)"')
_VOID = {"br", "col", "hr", "img", "input", "wbr"}


def with_styles(html: str, sheet: str) -> str:
    """Selectors are tags and classes, alone or inside one another. Of two rules, the later wins.

    The classes go, since the other page has its own meanings for names such as `label`.
    """
    path: list[Element] = []

    def styled(match: re.Match[str]) -> str:
        closes, tag, attributes = match.groups()
        if closes:
            del path[-1:]
            return match[0]
        own = dict(_ATTRIBUTE.findall(attributes))
        element = frozenset([tag, *(f".{name}" for name in own.get("class", "").split())])
        style = _style(sheet, (*path, element)) + own.get("style", "")
        if tag not in _VOID:
            path.append(element)
        return f"<{tag}{_ATTRIBUTE.sub('', attributes)}" + (f' style="{style}">' if style else ">")

    return _TAG.sub(styled, html)


@cache
def _style(sheet: str, path: tuple[Element, ...]) -> str:
    style: dict[str, str] = {}
    for selectors, declarations in re.findall(r"([^{}]+)\{([^}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", sheet)):
        if any(_selects(selector, path) for selector in selectors.split(",")):
            for name, value in re.findall(r"([\w-]+)\s*:([^;]+)", declarations):
                style.pop(name, None)
                style[name] = value.strip().replace('"', "'")
    return "".join(f"{name}:{value};" for name, value in style.items())


def _selects(selector: str, path: tuple[Element, ...]) -> bool:
    *outer, own = (set(re.findall(r"\.?[^.]+", compound)) for compound in selector.split())
    ancestors = iter(path[:-1])
    return own <= path[-1] and all(any(wanted <= element for element in ancestors) for wanted in outer)
