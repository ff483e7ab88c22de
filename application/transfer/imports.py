"""Importing a file or folder: a path goes in, and a report comes out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from application.scope import Progress, Scope, StoredView, quietly
from application.transfer.campaign_names import named_after, numbered_if_taken
from application.transfer.campaign_names import source_name as source_name
from application.transfer.import_report import ImportReport, report, worded
from application.writing import writing
from domain.campaigns.house_rules import NewCampaign, new_campaign
from domain.campaigns.rulebook_changes import rules_named
from domain.hints import Blank, retry, without
from domain.imports.chat_archives import matched_with_copies, unread_with_copies
from domain.imports.finds import SheetAnswer
from domain.imports.marks import Marker
from domain.imports.plan import Choices, Plan, Reading, plan_import
from domain.imports.recording import record_import
from domain.imports.reimport import Imported, imported_in
from domain.imports.showing import Show
from domain.imports.spreadsheets.terms import Importer, Save
from domain.log.chain import GM
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.refusals import Refusal, bad_input
from domain.text import ensure_storable, tidy_name
from infrastructure.chance import Dice
from infrastructure.collector import without_collecting
from infrastructure.jsonl.recognition import is_log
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
    party: Sequence[str] = ()
    """The players' characters, one name or several with commas. Without them the import guesses."""
    show: Sequence[Show] = ()
    """What the players saw, though the log can't show it."""
    chat: bool = False
    sheet: SheetAnswer | None = None
    encoding: str = "utf-8"
    dates: logs.DateOrder | None = None
    gap: float = logs.GAP_HOURS
    """The hours without a roll after which a new session starts."""
    name: str | None = None
    """What the GM calls the file, where its path is only that of an uploaded copy."""

    def options(self) -> logs.Options:
        return logs.Options(self.columns, self.encoding, self.dates, self.gap, chat=self.chat)

    def choices(self) -> Choices:
        party = [name.strip() for names in self.party for name in names.split(",") if name.strip()]
        return Choices(self.aliases, party, self.show)

    def making(self, name: str) -> NewCampaign:
        return NewCampaign(name) if self.rules is None else NewCampaign(name, rules=self.rules)


def import_log(scope: Scope, path: Path, asked: Import = Import(), progress: Progress = quietly) -> ImportReport:  # noqa: B008
    """Bring in everything that is new in a log, or nothing."""
    ensure_sensible(asked)
    if is_an_export(path):
        return _restored(scope, path, asked, progress)
    with without_collecting():
        source = source_name(asked.name or path.resolve().name)
        log = _read(path, source, asked)
        place = None if asked.name else path
        new = campaign_to_make(scope, source, asked, place)
        if new is not None and not log.finds:
            raise bad_input(
                "no_rolls", f"{source} holds no rolls to start a campaign with.", "check that it is the right file"
            )
        if asked.dry_run:
            before, log, plan = _rehearse(scope, log, source, new, asked)
        else:
            before, log, plan = _record(scope, log, source, new, asked, progress)
        name = before.name if before.position else tidy_name(new or named_after(source, place), "campaign's name")
        return worded(
            report(
                before, log, plan, campaign=name, source=source, dry_run=asked.dry_run, has_aliases=bool(asked.aliases)
            )
        )


def ensure_sensible(asked: Import) -> None:
    ensure_storable(
        (asked.new, asked.rules, asked.encoding, *chain(*asked.aliases.items(), *asked.columns.items()), *asked.party)
    )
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
        return is_log(path)
    except OSError:
        return False  # reading it as a log will say what is wrong


def _restored(scope: Scope, path: Path, asked: Import, progress: Progress) -> ImportReport:
    from application.transfer.jsonl_import import restore

    given = {"as": asked.aliases, "column": asked.columns}
    given |= {name: getattr(asked, name) for name in ("rules", "sheet", "party", "show", "chat")}
    if options := [name for name, value in given.items() if value]:
        raise bad_input("options_on_an_export", "a jsonl export comes back exactly as it was.", without(*options))
    restored = restore(scope, path, asked.new, asked.dry_run, progress)
    log, plan = logs.FoundLog("letitroll export (jsonl)"), Plan([], 0, [], {}, {})
    empty = report(Campaign(), log, plan, campaign=restored.campaign, source=source_name(asked.name or path.name))
    return worded(replace(empty, **asdict(restored)))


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


def new_key() -> str:
    """For the marks of a campaign that has no secret yet."""
    return Dice().token(16)


def recognised(log: logs.FoundLog, importer: Importer, columns: Mapping[str, str]) -> tuple[logs.FoundLog, Save | None]:
    """The log with each roll's mark for its key. `columns` are those that it was read with."""
    if log.read_again:
        from domain.imports.spreadsheets.growth import as_only_grown

        if grown := as_only_grown(importer, log.finds, columns):
            return replace(log, finds=grown[0]), grown[1]
        # Most imports start sooner without the comparison of spreadsheets.
        from application.transfer.recognition import recognised_sheet

        return recognised_sheet(log, importer, columns)
    if importer.answer and log.finds:
        raise bad_input("not_a_spreadsheet", f"{importer.source} is not a spreadsheet.", without("sheet"))
    known = importer.known
    finds = matched_with_copies(known, importer.marker.marked(log.finds, known.rolls))
    return replace(log, finds=finds, unread=unread_with_copies(known, log.unread)), None


class _Planned(NamedTuple):
    before: Campaign
    log: logs.FoundLog
    """With its columns read as they were at an earlier import, if it is a later save of a spreadsheet."""
    plan: Plan


def _no_check(_: int) -> None:
    """A campaign that is yet to be made has none."""


def _plan(stream: Stream | None, position: int, log: logs.FoundLog, source: str, asked: Import, key: str) -> _Planned:
    """What the log would add to the campaign as of a position. `key` is for its marks, if the campaign has none."""
    campaign, known = Campaign(), Imported()
    look_up: Callable[[int], Check | None] = _no_check
    if stream and position:
        view = StoredView(stream, position, GM)
        campaign, known, look_up = view.campaign, imported_in(chain.from_iterable(stream.pages(0, position))), view.find
    key = known.key or key
    importer = Importer(campaign, known, look_up, Marker(key), source, asked.aliases, asked.sheet, following=False)
    log, spreadsheet = recognised(log, importer, asked.columns)
    reading = Reading(
        finds=log.finds,
        key=key,
        source=source,
        save=log.save,
        spreadsheet=spreadsheet,
        signs=log.signs(),
        unread=log.unread,
    )
    return _Planned(campaign, log, plan_import(campaign, known, look_up, reading, asked.choices()))


def _rehearse(scope: Scope, log: logs.FoundLog, source: str, new: str | None, asked: Import) -> _Planned:
    if new is not None:
        if _has_a_campaign(replace(scope, campaign=None)):
            with scope.database.connect() as sql:
                catalogue.ensure_free(sql, "", new)
        return _plan(None, 0, log, source, asked, new_key())
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        return _plan(stream, stream.head()[0], log, source, asked, new_key())


def _replan(stream: Stream, events: Sequence[e.Event], log: logs.FoundLog, source: str, asked: Import) -> _Planned:
    """A repeated request is planned as of the first time, and so gets the same report."""
    key = next((event.key for event in events if isinstance(event, e.MarksKeyed)), "")
    before, log, plan = _plan(stream, events[0].position - 1, log, source, asked, key)
    # The file still holds any name that was erased since.
    names = {event.character: event.name for event in events if isinstance(event, e.CharacterAdded)}
    newcomers = {who: names.get(who, name) for who, name in plan.newcomers.items()}
    return _Planned(before, log, replace(plan, newcomers=newcomers))


def _gave(plan: Plan, events: Sequence[e.Event], marks: Collection[str]) -> bool:
    """Whether these events hold just this plan's rolls, and the campaign still has them among its `marks`."""
    planned = [find.key for find in plan.rolls]
    return len(planned) == sum(isinstance(event, e.RollImported) for event in events) and set(planned) <= set(marks)


def _record(
    scope: Scope, log: logs.FoundLog, source: str, new: str | None, asked: Import, progress: Progress
) -> _Planned:
    with writing(scope, new) as unit:

        def is_same(events: Sequence[e.Event]) -> bool:
            checks = {event.check for event in events if isinstance(event, e.RollImported)}
            known = imported_in(chain.from_iterable(unit.stream.pages(0, unit.campaign.position)))
            marks = [mark for mark, roll in known.rolls.items() if roll.check in checks]
            return _gave(_replan(unit.stream, events, log, source, asked).plan, events, marks)

        if earlier := unit.repeated(
            (asked.new, dict(asked.aliases), asked.sheet, asked.party, asked.show, log.finds), is_same
        ):
            return _replan(unit.stream, earlier, log, source, asked)
        planned = _plan(unit.stream, unit.campaign.position, log, source, asked, new_key())
        total = sum(len(evening.finds) for evening in planned.plan.evenings)
        draft = unit.draft()
        if new is not None:
            new_campaign(draft, asked.making(new))
        for done in record_import(draft, planned.plan, source, PAGE):
            unit.record(draft)
            # Stored rolls needn't stay in memory.
            draft.events.clear()
            draft.checks.clear()
            progress(done, total)
    return planned
