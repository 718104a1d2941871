from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from worked.errors import Refusal
from worked.kit.tables import read_table

TABLE = {"<s>": {"N": Fraction(3, 4), "V": Fraction(1, 4)}, "N": {"N": 0, "V": 1}}


@pytest.mark.parametrize(
    "typed",
    [
        {"<s>": {"N": "0.75", "V": "1/4"}, "N": {"V": "1"}},
        {"P(N | <s>)": "0.75", "V|<s>": ".25", "P(V|N)": "1"},
        "     N    V\n<s>  0.75 0.25\nN    0    1",
        "Transition probabilities\n\nfrom/to N V\n<s> 75% 25%\nN - 100%",
        "Table 1: the transitions of the model\nfrom \\ to  N  V\n<s> 0,75 0,25\nN 0 1",
        "\tN\tV\n<s>\t0.75\t0.25\nN\t\t1\n\n",
        "N\tV\n<s>\t0.75\t0.25\nN\t0\t1",
        "Transitions,,\n,,\ntag,N,V,\n<s>,0.75,0.25,\nN,,1,",
        "tag;N;V\n<s>;0,75;0,25\nN;0;1",
        "```\n|  | **N** | **V** |\n|--|:-:|--|\n| `<s>` | 3/4 | 1/4 |\n| N | | 1 |\n```",
        "| | N | V |\n|--|--|--|\n| \\<s\\> | 3/4 | 1/4 |\n| N | 0 | 1 |",
        "N V Total\n<s> .75 .25 1\nN 0 1 1\nTotal .75 1.25 2",
    ],
)
def test_every_way_of_typing_gives_the_same_table(typed):
    assert read_table(typed) == TABLE


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        ("N V\n<s> 0.5 0.5\nN 1\nV 0 1", 3, "1 numbers for 2 columns"),
        (",N,V\n<s>,0.5,half\nN,0,1\nV,1,0", 2, "'half' is not a number"),
        (",N,V\nN,0,1\nN,1,0", 3, "name of its own"),
        (",N,N\nN,0,1", 1, "name of its own"),
        (",N,V,Total\nN,2,1,4", None, "adds up to 3, not 4"),
        ("just words", None, "not a table"),
    ],
)
def test_a_fault_is_named_with_its_line(typed, line, said):
    with pytest.raises(Refusal, match=said) as raised:
        read_table(typed)
    assert raised.value.faults[0].line == line


def test_any_text_is_read_or_refused():
    rng, read = Random(0), 0
    for _ in range(3000):
        with suppress(Refusal):
            read += bool(read_table("".join(rng.choices([*'NV01 \t,;|"-\n\n', "Total", " 1", "\nN"], k=12))))
    assert read > 20
