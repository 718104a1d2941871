"""An evaluator of printed LaTeX that shares no code with the package, to check that what is printed is true."""

import re
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from operator import add, eq, ge, gt, le, lt, mul, ne, neg, sub, truediv

import mpmath

TOKEN = re.compile(r"\d+(?:\.\d+)?|\\log_2|\\log_\{10\}|\\[a-zA-Z]+|\\\\|\S")
SPACING = re.compile(r"\\left|\\right|\\,|\{\}")
# A side with a letter, a word or infinity in it is no plain arithmetic. Any other must be read, whatever its commands.
NAMES = "|".join(["text", "infty", "alpha", "beta", "gamma", "lambda", "pi", "varepsilon"])
SYMBOLIC = re.compile(rf"\\({NAMES})(?![a-zA-Z])|(?<![\\a-zA-Z])[a-zA-Z]")
CONDITION = re.compile(r"^\s*\(((?:[^()]|\([^()]*\))*)\)\s*$")  # (c > 0)
SIGNS = {"=": eq, r"\approx": eq, "<": lt, ">": gt, r"\le": le, r"\ge": ge, r"\ne": ne}
WIDE = mpmath.mp.clone()
WIDE.dps = 60
FUNCTIONS = {
    r"\log_2": lambda x: WIDE.log(x, 2),
    r"\log_{10}": WIDE.log10,
    r"\ln": WIDE.ln,
    r"\tanh": WIDE.tanh,
    r"\sigma": lambda x: 1 / (1 + WIDE.exp(-x)),
}


class NotArithmetic(Exception):
    """The LaTeX has something that this evaluator does not know."""


def real(number):
    return WIDE.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number


def alike(a, b):
    return (a, b) if isinstance(a, Fraction) and isinstance(b, Fraction) else (real(a), real(b))


def each(function, *values):
    """Entry by entry. A vector is a list, and a matrix a list of rows."""
    if size := next((len(value) for value in values if isinstance(value, list)), 0):
        spread = (value if isinstance(value, list) else [value] * size for value in values)
        return [each(function, *entries) for entries in zip(*spread, strict=True)]
    return function(*(values if all(isinstance(value, Fraction) for value in values) else map(real, values)))


def inner(a, b):
    if isinstance(a[0], list):
        return [inner(row, b) for row in a]
    return reduce(partial(each, add), (each(mul, *pair) for pair in zip(a, b, strict=True)))


def flat(value):
    return [number for entry in value for number in flat(entry)] if isinstance(value, list) else [value]


class Evaluator:
    def __init__(self, latex):
        self.tokens = TOKEN.findall(SPACING.sub(" ", latex))[::-1]

    def accept(self, *tokens):
        return self.tokens.pop() if self.tokens and self.tokens[-1] in tokens else None

    def enclosed(self, opening, closing):
        if not self.accept(opening):
            raise NotArithmetic
        value = self.sum()
        if not self.accept(closing):
            raise NotArithmetic
        return value

    def listed(self, separator):
        values = [self.sum()]
        while self.accept(separator):
            values.append(self.sum())
        return values

    def bracketed(self):
        values = self.accept("(") and self.listed(",")
        if not (values and self.accept(")")):
            raise NotArithmetic
        return values

    def sum(self):
        value = each(neg, self.product()) if self.accept("-") else self.product()
        while sign := self.accept("+", "-"):
            value = each(add if sign == "+" else sub, value, self.product())
        return value

    def product(self):
        value = self.power()
        while True:
            if sign := self.accept(r"\times", r"\div", "/"):
                value = each(mul if sign == r"\times" else truediv, value, self.power())
            elif isinstance(value, list) and (self.accept(r"\cdot") or self.tokens[-1:] in (["("], [r"\begin"])):
                value = inner(value, self.power())
            else:
                break
        return value

    def power(self):
        base = self.atom()
        if not self.accept("^"):
            return base
        exponent = self.enclosed("{", "}")
        whole = isinstance(exponent, Fraction) and exponent.denominator == 1
        return base ** int(exponent) if whole else real(base) ** real(exponent)

    def atom(self):
        if self.tokens and self.tokens[-1][0].isdigit():
            return Fraction(self.tokens.pop())
        if self.accept(r"\frac"):
            return each(truediv, self.enclosed("{", "}"), self.enclosed("{", "}"))
        if self.accept(r"\sqrt"):
            index = self.enclosed("[", "]") if self.tokens[-1] == "[" else Fraction(2)
            return real(self.enclosed("{", "}")) ** (1 / real(index))
        if name := self.accept(*FUNCTIONS):
            return each(lambda x: FUNCTIONS[name](real(x)), self.power())
        if extreme := self.accept(r"\max", r"\min"):
            return each(lambda *values: (max if extreme == r"\max" else min)(values), *self.bracketed())
        if self.tokens[-1:] == [r"\lVert"]:
            entries = self.enclosed(r"\lVert", r"\rVert")
            return WIDE.sqrt(real(inner(entries, entries)))
        if self.accept(r"\begin"):
            rows = [self.listed("&")]
            while self.accept("\\\\"):
                rows.append(self.listed("&"))
            self.accept(r"\end")
            return rows
        values = self.bracketed()
        return values if len(values) > 1 else values[0]


def value_of(latex):
    """A Fraction, a 60-digit real, a list of those, or None if it has a symbol or no finite value."""
    latex = latex.replace("{bmatrix}", "")
    if SYMBOLIC.search(latex) or not re.search(r"\d", latex):
        return None
    evaluator = Evaluator(latex)
    try:
        value = evaluator.sum()
    except ZeroDivisionError:
        return None
    except NotArithmetic:
        raise AssertionError(f"cannot read {latex}") from None
    assert not evaluator.tokens, f"cannot read {latex}"
    return value if all(WIDE.isfinite(real(number)) for number in flat(value)) else None


def sides_of(statement):
    """Its sides and the signs between them. A sign inside braces, as in P(t{=}1), parts nothing."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", statement):
        if token in SIGNS and not depth:
            parts += [token, ""]
        else:
            depth += (token == "{") - (token == "}")
            parts[-1] += token
    return parts[::2], parts[1::2]


def relations(latex):
    """Each `(left, sign, right)` in the LaTeX whose sides are both plain arithmetic, with their values."""
    for statement in re.split(r",?\\q?quad", latex):
        sides, signs = sides_of(CONDITION.sub(r"\1", statement))
        for sign, (left, right) in zip(signs, pairwise(map(value_of, sides)), strict=True) if signs else ():
            if left is not None and right is not None:
                yield from ((a, sign, b) for a, b in zip(flat(left), flat(right), strict=True))


def assert_true(latex, digits=4):
    """Returns how many signs were checked."""
    checked = 0
    for left, sign, right in relations(latex):
        left, right = alike(left, right)
        gap, size = abs(left - right), max(abs(left), abs(right))
        if sign == "=":
            assert gap == 0 if isinstance(gap, Fraction) else gap <= size / 10**45, latex
        elif sign == r"\approx":
            assert gap <= size * 11 / 10 ** (digits - 1), latex
        else:
            assert SIGNS[sign](left, right), latex
        checked += 1
    return checked
