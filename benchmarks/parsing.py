"""CYK against NLTK and pyformlang: `python benchmarks/parsing.py [DATA]`.

DATA is a folder with gum.ptb, commandtalk.cfg and commandtalk_sentences.txt. Every answer is compared with the peer's.
Except in a whole process, each parser has read its grammar beforehand.
"""

import json
import re
import sys
from fractions import Fraction
from itertools import count
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory

import nltk
from pyformlang.cfg import CFG

import worked
from timing import WORKED, best_of, faster, report, run, usage
from worked.maths.trees import Tree
from worked.topics.parsing.algorithms.chart.cyk import parse
from worked.topics.parsing.algorithms.grammar.reader import read_grammar
from worked.topics.parsing.algorithms.grammar.rules import Word
from worked.topics.parsing.algorithms.normal_form.conversion import convert
from worked.topics.parsing.algorithms.tree_reader import read_trees
from worked.topics.parsing.cyk.inputs import Parsed
from worked.topics.treebanks.algorithms.treebank import treebank_grammar

TEXTBOOK = """\
S -> NP VP [0.9] | VP [0.1]
VP -> V NP [0.5] | VP PP [0.3] | V NP PP [0.2]
NP -> Det Nom [0.6] | NP PP [0.3] | Pron [0.1]
Nom -> N [0.7] | Adj Nom [0.3]
PP -> P NP [1.0]
Det -> 'the' [0.6] | 'a' [0.4]
N -> 'man' [0.3] | 'telescope' [0.2] | 'park' [0.3] | 'saw' [0.2]
Adj -> 'old' [0.5] | 'big' [0.5]
Pron -> 'we' [1.0]
V -> 'saw' [1.0]
P -> 'with' [0.5] | 'in' [0.5]
"""
ASTRONOMERS = """\
S -> NP VP [1.0]
VP -> V NP [0.7] | VP PP [0.3]
NP -> NP PP [0.4] | 'astronomers' [0.1] | 'ears' [0.18] | 'saw' [0.04] | 'stars' [0.18] | 'telescopes' [0.1]
PP -> P NP [1.0]
V -> 'saw' [1.0]
P -> 'with' [1.0]
"""
LEFT_CORNER = """
import sys, nltk
parser = nltk.LeftCornerChartParser(nltk.CFG.fromstring(open(sys.argv[1], encoding="utf-8").read()))
for sentence in open(sys.argv[2], encoding="utf-8"):
    print(sum(1 for _ in parser.parse(sentence.split())))
"""


def best_tree(name: str, grammar: str, peer: nltk.PCFG, sentence: str, runs: int, target: str) -> None:
    parser, trees = nltk.ViterbiParser(peer, max_time=None), []
    theirs = best_of(runs, lambda: trees.extend(parser.parse(sentence.split())))
    converted, words = convert(read_grammar(grammar), "extended"), sentence.split()

    def best() -> tuple[Tree, Fraction]:
        (root,) = Parsed(parse(converted.grammar, words)).best(1)
        return root.tree(converted.helpers), root.probability

    assert isclose(best()[1], trees[0].prob())
    faster(f"Best tree: {name}", best_of(5 * runs, best), "NLTK's ViterbiParser", theirs, target)
    whole = best_of(5 * runs, lambda: worked.solve({"kind": "cyk", "grammar": grammar, "sentence": sentence}))
    faster("The same by `worked.solve`, which also checks the spec", whole, "the same", theirs, "")


def recognition(name: str, grammar: str, sentence: str) -> None:
    peer = CFG.from_text(re.sub(r"\[.*?\]|'", "", grammar)).to_normal_form()
    converted, words = convert(read_grammar(grammar), "extended").grammar, sentence.split()
    assert peer.contains(words) and parse(converted, words).accepted
    ours, theirs = best_of(50, lambda: parse(converted, words).accepted), best_of(50, lambda: peer.contains(words))
    faster(f"Recognition: {name}", ours, "pyformlang", theirs, "2×")


def treebank(file: Path, folder: Path) -> None:
    trees = read_trees(file.read_text(encoding="utf-8"))
    grammar, numbers, names = treebank_grammar(trees), count(), {}

    def name(symbol: str | Word) -> str:
        """NLTK's notation has no place for tags such as PRP$, so both parsers get numbered symbols."""
        number = names.setdefault(symbol, next(numbers))
        return f"'w{number}'" if isinstance(symbol, Word) else f"C{number}"

    rules = [(f"{name(rule.left)} -> {' '.join(map(name, rule.right))}", rule.probability) for rule in grammar.rules]
    start = f"%start {name(grammar.start)}\n"
    ours = start + "\n".join(f"{sides} [{probability}]" for sides, probability in rules)
    theirs = start + "\n".join(f"{sides} [{float(probability or 0):.18f}]" for sides, probability in rules)
    words = next(tree.words() for tree in trees if len(tree.words()) == 25)
    sentence = " ".join(name(Word(word)).strip("'") for word in words)
    label = f"the GUM treebank's PCFG ({len(rules):,} rules), 25 words"
    best_tree(label, ours, nltk.PCFG.fromstring(theirs), sentence, 1, "100×")
    (folder / "gum.yaml").write_text(json.dumps({"kind": "cyk", "grammar": ours, "sentence": sentence}))
    peak = usage(WORKED, "solve", "--json", folder / "gum.yaml").megabytes
    report("The same by `worked solve --json`: memory", f"{peak:.0f} MB", "", "", "under 200 MB")


def commandtalk(grammar: Path, listed: Path, folder: Path) -> None:
    lexicon = set(re.findall(r'"([^"]+)"', grammar.read_text(encoding="utf-8")))
    published = re.findall(r"^(\d+) : (.+)$", listed.read_text(encoding="utf-8"), re.M)
    counts, sentences = zip(*(pair for pair in published if lexicon.issuperset(pair[1].split())), strict=True)
    defaults = {"kind": "cyk", "grammar_file": str(grammar.resolve()), "find": ["parses"]}
    spec, plain = folder / "commandtalk.yaml", folder / "sentences.txt"
    spec.write_text(json.dumps({"defaults": defaults, "problems": [{"sentence": one} for one in sentences]}))
    plain.write_text("\n".join(sentences), encoding="utf-8")
    command = WORKED, "solve", "--json", spec, "--allow-files", grammar.parent
    problems = json.loads(run(*command))["problems"]
    assert tuple(problem["answers"]["parses"]["exact"] for problem in problems) == counts
    ours = best_of(5, lambda: run(*command))
    theirs = best_of(3, lambda: run(sys.executable, "-c", LEFT_CORNER, grammar, plain))
    work = f"Parses of {len(sentences)} CommandTalk sentences, whole process"
    faster(work, ours, "NLTK's LeftCornerChartParser", theirs, "5×")


def main(data: Path | None) -> None:
    for name, grammar, sentence in [
        ("a textbook grammar, 12 words", TEXTBOOK, "we saw the old man with a telescope in the big park"),
        ("*astronomers saw stars with ears …*, 51 words", ASTRONOMERS, "astronomers saw stars" + " with ears" * 24),
    ]:
        best_tree(name, grammar, nltk.PCFG.fromstring(grammar), sentence, 5, "10×")
        recognition(name, grammar, sentence)
    if data:
        with TemporaryDirectory() as folder:
            commandtalk(data / "commandtalk.cfg", data / "commandtalk_sentences.txt", Path(folder))
            treebank(data / "gum.ptb", Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
