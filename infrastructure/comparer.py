"""Comparing a long log's projections in a second process, while the first one judges its events."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import json

from infrastructure.db.database import Database
from infrastructure.store.comparison import differing_tables
from infrastructure.store.stream import Stream

LONG = 10_000
"""With fewer events than this, starting a process takes longer than it saves."""


@contextmanager
def comparing(database: Database, stream: Stream, head: int) -> Iterator[Callable[[], list[str]]]:
    """Gives a function that waits for the tables that differ. If it is never called, the work is dropped."""
    if head < LONG:
        yield lambda: differing_tables(stream, head)
        return
    from subprocess import DEVNULL, PIPE, Popen

    # The location may hold a password, so it is no argument. -P keeps the user's folder out of the imports.
    asked = json.encode([database.location, stream.campaign, head])
    command, paths = [sys.executable, "-P", "-m", __name__], {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | paths, bufsize=0) as other:
        assert other.stdin
        other.stdin.write(asked + b"\n")

        def wait() -> list[str]:
            answer, _ = other.communicate()
            # If it failed, doing the work here gives the reason.
            return differing_tables(stream, head) if other.returncode else json.decode(answer, type=list[str])

        try:
            yield wait
        finally:
            other.kill()


if __name__ == "__main__":
    gc.set_threshold(200_000, 20)
    location, campaign, last = json.decode(sys.stdin.buffer.readline(), type=tuple[str, str, int])
    with Database(location).connect() as sql:
        sys.stdout.buffer.write(json.encode(differing_tables(Stream(sql, campaign), last)))
