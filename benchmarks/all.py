"""Print the tables of docs/performance.md: `python benchmarks/all.py [DATA]`."""

import subprocess
import sys
from pathlib import Path


def script(name: str, *arguments: str) -> None:
    """Each in its own process, so that none inherits another's heap."""
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments], check=True)


print("| Work | worked | Compared with | Ratio | Target |\n|---|---|---|---|---|", flush=True)
script("startup")
script("parsing", *sys.argv[1:])
for name in ("ngrams", "classes", "study_site"):
    script(name)
print(flush=True)
script("everything")
