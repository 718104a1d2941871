"""`worked new`: a kind's example, with every other key in a comment."""

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Any

from worked.kit.fields import normal_name
from worked.kit.kind import Kind
from worked.maths.typed_formula import FUNCTIONS
from worked.spec.catalogue import Key, keys_in
from worked.spec.own_keys import OWN_KINDS, own_kind_named
from worked.spec.sheets import sheet_from_text
from worked.topics.formula import inputs as formula


def example(kind: Kind[Any]) -> str:
    return f"kind: {kind.name}\n{kind.example.rstrip()}\n"


def usual_answers(kind: Kind[Any]) -> list[str]:
    """What the example is asked for when it has no `find`."""
    return [goal.name for goal in kind.usual(sheet_from_text(example(kind)).problems[0].task({}).inputs)]


def starter(kind: Kind[Any]) -> str:
    return _with_keys(kind.name, kind.title, kind.example, keys_in(kind.inputs), _on_drawing(kind))


def written_by_authors(typed: str) -> str:
    """The kind's usual name, if its author gives the method or the answer."""
    return "formula" if normal_name(typed) == "formula" else own_kind_named(typed) or ""


def own_starter(name: str) -> str:
    if name == "formula":
        keys = [*keys_in(formula.Inputs), *keys_in(formula.Method)]
        signs = f"Formulas have + - * / ^, @ for a matrix product, x[i], and {', '.join(FUNCTIONS)}."
        return _with_keys(name, "Your own calculation", formula.EXAMPLE, keys, _remark(signs))
    model = OWN_KINDS[name]
    keys = [key for key in keys_in(model) if key.name not in ("kind", "id", "title", "note", "room")]
    return _with_keys(name, model.title_of_kind, model.example, keys, ())


def _with_keys(name: str, title: str, example: str, keys: Iterable[Key], more: Iterable[str]) -> str:
    unused = {key.name: key for key in keys}
    lines = [f"## {title}", f"## Save this as {name}.yaml, then run `worked build {name}.yaml`.", f"kind: {name}"]
    for line in example.rstrip().splitlines():
        if key := unused.pop(line.partition(":")[0], None):
            lines += _remark(_explained(key))
        lines.append(line)
    lines += _remark("The rest is optional. To use a key, take away its # and give it a value.")
    for key in unused.values():
        lines += [*_remark(_explained(key)), f"# {key.name}: {key.default}".rstrip()]
    lines += [*more, *_remark("a page is a worked example; practice and exam also give a question paper")]
    return "\n".join([*lines, "# type: page", ""])


def _on_drawing(kind: Kind[Any]) -> Iterator[str]:
    if len(kind.goals) > 1:
        yield from _remark("the answers to ask for, out of " + ", ".join(goal.name for goal in kind.goals))
        yield f"# find: [{', '.join(usual_answers(kind))}]"
    yield from [*_remark("draw every input that you delete above"), "# random: true"]
    if kind.showing:
        yield from _remark("what every draw must show, out of " + ", ".join(kind.showing))
        yield f"# showing: {next(iter(kind.showing))}"


def _explained(key: Key) -> str:
    return key.description + (f" ({' | '.join(key.choices)})" if key.choices else "")


def _remark(text: str) -> list[str]:
    return ["", *wrap(text, 100, initial_indent="## ", subsequent_indent="## ", break_on_hyphens=False)]
