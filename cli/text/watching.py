"""What a watch prints as it goes, under import and under serve."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import click

from application.transfer.imports import Import
from application.transfer.watch import Watch
from application.transfer.watched_log import WatchReport
from cli.output import advice, complain, dim, inert, progress, say, show
from cli.settings import Settings
from cli.text.import_report import report_lines
from domain.refusals import Refusal

_ROUTINE = ("Read as", "Already there", "Left out", "Characters", "The GM's", "GM only", "Sessions", "Event")
_LAST_WRITE = 3
"""How many seconds a server that stops waits for the watch's last write."""


def _batch_lines(report: WatchReport) -> Iterator[str]:
    if report.imported > len(report.lines):
        yield from report_lines(report)
        return
    lines = [f"Session {report.session} starts."] if report.sessions else []
    lines += report.lines
    for each in report.characters:
        if each.new:
            whose = "the GM's" if each.name in report.npcs else "a player's"
            lines.append(f"{each.name} is new, and taken for {whose} character.")
    lines += [f"{each.label}: {each.text}" for each in report.facts if each.label not in _ROUTINE]
    clock = dim(time.strftime("%H:%M:%S"))
    yield from (f"{clock} {line}" for line in (*lines, *advice(report.notices, report.steps)))


def _warn(trouble: Refusal | None) -> None:
    if trouble:
        waiting = click.style("Waiting:", fg="yellow")
        say([f"{waiting} {inert(trouble.message)} The watch goes on trying."], err=True)
    else:
        say(["The watch has caught up."], err=True)


def _follow(settings: Settings, watch: Watch, stop: Event) -> None:
    watch.follow(stop, lambda report: show(settings, report, _batch_lines), _warn)


def started(settings: Settings, path: Path, asked: Import = Import()) -> tuple[Watch, WatchReport]:  # noqa: B008
    """A watch that has caught up with its log, and the report of that."""
    watch = Watch(settings.to_write(), path.expanduser(), asked)
    with progress("Importing") as advance:
        return watch, watch.start(advance)


def until_interrupted(settings: Settings, watch: Watch, first: WatchReport) -> None:
    """Ctrl-C is how a watch is meant to end, so that is no error."""
    before = {each: signal.signal(each, signal.default_int_handler) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        with suppress(KeyboardInterrupt):
            show(settings, first, lambda report: (*report_lines(report), dim("Watching for rolls. Ctrl-C stops it.")))
            _follow(settings, watch, Event())
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def in_the_background(settings: Settings, watch: Watch, first: WatchReport) -> Iterator[None]:
    """A watch that has to give up says so, and leaves the rest running."""
    stop = Event()

    def run() -> None:
        try:
            _follow(settings, watch, stop)
        except Refusal as refusal:
            complain(refusal.reworded(f"the watch has stopped: {refusal.message}"), settings.json)

    show(settings, first, lambda report: (*report_lines(report), dim("Watching for rolls.")))
    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_LAST_WRITE)
