"""Recording what a watch has read, one batch at a time, in a campaign that others write to as well."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec.structs import asdict, replace

from application.scope import Progress, Scope, quietly
from application.transfer.campaign_names import source_name
from application.transfer.import_report import ImportReport, Superseded, report
from application.transfer.imports import Import, campaign_to_make, new_key, recognised
from application.transfer.tonight import earlier_evenings
from application.transfer.watched_campaign import StartOver, WatchedCampaign
from application.writing import UnitOfWork, writing
from domain.campaigns.house_rules import new_campaign
from domain.found_rolls import Gone
from domain.hints import run
from domain.imports import watching
from domain.imports.cast import earlier_cast
from domain.imports.chat_archives import matched_with_copies
from domain.imports.finds import Find
from domain.imports.marks import Marker
from domain.imports.plan import Plan, Reading, plan_import
from domain.imports.recording import record_import
from domain.imports.speakers import UNNAMED
from domain.imports.spreadsheets.terms import Importer, Save
from domain.model.campaign import Campaign
from domain.model.events import STAND_IN
from domain.model.view import Draft
from domain.sessions import session_in_play
from domain.text import counted, name_key, tidy_name
from infrastructure.readers.found_log import FoundLog
from infrastructure.store.stream import PAGE
from projections.text import phrases

_HOUR = 3_600_000
_DAY = 24 * _HOUR
_MOST_LINES = 20
_OVERLAP = 50


class WatchReport(ImportReport, kw_only=True):
    """One batch of a watch, with a line for each new roll if they are few."""

    session: int | None
    lines: list[str]
    waiting: int


class WatchedLog:
    def __init__(self, scope: Scope, path: Path, asked: Import) -> None:
        self._scope, self._source, self._asked = scope, source_name(path.resolve().name), asked
        self._new = campaign_to_make(scope, self._source, asked, path)
        self._aliases = {old: tidy_name(name, "character's name") for old, name in asked.aliases.items()}
        self._gap = int(min(asked.gap, 1e9) * _HOUR)
        self._campaign, self._seen = WatchedCampaign(), watching.SeenRolls()
        self._key = new_key()
        """The secret for marks: the campaign's or, until it has one, the one that it is to get."""
        self._since: int | None = None
        """No roll from before this time was made while the watch ran. None until the first batch is in."""
        self._backlog: set[str] = set()
        """The places of the rolls that the log held at the start. Only those can be of earlier evenings."""
        self._waiting: dict[str, Find] = {}
        """By their marks, earlier evenings' rolls, whose sessions can't start while one is being played."""
        self._is_afresh = True
        """The next batch is the whole log."""
        self._recorded: list[Find] = []
        """The latest batch, as it was read."""

    @property
    def campaign(self) -> str | None:
        return self._scope.campaign

    def forget(self) -> None:
        """Hold the next batch, which must be the whole log, against the whole campaign."""
        self._campaign.forget()
        self._is_afresh = True

    def keep(self, log: FoundLog) -> None:
        """Remember a chat's rolls as soon as they are read. A spreadsheet has the last word on its own rows."""
        if not log.read_again:
            self._seen.take(log.finds, self._since)

    def catch_up(self) -> None:
        """Read what the campaign has gained. Raises StartOver after a restore, or once waiting rolls can come in."""
        if self._is_afresh:
            return
        with self._scope.database.connect() as sql:
            stream = self._scope.stream(sql)
            head, link = stream.head()
            if self._waiting and link != self._campaign.link and not session_in_play(stream.load(head)):
                raise StartOver
            self._campaign.catch_up(stream, head, link)

    def record(self, log: FoundLog, progress: Progress = quietly) -> WatchReport:
        """Bring in what is new, in one transaction. If that is refused, the same batch can be tried again."""
        read, log = log.finds, self._its_end(log)
        with writing(self._scope, self._new) as unit:
            before, draft = unit.campaign, unit.draft()
            self._campaign.catch_up(unit.stream, before.position, unit.link)
            log, spreadsheet = self._recognised(log, draft)
            leaving = self._leaving(log)
            waiting = self._earlier_evenings(log, draft) if self._is_afresh or spreadsheet else self._waiting
            waiting = {mark: find for mark, find in waiting.items() if mark not in leaving} if leaving else waiting
            plan = self._plan(log, draft, waiting, leaving, spreadsheet)
            if self._new is not None:
                new_campaign(draft, self._asked.making(self._new))
            lines = self._write(unit, draft, plan, progress)
        done = self._report(before, unit.campaign, log, plan)
        document = WatchReport(**asdict(done), session=unit.campaign.session, lines=lines, waiting=len(waiting))
        self._advise(document, unit.campaign, log, draft.time)
        # From here on it is this campaign, whichever is in use and whatever it is called.
        self._scope, self._new = replace(self._scope, campaign=unit.stream.campaign), None
        known = self._campaign.known
        marks = [find.key for find in plan.new]
        marks += [find.key for find in log.finds if known.holds(find.key)]
        self._campaign.wrote(unit.campaign, unit.link, marks, earlier_cast(before, known, log.finds) | plan.cast)
        if self._since is None:
            latest = max((find.roll.time or 0 for find in log.finds), default=0)
            self._since = min(latest, draft.time) - self._gap
            self._backlog = {find.roll.where for find in log.finds}
        self._waiting, self._is_afresh, self._recorded = waiting, False, read
        return document

    def _its_end(self, log: FoundLog) -> FoundLog:
        """Of a chat that is read whole each time and has only grown, what is new and a little before it."""
        old = len(self._recorded) - _OVERLAP
        if self._is_afresh or self._waiting or log.save or log.read_again or old <= 0:
            return log
        return replace(log, finds=log.finds[old:]) if log.finds[:old] == self._recorded[:old] else log

    def _recognised(self, log: FoundLog, draft: Draft) -> tuple[FoundLog, Save | None]:
        known, following = self._campaign.known, self._since is not None
        if known.key not in ("", self._key):
            # The rolls that wait were marked with another secret.
            self._key, waited, self._waiting = known.key, self._waiting, {}
            if waited and not self._is_afresh:
                raise StartOver
        # What the GM said of the file was said of it as it was at the start.
        said = (self._source, self._aliases, None if following else self._asked.sheet, following)
        importer = Importer(draft.campaign, known, draft.find, Marker(self._key), *said)
        return recognised(log, importer, self._asked.columns)

    def _lacks(self, find: Find) -> bool:
        return not self._campaign.known.holds(find.key) and find.key not in self._campaign.undone

    def _leaving(self, log: FoundLog) -> dict[str, tuple[Find, Gone]]:
        """By their marks, the rolls that only this process still has, and how each left the log. They can't wait."""
        known, unrecorded = self._campaign.known, self._waiting
        if self._is_afresh and self._since is not None and not log.read_again:
            seen = Marker(self._key).marked(list(self._seen.by_key.values()), known.rolls)
            unrecorded = {find.key: find for find in matched_with_copies(known, seen) if self._lacks(find)}
        is_all = self._is_afresh or not log.save or log.save.whole
        fates = watching.slipping_away(unrecorded.values(), log.finds, log.save, is_all)
        # A few rows that a spreadsheet lacks were mended, or taken out as mistakes.
        return {
            mark: (unrecorded[mark], fate) for mark, fate in fates.items() if fate == "cleared" or not log.read_again
        }

    def _earlier_evenings(self, log: FoundLog, draft: Draft) -> dict[str, Find]:
        if not session_in_play(draft.campaign):
            return {}
        finds = log.finds if self._since is None else [find for find in log.finds if find.roll.where in self._backlog]
        earlier = earlier_evenings(finds, (draft.time, draft.campaign.played), self._gap)
        return {find.key: find for find in earlier if self._lacks(find)}

    def _plan(
        self,
        log: FoundLog,
        draft: Draft,
        waiting: Collection[str],
        leaving: Mapping[str, tuple[Find, Gone]],
        spreadsheet: Save | None,
    ) -> Plan:
        campaign, known = draft.campaign, self._campaign.known
        finds = [find for find in log.finds if find.key not in waiting and find.key not in leaving]
        finds = [find for find in finds if find.key in known.rolls or self._lacks(find)]
        short_lived: dict[str, Gone] = {}
        if not self._is_afresh and self._since is not None:
            finds, short_lived = watching.as_the_table_saw(finds, known, self._since)
        if leaving:
            finds = sorted([*(find for find, _ in leaving.values()), *finds], key=lambda find: find.roll.time or 0)
            short_lived |= {mark: fate for mark, (_, fate) in leaving.items()}
        speakers = {name_key(each or UNNAMED) for each in {find.speaker for find in finds}}
        aliases = {old: name for old, name in self._aliases.items() if name_key(old) in speakers}
        choices = replace(self._asked.choices(), aliases=aliases)
        reading = Reading(
            finds=finds,
            key=self._key,
            source=self._source,
            save=log.save,
            spreadsheet=spreadsheet,
            signs=log.signs(),
            unread=log.unread,
            settled=self._campaign.cast,
        )
        plan = plan_import(campaign, known, draft.find, reading, choices)
        evenings = plan.evenings
        if session_in_play(campaign):
            evenings = watching.into_the_open_session(evenings)
        elif log.save and not self._is_afresh:
            latest = known.latest.get(campaign.sessions) if campaign.session else None
            evenings = watching.by_their_times(evenings, latest, self._gap)
        erased = {who for speaker, who in plan.cast.items() if speaker in self._campaign.erased}
        names = {who: STAND_IN.format(character=who) if who in erased else name for who, name in plan.newcomers.items()}
        # Repeating the known marks would take an event for every roll.
        marks = {mark: who for mark, who in plan.speakers.items() if known.speakers.get(mark) != who}
        return replace(plan, evenings=evenings, newcomers=names, speakers=marks, watched=True, short_lived=short_lived)

    def _write(self, unit: UnitOfWork, draft: Draft, plan: Plan, progress: Progress) -> list[str]:
        """Gives a line for each new roll, if they are few."""
        before, lines = unit.campaign, []
        total = sum(len(evening.finds) for evening in plan.evenings)
        for done in record_import(draft, plan, self._source, PAGE):
            if total <= _MOST_LINES:
                checks = [draft.check(before.last_check + number) for number in range(1, len(plan.rolls) + 1)]
                lines = [phrases.line(draft, each) + (" (secret)" if each.secret else "") for each in checks]
            unit.record(draft)
            draft.events.clear()
            draft.checks.clear()
            progress(done, total)
        unseen = [each.id for each in map(before.character, self._campaign.cast.values()) if each.unseen]
        watching.give_back_to_players(draft, plan, unseen)
        unit.record(draft)
        return lines

    def _report(self, before: Campaign, after: Campaign, log: FoundLog, plan: Plan) -> ImportReport:
        done = report(before, log, plan, campaign=after.name, source=self._source)
        new = enumerate(plan.rolls, before.last_check + 1)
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
