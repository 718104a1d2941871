"""The author's own prose in a spec."""

from collections.abc import Callable, Mapping
from typing import Any

from worked.document.blocks import Blocks, Paragraph
from worked.document.image import Image
from worked.document.inline import Text
from worked.errors import Fault, KeyPath, Refusal
from worked.spec.files import Files

_NO_IMAGES: Mapping[str, Image] = {}


def authored(
    source: str, key: str, images: Mapping[str, Image] = _NO_IMAGES, inputs: Mapping[str, Any] | None = None
) -> Blocks:
    """`images` are those that `prose_faults` has read."""
    return _blocks(source, (key,), images.__getitem__, inputs)


def authored_line(source: str, at: KeyPath, inputs: Mapping[str, Any] | None = None) -> Text:
    """An option or a marking point, in which `1.` or `- x` starts no list."""
    (block,) = _blocks(source, at, None, inputs) or [Paragraph(Text())]
    assert isinstance(block, Paragraph)
    return block.text


def prose_faults(
    source: str, key: str, files: Files, images: dict[str, Image], inputs: Mapping[str, Any] | None = None
) -> list[Fault]:
    """The images that it names are added to `images`."""
    try:
        _blocks(source, (key,), lambda path: images.setdefault(path, files.image(path)), inputs)
    except Refusal as refusal:
        return refusal.faults
    return []


def _blocks(source: str, at: KeyPath, image: Callable[[str], Image] | None, inputs: Mapping[str, Any] | None) -> Blocks:
    if not source.strip():
        return ()
    from worked.spec.prose import prose  # most specs have none, and the Markdown parser is slow to import

    try:
        return prose(source, None if inputs is None else {n: _written(value) for n, value in inputs.items()}, image)
    except Refusal as refusal:
        raise Refusal(Fault(f"{at[0]}: {fault.message}", at, fault.line) for fault in refusal.faults) from None


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_written(item)}" for key, item in value.items())
    return "; ".join(map(_written, value)) if isinstance(value, list) else str(value).strip()
