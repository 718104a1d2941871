"""The keys of a spec, and what is said of a spec that is wrong."""

import re
from fractions import Fraction
from pathlib import Path
from textwrap import dedent

import pytest

from support.specs import answers, document, page, prose, refusal
from worked.kit.keys import ProblemKeys, SectionKeys, SheetKeys

ONE = "kind: adjusted-count\nN: 20\nV: 5\nc: 10\n"
FIXED = "kind: adjusted-count, N: 20, V: 5, c: 10"


def lines_at_fault(spec):
    return [int(line) for line in re.findall(r"(?m)^spec.yaml:(\d+): ", refusal(spec))]


def test_the_manual_names_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "specs.md").read_text(encoding="utf-8")
    keys = {key for model in (SheetKeys, SectionKeys, ProblemKeys) for key in model.model_fields}
    assert keys <= set(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|.*?\|", manual))))


def test_what_is_left_out():
    made = document(ONE)
    (problem,) = made.problems
    assert (made.type, problem.id, problem.marks, problem.digits) == ("page", "adjusted-count-1", 1, 4)
    assert list(answers(ONE)) == ["adjusted_count", "probability", "relative_discount"]


def test_names_are_read_however_they_are_spelt():
    spec = "Kind: Adjusted Count\nn: 20,000\nv: '5000'\nC: 10\nk: 1/2\nFind: Probability, original probability"
    assert answers(spec) == {"probability": "7/15000", "original_probability": "1/2000"}


def test_ids_count_each_kind_and_each_copy():
    spec = f"""
        problems:
          - {{{FIXED}}}
          - {{kind: cky, grammar: S -> a, sentence: a}}
          - {{{FIXED}}}
          - {{id: x, kind: adjusted-count, random: true, copies: 3}}
    """
    ids = [problem.id for problem in document(spec).problems]
    assert ids == ["adjusted-count-1", "cyk-1", "adjusted-count-2", "x", "x-2", "x-3"]


def test_a_default_reaches_each_problem_that_has_the_key_and_does_not_state_it():
    spec = """
        type: practice
        defaults: {kind: adjusted-count, N: 20, V: 5, marks: 2½, binarize: left}
        problems:
          - {c: 10}
          - {c: 10, N: 50, marks: 1}
          - {kind: cyk, grammar: S -> a, sentence: a}
    """
    found = [(problem.inputs.get("N"), problem.marks) for problem in document(spec).problems]
    assert found == [(20, Fraction(5, 2)), (50, 1), (None, Fraction(5, 2))]


def test_a_choice_of_questions_counts_only_those_answered():
    spec = f"""
        type: exam
        total_marks: 13
        sections:
          - {{title: A, problems: [{{{FIXED}, marks: 3}}]}}
          - title: B
            answer_any: 2
            problems: [{{id: x, kind: adjusted-count, random: true, copies: 3, marks: 5}}]
    """
    assert document(spec).marks == 13
    assert "Answer any two questions." in page(spec, "html", "questions")


def test_a_note_is_never_on_a_question_paper():
    spec = ONE + "type: practice\nnote: Compare Lidstone"
    assert [("Lidstone" in prose(spec, view)) for view in ("questions", "answers", "solutions")] == [False, False, True]


def test_digits_round_what_is_shown():
    assert "≈ 0.33" in prose("{kind: adjusted-count, N: 20, V: 4, c: 7, digits: 2, find: probability}") + " "
    assert "0.333333" in prose("{kind: adjusted-count, N: 20, V: 4, c: 7, digits: 6, find: probability}")


@pytest.mark.parametrize(
    ("spec", "line", "remedy"),
    [
        ("", 1, "worked new"),
        ("- kind: cyk", 1, "problems:"),
        ("N: 20", 1, "needs a kind"),
        ("N: 20\nkind: adjusted-cuont", 2, "did you mean 'adjusted-count'"),
        ("kind: cyk\ngrammar: S -> a\nsentense: a", 3, "did you mean 'sentence'"),
        ("kind: cyk\ngrammar: S -> a", 1, "sentence is missing"),
        ("kind: cyk\ngrammar: |\n  S -> NP\n  NP a\n  NP -> a\nsentence: a", 4, "->"),
        ("kind: cyk\nGrammar:\n  - S -> a\n  - NP a\nsentence: a", 4, "->"),
        ("kind: cyk\ngrammar:\n  S -> A\n  A -> a\nsentence: a", 2, "write `grammar: |`"),
        ("kind: cyk\ngrammar: >\n  S -> A\n  A -> a\nsentence: a", 2, "write `grammar: |`"),
        ("kind: cyk\ngrammar: S -> a\nsentence: a\nform: chomsky", 4, "extended"),
        ("kind: cyk\ngrammar: S -> a\nsentence: a\nbinarize: left", 4, "no effect"),
        (ONE.replace("10", "21"), 4, "21"),
        (ONE + "k:", 5, "'k' has no value"),
        (ONE + "n: 30", 5, "the same key"),
        ("kind: perplexity\ncorpus: a b\nsentences: a b\nd: 0.5", 4, "did you mean 'discount'"),
        (ONE + "find: [probabilty]", 5, "did you mean 'probability'"),
        (ONE + "showing: count-rises", 5, "never show"),
        (ONE + "marks: 2", 5, "type: exam"),
        (ONE + "marks: 2\ntype: exma", 6, "did you mean 'exam'"),
        (ONE + "type: exam\nmarks: 0.3", 6, "half marks"),
        (ONE + "digits: 16", 5, "limit of 15"),
        (ONE + "copies: 2", 5, "random: true"),
        (ONE + "question: '{{ M }}'", 5, "names no input"),
        (ONE + "note: |\n  Fine.\n\n  Not $\\frak{$.", 8, "cannot be read"),
        ("kind: adjusted-count\nrandom: ture", 2, "true or false"),
        ("kind: adjusted-count\nrandom: true\ndigits: 0", 3, "1 or more"),
        ("kind: adjusted-count\nrandom: true\nV: none", 3, "not a number"),
        ("type: exam\nproblems:\n  - {kind: cyk, random: true}", 3, "needs an id"),
        (f"problems:\n  - {{id: a, {FIXED}}}\n  - {{id: a, {FIXED}}}", 3, "taken"),
        (f"problems:\n  - {{id: a, kind: cyk, random: true, copies: 2}}\n  - {{id: a-2, {FIXED}}}", 3, "taken"),
        (f"title: A\nproblem:\n  - {{{FIXED}}}", 2, "did you mean 'problems'"),
        ("title: A\nproblems: []", 2, "no problems"),
        ("title: A\nproblems: {kind: cyk}", 2, "a list"),
        ("problems:\n  - cyk", 2, "kind: cyk"),
        ("kind: adjusted-count\nproblems: [{N: 20, V: 5, c: 1}]", 1, "defaults"),
        (f"defaults:\n  V: 5\n  grammar: S -> a\nproblems: [{{{FIXED}}}]", 3, "no problem here takes"),
        (f"defaults: {{id: a}}\nproblems: [{{{FIXED}}}]", 1, "share an id"),
        ("defaults: {kind: adjusted-count, N: 20, c: 1,\n  V: 0}\nproblems: [{}, {}]", 2, "1 or more"),
        ("paper: a9\ndefaults: {kind: adjusted-count, N: 20, V: 5}\nproblems: [{c: 1}]", 1, "a4"),
        (f"type: exam\ntotal_marks: 5\nproblems: [{{{FIXED}, marks: 4}}]", 2, "add up to 4"),
        (f"sections: [{{problems: [{{{FIXED}}}]}}]\nproblems: [{{{FIXED}}}]", 2, "not both"),
        ("sections:\n  - title: A", 2, "no problems"),
        (f"sections:\n  - problems: [{{{FIXED}}}]\n    answer_any: 2", 3, "only 1"),
        (f"type: exam\nsections:\n- answer_any: 1\n  problems: [{{{FIXED}}}, {{{FIXED}, marks: 2}}]", 3, "equal marks"),
    ],
)
def test_one_slip_gives_one_message_with_its_line_and_remedy(spec, line, remedy):
    assert lines_at_fault(spec) == [line]
    assert remedy in refusal(spec)


def test_every_fault_is_reported_at_once_and_in_order():
    spec = """\
        titel: Test                 # wrong
        intro: $\\nonsense$         # wrong
        problems:
          - kind: adjusted-count
            N: twenty               # wrong
            V: 0                    # wrong
            c: 1
            c: 2                    # wrong
            digits: many            # wrong
            find: everything        # wrong
            question: '{{ W }}'     # wrong
          - kind: cyc               # wrong
          - kind: adjusted-count
            N: {from: 9, to: 1}     # wrong
            V: {one_of: [5, ten]}   # wrong
            c: -1                   # wrong
          - kind: adjusted-count
            N: 20
            V: 5
            c: 21                   # wrong
            colour: red             # wrong
          - kind: cyk
            grammar: S -> a
            sentence: b             # wrong
    """
    wrong = [number for number, line in enumerate(spec.splitlines(), 1) if "# wrong" in line]
    assert lines_at_fault(dedent(spec)) == wrong


def test_a_corpus_may_be_a_wrapped_paragraph_but_its_lines_are_never_joined_silently():
    spec = "kind: ngram-probability\nevents: [Sam | <s>]\ncorpus:\n  I am Sam{0}\n  Sam I am{0}"
    assert answers(spec.format(".")) == {"probabilities": ["1/2"]}
    assert "corpus: |" in refusal(spec.format(""))
