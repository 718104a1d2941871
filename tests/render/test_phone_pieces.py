import pytest

from worked.render.phone_pieces import phone_pieces


@pytest.mark.parametrize(
    "pieces",
    [
        [r"\beta(\text{NP}, 3, 3)\,", r"\beta(\text{PP}, 4, 5)\,", r"P(\text{NP} \to \text{NP PP})"],
        [r"P(\text{NP=pronoun} \mid ", r"\text{genre=fiction}, ", r"\text{role=subject})"],
        [r"P(a)\,P(b \mid a)"],
        [r"\frac{P(\text{offer} \mid \text{spam})\,P(\text{spam})}{P(\text{offer})}"],
        [r"\left( P(\text{offer} \mid \text{spam})\,P(\text{spam}) \right)^2"],
        [r"\text{a long word with a brace \} in it (a)\, and then more of it}"],
    ],
)
def test_long_maths_is_cut_only_where_each_part_stands_alone(pieces):
    assert [piece.removesuffix("{}") for piece in phone_pieces("".join(pieces))] == pieces
