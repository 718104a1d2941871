"""What a spec may say, read from the models and the kinds. The starter, the schema and the reference all use it."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from worked.kit.fields import Model
from worked.spec.problems import file_inputs
from worked.spec.ranges import as_typed


@dataclass(frozen=True)
class Key:
    name: str
    description: str
    shape: dict[str, Any]  # pydantic's JSON Schema for its value
    is_required: bool = False
    default: str = ""  # as it would be typed, if it is one plain value
    file_of: str = ""  # the input that this key reads from a file

    @property
    def choices(self) -> list[str]:
        """The names that it takes, the default first."""
        names = [str(name) for form in self.shape.get("anyOf", [self.shape]) for name in form.get("enum", [])]
        return sorted(names, key=lambda name: name != self.default)


class _Shapes(GenerateJsonSchema):
    def default_schema(self, schema: Any) -> Any:
        """A default may be a Fraction, which JSON cannot hold."""
        return self.generate_inner(schema["schema"])


def keys_in(model: type[Model]) -> list[Key]:
    """The required keys first, and each `_file` key after its input."""
    schema = model.model_json_schema(schema_generator=_Shapes)
    files = {name: key for key, name in file_inputs(model).items()}

    def keys() -> Iterator[Key]:
        for name, field in sorted(model.model_fields.items(), key=lambda item: not item[1].is_required()):
            default = None if field.is_required() else as_typed(field.get_default(call_default_factory=True), Random(0))
            shape = _inlined(schema["properties"][name], schema.get("$defs", {}))
            yield Key(name, field.description or "", shape, default is None, default if type(default) is str else "")
            if name in files:
                meaning = f"in place of `{name}`: the path of a file that holds it, relative to the spec"
                yield Key(files[name], meaning, {"type": "string"}, file_of=name)

    return list(keys())


def _inlined(shape: Any, definitions: dict[str, Any]) -> Any:
    if isinstance(shape, dict):
        shape = definitions[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
        return {word: _inlined(part, definitions) for word, part in shape.items()}
    return [_inlined(part, definitions) for part in shape] if isinstance(shape, list) else shape
