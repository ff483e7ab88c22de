"""Verifying an export, or a campaign in a database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from application.scope import Progress, Scope, position_at, quietly
from application.verification.halves import Log, inspect
from application.verification.inspection import Inspection
from application.verification.report import Evidence, report_on
from domain import hints
from domain.log.chain import GM, digest
from domain.model.campaign import Campaign
from domain.refusals import Refusal
from domain.text import counted
from infrastructure.db.database import Database
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain, Lines
from infrastructure.store.catalogue import shown_name
from infrastructure.store.comparison import Comparison, reaches_past_the_log
from infrastructure.store.erasures import erasures_after
from infrastructure.store.stream import Line, Stream, spans
from projections.documents.verification import Fault, Verification

_PAGE_OF_A_FILE = 6_000
"""Longer pages are judged faster, and take more memory. A database's are shorter, since its writers wait for each."""


class _Export:
    def __init__(self, path: Path, file: export_file.LogFile) -> None:
        self.path, self.file, self.events = path, file, file.header.events

    def begin(self) -> tuple[Inspection, Iterable[list[Line]]]:
        header = self.file.header
        return Inspection(header.campaign, Lines(self.file.line), header.view == "gm"), self.file.pages(_PAGE_OF_A_FILE)

    def end(self, chain: Chain) -> None:
        chain.end_at(self.events, self.file.header.fingerprint)

    def again(self) -> Callable[[], AbstractContextManager[Log]]:
        return partial(_open_export, self.path)


@contextmanager
def _open_export(path: Path) -> Iterator[_Export]:
    with export_file.opened(path) as file:
        yield _Export(path, file)


def verify_file(
    path: Path, fingerprints: Sequence[str] = (), receipts: Sequence[str] = (), progress: Progress = quietly
) -> Verification:
    with _open_export(path) as log:
        header, evidence = log.file.header, Evidence(fingerprints, receipts)
        run, _ = inspect(log, progress)
        if run.withheld and header.view == "gm":
            run.reporter("chain")(run.verifier.last_withheld, "it is withheld from what claims to be the GM's export")
        return report_on(run, evidence, projections=None)


def _for_players(line: Line) -> Line:
    position, audience, link, stored, _ = line
    return (position, audience, link, export_file.Withheld(digest(stored)), None) if audience == GM else line


class _StoredLog:
    def __init__(self, location: str, stream: Stream, events: int, audience: int) -> None:
        self.location, self.stream, self.events, self.audience = location, stream, events, audience

    def begin(self) -> tuple[Inspection, Iterable[list[Line]]]:
        stream = self.stream
        pages = (stream.lines(*span) for span in spans(0, self.events))
        if self.audience == GM:
            return Inspection(stream.campaign, Lines(stream.line), True, Comparison(stream)), pages
        lines = Lines(lambda position: _for_players(stream.line(position)))
        return Inspection(stream.campaign, lines, False), (list(map(_for_players, page)) for page in pages)

    def end(self, chain: Chain) -> None:
        chain.account_for_words(erasures_after(self.stream, self.events, self.audience))

    def again(self) -> Callable[[], AbstractContextManager[Log]]:
        return partial(_open_stored, self.location, self.stream.campaign, self.events, self.audience)


@contextmanager
def _open_stored(location: str, campaign: str, events: int, audience: int) -> Iterator[_StoredLog]:
    with Database(location).connect() as sql:
        yield _StoredLog(location, Stream(sql, campaign), events, audience)


def verify(
    scope: Scope, fingerprints: Sequence[str] = (), receipts: Sequence[str] = (), progress: Progress = quietly
) -> Verification:
    try:
        return _verify(scope, Evidence(fingerprints, receipts), progress)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        return _survey(scope, refusal)


def _survey(scope: Scope, damage: Refusal) -> Verification:
    """How far the chain can be followed in a database that can't be read whole."""
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        run = Inspection(stream.campaign, Lines(stream.line), False)
        with suppress(Refusal), scope.database.explained():
            while line := stream.lines(run.chain.position, run.chain.position + 1):
                list(run.chain.follow(line))
    read = run.chain.position
    extent = f"The first {counted(read, 'event')} can be reached" if read else "No event can be reached"
    run.reporter("database")(read + 1, f"{damage.message} {extent}: restore your latest backup or jsonl export")
    return replace(report_on(run, Evidence(), projections=False), fingerprint=None)


def _verify(scope: Scope, evidence: Evidence, progress: Progress) -> Verification:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        end = position_at(stream, scope.at, scope.audience)
        end = end if scope.at is None else stream.whole_command(end)
        run, differing = inspect(_StoredLog(scope.database.location, stream, end, scope.audience), progress)
        is_compared = scope.audience == GM and run.is_sound
        if scope.audience == GM and reaches_past_the_log(stream, end):
            run.reporter("chain")(end + 1, "the log is cut off: its indexes go further")
        elif is_compared and differing:
            message = f"the {' and '.join(sorted(differing))} don't match the events, which are sound"
            run.problems.append(Fault(end, "projections", message, steps=[hints.run("rebuild them", "rebuild")]))
        report = report_on(run, evidence, projections=is_compared)
        return replace(report, campaign=shown_name(stream, Campaign(name=report.campaign)))
