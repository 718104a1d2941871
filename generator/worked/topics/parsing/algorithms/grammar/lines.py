"""The lines of a typed grammar, cut into left sides, symbols and probabilities that are still text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from worked.errors import Fault, quoted
from worked.topics.parsing.algorithms.grammar.notation import ARROW, HAS_ARROW, NUMBER, plain_notation
from worked.topics.parsing.algorithms.grammar.rules import Symbol, Word

IS_NUMBER = re.compile(NUMBER).fullmatch

_HEAD = re.compile(
    rf"(?:[-•*] +)?(?:(?:(?P<label>\d+[.):]|[Rr]\d+[.:]?|\(?[a-z]\))|[\[(]?(?P<before>{NUMBER})[\])]?)\s+)??"
    rf"(?P<left><[^<>]{{1,99}}>|\S{{1,999}}?)\s*(?:{ARROW})"
)
_HEADING = re.compile(
    r"(grammar|lexicon|(lexical |grammar |production )?rules|productions):?|[-=_]{3,}", re.I
).fullmatch
_START = re.compile(r"%start\s+(\S+)", re.I).match
_IS_USUAL = re.compile(r"""(?:(?:[\w$.-]++|"[\w'.-]++"|'[\w.-]++')(?: ++|$))*+""").fullmatch
_END = r"(?=[\s|\[(;,]|$)"
_TOKEN = re.compile(
    rf"""(?P<quoted>"(?:[^"\\\s]|\\"){{1,200}}"
    | ["“”](?:[^"“”]{{1,200}}|")["“”]
    | ['‘’](?:[^\s|]{{1,200}}?|[^'‘’|]{{1,200}}|[^\s'‘’]{{1,9}})['‘’]){_END}
    | (?P<bar>\|)
    | \[(?P<square>[^\[\]|]{{1,200}})\](?=\s*(?:[|\#;,]|$)|\s+\S+\s*(?:{ARROW}))
    | \(\s*(?P<round>{NUMBER})\s*\)
    | (?P<bare>(?:[^\s|\[(]++|(?!\[[^\[\]|]{{1,200}}\]\s*(?:[|\#]|$)|\({NUMBER}\))[\[(])+|\S)""",
    re.X,
)
_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")
_IS_A_FRACTION = re.compile(r"#\s*(?:[Pp]\w* *[=:] *)?(?:0?[.,]\d+|1\.0+|\d+/\d+|[\d.]+%)\s*").fullmatch
_SECOND_COLUMN_GOES_ON = re.compile(r"[^|]*[^|\s](?:\t|  | \t)\s*\|").match
_NEXT_RULE = re.compile(rf"(?:[;,]|\t|  )\s*(?=[^\s;,]{{1,99}}\s*(?:{ARROW}))")


@dataclass(slots=True)
class Typed:
    """One right side. A symbol in quotes is already a Word; a bare one is still to be judged."""

    left: str
    right: list[Symbol]
    probability: str | None
    line: int


class Lines:
    def __init__(self, text: str) -> None:
        text = plain_notation(text)
        self.start: tuple[str, int] | None = None
        self.faults: list[Fault] = []
        self.rules: list[Typed] = []
        # The Penn tag for the pound sign is #.
        self._hash_is_a_tag = "#" in text and bool(re.search(rf"^[ \t]*#[ \t]*(?:{ARROW})[ \t]*['\"]?#", text, re.M))
        self.number_after_hash: int | None = None  # the first line whose comment looks like a probability
        self._numbered: list[tuple[Typed, str]] = []
        self._ends_in_a_bar = False
        self._line_of_columns = 0  # the last one with two rules side by side
        for number, line in enumerate(text.split("\n"), 1):
            if (line := line.strip()) and (line[0] != "#" or (self._hash_is_a_tag and _HEAD.match(line))):
                self._read(line, number)
        self._place_leading_numbers()

    def _read(self, line: str, number: int) -> None:
        parts = line.split(None, 2)
        if 0 < self._line_of_columns < number and _SECOND_COLUMN_GOES_ON(line):
            advice = "put the columns one below the other"
            self.faults.append(Fault(f"the | after the gap could belong to either column; {advice}", line=number))
        if len(parts) == 3 and parts[1] == "->" and line[0] != "<":  # the usual form, which needs no search
            self._add(parts[0], parts[2], number)
        elif start := _START(line):
            self.start = start[1], number
        elif self.rules and (line[0] == "|" or (self._ends_in_a_bar and not HAS_ARROW(line))):
            left = self.rules[-1].left
            if self._ends_in_a_bar:
                self.rules.pop()
            self._add(left, line.removeprefix("|"), number)
        elif head := _HEAD.match(line):
            first = len(self.rules)
            self._add(head["left"], line[head.end() :], number)
            if head["before"] and first < len(self.rules):
                self._numbered.append((self.rules[first], head["before"]))
        elif not _HEADING(line):
            advice = "put one category on the left of the arrow" if HAS_ARROW(line) else "write it like `NP -> Det N`"
            self.faults.append(Fault(f"{quoted(line)} is not a rule; {advice}", line=number))

    def _add(self, left: str, rest: str, number: int) -> None:
        self._ends_in_a_bar = False
        if _IS_USUAL(rest) and left[0] != "<":  # most lines of a large grammar, which need no tokeniser
            symbols = [Word(typed[1:-1]) if typed[0] in "'\"" else typed for typed in rest.split()]
            self.rules.append(Typed(left, symbols, None, number))
            return
        rule = Typed(left, [], None, number)
        self.rules.append(rule)
        for token in self._tokens(rest, number):
            self._ends_in_a_bar = token.lastgroup == "bar"
            if token.lastgroup == "bar":
                self.rules.append(rule := Typed(left, [], None, number))
            elif rule.probability is not None and rule.right and token.lastgroup in ("bare", "quoted"):
                if token[0] not in ",;.":
                    advice = "put | between alternatives, or # before a comment"
                    self.faults.append(Fault(f"{quoted(token[0])} follows the probability; {advice}", line=number))
                    break
            elif token.lastgroup == "quoted":
                rule.right += map(Word, _ESCAPED_QUOTE.sub(r"\1", token[0][1:-1]).split())
            elif token.lastgroup == "bare":
                rule.right += re.findall("<[^<>]+>|[^<>]+|.", token[0]) if left[0] == "<" else [token[0]]
            elif rule.probability is None:
                rule.probability = token["square"] or token["round"]
            else:
                self.faults.append(Fault("this rule has two probabilities; put | between alternatives", line=number))
        if self._following:
            self._read(self._following, number)

    def _tokens(self, rest: str, number: int) -> Iterator[re.Match[str]]:
        """The tokens up to a comment, or up to a second rule on the line, which is left in `_following`."""
        self._following = ""
        tokens = []
        for token in _TOKEN.finditer(rest):
            if token.lastgroup == "bare" and token[0][0] == "#" and not (self._hash_is_a_tag and token[0] == "#"):
                if not self.number_after_hash and _IS_A_FRACTION(rest, token.start()):
                    self.number_after_hash = number
                break
            if token.lastgroup == "bare" and HAS_ARROW(token[0]):
                cuts = list(_NEXT_RULE.finditer(rest, 0, token.end())) if len(rest) < 1000 else []
                if cuts:
                    self._line_of_columns = number if cuts[-1][0].isspace() else self._line_of_columns
                    self._following = rest[cuts[-1].end() :]
                    return _TOKEN.finditer(rest[: cuts[-1].start()])
                advice = "give each its own line, under `grammar: |`"
                self.faults.append(Fault(f"two rules seem to share this line; {advice}", line=number))
                return iter(())
            tokens.append(token)
        return iter(tokens)

    def _place_leading_numbers(self) -> None:
        """A number before a rule is its probability, unless the rules are being counted 1, 2, 3."""
        numbers = [number for _, number in self._numbered]
        counts = [int(number) for number in numbers if number.isdecimal() and len(number) < 9]
        if len(counts) == len(numbers) > 1 and counts[-1] > 1 and counts == sorted(set(counts)) and counts[0] < 2:
            return
        for rule, number in self._numbered:
            if rule.probability is not None:
                self.faults.append(Fault("this rule has two probabilities; keep one", line=rule.line))
            rule.probability = number
