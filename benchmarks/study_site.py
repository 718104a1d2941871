"""The study site for ten copies of a library, against that for one.

python benchmarks/study_site.py [FOLDER]
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import WORKED, Usage, report, shown, usage
from worked.bundled import PROBLEMS

COPIES = 10


def built(library: Path, copies: int, *options: str) -> tuple[Usage, int]:
    """The best of three builds, and the number of pages."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for copy in range(copies):
            shutil.copytree(library, folder / "specs" / str(copy))
        best = min(usage(WORKED, "site", "specs", "-o", f"site{run}", *options, folder=folder) for run in range(3))
        return best, len(list(folder.glob("site0/*/**/index.html")))


def main(library: Path) -> None:
    for cores, options in [("every core", ()), ("one core", ("--jobs", "1"))]:
        (one, pages), (many, more_pages) = (built(library, copies, *options) for copies in (1, COPIES))
        report(
            f"A site of {more_pages} pages with their PDFs, on {cores}",
            shown(many.seconds),
            f"{pages} pages, {shown(one.seconds)}",
            f"{many.seconds / one.seconds:.1f}× the time ({many.cpu_seconds / one.cpu_seconds:.1f}× the CPU time)",
            f"at most {COPIES + 1}×",
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else PROBLEMS)
