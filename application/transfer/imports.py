"""Importing a file or folder: a path goes in, and a report comes out."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from application.request_ids import reused
from application.scope import Progress, Scope, StoredView, quietly
from application.transfer.campaign_names import named_after, numbered_if_taken
from application.transfer.campaign_names import source_name as source_name
from application.transfer.import_report import ImportReport, report, worded
from application.writing import writing
from domain.campaigns.house_rules import NewCampaign, new_campaign
from domain.campaigns.rulebook_changes import rules_named
from domain.hints import Blank, retry, without
from domain.imports.finds import SheetAnswer
from domain.imports.plan import Plan, plan_import, record_import
from domain.imports.reimport import Imported, imported_in
from domain.log.chain import GM
from domain.model.campaign import Campaign
from domain.model.events import CharacterAdded, RollImported
from domain.refusals import Refusal, bad_input
from domain.text import ensure_storable, tidy_name
from infrastructure.jsonl import export_file
from infrastructure.readers import found_log as logs
from infrastructure.readers.formats import LEVELDB_FILE, read
from infrastructure.readers.leveldb.recognition import only_one_file
from infrastructure.store import catalogue
from infrastructure.store.stream import PAGE, Stream


class Import(Struct, frozen=True, kw_only=True):
    new: str | None = None
    """A name for a new campaign. Without one the rolls go into the scope's, or a new one if there is none."""
    make: bool = False
    """Make a campaign even without a name for it. It is then named after the log."""
    rules: str | None = None
    """The new campaign's rulebook, by its name or as a file's text."""
    dry_run: bool = False
    aliases: Mapping[str, str] = {}
    """From a speaker in the log to a character."""
    columns: Mapping[str, str] = {}
    """From a spreadsheet's header to the field that it holds."""
    sheet: SheetAnswer | None = None
    encoding: str = "utf-8"
    dates: logs.DateOrder | None = None
    gap: float = logs.GAP_HOURS
    """The hours without a roll after which a new session starts."""
    name: str | None = None
    """What the GM calls the file, where its path is only that of an uploaded copy."""

    def options(self) -> logs.Options:
        return logs.Options(self.columns, self.encoding, self.dates, self.gap)

    def making(self, name: str) -> NewCampaign:
        return NewCampaign(name) if self.rules is None else NewCampaign(name, rules=self.rules)


def import_log(scope: Scope, path: Path, asked: Import = Import(), progress: Progress = quietly) -> ImportReport:  # noqa: B008
    """Bring in everything that is new in a log, or nothing."""
    ensure_sensible(asked)
    if is_an_export(path):
        return _restored(scope, path, asked, progress)
    with _without_collecting():
        source = source_name(asked.name or path.resolve().name)
        log = _read(path, source, asked)
        new = campaign_to_make(scope, source, asked, None if asked.name else path)
        if new is not None and not log.finds:
            raise bad_input(
                "no_rolls", f"{source} holds no rolls to start a campaign with.", "check that it is the right file"
            )
        if asked.dry_run:
            before, plan = _rehearse(scope, log, source, new, asked)
        else:
            before, plan = _record(scope, log, source, new, asked, progress)
        name = before.name if before.position else tidy_name(new or source, "campaign's name")
        return worded(
            report(
                before, log, plan, campaign=name, source=source, dry_run=asked.dry_run, has_aliases=bool(asked.aliases)
            )
        )


def ensure_sensible(asked: Import) -> None:
    ensure_storable((asked.new, asked.rules, asked.encoding, *chain(*asked.aliases.items(), *asked.columns.items())))
    if asked.rules is not None:
        rules_named(asked.rules)
    if not asked.gap > 0:
        raise bad_input("bad_gap", "the gap between sessions must be more than 0 hours.", "give it like 12 or 1.5")


def _read(path: Path, source: str, asked: Import) -> logs.FoundLog:
    try:
        return read(path, asked.options())
    except Refusal:
        if LEVELDB_FILE.fullmatch(source) and path.is_file() and not _has_its_folder(path):
            raise only_one_file(source) from None
        raise


def _has_its_folder(path: Path) -> bool:
    return path.with_name("CURRENT").is_file() and any(path.parent.glob("MANIFEST-*"))


def is_an_export(path: Path) -> bool:
    try:
        return export_file.is_log(path)
    except OSError:
        return False  # reading it as a log will say what is wrong


def _restored(scope: Scope, path: Path, asked: Import, progress: Progress) -> ImportReport:
    from application.transfer.jsonl_import import restore

    if asked.aliases or asked.columns or asked.rules:
        options = ("rules",) if asked.rules else ("as", "column")
        raise bad_input("options_on_an_export", "a jsonl export comes back exactly as it was.", without(*options))
    restored = restore(scope, path, asked.new, asked.dry_run, progress)
    log, plan = logs.FoundLog("letitroll export (jsonl)"), Plan([], 0, [], {}, {})
    empty = report(Campaign(), log, plan, campaign=restored.campaign, source=source_name(asked.name or path.name))
    return worded(replace(empty, **asdict(restored)))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """An import makes many objects and no cycles, and the collector would walk them all again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def campaign_to_make(scope: Scope, source: str, asked: Import, path: Path | None = None) -> str | None:
    new = asked.new
    if new is None and not _has_a_campaign(scope):
        new = named_after(source, path)
    elif new is None and asked.make:
        new = numbered_if_taken(scope, named_after(source, path))
    if new is None and asked.rules is not None:
        raise bad_input(
            "rules_without_new",
            "an import chooses the rulebook only of a campaign that it makes.",
            retry("make a campaign of it", new=Blank("NAME")),
            without("rules"),
        )
    return new


def _has_a_campaign(scope: Scope) -> bool:
    try:
        with scope.database.connect() as sql:
            scope.stream(sql)
    except Refusal as refusal:
        if refusal.code != "no_campaign" or scope.campaign is not None:
            raise
        return False
    return True


def _plan(
    stream: Stream | None, position: int, log: logs.FoundLog, source: str, asked: Import
) -> tuple[Campaign, Plan]:
    """The campaign as of a position, and what the log would add to it."""
    found = (log.finds, log.save, asked.aliases, log.gms_speakers(), log.unread, source)
    if stream is None:
        return Campaign(), plan_import(Campaign(), Imported(), lambda _: None, *found)
    view = StoredView(stream, position, GM)
    known = imported_in(chain.from_iterable(stream.pages(0, position)))
    return view.campaign, plan_import(view.campaign, known, view.find, *found)


def _rehearse(scope: Scope, log: logs.FoundLog, source: str, new: str | None, asked: Import) -> tuple[Campaign, Plan]:
    if new is not None:
        if _has_a_campaign(replace(scope, campaign=None)):
            with scope.database.connect() as sql:
                catalogue.ensure_free(sql, "", new)
        return _plan(None, 0, log, source, asked)
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        return _plan(stream, stream.head()[0], log, source, asked)


def _record(
    scope: Scope, log: logs.FoundLog, source: str, new: str | None, asked: Import, progress: Progress
) -> tuple[Campaign, Plan]:
    with writing(scope, new) as held:
        # A repeated request is planned as of the first time, and so gets the same report.
        earlier = held.repeated((asked.new, dict(asked.aliases), log.finds))
        position = earlier[0].position - 1 if earlier else held.campaign.position
        before, plan = _plan(held.stream if position else None, position, log, source, asked)
        total = sum(len(evening.finds) for evening in plan.evenings)
        if earlier and total != sum(isinstance(event, RollImported) for event in earlier):
            raise reused(scope)
        if earlier:
            # The file still holds any name that was erased since.
            names = {event.character: event.name for event in earlier if isinstance(event, CharacterAdded)}
            plan = replace(plan, newcomers={who: names.get(who, name) for who, name in plan.newcomers.items()})
        else:
            draft = held.draft()
            if new is not None:
                new_campaign(draft, asked.making(new))
            for done in record_import(draft, plan, source, PAGE):
                held.record(draft)
                # Stored rolls needn't stay in memory.
                draft.events.clear()
                draft.checks.clear()
                progress(done, total)
    return before, plan
