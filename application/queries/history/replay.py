"""Playing a log again from its events: one at a time, or straight to the end."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NoReturn, Self

from msgspec import DecodeError, Struct

from application.scope import Progress, Scope, StoredView, position_at, quietly, read_point, reading, resolves
from domain.hints import FILE, retry, run, without
from domain.log.chain import GM
from domain.log.follower import FoldedView
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.events import Event, LockReleased, LockSet
from domain.model.transitions import fold
from domain.model.view import CampaignView
from domain.refusals import Refusal, bad_input
from domain.sessions import no_such_session
from infrastructure.collector import without_collecting
from infrastructure.faults import SENSELESS
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain, Lines
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import PAGE, folded, spans
from projections.documents.state import StateDocument, state_document
from projections.documents.steps import ReplayStep, step


class Stretch(Struct, frozen=True):
    """Which part of which log."""

    file: Path | None = None
    session: int | None = None
    start: int = 1


class ReplayPage(Struct):
    """Some steps of a replay. `next` is where the next page starts."""

    steps: list[ReplayStep]
    next: int | None


def _refuse(position: int, fault: str) -> NoReturn:
    raise Refusal(
        "damaged",
        "unsound_export",
        f"the export is not sound at event {position}: {fault.rstrip('.')}.",
        retry("read all before it", at=position - 1),
        run("list every problem", "verify", file=FILE),
        position=position,
    )


class _FileEvents:
    """The events of an export that a view may see, up to a point in the log or a session's end."""

    def __init__(self, file: export_file.LogFile, scope: Scope, session: int | None, progress: Progress) -> None:
        self.file, self.scope, self.session, self.progress = file, scope, session, progress
        self.position = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # Anyone can put a valid chain around nonsense.
        if isinstance(error, LookupError | ValueError | DecodeError):
            _refuse(self.position, SENSELESS)

    def __iter__(self) -> Iterator[e.Event]:
        header, (kind, number) = self.file.header, read_point(self.scope.at) if self.scope.at else ("end", 0)
        links, last_command = Chain(header.campaign, _refuse), 0
        for page in self.file.pages():
            for event in links.follow(page):
                seen = type(event) is not int and (self.scope.audience == GM or not event.is_secret)
                if last_command and type(event) is not int and event.command != last_command:
                    return
                self.position = links.position
                if seen:
                    yield event
                    if kind == "check" and resolves(event) and event.check == number:
                        last_command = event.command
                    ended = event.session if isinstance(event, e.SessionEnded) else 0
                    if ended and (ended == self.session or (kind, number) == ("session", ended)):
                        return
                if (kind, number) == (None, self.position):
                    return
            self.progress(self.position, header.events)
        links.end_at(header.events, header.fingerprint)
        if kind is None or (kind == "check" and not last_command):
            raise bad_input("past_the_end", f"the file doesn't reach {self.scope.at}.", without("at"))


def _follow_locks(locks: dict[int, LockSet], events: list[Event]) -> None:
    for event in events:
        if type(event) is LockSet:
            locks[event.check] = event
        elif type(event) is LockReleased:
            locks.pop(event.check, None)


@without_collecting()
def read_summary(scope: Scope, stretch: Stretch = Stretch(), progress: Progress = quietly) -> StateDocument:  # noqa: B008
    """The state, folded from the first event with no snapshot or read model."""
    campaign, locks = Campaign(), dict[int, LockSet]()
    if stretch.file:
        with export_file.opened(stretch.file) as file, _FileEvents(file, scope, stretch.session, progress) as events:
            rest = iter(events)
            while page := list(islice(rest, PAGE)):
                fold(campaign, page)
                _follow_locks(locks, page)
            campaign.position = events.position
        _ensure_reached(scope, stretch, campaign)
    else:
        with scope.database.connect() as sql:
            stream = scope.stream(sql)
            end = position_at(stream, scope.at, scope.audience)
            if stretch.session is not None:
                end = min(end, position_at(stream, f"session:{stretch.session}", scope.audience))
            for page in stream.pages(0, end, scope.audience):
                progress(folded(campaign, page).position, end)
                _follow_locks(locks, page)
            campaign.position = end
    return state_document(campaign, map(locks.__getitem__, sorted(locks)))


def _ensure_reached(scope: Scope, stretch: Stretch, campaign: Campaign) -> None:
    kind, number = read_point(scope.at) if scope.at else (None, 0)
    for session in (stretch.session, number if kind == "session" else None):
        if session is not None and not 1 <= session <= campaign.sessions:
            raise no_such_session(session)


def _from_file(scope: Scope, stretch: Stretch, path: Path) -> Iterator[tuple[ReplayStep, Campaign]]:
    with export_file.opened(path) as file, _FileEvents(file, scope, stretch.session, quietly) as events:
        view = FoldedView(Lines(file.line))
        for event in events:
            campaign = view.campaign
            leads_up_to = campaign.session or campaign.sessions + 1
            if event.position >= stretch.start and stretch.session in (None, leads_up_to):
                yield step(view, event), campaign
            else:
                view.apply(event)
            if len(view.checks) > 1_000:
                view.forget()
        _ensure_reached(scope, stretch, view.campaign)


def _from_database(scope: Scope, stretch: Stretch) -> Generator[tuple[ReplayStep, Campaign]]:
    with reading(scope) as whole:
        after, upto = whole.session_span(stretch.session)
        after = min(max(after, stretch.start - 1), upto)
        campaign = StoredView(whole.stream, after, scope.audience).campaign
        for start, end in spans(after, upto):
            view = CampaignView(campaign, StoredArchive(whole.stream, start, scope.audience))
            for event in whole.stream.events(start, end, scope.audience):
                yield step(view, event), campaign


def read_steps(scope: Scope, stretch: Stretch) -> Iterator[tuple[ReplayStep, Campaign]]:
    """Each event with what it changed, and the state after it, which the next step changes in place."""
    return _from_file(scope, stretch, stretch.file) if stretch.file else _from_database(scope, stretch)


def read_replay(scope: Scope, session: int | None = None, start: int = 1, limit: int = 200) -> ReplayPage:
    with closing(_from_database(scope, Stretch(None, session, start))) as found:
        page = [each for each, _ in islice(found, limit + 1)]
    return ReplayPage(page[:limit], page[limit].position if len(page) > limit else None)
