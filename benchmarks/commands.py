"""One check: in a running process, from racing writers, in the shell, and as a process of its own."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from uuid import uuid4

from application.commands import play
from application.scope import Scope
from benchmarks import stock
from benchmarks.campaigns import SCRATCH, copy_of, measure, scope_of
from benchmarks.timing import LETITROLL, ROOT, Row, costlier, faster, in_turns, process
from domain.characters.sheets import AddCharacter
from domain.checks.rolls import MakeCheck

CHECKS = 200
WRITERS = 8
ROLLER = "Stopwatch"


def ready(path: Path) -> Scope:
    scope = scope_of(path)
    play(scope, AddCharacter(ROLLER, ability=("dex=3",), skill=("climb=5",)))
    return scope


def check(scope: Scope) -> None:
    play(scope, MakeCheck(ROLLER, "climb", task=f"wall {uuid4().hex[:8]}", dc=15))


def check_line() -> list[str]:
    return ["check", ROLLER, "climb", "--task", f"wall-{uuid4().hex[:8]}", "--dc", "15"]


@cache
def _writer(path: Path, size: int) -> Callable[[], None]:
    """Ours or, given a size of event, stock's."""
    return partial(stock.StockWithSnapshots(path).check, size) if size else partial(check, scope_of(path))


def _write(path: Path, size: int, checks: int = CHECKS) -> None:
    for _ in range(checks):
        _writer(path, size)()


def _in_the_shell(shell: "subprocess.Popen[str]") -> None:
    assert shell.stdin and shell.stdout
    for _ in range(CHECKS):
        print(*check_line(), file=shell.stdin, flush=True)
        assert '"error"' not in shell.stdout.readline()


def rows() -> Iterator[Row]:
    ours, theirs = copy_of(1_000, "commands"), SCRATCH / "stock-commands.db"
    ready(ours)
    events, size = measure(ours)
    stock.StockWithSnapshots(theirs).begin(events, size)
    command = [*LETITROLL, "--db", str(ours), "--json", "shell"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT) as shell:
        sides = (partial(_write, ours, 0), partial(_in_the_shell, shell), partial(_write, theirs, size))
        called, typed, stocks = (taken / CHECKS for taken in in_turns(*sides, rounds=7))
    yield faster("a check in a running process", called, stocks, 2)
    yield faster("the same through `shell`", typed, stocks, 1)

    with ProcessPoolExecutor(WRITERS, get_context("spawn")) as pool:

        def race(path: Path, size: int) -> None:
            list(pool.map(_write, [path] * WRITERS, [size] * WRITERS, [CHECKS // 2] * WRITERS))

        raced = in_turns(partial(race, ours, 0), partial(race, theirs, size), rounds=5)
    yield faster(f"{WRITERS} processes, {WRITERS * CHECKS // 2} checks on one campaign", raced[0], raced[1], 2)

    one_shot, helped, floor, d20 = in_turns(
        lambda: process(*LETITROLL, "--db", ours, *check_line()),
        lambda: process(*LETITROLL, "--help"),
        lambda: process(
            sys.executable,
            "-c",
            "import gc, os; gc.disable(); import click, eventsourcing.application, msgspec, sqlite3; os._exit(0)",
        ),
        lambda: process(sys.executable, "-c", "import d20; d20.roll('1d20+5')"),
        rounds=15,
    )
    yield costlier("one-shot `letitroll check`", one_shot, d20, 1, "d20")
    yield (*costlier("floor: importing the libraries", floor, d20, 0, "d20")[:4], "")
    yield costlier("`letitroll --help`", helped, d20, 1, "d20")
