"""Work in a subprocess: a share of a pass over a long log, or a job that must end in time.

multiprocessing is not used: it would run the caller's main script again, or else fork a server's threads.
"""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")

LONG = 30_000
"""With fewer events than this, starting a process takes about as long as it saves."""
FIRST_PART = 0.55
"""The share of the events before the split. Whoever has the rest must first start up, or skim the first part."""

_under_way: list[object] = []
"""The work that subprocesses are doing for this process, which may be a server with many requests."""


class Share(NamedTuple, Generic[T]):
    """A subprocess's share of a pass."""

    split: int
    """The position of the last event of the first part."""
    wait: Callable[[], T | None]
    """Waits for the result. If that is None, the subprocess failed, and the caller does that part itself."""


@contextmanager
def shared_pass(after: int, upto: int, work: Callable[[int], T]) -> Iterator[Share[T] | None]:
    """Split a span of events in two, and run `work(split)` in a subprocess while the caller does the other part.

    Gives None, and starts nothing, if the span is short or no core is free. `work` must be one that can be pickled.
    """
    spare_cores = (os.cpu_count() or 1) - 1
    if upto - after < LONG or len(_under_way) >= spare_cores:
        yield None
        return
    split = after + int((upto - after) * FIRST_PART)
    with in_a_subprocess(partial(work, split)) as wait:
        yield Share(split, wait)


def within(seconds: float, work: Callable[[], T]) -> T | None:
    """The result of work that can be pickled, or None if it failed. Work that takes longer raises TimeoutError."""
    from subprocess import DEVNULL, PIPE, TimeoutExpired, run

    command, env = _worker()
    try:
        ended = run(command, input=pickle.dumps(work), stdout=PIPE, stderr=DEVNULL, env=env, timeout=seconds)
    except TimeoutExpired:
        raise TimeoutError from None
    return None if ended.returncode else cast(T, pickle.loads(ended.stdout))


def _worker() -> tuple[list[str], dict[str, str]]:
    """Its command and environment. -P, and leaving out relative paths, keep the user's folder out of its imports."""
    paths = {"PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))}
    return [sys.executable, "-P", "-m", __name__], os.environ | paths


@contextmanager
def in_a_subprocess(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Gives a function that waits for the result. The subprocess is killed when the block ends."""
    from subprocess import DEVNULL, PIPE, Popen

    command, env = _worker()
    with ExitStack() as ending:
        _under_way.append(work)
        ending.callback(_under_way.remove, work)
        try:
            other = ending.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env))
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
