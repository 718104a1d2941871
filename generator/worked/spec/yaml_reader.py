"""YAML to lists, mappings and text. No scalar is converted, so `no` and `007` stay words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from worked.errors import KeyPath, WorkedError, quoted
from worked.spec.source import Place, Source

MOST_DEPTH = 50
MOST_NODES = 1_000_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTE_ADVICE = "a backslash in double quotes is an escape; use single quotes around LaTeX"
_ESCAPED_LATEX = re.compile(r"[\x00-\x08\x0b-\x1f\x85\xa0\u2028\u2029]|\t(?:imes|ext|heta|o\b)|\$[^$]*[\t\n][^$]*\$")


@dataclass
class _Node:
    value: Any  # text, a list of nodes, or a mapping from text to (the key's line, a node)
    line: int
    text_line: int | None = None
    size: int = 1
    depth: int = 0


@dataclass
class _Reader:
    name: str
    events: Iterator[Any]
    anchors: dict[str, _Node] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def message(self, line: int, text: str) -> str:
        return f"{self.name}:{line}: {text}"

    def node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if depth > MOST_DEPTH:
            raise WorkedError(self.message(line, f"the nesting is past the limit of {MOST_DEPTH} levels"))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                advice = "it must be complete before it is used; text that starts with * needs quotes"
                raise WorkedError(self.message(line, f"*{event.anchor} refers to no finished anchor; {advice}"))
            return self.anchors[event.anchor]
        if getattr(event, "tag", None):
            self.faults.append(self.message(line, "text that starts with ! needs single quotes around it"))
        if isinstance(event, yaml.ScalarEvent):
            if event.style == '"' and _ESCAPED_LATEX.search(event.value):
                self.faults.append(self.message(line, _QUOTE_ADVICE))
            node = _Node(event.value, line, line + 1 if event.style == "|" else None)
        else:
            node = self.collection(event, line, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def collection(self, start: Any, line: int, depth: int) -> _Node:
        children: list[_Node] = []
        events = []
        size = 1
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            events.append(event)
            children.append(self.node(event, depth + 1))
            size += children[-1].size
            if size > MOST_NODES or children[-1].depth >= MOST_DEPTH:
                limits = f"{MOST_NODES:,} values and {MOST_DEPTH} levels"
                raise WorkedError(self.message(line, f"the data is past the limit of {limits}; use a _file input"))
        is_list = isinstance(start, yaml.SequenceStartEvent)
        if start.flow_style and _splits_a_value(events, is_list):
            advice = "quote each item that holds a comma, or write numbers without one"
            self.faults.append(self.message(line, f"YAML splits this at every comma; {advice}"))
        height = 1 + max((child.depth for child in children), default=0)
        return _Node(children if is_list else self.mapping(children), line, None, size, height)

    def mapping(self, children: list[_Node]) -> dict[str, tuple[int, _Node]]:
        entries: dict[str, tuple[int, _Node]] = {}
        merged: dict[str, tuple[int, _Node]] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                self.faults.append(self.message(key.line, "text that starts with { or [ needs single quotes"))
            elif key.value == "<<" and isinstance(value.value, dict):
                merged |= value.value
            elif key.value in entries:
                first = entries[key.value][0]
                self.faults.append(self.message(key.line, f"{quoted(key.value)} is also on line {first}; keep one"))
            else:
                entries[key.value] = key.line, value
        return merged | entries


def _splits_a_value(events: list[Any], is_list: bool) -> bool:
    """Whether a comma in an inline list or mapping seems meant as part of a value, as in `5,000`."""
    step = 1 if is_list else 2
    tight: list[Any] = []
    for before, after in zip(events[step - 1 :: step], events[step::step], strict=False):
        plain = all(isinstance(event, yaml.ScalarEvent) and not event.style for event in (before, after))
        if plain and (before.end_mark.line, before.end_mark.column + 1) == (
            after.start_mark.line,
            after.start_mark.column,
        ):
            tight.append(after)
    if not is_list:
        return any(event.value.isdigit() and events[events.index(event) + 1].value == "" for event in tight)
    return 0 < len(tight) < len(events) - 1 or any(
        re.fullmatch(r"0\d\d", event.value) and not int(event.value) for event in tight
    )


def _plain(node: _Node, path: KeyPath, line: int, source: Source) -> Any:
    source.places[path] = Place(source.name, line, node.text_line)
    if isinstance(node.value, list):
        return [_plain(item, (*path, index), item.line, source) for index, item in enumerate(node.value)]
    if isinstance(node.value, dict):
        return {key: _plain(item, (*path, key), at, source) for key, (at, item) in node.value.items()}
    return node.value


def _advice(error: yaml.MarkedYAMLError, text: str) -> str:
    mark = error.problem_mark
    line = "".join(text.split("\n")[mark.line : mark.line + 1]) if mark else ""
    if "escape" in str(error.problem) or "hexdecimal" in str(error.problem):
        return _QUOTE_ADVICE
    if "\t" in line:
        return "YAML does not allow a tab here; use spaces"
    if "mapping values" in str(error.problem):
        return "this line has a colon that YAML cannot place; quote text that holds ': ', and check the indentation"
    return (
        f"this is not valid YAML ({error.problem}); check the indentation and the space after each colon, "
        "and put single quotes around text with special characters"
    )


def read_yaml(text: str, name: str) -> tuple[Source, list[str]]:
    """The data, and the faults that did not stop it being read."""
    reader = _Reader(name, iter(yaml.parse(text, _LOADER)))
    try:
        roots = [reader.node(event, 0) for event in reader.events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        unclosed = "scanning" in str(error.context) or "flow" in str(error.context)
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        raise WorkedError(*reader.faults, reader.message(mark.line + 1 if mark else 1, _advice(error, text))) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise WorkedError(reader.message(line, "this line has a control character; delete it")) from None
    roots = [root for root in roots if root.value != ""]
    if len(roots) > 1:
        raise WorkedError(reader.message(roots[1].line, "a second document starts here; list them under problems"))
    source = Source(name)
    if roots:
        source.data = _plain(roots[0], (), roots[0].line, source)
    return source, reader.faults
