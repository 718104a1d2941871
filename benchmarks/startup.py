"""Cold starts, against the import of sympy alone: `python benchmarks/startup.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import WORKED, beside_sympy, report, run, shown


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)

        def row(work: str, target: str, *arguments: str) -> None:
            ours, sympy = beside_sympy(15, WORKED, *arguments, folder=folder)
            report(work, shown(ours), f"`import sympy`, {shown(sympy)}", f"{ours / sympy:.2f}× its time", target)

        row("`worked --help`", "at most 0.5×", "--help")
        for kind in ("adjusted-count", "cyk"):
            (folder / "page.yaml").write_text(run(WORKED, "new", kind), encoding="utf-8")
            row(f"One {kind} page to HTML and PDF, from a cold start", "at most 2.5×", "build", "page.yaml")


if __name__ == "__main__":
    main()
