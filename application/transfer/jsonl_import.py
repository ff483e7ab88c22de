"""Importing letitroll's own jsonl export: a whole campaign, or the tail that a database lacks."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from msgspec import Struct

from application import returned_words
from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.dice.faces import ensure_readable
from domain.hints import FILE, retry, run, without
from domain.log.chain import fingerprint
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check, evolve_check, fold_check
from domain.model.index_keys import check_key
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import name_key, tidy_name
from infrastructure.faults import SENSELESS
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain
from infrastructure.jsonl.export_file import Header, LogFile
from infrastructure.store import catalogue, erasures, projector
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Line, NamedLine, Stream


def _refuse(position: int, fault: str) -> NoReturn:
    raise Refusal(
        "bad_input",
        "unsound_export",
        f"the export is not sound at event {position}: {fault.rstrip('.')}.",
        "get a fresh export",
        run("to list every problem", "verify", file=FILE),
        position=position,
    )


class Restored(Struct, kw_only=True):
    """The parts of an import's report that a jsonl export fills in."""

    imported: int
    already_there: int
    events: int
    campaign: str
    created: bool
    campaign_id: str
    fingerprint: str
    dry_run: bool
    notices: list[str] = []


class _Rolls:
    """Counts an export's rolls, but for those of an import that was undone."""

    def __init__(self, head: int) -> None:
        self.head = head
        """The last position that the database holds already."""
        self.by_command: Counter[int] = Counter()

    def add(self, events: list[e.Event]) -> None:
        self.by_command.update(each.command for each in events if isinstance(each, e.CheckRolled | e.RollImported))
        for event in events:
            if type(event) is e.WordsErased and event.what == "import":
                del self.by_command[event.undone]

    def known(self) -> int:
        return sum(count for command, count in self.by_command.items() if command <= self.head)


def restore(
    scope: Scope, path: Path, new: str | None = None, dry_run: bool = False, progress: Progress = quietly
) -> Restored:
    """`new` lists the campaign under another name, which leaves its events and its fingerprint as they are."""
    with export_file.opened(path) as file:
        header = file.header
        if header.view != "gm":
            raise not_allowed(
                "players_export",
                "this is a players' export, which lacks the GM's events.",
                run("to import, export the GM's view", "export", format="jsonl", view="gm"),
                run("verify this one", "verify", file=FILE),
                run("replay it", "replay", file=FILE),
            )
        if dry_run and scope.database.path and not scope.database.path.exists():
            rolls = _Rolls(0)
            for _, events in _sound_pages(file, progress):
                rolls.add(events)
            return _report(header, tidy_name(new or header.name, "campaign's name"), rolls, 0, dry_run)
        with scope.database.connect(create=True) as sql, sql.transaction():
            sql.lock(header.campaign)
            stream = Stream(sql, header.campaign)
            if dry_run:
                return _merge(stream, file, new, dry_run, progress)
            once = Once(scope, sql, f"import {header.campaign}", Restored, (header.fingerprint, new))
            if once.earlier:
                return once.earlier
            report = _merge(stream, file, new, dry_run, progress)
            if report.events:
                report.notices = returned_words.erase_returned(scope, stream, report.campaign)
                report.fingerprint = fingerprint(*stream.head()) if report.notices else report.fingerprint
            if scope.may_switch:
                catalogue.use(sql, header.campaign)
            return once.keep(header.campaign, report)


def _merge(stream: Stream, file: LogFile, new: str | None, dry_run: bool, progress: Progress) -> Restored:
    """Add the events that the database lacks, and list the campaign."""
    head, link = stream.head()
    campaign = stream.load(head) if head else Campaign()
    name_before, listed_as = campaign.name, _listed_name(stream, new) if head else None
    rolls, erased = _Rolls(head), []
    for lines, events in _sound_pages(file, progress):
        known = sum(event.position <= head for event in events)
        if known:
            _ensure_same_history(stream, lines[:known])
        if events[known:] and not dry_run:
            link = stream.append(events[known:], [(stored, words) for _, _, _, stored, words in lines[known:]], link)
            _project(stream, campaign, events[known:])
            erased += [event for event in events[known:] if isinstance(event, e.WordsErased)]
        rolls.add(events)
    if erased:
        erasures.carry_out(stream, erased)
    # It stays under the name that it is listed by, unless the new events rename it.
    unchanged = listed_as if campaign.name == name_before else None
    name = tidy_name(new or unchanged or file.header.name, "campaign's name")
    if dry_run:
        catalogue.ensure_free(stream.sql, stream.campaign, name)
    elif not head:
        catalogue.enter(stream.sql, stream.campaign, name)
    elif name != listed_as:
        catalogue.rename(stream.sql, stream.campaign, name)
    return _report(file.header, name, rolls, head, dry_run)


def _listed_name(stream: Stream, new: str | None) -> str | None:
    listing = catalogue.find(stream.sql, stream.campaign)
    if listing and new and name_key(new) != name_key(listing.name):
        raise not_allowed(
            "campaign_held_already",
            f"this database holds that campaign already, as {listing.name}, and can't hold it twice.",
            without("new", words="to add what is new, give no new name"),
            retry("for a copy, name another database", db=FILE),
        )
    return listing.name if listing else None


def _sound_pages(file: LogFile, progress: Progress) -> Iterator[tuple[list[Line], list[e.Event]]]:
    """Each page's lines and their events. Refuses at the first that breaks the chain, or if the file ends early."""
    chain = Chain(file.header.campaign, _refuse)
    for lines in file.pages():
        events = list(chain.follow(lines))
        if any(type(event) is int for event in events):
            raise bad_input(
                "players_export",
                "this export lacks the GM's events.",
                run("export the GM's view", "export", format="jsonl", view="gm"),
            )
        yield lines, events
        progress(chain.position, file.header.events)
    chain.end_at(file.header.events, file.header.fingerprint)


def _report(header: Header, name: str, rolls: _Rolls, head: int, dry_run: bool) -> Restored:
    return Restored(
        imported=rolls.by_command.total() - rolls.known(),
        already_there=rolls.known(),
        events=max(header.events - head, 0),
        campaign=name,
        created=not head,
        campaign_id=header.campaign,
        fingerprint=header.fingerprint,
        dry_run=dry_run,
    )


def _ensure_same_history(stream: Stream, lines: list[Line]) -> None:
    first, last = NamedLine(*lines[0]), NamedLine(*lines[-1])
    for theirs, ours in zip(lines, stream.lines(first.position - 1, last.position), strict=False):
        if theirs[2] != ours[2]:
            raise Refusal(
                "diverged",
                "diverged",
                f"this export and the campaign in the database differ from event {theirs[0]}.",
                retry("import it into another database", db=FILE),
                "then replay both from that event, and compare",
                position=theirs[0],
            )


def _ensure_dice_fit(stream: Stream, events: list[e.Event]) -> None:
    """Each read lays a roll's faces out on its dice, so one roll that doesn't fit would spoil them all."""
    checks: dict[int, Check | None] = {}
    for event in (each for each in events if isinstance(each, e.CallEvent | e.RollEvent | e.SheetVeiled)):
        try:
            if event.check not in checks and type(event) is not e.CheckCalled:
                before = StoredArchive(stream, event.position - 1)
                checks[event.check] = fold_check(before.about(check_key(event.check)))
            if check := evolve_check(checks.get(event.check), event):
                checks[event.check] = check
                ensure_readable(check.call, check.heroic, check.roll)
        except (LookupError, ValueError):
            _refuse(event.position, SENSELESS)


def _project(stream: Stream, campaign: Campaign, events: list[e.Event]) -> None:
    try:
        if not campaign.position and not isinstance(events[0], e.CampaignCreated):
            _refuse(1, "it doesn't begin a campaign")
        projector.catch_up(stream, campaign, events)
    except (LookupError, ValueError, OverflowError):
        _refuse(campaign.position + 1, SENSELESS)
    _ensure_dice_fit(stream, events)
