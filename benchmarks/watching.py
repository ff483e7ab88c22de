"""What a watch costs while nothing happens, and for each new roll, in a world of 10,000 messages."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Timer

from application.scope import Scope
from application.transfer.imports import import_log
from application.transfer.watch import Watch
from benchmarks import logs
from infrastructure.db.database import Database

MESSAGES = 10_000
NEW_ROLLS = 9
IDLE_SECONDS = 5


def _cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _rows(kind: str, write: Callable[[Path, list[logs.Json]], Path], folder: Path) -> Iterator[tuple[str, ...]]:
    messages = [
        logs.foundry_message(f"m{number}", logs.foundry_roll(number % 20 + 1), minute=number)
        for number in range(MESSAGES + NEW_ROLLS)
    ]
    world = write(folder / "messages", messages[:MESSAGES])
    with closing(Database(str(folder / "watch.db"))) as database:
        watch, stop = Watch(Scope(database), world), Event()
        watch.start()
        Timer(IDLE_SECONDS, stop.set).start()
        idle = _cpu(lambda: watch.follow(stop, print, print)) / IDLE_SECONDS
        yield f"an idle watch, {kind}", f"{idle:.2%} of a core", "", "", "under 2%"
        costs = []
        for count in range(1, NEW_ROLLS + 1):
            write(world, messages[: MESSAGES + count])
            costs.append(_cpu(lambda: watch.look() or watch.look()))
        roll, again = median(costs), _cpu(lambda: import_log(Scope(database), world))
        beside = f"{again * 1000:,.0f} ms (import again)"
        yield f"a watched roll, {kind}", f"{roll * 1000:,.1f} ms", beside, f"{roll / again:.2f} times", "no re-read"


def rows() -> Iterator[tuple[str, ...]]:
    for kind, write in (("LevelDB", logs.write_leveldb), ("NeDB", logs.write_nedb)):
        with TemporaryDirectory() as folder:
            yield from _rows(kind, write, Path(folder))
