"""An author's method, parsed and checked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from worked.kit import Fault, KeyPath, Refusal, nearest, quoted
from worked.kit.maths import (
    NAME,
    Comparison,
    Expr,
    Formula,
    Shape,
    Sym,
    described,
    nodes,
    parse_condition,
    parse_formula,
    shaped,
)
from worked.kit.page import NO_TEXT, Blocks, Math, Text, math
from worked.topics.formula.inputs import Method, TypedStep
from worked.topics.formula.names import latex_of


class Prose(Protocol):
    """How the author's words are read."""

    def line(self, typed: str) -> Text: ...
    def blocks(self, typed: str) -> Blocks: ...
    def latex(self, typed: str) -> str: ...


class Wrong(NamedTuple):
    name: str
    formula: Expr
    because: Text


@dataclass(frozen=True, eq=False)
class Step:
    """One with no name works out a part of a later step's formula, and its `subject` is that part alone."""

    place: int
    name: str
    subject: Formula | Expr
    as_parsed: Expr
    title: Text
    why: Blocks
    mistakes: Sequence[Wrong] = ()

    @property
    def result(self) -> Expr:
        """What stands for it in later formulas."""
        return self.subject.left if isinstance(self.subject, Formula) else self.subject

    @property
    def at(self) -> KeyPath:
        return "steps", self.place, "formula"


class Condition(NamedTuple):
    typed: str
    comparisons: Sequence[Comparison]


@dataclass
class Calculation:
    symbols: dict[str, Sym] = field(default_factory=dict)
    meanings: dict[str, Text] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)

    def named(self, name: str) -> Text:
        """`the vocabulary size V`."""
        symbol = math(self.symbols[name].latex)
        if not (meaning := self.meanings.get(name)):
            return symbol
        ends_in_a_symbol = isinstance(meaning.spans[-1], Math) or len(meaning.words.split()[-1]) == 1
        return meaning + " (" + symbol + ")" if ends_in_a_symbol else meaning + " " + symbol

    def needs(self, expr: Expr) -> list[Step]:
        """The steps whose results stand in it."""
        used = set(nodes(expr))
        return [step for step in self.steps if step.result in used]


def read_calculation(method: Method, givens: Mapping[str, Shape], prose: Prose) -> Calculation:
    reader = _Reader(method, prose)
    for name, shape in givens.items():
        with reader.at("given", name):
            reader.shapes[reader.define(name)] = shape
    for place, typed in enumerate(method.steps):
        reader.step(place, typed)
    reader.finish()
    if reader.faults:
        raise Refusal(reader.faults)
    return reader.made


@dataclass
class _Reader:
    method: Method
    prose: Prose
    made: Calculation = field(default_factory=Calculation)
    shapes: dict[Sym, Shape] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    is_shaped: bool = True  # until a formula is refused; the sizes in later ones are then not known

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults += [Fault(fault.message, path) for fault in refusal.faults]

    def define(self, name: str) -> Sym:
        symbols, typed = self.made.symbols, self.method.symbols.get(name)
        if not NAME.fullmatch(name) or len(name) > 60:
            remedy = "use letters, digits and _, as in c_star, and give it any other look under symbols"
            raise Refusal(f"{quoted(name)} cannot be a name; {remedy}")
        if name in symbols:
            raise Refusal(f"{quoted(name)} has a value already; give this one another name")
        symbol = Sym(latex_of(name))
        with self.at("symbols", name):
            symbol = Sym(self.prose.latex(typed.latex)) if typed and typed.latex else symbol
            self.made.meanings |= {name: self.prose.line(typed.meaning)} if typed and typed.meaning else {}
        twin = next((other for other, own in symbols.items() if own == symbol), None)
        symbols[name] = symbol
        if twin:
            raise Refusal(f"{quoted(name)} and {quoted(twin)} would print alike; rename one")
        return symbol

    def symbol(self, name: str) -> Sym:
        if name in self.made.symbols:
            return self.made.symbols[name]
        if any(_sides(step.formula)[0] == name for step in self.method.steps):
            raise Refusal(f"{quoted(name)} is used before it is worked out; move its step earlier")
        known = list(self.made.symbols)
        remedy = nearest(name, known) if known else "add it under given"
        if len(name) > 1 and set(name) <= set(known):
            remedy = f"write {' * '.join(name)} to multiply"
        raise Refusal(f"{quoted(name)} is not a given or an earlier step; {remedy}")

    def formula(self, typed: str) -> tuple[Expr, Expr, Shape]:
        """As it is parsed, as it is written for its shapes, and the shape of its value."""
        parsed = parse_formula(typed, self.symbol)
        return parsed, *(shaped(parsed, self.shapes) if self.is_shaped else (parsed, ()))

    def step(self, place: int, typed: TypedStep) -> None:
        (name, right), before = _sides(typed.formula), len(self.faults)
        title, why, wrong = NO_TEXT, self.prose.blocks(""), []
        with self.at("steps", place, "formula"):
            parsed, written, shape = self.formula(right)
        is_read = len(self.faults) == before
        self.is_shaped &= is_read
        for number, mistake in enumerate(typed.mistakes):
            with self.at("steps", place, "mistakes", number, "formula"):
                left, instead = _sides(mistake.formula)
                if not name or left not in ("", name):
                    raise Refusal("a mistake is another right side for its step, which needs a name as in V = ...")
                _, formula, own = self.formula(instead)
                if self.is_shaped and len(own) != len(shape):
                    raise Refusal(f"this gives {described(own)}, but its step gives {described(shape)}; mend it")
                wrong.append(Wrong(mistake.name or f"{name}-{number + 1}", formula, self.prose.line(mistake.because)))
        with self.at("steps", place, "title"):
            title = self.prose.line(typed.title)
        with self.at("steps", place, "why"):
            why = self.prose.blocks(typed.why)
        with self.at("steps", place, "formula"):
            left_side = self.define(name) if name else None
            if is_read:
                self.shapes |= {left_side: shape} if left_side else {}
                subject = Formula(left_side, written) if left_side else written
                self.made.steps.append(Step(place, name, subject, parsed, title, why, wrong))

    def compared(self, comparison: Comparison) -> Comparison:
        left, sign, right = comparison
        if not self.is_shaped:
            return comparison
        shaped(left - right, self.shapes)
        return Comparison(shaped(left, self.shapes)[0], sign, shaped(right, self.shapes)[0])

    def finish(self) -> None:
        for name in self.method.symbols.keys() - self.made.symbols.keys():
            said = f"{quoted(name)} is not a given or a step; {nearest(name, self.made.symbols)}"
            self.faults.append(Fault(said, ("symbols", name)))
        for place, typed in enumerate(self.method.require):
            with self.at("require", place):
                self.made.conditions.append(
                    Condition(typed, list(map(self.compared, parse_condition(typed, self.symbol))))
                )
        for step in self.made.steps if self.is_shaped else ():
            later = (own.subject.right for own in self.made.steps[step.place + 1 :] if isinstance(own.subject, Formula))
            if not step.name and (
                step.result in self.made.symbols.values() or not any(step.result in nodes(own) for own in later)
            ):
                said = "this step has no name, and is no part of a later formula; write it like V = k * N^b"
                self.faults.append(Fault(said, step.at))


def _sides(typed: str) -> tuple[str, str]:
    left, is_named, right = typed.partition("=")
    return (left.strip(), right) if is_named else ("", typed)
