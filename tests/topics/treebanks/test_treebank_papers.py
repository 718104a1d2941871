import pytest

from support.specs import document, prose
from worked.document.figure import Figures
from worked.document.views import cut
from worked.testing.pages import every


def in_parts(*parts):
    return {"type": "practice", "problems": [{"random": True, "parts": [part | {"marks": 6} for part in parts]}]}


@pytest.mark.parametrize("kind", ["treebank-pcfg", "lexicalized", "parseval"])
def test_only_the_solution_draws_the_trees(kind):
    sheet = document({"kind": kind, "random": True}, "1")
    views = ("questions", "scheme", "solutions")
    assert [any(every(Figures, cut(sheet, view))) for view in views] == [False, False, True]


@pytest.mark.parametrize("seed", "12345")
def test_parts_print_one_treebank_and_mark_its_heads_once(seed):
    spec = in_parts({"kind": "treebank-pcfg", "context": "head"}, {"kind": "lexicalized"})
    paper = prose(spec, "questions", seed)
    assert paper.count("Tree in the treebank") == paper.count("the child in bold") == 1
    assert prose(spec, "scheme", seed).count("Mark the treebank's heads") == 1


def test_brackets_are_matched_once_for_all_the_parts():
    spec = in_parts(*({"kind": "parseval", "find": find} for find in ("precision", "f1", "crossing_brackets")))
    assert prose(spec, "scheme", "1").count("List and match the brackets") == 1
