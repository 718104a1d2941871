"""Typed formulas: any text is read or refused, and what is read has the right value and true working."""

import json
import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from maths.random_formulas import GIVEN, Doubtful, expected, flat, tree, typed
from support.specs import answers, document, refusal
from worked.document.inline import Math
from worked.errors import Refusal
from worked.maths.expressions import Expr, Sym
from worked.maths.latex import latex
from worked.maths.shapes import shaped
from worked.maths.typed_formula import FUNCTIONS, parse_condition, parse_formula
from worked.testing.arithmetic import assert_true
from worked.testing.pages import every

TOKENS = [
    *"+-*/^@()[],+-*()[],.%!|√{}\\$=<>_'\"²×−π٣½\n\0 ",
    *["**", "<=", "!=", "0", "1", "2.5", ".5", "1e3", "1e9999", "1e", "9" * 120, "log", "e", "pi", "nobody"],
    *GIVEN,
    *(name + "(" for name in FUNCTIONS),
]
SHAPES = {Sym("u"): (2,), Sym("v"): (2,), Sym("p"): (3,), Sym("W"): (2, 2), Sym("M"): (2, 3)}


def named(name):
    if name not in GIVEN:
        raise Refusal("it is not a given")
    return Sym(name)


def spec(formula):
    return {"kind": "formula", "given": GIVEN, "steps": [f"y = {formula}"]}


def random_tree(rng, deepest=4):
    return tree(rng, rng.randint(1, deepest), rng.choice([(), (), (), (2,), (3,), (2, 2), (2, 3)]))


def soup(rng):
    return rng.choice(["", " "]).join(rng.choices(TOKENS, k=rng.randint(0, 8)))


def mutated(rng):
    tokens = re.findall(r"[\w.]+|\S", typed(random_tree(rng)))
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(0, len(tokens))
        tokens[at : at + rng.randint(0, 1)] = rng.choices(rng.choice([TOKENS, list(GIVEN)]), k=rng.randint(0, 1))
    return " ".join(tokens)


def is_read(text):
    with suppress(Refusal):
        parse_condition(text, named)
    try:
        formula, _ = shaped(parse_formula(text, named), SHAPES)
    except Refusal:
        return False
    assert isinstance(formula, Expr) and latex(formula)
    return True


def signs_checked(formula):
    return sum(assert_true(maths.latex) for maths in every(Math, document(spec(formula))))


def assert_agrees(formula, wanted):
    found = answers(spec(formula))["y"]
    if wanted is None:
        assert found == "undefined", formula
        return
    assert found != "undefined", formula
    for own, right in zip(flat(found), wanted, strict=True):
        if isinstance(own, str) and isinstance(right, Fraction):
            assert Fraction(own) == right, formula
        else:
            assert float(Fraction(own)) == pytest.approx(float(right), rel=1e-12, abs=1e-35), formula


@pytest.mark.parametrize("text_from", [soup, mutated])
def test_any_text_is_read_or_refused(text_from):
    rng = Random(1)
    assert 20 < sum(is_read(text_from(rng)) for _ in range(4000)) < 3000


def test_a_random_formula_has_the_right_value_and_true_working():
    rng, seen, undefined, checked = Random(2), set(), 0, 0
    for _ in range(500):
        node = random_tree(rng)
        with suppress(Doubtful):
            wanted, formula = expected(node), typed(node)
            assert_agrees(formula, wanted)
            checked += signs_checked(formula)
            undefined += wanted is None
            seen |= set(re.findall(r"(\w+)\(", formula))
    assert seen == set(FUNCTIONS) and undefined > 20 and checked > 1000


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("-a^2", "-9"),
        ("b^2", "4"),
        ("2^a^2", "512"),
        ("2^-a^2", "1/512"),
        ("12 / a * 2", "8"),
        ("12 / a / 2", "2"),
        ("n - a - 1", "1"),
        ("n - -a", "8"),
        ("-u[2]^2", "-4"),
        ("2 × a² − 1", "17"),
        ("(-8)^(1/3)", "-2"),
    ],
)
def test_signs_bind_as_in_a_textbook(formula, value):
    assert answers(spec(formula)) == {"y": value}
    assert signs_checked(formula)


@pytest.mark.parametrize(
    ("formula", "fault", "remedy"),
    [
        ("9^9^9^9", "100,000 digits", "use a smaller"),
        ("factorial(10^9)", "100,000 digits", "use a smaller"),
        ("choose(10^9, 10^8)", "100,000 digits", "use a smaller"),
        ("(" * 40 + "1" + ")" * 40, "30 levels", "split it into steps"),
        ("-" * 900 + "1", "30 levels", "split it into steps"),
        ("1/" * 400 + "1", "30 levels", "split it into steps"),
        ("1+" * 600 + "1", "1,000 characters", "split it into steps"),
        ("(1 + 2", "never closed", "add )"),
        ("[1, 2)", "never closed", "add ]"),
        ("1 + 2)", "closes nothing", "remove it"),
        ("rat * 2", "not a given", "did you mean 'rate'?"),
        ("sqr(2)", "no function", "did you mean 'sqrt'?"),
        ("2 rate", "no sign between", "write * to multiply"),
        ("2(rate + 1)", "no sign between", "write * to multiply"),
        ("rate(1 + 2)", "no function", "write rate * (...)"),
        ("log(2)", "in doubt", "write ln, log2 or log10"),
        ("[1, 2] + [1, 2, 3]", "differ in size", "give them one size"),
        ("[[1, 2, 3], [4, 5, 6]] @ [1, 2]", "do not fit", "missing transpose"),
        ("__import__('os').getcwd()", "cannot stand here", "the signs are"),
        ("rate.real", "cannot stand here", "the signs are"),
        ("eval('1')", "no function", ""),
        ("1 if rate else 2", "no sign between", "write *"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_line_and_a_remedy(formula, fault, remedy):
    said = refusal(f"kind: formula\ngiven: {{rate: 2}}\nsteps:\n  - x = rate\n  - {json.dumps('y = ' + formula)}\n")
    assert re.fullmatch(rf"spec\.yaml:5: .*{re.escape(fault)}.*; (?=.).*{re.escape(remedy)}.*", said)
