import pytest

from worked.topics.parsing.algorithms.tree_reader import read_trees
from worked.topics.treebanks.algorithms.heads import places


def head(typed, **stated):
    (tree,) = read_trees(typed, keep_function_tags=True)
    return places(tree, tuple((category, tuple(labels.split())) for category, labels in stated.items()))[0].word


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("(S (NP (NNS workers)) (VP (VBD dumped) (NP (NNS sacks))) (. .))", "dumped"),
        ("(NP (DT the) (NN company) (NNS lawyers))", "lawyers"),
        ("(NP-SBJ (NP (N books)) (PP (P with) (NP (N cash))))", "books"),
        ("(PP (ADVP (RB right)) (IN into) (NP (NN bins)))", "into"),
        ("(VP (Adv never) (VP (Verb sleeps)))", "sleeps"),
        ("(SBAR (COMP that) (S (NP he) (VP left)))", "that"),
        ("(np (det the) (n dog))", "dog"),
        ("(NP the big dog)", "dog"),
        ("(VP saw (NP her))", "saw"),
        ("(DegP (Adv very) (Deg too))", "too"),
        ("(FRAG (`` ``) (UH oh) (. !))", "oh"),
        ("(NP ε)", "ε"),
    ],
)
def test_the_built_in_table(typed, word):
    assert head(typed) == word


def test_stated_heads_go_by_preference_then_from_the_left():
    typed = "(NP (Det the) (N toy) (N shop))"
    assert head(typed, NP="N Det") == "toy"
    assert head(typed, NP="Adj Det N") == "the"
    assert head(typed, NP="Adj") == "shop"
