"""Work inside the limits ends within 700 MB, or is refused before it starts."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from support.tools import need

MOST_KILOBYTES = 700_000
# The command line, which then says how much memory it took.
MEASURED = """
import sys
from worked.cli import main
try:
    main(sys.argv[1:])
finally:
    print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""


def cycle_of(size, kind):
    """Every category has a unit rule for every other."""
    rng = Random(0)
    rules = [
        f"  A{a} -> "
        + " | ".join(
            f"A{b} [{rng.randint(1, 700 // size)}/{rng.choice([997, 1000, 1009])}]" for b in range(size) if b != a
        )
        + " | a [0.1]"
        for a in range(size)
    ]
    return "\n".join([f"kind: {kind}", "grammar: |", *rules, "sentence: a" * (kind != "cnf")])


WORDS = " ".join(f"w{number}" for number in range(100))
SPECS = {
    "a thousand trees": "kind: cyk\ngrammar: S -> S S [0.4] | a [0.6]\nsentence: a a a a a a a a a\nn_best: 1000",
    "a table of 100 words": f"kind: ngram-table\ncorpus: {WORDS}\nwords: {WORDS}\nsmoothing: add-one",
    **{
        f"{kind} with a cycle of {size}": cycle_of(size, kind)
        for size in (20, 60)
        for kind in ("cnf", "inside-outside")
    },
}


def run(*arguments):
    need(Path("/proc/self/status").exists(), "Linux, to measure memory")
    done = subprocess.run([sys.executable, "-c", MEASURED, *arguments], capture_output=True, text=True, timeout=300)
    assert int(done.stdout.split()[-1]) < MOST_KILOBYTES
    return done


@pytest.mark.parametrize("name", SPECS)
def test_it_ends_or_names_a_limit(folder, name):
    Path("spec.yaml").write_text(SPECS[name])
    done = run("build", "spec.yaml", "-f", "pdf", "--jobs", "1")
    assert "past the limit" in done.stderr if done.returncode else list(folder.glob("out/spec/*.pdf"))


@pytest.mark.parametrize("kind", ["cyk", "inside-outside"])
def test_a_hundred_charts_to_practise_on(folder, kind):
    assert not run("practice", kind, "-n", "100").returncode and list(folder.rglob("*.pdf"))
