"""A class's papers and keys, against Typst alone: `python benchmarks/classes.py`."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import WORKED, Usage, report, shown, usage

KINDS = [
    *("adjusted-count", "good-turing", "sentence-probability", "perplexity"),
    *("cnf", "cyk", "treebank-pcfg", "bayes"),
]
TYPST_ALONE = """
import pathlib, typst
compiler = typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))
for file in pathlib.Path("out").rglob("*.typ"):
    file.with_suffix(".pdf").write_bytes(compiler.compile(file.read_bytes(), format="pdf", timestamp=0))
"""


def build(folder: Path, students: int, jobs: int, format: str = "pdf") -> Usage:
    """In a new folder, so that every paper is drawn and locked too."""
    folder.mkdir()
    problems = [{"id": kind, "kind": kind, "random": True, "marks": 5} for kind in KINDS]
    (folder / "exam.yaml").write_text(json.dumps({"type": "exam", "problems": problems}))
    (folder / "class.csv").write_text("id\n" + "".join(f"S{number:04}\n" for number in range(students)))
    options = ["--roster", "class.csv", "--view", "questions,solutions", "-f", format, "--jobs", jobs]
    return usage(WORKED, "build", "exam.yaml", *options, folder=folder)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        build(folder / "sources", 300, 2, "typ")
        typst = usage(sys.executable, "-c", TYPST_ALONE, folder=folder / "sources").cpu_seconds
        one, two, many = build(folder / "one", 300, 1), build(folder / "two", 300, 2), build(folder / "many", 3000, 2)
    work, cpu = "300 students, 8 random questions, papers and keys as PDF", two.cpu_seconds
    report(f"{work}: CPU", shown(cpu), f"Typst alone, {shown(typst)}", f"{cpu / typst:.2f}× its time", "at most 2×")
    gain, growth = one.seconds / two.seconds, many.seconds / two.seconds
    report("The same, two workers", shown(two.seconds), f"one, {shown(one.seconds)}", f"{gain:.2f}× faster", "1.6×")
    report(
        "3,000 students", shown(many.seconds), f"300, {shown(two.seconds)}", f"{growth:.1f}× the time", "at most 11×"
    )
    report("3,000 students: the largest process", f"{many.megabytes:.0f} MB", "", "", "under 500 MB")


if __name__ == "__main__":
    main()
