"""Importing letitroll's own jsonl export: a whole campaign, or the tail that a database lacks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.refusals import Refusal, bad_input, not_allowed
from domain.text import name_key, tidy_name
from infrastructure.faults import SENSELESS
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain
from infrastructure.store import catalogue, projector
from infrastructure.store.stream import Line, Stream
from projections.documents.state import Document


def _refuse(position: int, fault: str) -> NoReturn:
    raise Refusal(
        "bad_input",
        f"the export is not sound at event {position}: {fault.rstrip('.')}.",
        "get a fresh export; letitroll verify FILE lists every problem",
        position=position,
    )


@contextmanager
def _target(scope: Scope, campaign: str, dry_run: bool) -> Iterator[Stream | None]:
    if dry_run and scope.database.path and not scope.database.path.exists():
        yield None
        return
    with scope.database.connect(create=True) as sql, sql.transaction():
        sql.lock(campaign)
        yield Stream(sql, campaign)


def restore(
    scope: Scope, path: Path, new: str | None = None, dry_run: bool = False, progress: Progress = quietly
) -> Document:
    """`new` lists the campaign under another name, which leaves its events and its fingerprint as they are."""
    with export_file.opened(path) as file:
        header = file.header
        if header.view != "gm":
            raise not_allowed(
                "this is a players' export, which lacks the GM's events.",
                "it can be read with letitroll verify FILE and letitroll replay FILE; to import, export with --view gm",
            )
        with _target(scope, header.campaign, dry_run) as stream:
            once = Once(scope, stream.sql, f"import {header.campaign}") if stream and not dry_run else None
            if once and once.earlier:
                return once.earlier
            head = stream.head()[0] if stream else 0
            campaign = stream.load(head) if stream and head else Campaign()
            name_before = campaign.name
            listing = catalogue.find(stream.sql, header.campaign) if stream and head else None
            if listing and new and name_key(new) != name_key(listing.name):
                raise not_allowed(
                    f"this database holds that campaign already, as {listing.name}, and can't hold it twice.",
                    "to add what is new, leave out --new\nfor a copy, name another database with --db",
                )
            chain, rolls = Chain(header.campaign, _refuse), [0, 0]
            for page in file.pages():
                link, events = chain.link, list(chain.follow(page))
                if any(type(event) is int for event in events):
                    raise bad_input("this export lacks the GM's events.", "export the campaign with --view gm")
                for event in events:
                    rolls[event.position > head] += isinstance(event, e.CheckRolled | e.RollImported)
                known = max(0, min(len(page), head - page[0][0] + 1))
                if stream and known:
                    _ensure_same_history(stream, page[:known])
                    link = page[known - 1][2]
                if stream and events[known:] and not dry_run:
                    stream.append(events[known:], [line[3] for line in page[known:]], link)
                    _project(stream, campaign, events[known:])
                progress(chain.position, header.events)
            chain.end_at(header.events, header.fingerprint)
            kept = listing.name if listing and campaign.name == name_before else None
            name = tidy_name(new or kept or campaign.name or header.name, "campaign's name")
            if stream and dry_run:
                catalogue.ensure_free(stream.sql, stream.campaign, name)
            elif stream:
                if name != kept:
                    (catalogue.rename if head else catalogue.enter)(stream.sql, stream.campaign, name)
                catalogue.use(stream.sql, stream.campaign)
            report = {
                "imported": rolls[1],
                "already_there": rolls[0],
                "skipped": 0,
                "events": max(header.events - head, 0),
                "campaign": name,
                "created": not head,
                "campaign_id": header.campaign,
                "fingerprint": header.fingerprint,
                "dry_run": dry_run,
            }
            return once.keep(header.campaign, report) if once else report


def _ensure_same_history(stream: Stream, lines: list[Line]) -> None:
    for theirs, ours in zip(lines, stream.lines(lines[0][0] - 1, lines[-1][0]), strict=False):
        if theirs[2] != ours[2]:
            raise Refusal(
                "diverged",
                f"this export and the campaign in the database part ways at event {theirs[0]}.",
                "import it into another database with --db, and compare the two with letitroll replay --from N",
                position=theirs[0],
            )


def _project(stream: Stream, campaign: Campaign, events: list[e.Event]) -> None:
    try:
        if not campaign.position and not isinstance(events[0], e.CampaignCreated):
            _refuse(1, "it doesn't begin a campaign")
        projector.catch_up(stream, campaign, events)
    except (LookupError, ValueError, OverflowError):
        _refuse(campaign.position + 1, SENSELESS)
