"""Random formulas as an author would type them, and their values, worked out with no code of the package.

A tree is a number's text, a name, or a tuple of an operator and its operands.
"""

import operator
from fractions import Fraction
from functools import reduce
from math import ceil, comb, factorial, floor

import mpmath

GIVEN = {
    "a": "3",
    "b": "-2",
    "c": "0.25",
    "n": "5",
    "theta": "2/3",
    "z_hat": "0",
    "u": ["1", "-2"],
    "v": ["0.5", "3"],
    "p": ["0.2", "0.3", "0.5"],
    "W": [["1", "0"], ["-1", "3"]],
    "M": [["2", "1", "0.5"], ["0", "-1", "4"]],
}
NAMES = {(): ["a", "b", "c", "n", "theta", "z_hat", "pi", "e"], (2,): "uv", (3,): "p", (2, 2): "W", (2, 3): "M"}
NUMBERS = ["0", "1", "2", "2", "3", "3", "4", "8", "10", "0.5", ".1", "1.5", "25%", "1e-2"]
OF_ONE = [
    "sqrt",
    "exp",
    "ln",
    "log2",
    "log10",
    "sin",
    "cos",
    "tan",
    "abs",
    "floor",
    "ceil",
    "factorial",
    "sigmoid",
    "tanh",
]
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "@": 2, "neg": 3, "^": 4}


def tree(rng, depth, shape=()):
    def sub(own=shape):
        return tree(rng, depth - rng.randint(1, 2), own)

    def written():
        return ("list", *(sub(shape[1:]) if not shape[1:] else row() for _ in range(shape[0])))

    def row():
        return ("list", *(tree(rng, depth - 3) for _ in range(shape[1])))

    def pair():
        return rng.sample([sub(), sub(rng.choice([shape, ()]))], 2)

    if depth <= 0:
        if shape in NAMES and rng.random() < 0.6:
            return rng.choice(NAMES[shape])
        return written() if shape else rng.choice(NUMBERS)
    size, roll = rng.choice([2, 3]), rng.random()
    if roll < 0.45:
        return (rng.choice("++--**//" if shape[1:] else "++--**//^"), *pair())
    if roll < 0.52:
        return "neg", sub()
    if roll < 0.7:
        return rng.choice([*OF_ONE, "relu"]), sub()
    if roll < 0.77:
        return (rng.choice(["root", "choose", "min", "max"]), *pair())
    ways = {
        0: [
            lambda: (rng.choice(["sum", "product", "mean", "min", "max"]), sub(rng.choice([(size,), (2,), (2, size)]))),
            lambda: (rng.choice(["sum", "norm"]), sub((size,))),
            lambda: (rng.choice(["dot", "@"]), sub((size,)), sub((size,))),
            lambda: ("@", ("transpose", sub((size,))), sub((size,))),
            lambda: ("at", sub((size,)), rng.choice("12")),
            lambda: ("at", sub((2, size)), rng.choice("12"), rng.choice(["2", ("-", "a", "2")])),
        ],
        1: [
            lambda: ("@", sub((*shape, size)), sub((size,))),
            lambda: ("@", sub((size,)), sub((size, *shape))),
            lambda: ("at", sub((size, *shape)), rng.choice("12")),
        ],
        2: [
            lambda: ("@", sub((shape[0], size)), sub((size, shape[1]))),
            lambda: ("@", sub(shape[:1]), ("transpose", sub(shape[1:]))),
            lambda: ("transpose", sub(shape[::-1])),
        ],
    }[len(shape)]
    return rng.choice(ways + ([written, lambda: ("softmax", sub())] if shape else []))()


def typed(node, least=0):
    """With no bracket that precedence makes needless."""
    if isinstance(node, str):
        return node
    name, first, *rest = node
    if name == "list":
        return f"[{', '.join(map(typed, node[1:]))}]"
    if name == "at":
        return f"{typed(first, 5)}[{', '.join(map(typed, rest))}]"
    if name not in BINDING:
        return f"{name}({', '.join(map(typed, node[1:]))})"
    binding = BINDING[name]
    if name == "neg":
        text = "-" + typed(first, 3)
    elif name == "^":
        text = f"{typed(first, 5)}^{typed(rest[0], 3)}"
    else:
        text = f"{typed(first, binding)} {name} {typed(rest[0], binding + 1)}"
    return text if binding >= least else f"({text})"


class Undefined(Exception):
    pass


class Doubtful(Exception):
    """The working meets infinity or a vast number, or the value hangs on how many digits are kept."""


def flat(value):
    return [number for entry in value for number in flat(entry)] if isinstance(value, list) else [value]


def real(number):
    return mpmath.mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else number


def each(function, *values):
    if lists := [value for value in values if isinstance(value, list)]:
        spread = (value if isinstance(value, list) else [value] * len(lists[0]) for value in values)
        return [each(function, *entries) for entries in zip(*spread, strict=True)]
    exact = all(isinstance(value, Fraction) for value in values)
    found = function(*(values if exact or function in (power, root) else map(real, values)))
    if isinstance(found, int | Fraction):
        found = Fraction(found)
    elif abs(found - mpmath.nint(found)) <= abs(found) * mpmath.eps * 100 < 1e-20:
        found = Fraction(int(mpmath.nint(found)))
    if found and not 1e-25 < abs(found) < 1e25:
        raise Doubtful
    return found


def provided(holds):
    if not holds:
        raise Undefined
    return True


def whole(number):
    provided(number >= 0 and number == int(number))
    if number > 500:
        raise Doubtful
    return int(number)


def divide(a, b):
    return provided(b != 0) and a / b


def power(base, exponent):
    if abs(exponent) > 500 or (base == 0 and exponent < 0):
        raise Doubtful
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        return base ** int(exponent)
    if base >= 0:
        return real(base) ** real(exponent)
    provided(isinstance(exponent, Fraction) and exponent.denominator % 2)
    return (-1) ** (exponent.numerator % 2) * real(-base) ** real(exponent)


def root(radicand, index):
    return power(radicand, divide(1, index))


def log(number, base):
    if number == 0:
        raise Doubtful
    return provided(number > 0) and mpmath.log(real(number), base)


def exp(number):
    return power(+mpmath.e, number)


def total(entries):
    return reduce(lambda a, b: each(operator.add, a, b), entries)


def transpose(array):
    return [list(row) for row in zip(*array, strict=True)] if isinstance(array[0], list) else [array]


def matmul(a, b):
    if isinstance(a[0], list):
        return [matmul(row, b) for row in a] if a[1:] else matmul(a[0], b)
    if len(b) == 1:
        return [each(operator.mul, entry, b[0]) for entry in a]
    return total(each(operator.mul, *pair) for pair in zip(a, b, strict=True))


def softmax(array):
    if isinstance(array[0], list):
        return list(map(softmax, array))
    return each(divide, each(exp, array), total(each(exp, array)))


ENTRYWISE = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide, "^": power, "neg": operator.neg},
    **{"root": root, "exp": exp, "abs": abs, "min": min, "max": max},
    **{name: lambda x, name=name: getattr(mpmath, name)(real(x)) for name in ("sin", "cos", "tan", "tanh", "sigmoid")},
    "floor": lambda x: floor(x) if isinstance(x, Fraction) else mpmath.floor(x),
    "ceil": lambda x: ceil(x) if isinstance(x, Fraction) else mpmath.ceil(x),
    "sqrt": lambda x: root(x, Fraction(2)),
    "ln": lambda x: log(x, mpmath.e),
    "log2": lambda x: log(x, 2),
    "log10": lambda x: log(x, 10),
    "relu": lambda x: max(x, 0),
    "factorial": lambda n: factorial(whole(n)),
    "choose": lambda n, k: comb(whole(n), whole(k)),
}
WHOLE = {
    "list": lambda *entries: list(entries),
    "at": lambda array, *places: reduce(lambda own, place: own[int(place) - 1], places, array),
    "sum": lambda array: total(flat(array)),
    "product": lambda array: reduce(lambda a, b: each(operator.mul, a, b), flat(array)),
    "mean": lambda array: total(flat(array)) / len(flat(array)),
    "min": lambda array: min(flat(array), key=real),
    "max": lambda array: max(flat(array), key=real),
    "norm": lambda array: each(root, matmul(array, array), Fraction(2)),
    **{"dot": matmul, "@": matmul, "transpose": transpose, "softmax": softmax},
}


def worked_out(node):
    if isinstance(node, list):
        return list(map(worked_out, node))
    if isinstance(node, str):
        if node in ("pi", "e"):
            return +getattr(mpmath, node)
        return worked_out(GIVEN[node]) if node in GIVEN else Fraction(node.replace("%", "/100"))
    try:
        name, values = node[0], list(map(worked_out, node[1:]))
    except Undefined:
        raise (Doubtful if node[0] == "at" else Undefined) from None  # it may be in an entry that is passed over
    is_entrywise = name in ENTRYWISE and not (name in WHOLE and len(values) == 1)
    return each(ENTRYWISE[name], *values) if is_entrywise else WHOLE[name](*values)


def expected(node):
    """Its entries in a row, or None if it is undefined."""
    found = []
    for digits in (33, 80):
        with mpmath.workdps(digits):
            try:
                found.append(flat(worked_out(node)))
            except Undefined:
                found.append(None)
    rough, fine = found
    if (rough is None) != (fine is None):
        raise Doubtful
    if fine and any(abs(float(a) - float(b)) > abs(float(b)) * 1e-14 for a, b in zip(rough, fine, strict=True)):
        raise Doubtful
    return fine
