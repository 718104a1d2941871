"""What the benchmarks share. Every figure is a ratio of two times taken in the same run."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

WORKED = str(Path(sys.executable).with_name("worked"))


def best_of(runs: int, work: Callable[[], object]) -> float:
    """The least time in seconds, which is the one that other processes disturbed least."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def run(*command: object, folder: Path | None = None) -> str:
    return subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True, text=True).stdout


def report(work: str, ours: str, peer: str, ratio: str, target: str) -> None:
    """One row of the table in docs/performance.md."""
    print(f"| {work} | {ours} | {peer} | {ratio} | {target} |", flush=True)
