"""Following a log while the group plays: when to look, what to tell, and what to wait out."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event

from application.scope import Progress, Scope, quietly
from application.transfer.import_report import worded
from application.transfer.imports import Import, ensure_sensible, is_an_export
from application.transfer.recognition import QUESTIONS, answered_by_an_import
from application.transfer.watched_campaign import StartOver
from application.transfer.watched_log import WatchedLog, WatchReport
from domain.hints import without
from domain.refusals import Refusal, bad_input
from infrastructure.faults import campaign_deleted
from infrastructure.readers.followers.sources import Source
from infrastructure.readers.found_log import FoundLog

POLL = 0.25
_GRACE = 2
"""For so many seconds, a source that can't be read is taken to be in the middle of a save."""
_REST = 60
"""After that, a failed read is followed by a pause of so many times the CPU time that it took."""
_PASSING = ("busy", "unavailable", "disk_full", "read_only", "damaged", "no_campaign")
"""The database's troubles that a watch waits out. A restore mends a file that is damaged or missing."""


class Watch:
    def __init__(self, scope: Scope, path: Path, asked: Import = Import()) -> None:  # noqa: B008
        ensure_sensible(asked)
        if asked.dry_run or scope.request_id is not None:
            option, what = ("dry_run", "a dry run") if asked.dry_run else ("request_id", "a request id")
            raise bad_input(
                "not_with_watch",
                f"{what} is for one import, and a watch goes on recording.",
                without(option),
                without("watch"),
            )
        if path.is_file() and is_an_export(path):
            raise bad_input(
                "watching_an_export", "a jsonl export is a whole campaign, and not a log to follow.", without("watch")
            )
        self._path, self._source = path, Source(path, asked.options())
        self._log = WatchedLog(scope, path, asked)
        self._unrecorded: FoundLog | None = None
        self._told: set[str] = set()

    @property
    def campaign(self) -> str | None:
        """Its id, once the watch has started."""
        return self._log.campaign

    def start(self, progress: Progress = quietly) -> WatchReport:
        """Bring in what the log holds already. What stops an import stops this too."""
        log = self._source.read()
        assert log
        self._log.keep(log)
        document = self._log.record(log, progress)
        # Reading the backlog's events now saves the first new roll from waiting for that.
        with suppress(Refusal, StartOver):
            self._log.catch_up()
        return self._without_repeats(document)

    def look(self) -> WatchReport | None:
        """Bring in what is new, and report it if there is anything to tell."""
        try:
            return self._look()
        except StartOver:
            self._log.forget()
            self._source.start_over()
            self._unrecorded = None
            return self._look()
        except Refusal as refusal:
            # Since its start, the watch has known its campaign by an id that nobody typed.
            if refusal.reason == "unknown_campaign":
                raise campaign_deleted() from refusal
            if refusal.reason in QUESTIONS:
                # The file is read again until the GM answers by an import of their own, or mends it.
                self._source.start_over()
                self._unrecorded = None
                raise answered_by_an_import(refusal, self._path) from refusal
            raise

    def _look(self) -> WatchReport | None:
        if not self._unrecorded and (log := self._source.read()):
            self._log.keep(log)
            self._unrecorded = log
        self._log.catch_up()
        if not self._unrecorded:
            return None
        document = self._without_repeats(self._log.record(self._unrecorded))
        self._unrecorded = None
        is_news = any(
            (document.imported, document.superseded, document.cleared, document.skipped_because, document.notices)
        )
        return document if is_news else None

    def follow(self, stop: Event, tell: Callable[[WatchReport], None], warn: Callable[[Refusal | None], None]) -> None:
        """Look until `stop` is set. `warn` hears of each trouble that lasts, and None when that has passed."""
        pause, failing_since, warned = POLL, None, None
        while not stop.wait(pause):
            began, cost = time.monotonic(), time.thread_time()
            try:
                document = self.look()
            except Refusal as trouble:
                is_the_sources = trouble.code == "bad_input" and not self._unrecorded
                if not (is_the_sources or trouble.code in _PASSING):
                    raise
                failing_since = failing_since or began
                if time.monotonic() - failing_since > _GRACE:
                    pause = max(POLL, (time.thread_time() - cost) * _REST) if is_the_sources else POLL
                    if trouble.message != warned:
                        warn(trouble)
                    warned = trouble.message
                continue
            if warned:
                warn(None)
            pause, failing_since, warned = POLL, None, None
            if document:
                tell(document)

    def _without_repeats(self, document: WatchReport) -> WatchReport:
        """A log that is read whole gives the same notices each time, and the GM needs each only once."""
        document.notices = [each for each in document.notices if self._is_untold(str(each))]
        document.steps = [each for each in document.steps if self._is_untold(str(each))]
        document.skipped_because = [each for each in document.skipped_because if self._is_untold(str(each))]
        document.assumed = [each for each in document.assumed if self._is_untold(each.what)]
        document.skipped = sum(each.count for each in document.skipped_because)
        return worded(document)

    def _is_untold(self, text: str) -> bool:
        is_untold = text not in self._told
        self._told.add(text)
        return is_untold
