"""Sharing a long log between two processes. The second judges its first part, and this one skims that and goes on."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple, Protocol

from application.scope import Progress
from application.verification.inspection import Inspection
from domain.verify.verifier import Counts
from infrastructure.collector import without_collecting
from infrastructure.jsonl.chain_reader import Chain
from infrastructure.processes import shared_pass
from infrastructure.store.stream import Line


class Log(Protocol):
    events: int

    def begin(self) -> tuple[Inspection, Iterable[list[Line]]]:
        """A new inspection, and the log's pages from the first."""

    def end(self, chain: Chain) -> None:
        """Hold a chain that has been through every page against what the log says of its end."""

    def again(self) -> Callable[[], AbstractContextManager["Log"]]:
        """How another process opens the same log."""


class _FirstPart(NamedTuple):
    position: int
    link: bytes
    counts: Counts
    differing: set[str]


def _judge_first_part(opened: Callable[[], AbstractContextManager[Log]], split: int) -> _FirstPart | None:
    with opened() as log:
        run, pages = log.begin()
        for early, late in run.parted(pages, split):
            run.judge(early)
            if late or not run.is_sound:
                break
        differing = run.finish()
        return _FirstPart(run.chain.position, run.chain.link, run.verifier.counts, differing) if run.is_sound else None


def _judge_from(log: Log, split: int, progress: Progress) -> tuple[Inspection, set[str]]:
    run, pages = log.begin()
    for early, late in run.parted(pages, split):
        run.skim(early)
        run.judge(late)
        progress(run.chain.position, log.events)
    # First, or a command that is only cut off would be blamed for what it lacks.
    log.end(run.chain)
    return run, run.finish()


@without_collecting()
def inspect(log: Log, progress: Progress) -> tuple[Inspection, set[str]]:
    """A finished inspection of a whole log, and the projection tables that don't match it."""
    with shared_pass(0, log.events, partial(_judge_first_part, log.again())) as share:
        if share:
            run, differing = _judge_from(log, share.split, progress)
            first = share.wait() if run.is_sound else None
            # The link shows that both read the same events.
            if first and first.position <= run.chain.position and first.link == run.lines.link(first.position):
                run.verifier.counts.put_after(first.counts)
                return run, differing | first.differing
    # One pass lists the faults of a log in their order, and knows what each keeps from being judged.
    return _judge_from(log, 0, progress)
