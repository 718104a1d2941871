"""What the benchmarks share. Every figure is a ratio of two times taken in the same run."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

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


def beside_sympy(runs: int, *command: object, folder: Path | None = None) -> tuple[float, float]:
    """The least time of a command and of `import sympy`, taken in turns, since a machine's speed drifts."""
    both = (command, (sys.executable, "-c", "import sympy"))
    turns = [[best_of(1, partial(run, *one, folder=folder)) for one in both] for _ in range(runs)]
    ours, sympy = map(min, zip(*turns, strict=True))
    return ours, sympy


def report(work: str, ours: str, peer: str, ratio: str, target: str) -> None:
    """One row of the table in docs/performance.md."""
    print(f"| {work} | {ours} | {peer} | {ratio} | {target} |", flush=True)


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # with every worker's
    megabytes: float  # of the largest process


def usage(*command: object, folder: Path | None = None) -> Usage:
    """What one command takes. A small process starts it, since a child inherits its parent's peak memory."""
    starter = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    seconds, cpu_seconds, peak = map(float, run(sys.executable, "-c", starter, *command, folder=folder).split())
    return Usage(seconds, cpu_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def shown(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def faster(work: str, ours: float, peer: str, theirs: float, target: str) -> None:
    report(work, shown(ours), f"{peer}, {shown(theirs)}", f"{theirs / ours:,.1f}× faster", target)
