"""What a watch costs while nothing happens, and for each new roll, in a log of 10,000 rolls."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Timer

from application.scope import Scope
from application.transfer.watch import Watch
from benchmarks import logs
from benchmarks.timing import Row, seconds
from infrastructure.db.database import Database

MESSAGES = 10_000
NEW_ROLLS = 9
IDLE_SECONDS = 3

Writer = Callable[[Path, int], object]
"""Saves a log of so many rolls."""


def _cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _foundry(write: Callable[[Path, list[logs.Json]], Path]) -> Writer:
    messages = [
        logs.foundry_message(f"m{number}", logs.foundry_roll(number % 20 + 1), minute=number)
        for number in range(MESSAGES + NEW_ROLLS)
    ]
    return lambda path, rolls: write(path, messages[:rolls])


def _lines(header: str, line: str) -> Writer:
    return lambda path, rolls: path.write_text(header + "".join(line.format(n % 20 + 1) for n in range(rolls)))


@contextmanager
def _watching(write: Writer, rolls: int) -> Iterator[tuple[Watch, float]]:
    """A watch that has taken some new rolls, and what one cost."""
    with TemporaryDirectory() as folder, closing(Database(f"{folder}/watch.db")) as database:
        write(log := Path(folder, "messages"), rolls)
        watch, costs = Watch(Scope(database), log), []
        watch.start()
        for new in range(1, NEW_ROLLS + 1):
            write(log, rolls + new)
            costs.append(_cpu(lambda: watch.look() or watch.look()))
        yield watch, median(costs)


def _rows(kind: str, write: Writer) -> Iterator[Row]:
    with _watching(write, MESSAGES // 10) as (_, usual), _watching(write, MESSAGES) as (watch, roll):
        Timer(IDLE_SECONDS, (stop := Event()).set).start()
        idle = _cpu(lambda: watch.follow(stop, print, print)) / IDLE_SECONDS
    yield f"an idle watch, {kind}", f"{idle:.2%} of a core", "", "", "under 2%"
    beside = f"at {MESSAGES // 10:,}: {seconds(usual)}"
    yield f"a watched roll, {kind}", seconds(roll), beside, f"{roll / usual:.1f}× the time", ""


def rows() -> Iterator[Row]:
    yield from _rows("LevelDB", _foundry(logs.write_leveldb))
    yield from _rows("NeDB", _foundry(logs.write_nedb))
    started = "<b>Session started at 2024-03-01 / 19:00</b><br />\n"
    yield from _rows("Fantasy Grounds", _lines(started, '<font color="#000000">Mira: </font> [d20 = {}]<br />\n'))
    yield from _rows("CSV", _lines("Character,Die\n", "Mira,{}\n"))
