from dataclasses import replace

import pytest

from worked.kit import Model
from worked.topics import kind_named


@pytest.mark.parametrize("name", ["position", "marks", "defaults"])
def test_an_input_cannot_have_the_name_of_a_key(name):
    inputs = type("Inputs", (Model,), {"__annotations__": {name: int}})
    with pytest.raises(TypeError, match=name):
        replace(kind_named("bayes"), inputs=inputs)
