"""Formulas as authors type them. They are parsed into expressions, and never run as code."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from worked.errors import Refusal, nearest, quoted
from worked.maths.expressions import Expr, Op, call, expression, root
from worked.maths.typed import read_number

LONGEST, DEEPEST = 1000, 30
MANY = 100
# How many operands each takes, at the least and at the most.
FUNCTIONS = {
    **dict.fromkeys(
        ("sqrt", "exp", "ln", "log2", "log10", "sin", "cos", "tan", "abs", "floor", "ceil", "factorial"), (1, 1)
    ),
    **dict.fromkeys(("sigmoid", "tanh", "relu", "sum", "product", "mean", "norm", "softmax", "transpose"), (1, 1)),
    **dict.fromkeys(("root", "choose", "dot"), (2, 2)),
    **dict.fromkeys(("min", "max"), (1, MANY)),
}
COMPARISONS = {"<": "<", "<=": "≤", "≤": "≤", ">": ">", ">=": "≥", "≥": "≥", "=": "=", "==": "=", "!=": "≠", "≠": "≠"}
NAME = re.compile(r"[^\W\d_]\w*")

SIGNS = str.maketrans("−–×·⋅÷", "--***/")
_TOKEN = re.compile(rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?%?|{NAME.pattern}|\*\*|[<>=!]=|\S")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_THOUSANDS = re.compile(r"(?<![\w.])[0-9]{1,3}(,[0-9]{2,3})*,[0-9]{3}\b")
_CLOSING = {"(": ")", "[": "]"}
_REMEDIES = {
    "!": "write factorial(n)",
    "|": "write abs(x), or norm(v) for a vector",
    "√": "write sqrt(x)",
    "°": "angles are in radians, so write a * pi / 180",
    "{": "use round brackets",
    "\\": "a formula is not LaTeX, so write it like a / b or sqrt(x)",
    "$": "a formula is not LaTeX, so write it like a / b or sqrt(x)",
    ",": "a number has no commas, and a list stands in square brackets",
}

Names = Callable[[str], Expr]


class Comparison(NamedTuple):
    left: Expr
    sign: str  # one of < ≤ > ≥ = ≠
    right: Expr


def parse_formula(typed: str, named: Names) -> Expr:
    """`named` gives what a name stands for, or refuses it."""
    parser = _Parser(typed, named)
    formula = parser.sum()
    parser.end()
    return formula


def parse_condition(typed: str, named: Names) -> list[Comparison]:
    """`0 < p <= 1` is two comparisons."""
    parser = _Parser(typed, named)
    sides, signs = [parser.sum()], []
    while sign := parser.take(*COMPARISONS):
        signs.append(COMPARISONS[sign])
        sides.append(parser.sum())
    parser.end()
    if not signs:
        raise Refusal(f"{quoted(typed)} compares nothing; write it like V < N")
    return [Comparison(left, sign, right) for sign, (left, right) in zip(signs, pairwise(sides), strict=True)]


class _Parser:
    def __init__(self, typed: str, named: Names) -> None:
        if len(typed) > LONGEST:
            raise Refusal(f"a formula is past the limit of {LONGEST:,} characters; split it into steps")
        if (commas := _THOUSANDS.search(typed)) and (", " in typed or ",0" in commas[0]):
            raise Refusal(f"{quoted(commas[0])} may be one number or two; drop its comma, or put a space after it")
        text = _RAISED.sub(lambda raised: "^" + normalize("NFKC", raised[0]), typed)
        self.tokens: list[str] = _TOKEN.findall(text.translate(SIGNS))[::-1]
        self.named, self.depth, self.last = named, 0, ""

    def take(self, *wanted: str) -> str:
        if self.tokens and self.tokens[-1] in wanted:
            self.last = self.tokens.pop()
            return self.last
        return ""

    def end(self) -> None:
        if self.tokens:
            raise self.unexpected()

    def unexpected(self) -> Refusal:
        token = self.tokens[-1]
        if token in _CLOSING.values():
            return Refusal(f"the bracket {token} closes nothing; open it, or remove it")
        if token in ("and", "or"):
            return Refusal(f"{quoted(token)} cannot stand here; list the conditions, all of which must hold")
        if token == "(" or token[0].isalnum() or token[0] == "." != token:
            return Refusal(f"there is no sign between {quoted(self.last)} and {quoted(token)}; write * to multiply")
        remedy = "a step has one = sign, after its name" if token in COMPARISONS else "the signs are + - * / ^ @"
        return Refusal(f"{quoted(token)} cannot stand here; {_REMEDIES.get(token, remedy)}")

    def sum(self) -> Expr:
        left = self.product()
        while sign := self.take("+", "-"):
            left = left + self.product() if sign == "+" else left - self.product()
        return left

    def product(self) -> Expr:
        left = self.signed()
        while sign := self.take("*", "/", "@"):
            right = self.signed()
            left = left * right if sign == "*" else left / right if sign == "/" else left @ right
            self.check_depth(left)
        return left

    def signed(self) -> Expr:
        """A power binds more tightly than the sign before it, and to the right: -a^b^c is -(a^(b^c))."""
        self.depth += 1
        self.check_depth()
        if sign := self.take("-", "+"):
            value = -self.signed() if sign == "-" else self.signed()
        else:
            value = self.indexed()
            if self.take("^", "**"):
                if self.tokens[-1:] == ["T"] and not self.is_named("T"):
                    raise Refusal("'T' is not a given; for a transpose, write transpose(W)")
                value = call("exp", self.signed()) if value == E else value ** self.signed()
        self.depth -= 1
        return value

    def check_depth(self, built: Expr | None = None) -> None:
        height = 0
        while isinstance(built, Op) and built.operands:
            built, height = built.operands[0], height + 1
        if self.depth + height > DEEPEST:
            raise Refusal(f"a formula is past the limit of {DEEPEST} levels of nesting; split it into steps")

    def indexed(self) -> Expr:
        value = self.atom()
        while self.take("["):
            earlier = value.operands if isinstance(value, Op) and value.operator == "index" else (value,)
            value = call("index", *earlier, *self.listed("["))
        return value

    def listed(self, opening: str) -> list[Expr]:
        items = [self.sum()]
        while self.take(","):
            items.append(self.sum())
        if not self.take(_CLOSING[opening]):
            if self.tokens and self.tokens[-1] not in _CLOSING.values():
                raise self.unexpected()
            raise Refusal(f"the bracket {opening} is never closed; add {_CLOSING[opening]}")
        return items

    def atom(self) -> Expr:
        if not self.tokens:
            after = f" after {quoted(self.last)}" if self.last else ""
            raise Refusal(f"a number or a name is missing{after}; finish the formula")
        if self.take("["):
            items = self.listed("[")
            are_rows = all(isinstance(item, Op) and item.operator == "vector" for item in items)
            return call("matrix" if are_rows else "vector", *items)
        if self.take("("):
            inner, *more = self.listed("(")
            if more:
                raise Refusal("a comma cannot stand here; " + _REMEDIES[","])
            return inner
        token = self.tokens[-1]
        if re.match(r"\.?[0-9]", token):
            return expression(read_number(self.take(token)))
        if not NAME.fullmatch(token):
            if token in _CLOSING.values() and self.last:
                raise Refusal(f"a number or a name is missing after {quoted(self.last)}; finish the formula")
            raise self.unexpected()
        self.take(token)
        return self.function(token) if self.tokens[-1:] == ["("] else self.name(token)

    def name(self, token: str) -> Expr:
        try:
            return self.named(token)
        except Refusal:
            if token in FUNCTIONS or token == "log":
                raise Refusal(f"{token} is a function; put what it takes in brackets, as in {token}(x)") from None
            if token in _CONSTANTS:
                return _CONSTANTS[token]
            raise

    def function(self, name: str) -> Expr:
        if name.casefold() in ("log", "lg"):
            raise Refusal(f"the base of {name} is in doubt; write ln, log2 or log10")
        if name.casefold() in ("len", "length", "count", "size"):
            raise Refusal(f"there is no function {quoted(name)}; make the number of entries a given")
        if (usual := name.casefold()) not in FUNCTIONS:
            remedy = f"write {name} * (...) to multiply" if self.is_named(name) else nearest(name, FUNCTIONS)
            raise Refusal(f"there is no function {quoted(name)}; {remedy}")
        self.take("(")
        operands, (least, most) = self.listed("("), FUNCTIONS[usual]
        if not least <= len(operands) <= most:
            wanted = "one number or list, such as [a, b]" if most == 1 else f"{most} at most" if most > 2 else "two"
            raise Refusal(f"{usual} takes {wanted}, but has {len(operands)}; mend its brackets")
        return root(operands[0], 2) if usual == "sqrt" else call(usual, *operands)

    def is_named(self, name: str) -> bool:
        try:
            return bool(self.named(name))
        except Refusal:
            return False


E = call("exp", 1)
_CONSTANTS = {"e": E, "pi": call("pi"), "π": call("pi")}
