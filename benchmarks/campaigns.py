"""The campaigns that are measured. Set LETITROLL_BENCH to a folder to keep them between runs."""

import os
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from application.sample.demo import make_demo
from application.scope import Scope
from infrastructure.db.database import Database

_scratch = TemporaryDirectory(prefix="letitroll-bench-")
SCRATCH = Path(_scratch.name)


@cache
def sample(events: int, seed: int = 7) -> Path:
    path = Path(os.environ.get("LETITROLL_BENCH") or SCRATCH) / f"sample-{events}-{seed}.db"
    if not path.exists():
        database = Database(str(path))
        make_demo(Scope(database), events, seed)
        database.close()
    return path


def copy_of(events: int, name: str) -> Path:
    """A sample to write to."""
    return Path(shutil.copy(sample(events), SCRATCH / f"{name}-{events}.db"))


def scope_of(path: Path) -> Scope:
    return Scope(Database(str(path)))


def measure(path: Path) -> tuple[int, int]:
    """How many events a database holds, and their mean size in bytes."""
    with closing(sqlite3.connect(path)) as connection:
        events, size = connection.execute("SELECT count(*), avg(length(state)) FROM events").fetchone()
    return events, round(size)
