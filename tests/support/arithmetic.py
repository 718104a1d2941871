"""An evaluator of printed LaTeX that shares no code with the package, to check that what is printed is true."""

import re
from fractions import Fraction
from itertools import pairwise
from operator import eq, ge, gt, le, lt, ne

import mpmath

TOKEN = re.compile(r"\d+(?:\.\d+)?|\\log_2|\\log_\{10\}|\\[a-zA-Z]+|\S")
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

    def sum(self):
        value = -self.product() if self.accept("-") else self.product()
        while sign := self.accept("+", "-"):
            value, term = alike(value, self.product())
            value = value + term if sign == "+" else value - term
        return value

    def product(self):
        value = self.power()
        while sign := self.accept(r"\times", r"\div", "/"):
            value, factor = alike(value, self.power())
            value = value * factor if sign == r"\times" else value / factor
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
            top, bottom = alike(self.enclosed("{", "}"), self.enclosed("{", "}"))
            return top / bottom
        if self.accept(r"\sqrt"):
            index = self.enclosed("[", "]") if self.tokens[-1] == "[" else Fraction(2)
            return real(self.enclosed("{", "}")) ** (1 / real(index))
        if name := self.accept(*FUNCTIONS):
            return FUNCTIONS[name](real(self.power()))
        if (extreme := self.accept(r"\max", r"\min")) and self.accept("("):
            values = [self.sum()]
            while self.accept(","):
                values.append(self.sum())
            self.accept(")")
            return (max if extreme == r"\max" else min)(values, key=real)
        return self.enclosed("(", ")")


def value_of(latex):
    """A Fraction, a 60-digit real, or None if it has a symbol or no finite value."""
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
    return value if WIDE.isfinite(real(value)) else None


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
                yield left, sign, right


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
