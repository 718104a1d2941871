"""An evaluator of printed LaTeX that shares no code with the package, to check that what is printed is true."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle, pairwise
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from worked.testing import operations as do
from worked.testing.operations import WIDE, alike, flat, real

TOKEN = re.compile(r"\d+(?:\.\d+)?|\\log_2|\\[a-zA-Z]+|\\\\|\S")
SPACING = re.compile(r"\\left|\\right|\\,|\{\}")
# Each becomes a command, so that it is not taken for a symbol.
RESPELT = {
    r"\{bmatrix\}": " ",
    r"\\operatorname\{(ReLU|softmax|mean|argmax)\}": r"\\\1 ",
    r"\\sigma(?=\(|\\left\()": r"\\sigmoid ",
    r"(?<![\\a-zA-Z])e\^(?=\{)": r"\\exp ",
    r"(?<!\\,)\\pi(?![a-zA-Z_(']|\^\*|\\,)": r"\\halfturn ",
    r"\^\{\\top\}": r"\\top ",
}
# A side with a letter, a word or infinity in it is no plain arithmetic. Any other must be read, whatever its commands.
GREEK = "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|upsilon|phi|chi|psi"
NAMES = f"text|infty|hat|bar|tilde|(?:var)?(?i:{GREEK}|omega)"
SYMBOLIC = re.compile(rf"\\({NAMES})(?![a-zA-Z])|(?<![\\a-zA-Z])[a-zA-Z]")
CONDITION = re.compile(r"^\s*\(((?:[^()]|\([^()]*\))*)\)\s*$")  # (c > 0)
SIGNS = {"=": eq, r"\approx": eq, "<": lt, ">": gt, r"\le": le, r"\ge": ge, r"\ne": ne}
PRODUCTS = {r"\times": do.times, r"\odot": do.times, r"\div": do.over, "/": do.over, r"\cdot": do.inner}
AFTER_A_PRODUCT = {*"+-,&)]}", "\\\\", r"\end", *(closing for closing, _ in do.FENCES.values())}


class NotArithmetic(Exception):
    """The LaTeX has something that this evaluator does not know."""


class Evaluator:
    def __init__(self, latex: str) -> None:
        self.tokens: list[str] = TOKEN.findall(SPACING.sub(" ", latex))[::-1]

    def accept(self, *tokens: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in tokens else ""

    def listed(self, separator: str) -> list[Any]:
        values = [self.sum()]
        while self.accept(separator):
            values.append(self.sum())
        return values

    def bracketed(self, opening: str = "(", closing: str = ")") -> list[Any]:
        values = self.listed(",") if self.accept(opening) else []
        if not (values and self.accept(closing)):
            raise NotArithmetic
        return values

    def enclosed(self, opening: str = "{", closing: str = "}") -> Any:
        values = self.bracketed(opening, closing)
        return values if len(values) > 1 else values[0]

    def sum(self) -> Any:
        value = self.signed(self.accept("-"))
        while sign := self.accept("+", "-"):
            value = do.plus(value, self.signed(sign))
        return value

    def signed(self, sign: str) -> Any:
        return do.times(Fraction(-1), self.product()) if sign == "-" else self.product()

    def product(self) -> Any:
        value = self.power()
        while self.tokens and self.tokens[-1] not in AFTER_A_PRODUCT:
            sign = self.accept(*PRODUCTS)
            if not (sign or isinstance(value, list) or self.tokens[-1] in ("(", r"\begin")):
                raise NotArithmetic  # 2 3, or a mixed number
            value = PRODUCTS.get(sign, do.inner)(value, self.power())
        return value

    def power(self) -> Any:
        value = self.atom()
        while mark := self.accept("^", "_", "!", r"\top"):
            if mark == "^":
                value = do.raised(value, self.enclosed())
            elif mark == "_":
                for place in self.bracketed("{", "}"):
                    value = (value if isinstance(value, list) else [value])[do.whole(place, 1) - 1]
            else:
                value = do.factorials(value) if mark == "!" else do.transposed(value)
        return value

    def atom(self) -> Any:
        token = self.tokens[-1] if self.tokens else ""
        if token in do.FENCES:
            closing, function = do.FENCES[token]
            return function(self.enclosed(token, closing))
        if token in ("(", ""):
            return self.enclosed("(", ")")
        self.tokens.pop()
        return Fraction(token) if token[0].isdigit() else self.command(token)

    def command(self, name: str) -> Any:
        if name in do.PREFIXES:
            return do.PREFIXES[name](self.power())
        if name in do.GATHERINGS:
            return do.GATHERINGS[name](self.product())
        if name in do.FUNCTIONS:
            return do.FUNCTIONS[name](self.atom())
        if name in do.CHOICES:
            return do.CHOICES[name](*self.bracketed())
        match name:
            case r"\halfturn":
                return +WIDE.pi
            case r"\exp":
                return do.exp(self.enclosed())
            case r"\frac" | r"\binom":
                return (do.over if name == r"\frac" else do.choose)(self.enclosed(), self.enclosed())
            case r"\log" if self.accept("_"):
                return do.logarithm(self.enclosed(), self.power())
            case r"\sqrt":
                index = self.enclosed("[", "]") if self.tokens[-1] == "[" else Fraction(2)
                return do.raised(self.enclosed(), do.over(Fraction(1), index))
            case r"\begin":
                rows = [self.listed("&")]
                while self.accept("\\\\"):
                    rows.append(self.listed("&"))
                self.accept(r"\end")
                return do.tidy(rows)
        raise NotArithmetic


def value_of(latex: str) -> Any:
    """A Fraction, a 60-digit real, a list of those, or None if it has a symbol or no finite value."""
    text = latex
    for pattern, command in RESPELT.items():
        text = re.sub(pattern, command, text)
    if SYMBOLIC.search(text) or not re.search(r"\d", text):
        return None
    evaluator = Evaluator(text)
    try:
        value = evaluator.sum()
    except ArithmeticError:
        return None
    except NotArithmetic:
        raise AssertionError(f"cannot read {latex}") from None
    assert not evaluator.tokens, f"cannot read {latex}"
    return value if all(WIDE.isfinite(real(number)) for number in flat(value)) else None


def sides_of(statement: str) -> tuple[list[str], list[str]]:
    """Its sides and the signs between them. A sign inside braces, as in P(t{=}1), parts nothing."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", statement):
        if token in SIGNS and not depth:
            parts += [token, ""]
        else:
            depth += (token == "{") - (token == "}")
            parts[-1] += token
    return parts[::2], parts[1::2]


def relations(latex: str) -> Iterator[tuple[Any, str, Any]]:
    """Each `(left, sign, right)` in the LaTeX whose sides are both plain arithmetic, with their values."""
    return (relation[:3] for relation in _relations(latex))


def _relations(latex: str) -> Iterator[tuple[Any, str, Any, Any]]:
    """Each with the value at which its chain ends, or None."""
    for statement in re.split(r",?\\q?quad", latex):
        sides, signs = sides_of(CONDITION.sub(r"\1", statement))
        values = list(map(value_of, sides)) if signs else []
        for sign, (left, right) in zip(signs, pairwise(values), strict=True):
            if left is not None and right is not None:
                ends = cycle(flat(values[-1]))
                yield from ((a, sign, b, next(ends)) for a, b in zip(flat(left), flat(right), strict=True))


def assert_true(latex: str, digits: int = 4) -> int:
    """Returns how many signs were checked."""
    checked = 0
    for left, sign, right, end in _relations(latex):
        left, right = alike(left, right)
        gap, size = abs(left - right), max(abs(left), abs(right))
        if sign == "=":
            assert gap == 0 if isinstance(gap, Fraction) else gap <= size / 10**45, latex
        elif sign == r"\approx":
            # 0 has no digits for a rounded line to share with it.
            assert gap <= (max(size, 1) if end == 0 else size) * 11 / 10 ** (digits - 1), latex
        else:
            assert SIGNS[sign](left, right), latex
        checked += 1
    return checked
