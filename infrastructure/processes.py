"""Running a function in a second process, while this one gets on with other work.

multiprocessing would run the caller's main script again in that process, or else fork a server's threads.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

LONG = 30_000
"""With fewer events than this, starting a process takes about as long as it saves."""


def is_worth_sharing(events: int) -> bool:
    return events >= LONG and (os.cpu_count() or 1) > 1


@contextmanager
def beside(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Gives a function that waits for the result, which is None if the work failed. Leaving ends the work."""
    from subprocess import DEVNULL, PIPE, Popen

    # -P keeps the user's folder out of the imports.
    command, paths = [sys.executable, "-P", "-m", __name__], {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | paths, bufsize=0) as other:
        assert other.stdin
        other.stdin.write(pickle.dumps(work))

        def wait() -> T | None:
            answer, _ = other.communicate()
            return None if other.returncode else pickle.loads(answer)

        try:
            yield wait
        finally:
            other.kill()


if __name__ == "__main__":
    gc.set_threshold(200_000, 20)
    sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer)()))
    sys.stdout.flush()
    os._exit(0)
