"""Kinds that other Python packages add. Installing one is the only way in: a spec names a kind, and never code."""

from functools import cache
from typing import TYPE_CHECKING, Any

from worked.kit import Refusal, quoted
from worked.kit.fields import normal_name
from worked.kit.kind import Kind

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "worked.kinds"


@cache
def offered() -> "dict[str, list[EntryPoint]]":
    """None is imported until its kind is asked for."""
    from importlib.metadata import entry_points  # slow to import, and most specs name only our own kinds

    found: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        found.setdefault(normal_name(entry.name), []).append(entry)
    return found


def package_of(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.module


@cache
def loaded(name: str) -> Kind[Any]:
    entry, *rivals = offered()[name]
    opening = f"the kind {quoted(name)} of the plug-in {package_of(entry)}"
    if rivals:
        raise Refusal(f"{opening} is also offered by {package_of(rivals[0])}; uninstall one of them", "kind")
    try:
        kind = entry.load()
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
        raise Refusal(f"{opening} could not be loaded ({cause}); mend or uninstall it", "kind") from None
    if not isinstance(kind, Kind) or kind.name != name:
        raise Refusal(f"{opening} must be a Kind of that name, but {entry.value} is not; mend the entry point", "kind")
    return kind
