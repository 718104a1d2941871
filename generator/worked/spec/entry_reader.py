"""The entries of a sheet: problems, authors' own questions, parts, alternatives and banks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from worked.document.question import MOST_LEVELS, MOST_PARTS
from worked.errors import Fault, KeyPath, Refusal, WorkedError, nearest, quoted
from worked.kit.fields import normal_name
from worked.kit.keys import BankKeys, GroupKeys
from worked.spec.authored import prose_faults
from worked.spec.files import Files, is_a_path
from worked.spec.groups import BankSpec, GroupSpec, questions_in, repeated_in
from worked.spec.inheriting import Layer, inherited
from worked.spec.own_keys import own_kind_named
from worked.spec.own_questions import read_own
from worked.spec.problem_reader import read_problem
from worked.spec.problems import ProblemSpec
from worked.spec.questions import EntrySpec, QuestionSpec
from worked.spec.ranges import has_chance
from worked.spec.source import Source, under
from worked.spec.validation import respell, salvaged, usual_name
from worked.topics import kind_named

HOLDERS = ("parts", "either", "pick", "from", "from_file")
_SIGNS = ("kind", "question", "answer", "points", "options", "sentence", "sentences", *HOLDERS)


@dataclass(frozen=True)
class Within:
    """Where an entry stands."""

    layers: Sequence[Layer]
    files: Files
    level: int = 0  # how many stems are above it
    earlier: list[ProblemSpec] | None = None  # the problems so far that share its draw, if it is in parts
    is_in_bank: bool = False


@dataclass
class EntryReader:
    source: Source
    messages: list[str] = field(default_factory=list)
    is_whole: bool = True

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Carry on past a fault, so that all of them are reported at once."""
        try:
            yield
        except Refusal as refusal:
            self.messages += self.source.located(refusal.faults)
            self.is_whole = False
        except WorkedError as error:  # from a file that the spec names
            self.messages += error.messages
            self.is_whole = False

    def note(self, message: str, at: KeyPath) -> None:
        self.messages.append(self.source.locate(Fault(message, at)))

    def entries(self, listed: Sequence[Any], path: KeyPath, within: Within) -> list[EntrySpec]:
        entries = []
        for index, data in enumerate(listed):
            with self.noting():
                entries += self.entry(data, (*path, index), within)
        return entries

    def entry(self, data: Any, path: KeyPath, within: Within) -> list[EntrySpec]:
        """There are several where copies are entries of their own."""
        if not isinstance(data, dict):
            raise Refusal("a problem is a mapping that starts with its kind, such as `- kind: cyk`", path)
        respell(data, _SIGNS, path, self.source)
        if data.keys() & {"pick", "from", "from_file"}:
            return [self.bank(data, path, within)]
        if data.keys() & {"parts", "either"}:
            return self.groups(data, path, within)
        layers = [Layer(data, path), *within.layers]
        name, origin = _kind_of(data, layers)
        if own := own_kind_named(name):
            return [read_own(own, layers, self.source, within.files)]
        if normal_name(name) == "formula" or is_a_path(name):
            from worked.spec.formula_reader import read_formula  # most specs have none

            spec: ProblemSpec = read_formula(name, layers, self.source, within.files)
        else:
            try:
                kind = kind_named(name)
            except Refusal as refusal:
                raise Refusal(under(origin, refusal.faults)) from None
            if "sentence" in kind.inputs.model_fields and ("sentences" in data or _are_sentences(data.get("sentence"))):
                return self.groups(self.in_parts(data, path), path, within)
            spec = read_problem(kind, layers, self.source, within.files, within.earlier or ())
        if spec.keys.copies > 1 and (within.is_in_bank or not spec.is_drawn):
            raise Refusal(_no_copies(within), spec.origins["copies"])
        if within.earlier is None:
            return [spec]
        once = spec.keys.model_copy(update={"copies": 1})
        copies = [replace(spec, keys=once, copy=copy + 1) for copy in range(min(spec.keys.copies, MOST_PARTS + 1))]
        within.earlier.extend(copies)
        return list(copies)

    def in_parts(self, data: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """Several sentences on one grammar, as a part for each."""
        key = "sentences" if "sentences" in data else "sentence"
        typed = data[key]
        listed = [line for line in typed.splitlines() if line.strip()] if isinstance(typed, str) else typed
        if data.keys() >= {"sentence", "sentences"} or not isinstance(listed, list):
            raise Refusal("give one `sentence`, or a list of `sentences`", (*path, "sentences"))
        for index, sentence in enumerate(listed):
            for place in (("parts", index), ("parts", index, "sentence")):
                self.source.move((*path, key), (*path, *place), "")
                self.source.move((*path, key, index), (*path, *place), sentence)
        return {own: data[own] for own in data if own != key} | {"parts": [{"sentence": s} for s in listed]}

    def stem(self, model: type[GroupKeys | BankKeys], data: dict[str, Any], path: KeyPath) -> tuple[Any, Layer]:
        """Its own keys, and the rest, which are for the entries in it."""
        respell(data, model.model_fields, path, self.source)
        own = {key: value for key, value in data.items() if key in model.model_fields}
        keys, faults = salvaged(model, own)
        if faults:
            raise Refusal(under(path, faults))
        return keys, Layer(
            {key: value for key, value in data.items() if key not in (*own, *HOLDERS) or key == "tags"}, path
        )

    def groups(self, data: dict[str, Any], path: KeyPath, within: Within) -> list[EntrySpec]:
        holder = "parts" if "parts" in data else "either"
        if "either" in data and "parts" in data:
            raise Refusal("an entry has parts or either, not both; put one inside the other", (*path, "either"))
        if within.level == MOST_LEVELS:
            raise Refusal(f"parts are past the limit of {MOST_LEVELS} levels; flatten them", (*path, holder))
        listed = _list_of_entries(data[holder], (*path, holder))
        keys, layer = self.stem(GroupKeys, data, path)
        groups: list[EntrySpec] = []
        for copy in range(1, keys.copies + 1):
            group = GroupSpec(keys=keys, path=path, entries=[], is_choice=holder == "either", copy=copy)
            group.origins = {key: (*path, key) for key in keys.model_fields_set}
            before = len(self.messages)
            self.fill(group, listed, layer, within)
            if len(self.messages) > before:
                raise Refusal([])
            groups.append(group)
        if keys.copies > 1 and (within.is_in_bank or not any(q.varies for q in questions_in(groups[0]))):
            raise Refusal(_no_copies(within), (*path, "copies"))
        return groups

    def fill(self, group: GroupSpec, listed: Sequence[Any], layer: Layer, within: Within) -> None:
        holder = "either" if group.is_choice else "parts"
        group.has_data = any(usual_name(key, _SETTINGS) not in _SETTINGS for key in layer.values)
        group.shares_a_draw = (group.has_data or not group.is_choice) and within.earlier is None
        earlier = [] if group.shares_a_draw else within.earlier
        inside = Within(_below(layer, within), within.files, within.level + 1, earlier, within.is_in_bank)
        before = len(self.messages)
        for index, data in enumerate(listed):
            # A student who takes one alternative has not worked the others.
            is_apart = group.is_choice and earlier is not None
            with self.noting():
                at = (*group.path, holder, index)
                group.entries += self.entry(
                    data, at, replace(inside, earlier=[*(earlier or ())]) if is_apart else inside
                )
        if len(self.messages) > before:
            return
        count = sum(len(entry.ids) for entry in group.entries)
        if not (1 + group.is_choice) <= count <= MOST_PARTS:
            self.note(f"{holder} needs from {1 + group.is_choice} to {MOST_PARTS} questions", (*group.path, holder))
        questions = list(questions_in(group))
        self.check_layer(layer, questions, "part")
        problems = [spec for spec in questions_in(group, in_banks=False) if isinstance(spec, ProblemSpec)]
        names = {name: "1" for spec in problems for name in spec.input_names}
        faults = prose_faults(group.keys.question, "question", within.files, group.images, names)
        faults += prose_faults(group.keys.note, "note", within.files, group.images)
        self.messages += self.source.located(group.placed(faults))

    def bank(self, data: dict[str, Any], path: KeyPath, within: Within) -> BankSpec:
        if within.is_in_bank:
            raise Refusal("a bank cannot hold another bank; list its questions here", path)
        if ("from" in data) == ("from_file" in data) or "pick" not in data:
            raise Refusal("a bank has `pick: N`, and either a list under `from` or a `from_file`", path)
        files, listed = within.files, data.get("from")
        if "from_file" in data:
            file, listed = files.yaml(data["from_file"], (*path, "from_file"), self.source, (*path, "from"))
            files = files.beside(file)
        listed = _list_of_entries(listed, (*path, "from"))
        keys, layer = self.stem(BankKeys, data, path)
        before = len(self.messages)
        inside = Within(_below(layer, within), files, within.level, None, is_in_bank=True)
        bank = BankSpec(keys=keys, path=path, pick=keys.pick, entries=self.entries(listed, (*path, "from"), inside))
        bank.origins = {key: (*path, key) for key in keys.model_fields_set}
        if len(self.messages) > before:
            raise Refusal([])
        self.check_layer(layer, list(questions_in(bank)), "question")
        faults = [Fault("this question, or its id, is in the bank twice; keep one", e.path) for e in repeated_in(bank)]
        if keys.pick > len(bank.entries):
            faults.append(Fault(f"the bank has only {len(bank.entries)} to pick from; lower pick", (*path, "pick")))
        if within.earlier is not None:
            faults += _unshared(bank, within.layers[:-1])
        if faults:
            raise Refusal(faults)
        return bank

    def check_layer(self, layer: Layer, questions: Sequence[QuestionSpec], noun: str) -> None:
        """A stem's key or a default must reach some question, and so must each name in it."""
        known = {key: None for spec in questions for key in spec.known_keys}
        problems = [spec for spec in questions if isinstance(spec, ProblemSpec)]
        for key in layer.values:
            at = (*layer.path, key)
            if usual_name(key, known) == "id":
                self.note("no two problems can share an id; state it on each one", at)
            elif usual_name(key, known) not in known:
                how = " as a default" if noun == "problem" else ""
                self.note(f"no {noun} here takes {quoted(key)}{how}; {nearest(key, known)}", at)
            refused = [[fault for fault in spec.passed_over if fault.path[: len(at)] == at] for spec in problems]
            offered = [own for spec, own in zip(problems, refused, strict=True) if own or at in spec.origins.values()]
            for fault in offered[0] if offered else ():
                if all(any(other.path == fault.path for other in own) for own in offered):
                    self.note(fault.message, fault.path)


_SETTINGS = ("kind", "tags", "room", "digits", "style", "random", "showing", "find", "penalties", "shuffle")


def _below(layer: Layer, within: Within) -> list[Layer]:
    """Default copies are of whole questions, and not of each part."""
    *stems, (defaults, path) = within.layers
    return [layer, *stems, Layer({k: v for k, v in defaults.items() if normal_name(k) != "copies"}, path)]


def _kind_of(data: dict[str, Any], layers: Sequence[Layer]) -> tuple[str, KeyPath]:
    name, origin = inherited("kind", layers)
    has_own_answer = "answer" in data or isinstance(data.get("points"), list)
    is_solved = isinstance(name, str) and not own_kind_named(name)
    if "kind" not in data and "question" in data:
        if "steps" in data and name is None:
            return "formula", origin
        if "options" in data:
            return "multiple-choice", origin
        if name is None or (is_solved and has_own_answer):
            return "essay", origin
    if not isinstance(name, str):
        raise Refusal("this problem needs a kind, such as `kind: cyk`; `worked kinds` lists them", layers[0].path)
    return name, origin


def _are_sentences(typed: Any) -> bool:
    """A list of single words is one sentence."""
    return isinstance(typed, list) and sum(isinstance(item, str) and " " in item.strip() for item in typed) > 1


def _list_of_entries(listed: Any, path: KeyPath) -> list[Any]:
    if not (isinstance(listed, list) and listed):
        raise Refusal(f"{path[-1]} takes a list of questions, each starting with a dash", path)
    return listed


def _no_copies(within: Within) -> str:
    if within.is_in_bank:
        return "a bank's question has no copies; raise pick"
    return "copies of a fixed problem are all alike; add a range or `random: true`"


def _unshared(bank: BankSpec, stems: Sequence[Layer]) -> list[Fault]:
    """A bank is dealt apart from the parts beside it, so it would get other numbers than they do."""
    return [
        Fault(f"{name} is drawn, so a bank among the parts cannot share it; fix it, or move the bank", origin)
        for spec in questions_in(bank)
        if isinstance(spec, ProblemSpec)
        for name, value in spec.stated.items()
        if has_chance(value) and (origin := spec.origins[name])[:-1] in [stem.path for stem in stems]
    ]
