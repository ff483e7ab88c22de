"""Timing two sides of a ratio in turns, so that a busy machine slows both alike."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

Row = tuple[str, str, str, str, str]
"""The work, our figure, the other side's, their ratio, and the target."""

ROOT = Path(__file__).resolve().parent.parent
LETITROLL = [sys.executable, "-m", "cli"]
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def in_turns(*sides: Callable[[], object], rounds: int) -> list[float]:
    """The median seconds of each side."""
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(rounds):
        for side, taken in zip(sides, times, strict=True):
            start = time.perf_counter()
            side()
            taken.append(time.perf_counter() - start)
    return list(map(median, times))


def environment() -> dict[str, str]:
    """An installed program has its bytecode cached."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def process(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, cwd=ROOT, env=environment())


def peak_megabytes(*command: object) -> float:
    # A child's peak starts at its parent's size, so a small process in between does the measuring.
    line = list(map(str, (sys.executable, "-c", _MEASURE, *command)))
    return int(subprocess.check_output(line, cwd=ROOT)) / (2**20 if sys.platform == "darwin" else 2**10)


def _resident_kilobytes(pid: int) -> int:
    """Of a process and all below it. Linux tells this in /proc."""
    folder = Path(f"/proc/{pid}")
    try:
        children = (folder / f"task/{pid}/children").read_text().split()
        pages = int((folder / "statm").read_text().split()[1])
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") // 2**10 + sum(map(_resident_kilobytes, map(int, children)))


def megabytes_together(*command: object) -> float:
    """The most that a process and its subprocesses held at once, of a look every 20 ms."""
    peak = 0
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=ROOT, env=environment()) as running:
        while running.poll() is None:
            peak = max(peak, _resident_kilobytes(running.pid))
            time.sleep(0.02)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, running.args)
    return peak / 2**10


def seconds(taken: float) -> str:
    return f"{taken:.2f} s" if taken >= 1 else f"{taken * 1000:.3g} ms"


def faster(work: str, ours: float, theirs: float, target: float, other: str = "stock") -> Row:
    return work, seconds(ours), f"{other} {seconds(theirs)}", f"{theirs / ours:.1f}× as fast", f"at least {target:g}"


def costlier(work: str, ours: float, theirs: float, target: float, other: str) -> Row:
    return work, seconds(ours), f"{other} {seconds(theirs)}", f"{ours / theirs:.2f}× the time", f"at most {target:g}"
