"""Recording what a watch has read, one batch at a time, in a campaign that others write to as well."""

from collections.abc import Collection

from msgspec.structs import asdict, replace

from application.scope import Progress, Scope, quietly
from application.transfer.import_report import ImportReport, Superseded, report
from application.transfer.imports import Import, campaign_to_make
from application.transfer.recognition import new_key, recognised
from application.transfer.tonight import earlier_evenings
from application.writing import HeldCampaign, writing
from domain.campaigns.house_rules import new_campaign
from domain.campaigns.sessions import session_in_play
from domain.hints import run
from domain.imports import watching
from domain.imports.finds import Find, Gone
from domain.imports.marks import Marker
from domain.imports.plan import Plan, earlier_cast, plan_import, record_import
from domain.imports.reimport import OF_IMPORTS, Imported, imported_in
from domain.imports.speakers import UNNAMED
from domain.imports.spreadsheets.saves import Importer, Save
from domain.model.campaign import Campaign
from domain.model.events import Event, WordsErased
from domain.model.view import Draft
from domain.text import counted, name_key, tidy_name
from infrastructure.readers.found_log import FoundLog
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import PAGE, Stream
from projections.text import phrases

_HOUR = 3_600_000
_DAY = 24 * _HOUR
_MOST_LINES = 20


class WatchReport(ImportReport, kw_only=True):
    """One batch of a watch, with a line for each new roll if they are few."""

    session: int | None
    lines: list[str]
    waiting: int


class StartOver(Exception):
    """The campaign needs more of the log than what is new in it."""


def _of_imports(stream: Stream, after: int, upto: int) -> list[Event]:
    return [each for page in stream.pages(after, upto) for each in page if isinstance(each, OF_IMPORTS)]


class WatchedLog:
    def __init__(self, scope: Scope, source: str, asked: Import) -> None:
        self._scope, self._source, self._asked = scope, source, asked
        self._new = campaign_to_make(scope, source, asked)
        self._aliases = {old: tidy_name(name, "character's name") for old, name in asked.aliases.items()}
        self._gap = int(min(asked.gap, 1e9) * _HOUR)
        self._waiting: dict[str, Find] = {}
        """By their keys, earlier evenings' rolls, whose sessions can't start while one is being played."""
        self._recorded: set[str] = set()
        """The keys of the rolls that were in the campaign. One that is no longer there went with an undone import."""
        self._key = new_key()
        """The secret for marks: the campaign's or, until it has one, the one that it is to get."""
        self._following = False
        self.forget()

    @property
    def campaign(self) -> str | None:
        return self._scope.campaign

    def forget(self) -> None:
        """Take the next batch, which must be the whole log, as the first."""
        self._known, self._position, self._link = Imported(), 0, b""
        """What the campaign holds of imports, up to that position and link."""
        self._cast: dict[str | None, int] = {}
        self._since: int | None = None
        """No roll from before this time was made under the watch's eyes. None until the first batch is in."""

    def ensure_nothing_is_due(self) -> None:
        """Raises StartOver once the session for which earlier evenings wait has ended."""
        if self._waiting and self._since is not None:
            with self._scope.database.connect() as sql:
                stream = self._scope.stream(sql)
                head, link = stream.head()
                if link != self._link and not session_in_play(stream.load(head)):
                    raise StartOver
                self._catch_up(stream, head, link)

    def record(self, log: FoundLog, progress: Progress = quietly) -> WatchReport:
        """Bring in what is new, in one transaction. If that is refused, the same batch can be tried again."""
        with writing(self._scope, self._new) as held:
            before, draft = held.campaign, held.draft()
            self._catch_up(held.stream, before.position, held.link)
            log, spreadsheet = self._recognised(log, draft)
            # What leaves the log can't wait any longer, since only this process still knows it.
            is_all = self._since is None or not log.save or log.save.whole
            leaving = watching.slipping_away(self._waiting.values(), log.finds, log.save, is_all)
            waiting = self._backlog(log, before, draft.time) if self._since is None else self._waiting
            waiting = {key: find for key, find in waiting.items() if key not in leaving} if leaving else waiting
            plan = self._plan(log, draft, waiting, leaving, spreadsheet)
            if self._new is not None:
                new_campaign(draft, self._asked.making(self._new))
            lines = self._write(held, draft, plan, progress)
        done = self._report(before, held.campaign, log, plan)
        document = WatchReport(**asdict(done), session=held.campaign.session, lines=lines, waiting=len(waiting))
        self._advise(document, held.campaign, log, draft.time)
        # From here on it is this campaign, whichever is in use and whatever it is called.
        self._scope, self._new = replace(self._scope, campaign=held.stream.campaign), None
        self._recorded.update(find.key for evening in plan.evenings for find in evening.finds)
        self._recorded.update(find.key for find in log.finds if find.key in self._known.rolls)
        self._cast |= earlier_cast(before, self._known, log.finds) | plan.cast
        if self._since is None:
            latest = max((find.roll.time or 0 for find in log.finds), default=0)
            self._since = min(latest, draft.time) - self._gap
        self._waiting, self._following = waiting, True
        return document

    def _recognised(self, log: FoundLog, draft: Draft) -> tuple[FoundLog, Save | None]:
        if self._known.key not in ("", self._key):
            # The rolls that wait were marked with another secret.
            self._key, waited, self._waiting = self._known.key, self._waiting, {}
            if waited:
                raise StartOver
        # What the GM said of the file was said of it as it was at the start.
        answer = None if self._following else self._asked.sheet
        said = (self._source, self._aliases, answer, self._following)
        importer = Importer(draft.campaign, self._known, draft.find, Marker(self._key), *said)
        return recognised(log, importer, self._asked.columns)

    def catch_up(self) -> None:
        """Read what the backlog added, so that the first new roll doesn't wait for that."""
        with self._scope.database.connect() as sql:
            stream = self._scope.stream(sql)
            self._catch_up(stream, *stream.head())

    def _catch_up(self, stream: Stream, head: int, link: bytes) -> None:
        if link == self._link:
            return
        # A backup may have been restored, without some of the rolls that were recorded.
        if self._position and (head < self._position or StoredArchive(stream, head).link(self._position) != self._link):
            self._recorded.clear()
            raise StartOver
        # All is read before any is taken in, so that a failed read can be repeated.
        events = _of_imports(stream, self._position, head)
        erasures = [each for each in events if isinstance(each, WordsErased) and each.what in ("import", "private")]
        if self._position and erasures:
            events, self._known = _of_imports(stream, 0, head), Imported()
        dropped = {who for each in erasures for who in each.characters}
        self._cast = {speaker: who for speaker, who in self._cast.items() if who not in dropped}
        self._known, self._position, self._link = imported_in(events, self._known), head, link

    def _backlog(self, log: FoundLog, campaign: Campaign, now: int) -> dict[str, Find]:
        if not session_in_play(campaign):
            return {}
        earlier = earlier_evenings(log.finds, (now, campaign.played), self._gap)
        return {find.key: find for find in earlier if not (find.key in self._known.rolls or find.key in self._recorded)}

    def _plan(
        self, log: FoundLog, draft: Draft, waiting: Collection[str], leaving: dict[str, Gone], spreadsheet: Save | None
    ) -> Plan:
        campaign, known = draft.campaign, self._known
        finds = [find for find in log.finds if find.key not in waiting and find.key not in leaving]
        finds = [find for find in finds if find.key in known.rolls or find.key not in self._recorded]
        short_lived: dict[str, Gone] = {}
        if self._since is not None:
            finds, short_lived = watching.as_the_table_saw(finds, known, self._since)
        if leaving:
            finds = sorted([*map(self._waiting.__getitem__, leaving), *finds], key=lambda find: find.roll.time or 0)
        speakers = {name_key(each or UNNAMED) for each in {find.speaker for find in finds}}
        aliases = {old: name for old, name in self._aliases.items() if name_key(old) in speakers}
        found = (finds, log.save, aliases, log.gms_speakers(), log.unread, self._source, self._cast)
        plan = plan_import(campaign, known, draft.find, *found, spreadsheet=spreadsheet, key=self._key)
        evenings = plan.evenings
        if session_in_play(campaign):
            evenings = watching.into_the_open_session(evenings)
        elif log.save and self._since is not None:
            latest = known.latest.get(campaign.sessions) if campaign.session else None
            evenings = watching.by_their_times(evenings, latest, self._gap)
        # Repeating the known marks would take an event for every roll.
        marks = {mark: who for mark, who in plan.speakers.items() if known.speakers.get(mark) != who}
        return replace(plan, evenings=evenings, speakers=marks, watched=True, short_lived=short_lived | leaving)

    def _write(self, held: HeldCampaign, draft: Draft, plan: Plan, progress: Progress) -> list[str]:
        """Gives a line for each new roll, if they are few."""
        before, lines = held.campaign, []
        total = sum(len(evening.finds) for evening in plan.evenings)
        for done in record_import(draft, plan, self._source, PAGE):
            if total <= _MOST_LINES:
                checks = [draft.check(before.last_check + number) for number in range(1, total + 1)]
                lines = [phrases.line(draft, each) + (" (secret)" if each.secret else "") for each in checks]
            held.record(draft)
            draft.events.clear()
            draft.checks.clear()
            progress(done, total)
        unseen = [each.id for each in map(before.character, self._cast.values()) if each.unseen]
        watching.give_back_to_players(draft, plan, unseen)
        held.record(draft)
        return lines

    def _report(self, before: Campaign, after: Campaign, log: FoundLog, plan: Plan) -> ImportReport:
        done = report(before, log, plan, campaign=after.name, source=self._source)
        new = enumerate((find for evening in plan.evenings for find in evening.finds), before.last_check + 1)
        gone = [(check, fate) for check, find in new if (fate := plan.short_lived.get(find.key))]
        done.superseded += [Superseded(check, fate) for check, fate in gone if fate != "cleared"]
        done.cleared += sum(fate == "cleared" for _, fate in gone)
        return done

    def _advise(self, report: WatchReport, campaign: Campaign, log: FoundLog, now: int) -> None:
        if session_in_play(campaign):
            days = (now - campaign.played) // _DAY
            idle = f" It was last played {counted(days, 'day')} ago, so this may be a new evening." if days > 0 else ""
            report.notices.append(f"New rolls join session {campaign.session}, which is open.{idle}")
            if idle:
                report.steps.append(run("start a new session", "session start"))
        if report.waiting:
            report.notices.append(
                f"Not imported yet: {counted(report.waiting, 'roll')} from earlier evenings, whose sessions can't "
                "start while one is open. Once it ends, this watch or the next import brings them in."
            )
            report.steps.append(run("end the session", "session end"))
        if self._since is None:
            speakers = {name_key(find.speaker or UNNAMED) for find in log.finds}
            absent = [old for old in self._aliases if name_key(old) not in speakers]
            report.notices += [f'"{old}" is given another name, but has not rolled yet.' for old in absent]
