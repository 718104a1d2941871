"""Each kind, format and command, on a small input and a large one: `python benchmarks/everything.py`.

Times are of the whole process, and are given as multiples of `python -c "import sympy"`.
"""

import json
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from ngrams import take, zipf_lines
from parsing import ASTRONOMERS, TEXTBOOK
from timing import WORKED, beside_sympy, run
from worked.bundled import PROBLEMS


def random_tree(rng: Random, words: int) -> str:
    if words == 1:
        return f"({rng.choice('NVP')} w{rng.randrange(300)})"
    split = rng.randrange(1, words)
    return f"({rng.choice(['S', 'NP', 'VP', 'PP'])} {random_tree(rng, split)} {random_tree(rng, words - split)})"


def large_inputs() -> dict[str, tuple[str, dict[str, Any]]]:
    rng, corpus = Random(0), take(zipf_lines(), 100_000)
    model = {"corpus": corpus, "order": 3, "smoothing": "kneser-ney"}
    treebank = [random_tree(rng, 20) for _ in range(1000)]
    cells = {
        ", ".join(f"{v}={x}" for v, x in zip("abcd", cell, strict=True)): rng.randint(1, 99)
        for cell in product("12345", repeat=4)
    }
    rights = (
        {" ".join(f"C{rng.randrange(40)}" for _ in range(rng.choice([1, 2, 3, 4]))) for _ in range(5)}
        for _ in range(40)
    )
    grammar = [f"C{left} -> {' | '.join(sorted(own))} | w{left}" for left, own in enumerate(rights)]
    chain = "(NP (NP ears) (PP (P with) " * 40 + "(NP ears)" + "))" * 40
    long = "we saw the old man" + " with a telescope in the big park" * 5
    tagged = [" ".join(f"{word}/T{rng.randrange(20)}" for word in line.split()) for line in corpus]
    tokens = "100,000 tokens"
    return {
        "adjusted-count": ("90-digit counts", {"N": 10**90 + 7, "V": 10**40 + 3, "c": 10**50}),
        "good-turing": ("20,000 items", {"counts": {f"w{n}": 1 + 9000 // n for n in range(1, 20_001)}, "c": 2}),
        "ngram-probability": (f"{tokens}, 20 events", {**model, "events": [f"w{n} | w0 w1" for n in range(20)]}),
        "ngram-table": (f"{tokens}, 20 words", {**model, "order": 2, "words": [f"w{n}" for n in range(20)]}),
        "next-word": (tokens, {**model, "history": "w0 w1"}),
        "sentence-probability": (f"{tokens}, 10 sentences", {**model, "sentences": corpus[:10]}),
        "perplexity": (f"{tokens}, 500 sentences", {**model, "sentences": corpus[:500]}),
        "cnf": ("240 rules with unit cycles", {"grammar": grammar}),
        "cyk": ("40 words, 3 best", {"grammar": TEXTBOOK, "sentence": long, "n_best": 3}),
        "inside-outside": ("40 words", {"grammar": TEXTBOOK, "sentence": long}),
        "tree-probability": ("81 words", {"grammar": ASTRONOMERS, "start": "NP", "trees": [chain]}),
        "treebank-pcfg": ("1,000 trees", {"treebank": treebank, "context": "parent"}),
        "lexicalized": ("1,000 trees", {"treebank": treebank, "trees": treebank[:2]}),
        "parseval": ("150 words", dict.fromkeys(["gold", "candidate"], random_tree(rng, 150))),
        "probability": ("625 cells", {"counts": cells, "events": [f"a={n} | b=1" for n in range(1, 6)]}),
        "independence": ("625 cells", {"counts": cells, "between": ["a", "b"], "given": ["c", "d"]}),
        "bayes": ("100 causes", {key: {f"h{n}": "0.01" for n in range(100)} for key in ("prior", "likelihood")}),
        "chain-rule": ("60 variables", {"variables": {f"x{n}": 10 for n in range(60)}}),
        "edit-distance": (
            "200 letters",
            {side: "".join(rng.choices("abcdefgh", k=200)) for side in ("source", "target")},
        ),
        "viterbi": (
            "100,000 tagged words, 20 tags, 40 words",
            {"tagged": tagged, "sentence": " ".join(" ".join(corpus).split()[:40])},
        ),
    }


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)

        def cost(*arguments: object) -> str:
            ours, sympy = beside_sympy(3, WORKED, *arguments, folder=folder)
            return f"{ours / sympy:.1f}"

        print("| Kind | Starter spec, `build` | Large input | `solve --json` | `build` |\n|---|---|---|---|---|")
        for kind, (size, inputs) in large_inputs().items():
            (folder / "small.yaml").write_text(run(WORKED, "new", kind), encoding="utf-8")
            (folder / "large.yaml").write_text(json.dumps({"kind": kind, **inputs}))
            costs = (
                cost("build", "small.yaml"),
                size,
                cost("solve", "--json", "large.yaml"),
                cost("build", "large.yaml"),
            )
            print(f"| {kind} | {' | '.join(costs)} |", flush=True)

        (folder / "small.yaml").write_text(run(WORKED, "new", "cyk"), encoding="utf-8")
        sheet = [{"kind": kind, "random": True, "copies": 3} for kind in large_inputs()]
        (folder / "large.yaml").write_text(json.dumps({"problems": sheet}))
        print("\n| Command | One CYK problem | 60 random problems, of every kind |\n|---|---|---|")
        formats = [
            f"build -f {format}" for format in ("html", "pdf", "docx", "md", "tex", "typ", "json", "moodle", "anki")
        ]
        for command in [*formats, "solve", "check -n 10", "site"]:
            costs = (cost(*command.split(), spec) for spec in ("small.yaml", "large.yaml"))
            print(f"| `{command}` | {' | '.join(costs)} |", flush=True)
        print("\n| Command | Time |\n|---|---|")
        for command in ("kinds", "new cyk", "schema", "practice cyk perplexity"):
            print(f"| `{command}` | {cost(*command.split())} |", flush=True)
        print(f"| `build problems` | {cost('build', PROBLEMS)} |")


if __name__ == "__main__":
    main()
