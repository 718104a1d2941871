"""An author's Markdown: what it can say, and that nothing in it runs."""

from html import escape

import pytest

from support.specs import page, refusal
from support.tools import pdf_text, pdflatex
from worked.document.blocks import Equation, Heading, Items, Paragraph, Table, Verbatim
from worked.document.inline import Math, Styled
from worked.errors import Refusal
from worked.render.dialects import PLAIN
from worked.spec.authored import authored
from worked.testing.pages import every

AS_TYPED = [
    "<script>alert(1)</script>",
    "<s> I am Sam </s>",
    '#read("x")',
    r"\input{x}",
    "PRP$ and WP$",
    "50% of $5 or $10",
    "{{ 7*7 }} {% raw %} {{ N.real }}",
    "c* over c^* and N_1 over N_2",
    "&amp; &#60;",
    "[a](javascript:alert(1)) [b](file:notes.txt) <data:text/html,x>",
]


def prose(typed, inputs=None):
    return authored(typed, "note", inputs=inputs)


@pytest.mark.parametrize("typed", AS_TYPED)
def test_text_stays_text(typed):
    (paragraph,) = prose(typed, {"N": "20"})
    assert "".join(paragraph.text.spans) == typed


@pytest.mark.parametrize("key", ["title", "intro", "question", "note"])
def test_it_reaches_the_page_as_typed(key):
    spec = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, key: " ; ".join(AS_TYPED)}
    html, pdf = page(spec, "html"), pdf_text(page(spec, "pdf")).replace(" ", "")
    for typed in AS_TYPED:
        assert escape(typed) in html
        assert typed.replace(" ", "") in pdf


def test_blocks_and_styles():
    blocks = prose(
        "# H\n\n**b** *i* `c` [l](https://example.org)\n\n1. x\n\n$$a=b$$\n\n```\nS -> a\n```\n\n|a|\n|-|\n|1|"
    )
    assert list(map(type, blocks)) == [Heading, Paragraph, Items, Equation, Verbatim, Table]
    assert [styled.style for styled in every(Styled, blocks)] == ["strong", "emphasis", "code", "link"]


@pytest.mark.parametrize(
    ("typed", "formulas"),
    [
        ("$c^* = 2$ and $c^*$", ["c^* = 2", "c^*"]),
        (r"$a_1 \{b\}_2$, \$x\$ and `$y$`", [r"a_1 \{b\}_2"]),
        ("$50% #$", [r"50\% \#"]),
        ("| event | value |\n|-|-|\n| $P(a|b)$ | $x$ |", ["P(a|b)", "x"]),
        ("$2^{{ N }}$", ["2^{20}"]),
    ],
)
def test_maths_is_left_whole(typed, formulas):
    assert [maths.latex for maths in every(Math, prose(typed, {"N": "20"}))] == formulas


def test_maths_from_a_web_page_prints_in_every_format(tmp_path):
    note = r"""$\argmax_w \bm{x} \lt \mathscr{L}$ and $P(w_1^n) \stackrel{\text{def}}= x$
    $$\begin{align*} a &\coloneqq b \\ c &\gt d \end{align*}$$"""
    spec = {"kind": "adjusted-count", "N": 20, "V": 5, "c": 10, "note": note}
    assert "def" in page(spec, "html")
    for pdf in (page(spec, "pdf"), pdflatex(page(spec, "tex"), tmp_path)):
        assert "argmax" in pdf_text(pdf).replace(" ", "")


def test_an_input_is_looked_up_and_is_never_markup():
    value = r"*a* $\input{x}$ {{ w }}"
    (paragraph,) = prose("{{w}} / ${{ w }}$", {"w": value})
    assert PLAIN.write(paragraph.text).replace(" ", "") == f"{value} / {value}".replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        (r"$\input{x}$", "cannot be read"),
        (r"$\href{https://example.org}{x}$", "cannot be read"),
        (r"$\frac{a$", "cannot be read"),
        (r"$\newcommand{\a}{\a}\a$", "cannot define"),
        ("$^^5cinput$", "cannot define"),
        ("{{ n_bets }}", "did you mean 'n_best'"),
        ("> " * 100 + "deep", "limit"),
        ("*a " * 2000 + "b* " * 2000, "limit"),
        ("$" + "{" * 50_000 + "}" * 50_000 + "$", "limit"),
        ("$" + r"\sqrt{" * 600 + "x" + "}" * 600 + "$", "limit"),
    ],
    ids=range(10),
)
def test_what_cannot_be_printed_is_refused(typed, remedy):
    with pytest.raises(Refusal, match=remedy):
        prose(typed, {"n_best": "2"})


@pytest.mark.parametrize("line", ["question: Give the # of parses", "note: See item #3", "sentence: a a # a"])
def test_a_hash_after_one_space_may_be_prose_and_after_two_is_a_comment(line):
    spec = "kind: cyk\ngrammar: S -> a | a a\n" + line + "\nsentence: a" * ("sentence" not in line)
    assert "spec.yaml:3: YAML drops the rest" in refusal(spec)
    assert "#" not in page(spec.replace(" #", "  #"))


@pytest.mark.parametrize(
    "maths",
    [r"\vec{w}", r"\widehat{ab}", r"\widetilde{w}", r"\cancel{w}", r"\textbf{w}", r"\color{red}{w}", r"\dddot{w}"],
)
def test_a_pdf_prints_an_accent_and_not_its_code(maths):
    spec = {"kind": "cyk", "grammar": "S -> a", "sentence": "a", "question": f"Before ${maths}$ after"}
    assert len(pdf_text(page(spec, "pdf")).partition("Before")[2].partition("after")[0].strip()) in range(1, 6)
    assert "box(stroke" not in page(spec, "typ").partition("Before")[2].partition("after")[0]
