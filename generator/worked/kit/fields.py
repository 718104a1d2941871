"""The types of a kind's inputs. A spec gives every scalar as text, and these read it."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema, core_schema

from worked.errors import Fault, Refusal, quoted
from worked.maths.typed import read_number

# Marks a text input that can also be given as `<name>_file`.
FROM_FILE = "from file"


class Model(BaseModel):
    """A kind's inputs. A field's description is what the reference and the schema say of it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # Inputs of which a problem has one: stating one sets aside the sheet's defaults for the others.
    alternatives: ClassVar[tuple[str, ...]] = ()

    def faults(self) -> Iterator[Fault]:
        """What is wrong with the inputs taken together."""
        yield from ()

    def idle(self) -> Mapping[str, str]:
        """Each input that has no effect beside the others, and what would give it one."""
        return {}

    def comma_doubts(self) -> Iterator[Fault]:
        """Items of a list that may be one, and so are refused if it was YAML that cut them at a comma."""
        yield from ()

    @model_validator(mode="after")
    def _refuse_faults(self) -> Self:
        if faults := list(self.faults()):
            raise Refusal(faults)
        return self


class reader:
    """Annotates a field that `read` makes from one piece of text, raising Refusal if it cannot."""

    def __init__(self, read: Callable[[str], Any], *, numeric: bool = False, lines: bool = False) -> None:
        self.read = read
        self.numeric = numeric
        self.lines = lines  # a list is taken as the text's lines

    def _validate(self, typed: object) -> Any:
        if self.lines and isinstance(typed, list) and all(isinstance(line, str) for line in typed):
            try:
                return self.read("\n".join(" ".join(line.split("\n")) for line in typed))
            except Refusal as refusal:
                raise Refusal(
                    Fault(fault.message, (fault.line - 1,) if fault.line else ()) for fault in refusal.faults
                ) from None
        if not isinstance(typed, str):
            wanted = (
                "one number here"
                if self.numeric
                else "text here; put it in single quotes, or on its own lines after a |"
            )
            raise Refusal([Fault(f"expected {wanted}", code="other-shape")])
        return self.read(typed)

    def __get_pydantic_core_schema__(self, _source: Any, _handler: GetCoreSchemaHandler) -> CoreSchema:
        forms: list[Any] = [core_schema.str_schema()]
        forms += [core_schema.float_schema()] if self.numeric else []
        forms += [core_schema.list_schema(core_schema.str_schema())] if self.lines else []
        return core_schema.no_info_plain_validator_function(
            self._validate, json_schema_input_schema=core_schema.union_schema(forms)
        )


def read_count(typed: str, least: int = 0) -> int:
    number = read_number(typed, count=True)
    if number.denominator != 1 or number < least:
        raise Refusal(f"expected a whole number, {least} or more, not {quoted(typed)}")
    return int(number)


def read_positive(typed: str) -> int:
    return read_count(typed, 1)


def up_to(most: int) -> reader:
    def read(typed: str) -> int:
        if (number := read_positive(typed)) > most:
            raise Refusal(f"{number} is past the limit of {most}")
        return number

    return reader(read, numeric=True)


def read_amount(typed: str) -> Fraction:
    if (number := read_number(typed)) <= 0:
        raise Refusal(f"expected a number above 0, not {quoted(typed)}")
    return number


def _read_zero_or_more(typed: str) -> Fraction:
    if (number := read_number(typed)) < 0:
        raise Refusal(f"expected a number, 0 or more, not {quoted(typed)}")
    return number


def read_probability(typed: str) -> Fraction:
    if not 0 <= (number := read_number(typed)) <= 1:
        raise Refusal(f"expected a probability from 0 to 1, not {quoted(typed)}; a percentage needs its % sign")
    return number


def _lines(typed: object) -> object:
    return [line.strip() for line in typed.splitlines() if line.strip()] if isinstance(typed, str) else typed


def split_names(typed: object) -> object:
    return [name.strip() for name in typed.split(",") if name.strip()] if isinstance(typed, str) else typed


def normal_name(typed: str) -> str:
    """A name however it was typed: `Add One`, `add_one` and `add-one` are the same."""
    return re.sub(r"[\s_–-]+", "-", typed.strip().casefold())


class choice:
    """Annotates a Literal: it is matched in any letter case, and under the other names given."""

    def __init__(self, others: Mapping[str, str] | None = None) -> None:
        self.others = others or {}

    def _usual(self, typed: object) -> object:
        return self.others.get(normal_name(typed), normal_name(typed)) if isinstance(typed, str) else typed

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._usual, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: Callable[[CoreSchema], Any]) -> Any:
        return handler(schema) | {"other_names": list(self.others)}


Count = Annotated[int, reader(read_count, numeric=True)]
Positive = Annotated[int, reader(read_positive, numeric=True)]
Amount = Annotated[Fraction, reader(read_amount, numeric=True)]
ZeroOrMore = Annotated[Fraction, reader(_read_zero_or_more, numeric=True)]
Probability = Annotated[Fraction, reader(read_probability, numeric=True)]
Names = Annotated[list[str], BeforeValidator(split_names, json_schema_input_type=list[str] | str)]
Lines = Annotated[list[str], BeforeValidator(_lines, json_schema_input_type=list[str] | str)]
