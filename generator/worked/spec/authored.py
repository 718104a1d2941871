"""The author's own prose in a spec."""

from collections.abc import Mapping
from typing import Any

from worked.document.blocks import Blocks
from worked.errors import Fault, Refusal


def authored(source: str, key: str, inputs: Mapping[str, Any] | None = None) -> Blocks:
    if not source.strip():
        return ()
    from worked.spec.prose import prose  # most specs have none, and the Markdown parser is slow to import

    try:
        return prose(source, None if inputs is None else {name: _written(value) for name, value in inputs.items()})
    except Refusal as refusal:
        raise Refusal(Fault(f"{key}: {fault.message}", key, fault.line) for fault in refusal.faults) from None


def prose_faults(source: str, key: str, inputs: Mapping[str, Any] | None = None) -> list[Fault]:
    try:
        authored(source, key, inputs)
    except Refusal as refusal:
        return refusal.faults
    return []


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_written(item)}" for key, item in value.items())
    return "; ".join(map(_written, value)) if isinstance(value, list) else str(value).strip()
