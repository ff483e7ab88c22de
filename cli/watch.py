"""Running a watch: until Ctrl-C under import, and in the background under serve."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import click

from application.queries.screen_model import WatchTrouble
from application.transfer.imports import Import
from application.transfer.recognition import QUESTIONS
from application.transfer.watch import Watch
from application.transfer.watched_log import WatchReport
from cli.output import complain, dim, inert, progress, say, show, unexpected
from cli.settings import Settings
from cli.text.hints import hint_for
from cli.text.import_report import batch_lines, report_lines
from domain.refusals import Refusal

_LAST_WRITE = 3
"""How many seconds a server that stops waits for the watch's last write."""

ToPages = Callable[[str | None, WatchTrouble | None], None]
"""Told the watch's campaign, or None if that is gone, and its trouble, or None once that has passed."""


def _answers(trouble: Refusal) -> list[str]:
    """The commands that settle a question about a spreadsheet. Other troubles' steps are for a command that failed."""
    return hint_for(trouble.steps).splitlines() if trouble.reason in QUESTIONS else []


def _waiting(source: str, trouble: Refusal) -> WatchTrouble:
    text = f"No rolls are coming in from {source}: {trouble.message} The watch goes on trying."
    return WatchTrouble("waiting", "\n".join([text, *_answers(trouble)]))


def _stopped(source: str, trouble: Refusal) -> WatchTrouble:
    advice = "Start letitroll serve again, and it brings in the rolls that are still in the log."
    return WatchTrouble("stopped", f"The watch of {source} has stopped: {trouble.message} {advice}")


def _warn(trouble: Refusal | None) -> None:
    if trouble:
        waiting = click.style("Waiting:", fg="yellow")
        hints = [f"{dim('Hint:')} {line}" for line in inert(_answers(trouble))]
        say([f"{waiting} {inert(trouble.message)} The watch goes on trying.", *hints], err=True)
    else:
        say(["The watch has caught up."], err=True)


def _follow(settings: Settings, watch: Watch, stop: Event, warn: Callable[[Refusal | None], None]) -> None:
    watch.follow(stop, lambda report: show(settings, report, batch_lines), warn)


def started(settings: Settings, path: Path, asked: Import = Import()) -> tuple[Watch, WatchReport]:  # noqa: B008
    """A watch that has caught up with its log, and the report of that."""
    watch = Watch(settings.to_write(), path, asked)
    with progress("Importing") as advance:
        return watch, watch.start(advance)


def until_interrupted(settings: Settings, watch: Watch, first: WatchReport) -> None:
    """Ctrl-C is how a watch is meant to end, so that is no error."""
    before = {each: signal.signal(each, signal.default_int_handler) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        with suppress(KeyboardInterrupt):
            show(settings, first, lambda report: (*report_lines(report), dim("Watching for rolls. Ctrl-C stops it.")))
            _follow(settings, watch, Event(), _warn)
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def in_the_background(settings: Settings, watch: Watch, first: WatchReport, pages: ToPages) -> Iterator[None]:
    """A watch that waits or has to give up says so, here and on the GM's page, and leaves the server running."""
    stop = Event()

    def warn(trouble: Refusal | None) -> None:
        pages(watch.campaign, _waiting(first.source, trouble) if trouble else None)
        _warn(trouble)

    def run() -> None:
        try:
            _follow(settings, watch, stop, warn)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else unexpected(error)
            pages(None if refusal.reason == "campaign_deleted" else watch.campaign, _stopped(first.source, refusal))
            complain(refusal.reworded(f"the watch has stopped: {refusal.message}"), settings.json)

    show(settings, first, lambda report: (*report_lines(report), dim("Watching for rolls.")))
    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_LAST_WRITE)
