"""Running a function in a second process, while this one gets on with other work.

multiprocessing would run the caller's main script again in that process, or else fork a server's threads.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar, cast

T = TypeVar("T")

LONG = 30_000
"""With fewer events than this, starting a process takes about as long as it saves."""

_under_way: list[object] = []
"""The work that other processes are doing for this one, which may be a server with many requests."""


def is_worth_sharing(events: int) -> bool:
    spare_cores = (os.cpu_count() or 1) - 1
    return events >= LONG and len(_under_way) < spare_cores


@contextmanager
def beside(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Gives a function that waits for the result, which is None if the work failed or never began.

    Leaving ends the work.
    """
    from subprocess import DEVNULL, PIPE, Popen

    # -P, and leaving out relative paths, keep the user's folder out of the imports.
    command = [sys.executable, "-P", "-m", __name__]
    paths = {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))}
    with ExitStack() as ending:
        _under_way.append(work)
        ending.callback(_under_way.remove, work)
        try:
            other = ending.enter_context(
                Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | paths)
            )
            ending.callback(other.kill)
            assert other.stdin
            with other.stdin:
                pickle.dump(work, other.stdin)
        except OSError:
            # The system has no room for a process, or Python was upgraded under a running server.
            other = None

        def wait() -> T | None:
            if not other:
                return None
            assert other.stdout
            try:
                return cast(T, pickle.load(other.stdout))
            except (EOFError, pickle.UnpicklingError):
                return None

        yield wait


if __name__ == "__main__":
    gc.set_threshold(200_000, 20)
    pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)
