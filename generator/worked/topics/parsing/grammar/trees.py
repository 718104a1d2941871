"""The types of inputs that hold trees."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from worked.kit import Fault, Model, Refusal, choice
from worked.kit.maths import Tree
from worked.topics.parsing.algorithms.tree_reader import MOST_FAULTS, MOST_NODES, read_trees


class TreeInputs(Model):
    """The base of inputs with trees. Its key is read first, and decides how their labels are read."""

    function_tags: Annotated[Literal["drop", "keep"], choice()] = Field(
        "drop", description="whether a Penn label such as NP-SBJ is read as NP (drop) or as it stands (keep)"
    )


# A treebank is validated again for each variant that is drawn around it.
@lru_cache(maxsize=256)
def _read(typed: str, keeps_tags: bool, top: str = "TOP") -> tuple[Tree, ...]:
    return tuple(read_trees(typed, keep_function_tags=keeps_tags, top=top))


def typed_trees(typed: object, keeps_tags: bool = False, top: str = "TOP") -> tuple[Tree, ...]:
    """The trees of a block of text, or of a list."""
    if isinstance(typed, str):
        return _read(typed, keeps_tags, top)
    if not (isinstance(typed, list) and typed and all(isinstance(item, str) for item in typed)):
        raise Refusal(
            "expected trees like (S (NP Mary) (VP sleeps)); put a tree in single quotes, or on its own lines "
            "after a |, if it has square brackets or a colon"
        )
    trees: list[Tree] = []
    faults: list[Fault] = []
    for index, item in enumerate(typed):
        try:
            trees += _read(item, keeps_tags, top)
        except Refusal as refusal:
            faults += [Fault(fault.message, (index,), fault.line) for fault in refusal.faults]
        if len(trees) > MOST_NODES:
            raise Refusal(f"the trees are past the limit of {MOST_NODES:,} nodes; use fewer")
    if faults:
        raise Refusal(faults[:MOST_FAULTS])
    return tuple(trees)


def read_by(read: Callable[[object, bool, Mapping[str, Any]], Any]) -> GetPydanticSchema:
    """`read` takes what was typed, whether function tags are kept, and the inputs read before this one."""

    def schema(_source: Any, _handler: Any) -> CoreSchema:
        text = core_schema.str_schema()
        return core_schema.with_info_plain_validator_function(
            lambda typed, info: read(typed, info.data.get("function_tags") == "keep", info.data),
            json_schema_input_schema=core_schema.union_schema([text, core_schema.list_schema(text)]),
        )

    return GetPydanticSchema(schema)


ManyTrees = Annotated[tuple[Tree, ...], read_by(lambda typed, keeps_tags, _: typed_trees(typed, keeps_tags))]
