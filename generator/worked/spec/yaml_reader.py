"""YAML to lists, mappings and text. No scalar is converted, so `no` and `007` stay words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import yaml

from worked.errors import KeyPath, WorkedError, quoted
from worked.spec import yaml_traps
from worked.spec.source import MOST_DEPTH, Place, Source, tidy

MOST_NODES = 1_000_000
_CHARACTERS_A_NODE = 100  # long text counts as many values, since an alias repeats it for nothing

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_LARGE = f"the data is past the limit of {MOST_NODES:,} values; move long text into a file, as with corpus_file"


@dataclass(slots=True)
class _Node:
    value: Any  # text, a list of nodes, or a mapping from text to (the key's line, a node)
    line: int
    text_line: int | None = None
    is_folded: bool = False
    is_cut: bool = False
    is_split: bool = False
    is_blank: bool = False
    size: int = 1
    depth: int = 0


@dataclass
class _Reader:
    name: str
    lines: list[str]
    events: Iterator[Any]
    anchors: dict[str, _Node] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def note(self, line: int, messages: Iterable[str]) -> None:
        self.faults += [f"{self.name}:{line}: {message}" for message in messages]

    def stop(self, line: int, message: str) -> WorkedError:
        self.note(line, [message])
        return WorkedError(*self.faults)

    def node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if depth > MOST_DEPTH:
            raise self.stop(line, yaml_traps.TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                advice = "it must be complete before it is used; text that starts with * needs quotes"
                raise self.stop(line, f"*{event.anchor} refers to no finished anchor; {advice}")
            return self.anchors[event.anchor]
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            self.note(line, ["text that starts with ! needs single quotes around it"])
        node = self.scalar(event, line) if isinstance(event, yaml.ScalarEvent) else self.collection(event, line, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def scalar(self, event: Any, line: int) -> _Node:
        text, style = event.value, event.style
        if style == '"':
            self.note(line, yaml_traps.scalar_traps(event))
            text = tidy(text)
        node = _Node(text if style else yaml_traps.unquoted(text), line, size=1 + len(text) // _CHARACTERS_A_NODE)
        node.is_blank = not text.strip() and style not in ("'", '"')
        if style == "|":
            node.text_line = line + 1
        elif style == ">":
            node.is_folded = sum(bool(own.strip()) for own in self.lines[line : event.end_mark.line]) > 1
        elif not style:
            node.is_folded = event.end_mark.line >= line
            node.is_cut = " " in text and yaml_traps.is_cut(event, self.lines)
        return node

    def collection(self, start: Any, line: int, depth: int) -> _Node:
        children: list[_Node] = []
        events = []
        size = 1
        is_list = isinstance(start, yaml.SequenceStartEvent)
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            if start.flow_style or not is_list:
                events.append(event)
            children.append(self.node(event, depth + 1))
            size += children[-1].size
            if size > MOST_NODES or children[-1].depth >= MOST_DEPTH:
                raise self.stop(line, _TOO_LARGE if size > MOST_NODES else yaml_traps.TOO_DEEP)
        if start.flow_style:
            self.note(line, yaml_traps.inline_traps(events, is_list, self.lines))
        for key, value in () if is_list else zip(events[::2], events[1::2], strict=True):
            self.note(key.start_mark.line + 1, yaml_traps.entry_traps(key, value, self.lines))
        height = 1 + max((child.depth for child in children), default=0)
        is_split = bool(start.flow_style) and all(map(yaml_traps.is_plain, events))
        value = children if is_list else self.mapping(children)
        return _Node(value, line, is_split=is_split, size=size, depth=height)

    def mapping(self, children: list[_Node]) -> dict[str, tuple[int, _Node]]:
        entries: dict[str, tuple[int, _Node]] = {}
        merged: dict[str, tuple[int, _Node]] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key.value, str):
                self.note(key.line, ["text that starts with { or [ needs single quotes around it"])
            elif key.value == "<<" and (others := _mappings(value)):
                for other in others:
                    merged = other | merged
            elif key.value in entries:
                self.note(key.line, [f"{quoted(key.value)} is also on line {entries[key.value][0]}; keep one"])
            else:
                entries[key.value] = key.line, value
        return merged | entries


def _mappings(node: _Node) -> list[dict[str, tuple[int, _Node]]]:
    """What `<<` merges: one mapping, or a list of them."""
    values = [item.value for item in node.value] if isinstance(node.value, list) else [node.value]
    return values if all(isinstance(value, dict) for value in values) else []


def _plain(node: _Node, path: KeyPath, line: int, source: Source) -> Any:
    typed = node.is_folded, node.is_cut, node.is_split, node.is_blank
    source.places[path] = Place(source.name, line, node.text_line, *typed)
    if isinstance(node.value, list):
        return [_plain(item, (*path, index), item.line, source) for index, item in enumerate(node.value)]
    if isinstance(node.value, dict):
        return {key: _plain(item, (*path, key), at, source) for key, (at, item) in node.value.items()}
    return node.value


def read_yaml(text: str, name: str) -> tuple[Source, list[str]]:
    """The data, and the faults that did not stop it being read."""
    content = text.encode(errors="surrogatepass")
    reader = _Reader(name, text.split("\n"), iter(yaml.parse(content, _LOADER)))
    try:
        # Counting is far quicker than building, so a spec that is too large is refused before anything is built.
        nodes: Iterator[Any] = (event for event in yaml.parse(content, _LOADER) if isinstance(event, yaml.NodeEvent))
        if len(content) > MOST_NODES and (last := next(islice(nodes, MOST_NODES, None), None)):
            raise reader.stop(last.start_mark.line + 1, _TOO_LARGE)
        roots = [reader.node(event, 0) for event in reader.events if isinstance(event, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        if (mended := yaml_traps.with_stated_indents(reader.lines)) != text:
            return read_yaml(mended, name)
        raise reader.stop(*yaml_traps.syntax_advice(error, reader.lines)) from None
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        raise reader.stop(line, "this line has a control character; delete it, and save the file as UTF-8") from None
    roots = [root for root in roots if root.value != ""]
    if len(roots) > 1:
        raise reader.stop(roots[1].line, "a second document starts here; list them under problems")
    source = Source(name)
    if roots:
        source.data = _plain(roots[0], (), roots[0].line, source)
    return source, reader.faults
