"""One pass over a log, in either view, that notes each event which the rules would not have recorded."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from domain.campaigns.rulebook_changes import under_its_rulebook
from domain.checks.groups import ensure_in_tie, terms_for_next_round
from domain.checks.secrecy import as_told, cast_of
from domain.locks.reach import attempt_of, in_the_way, meets_locks, met_by, must_be_personal, standing_on
from domain.log.chain import digest
from domain.log.follower import FoldedView, Source
from domain.model import events as e
from domain.model.audiences import may_be_either, must_be_secret
from domain.model.check import Check, fold_check
from domain.refusals import Refusal
from domain.terms import Call
from domain.verify.arithmetic import broken, judge_roll, require
from domain.verify.calls import judge_amendment, judge_call, judge_next_round, judge_open_call
from domain.verify.campaign_events import OF_THE_CAMPAIGN, judge_star
from domain.verify.check_events import OF_A_CHECK
from domain.verify.obligations import Obligations
from domain.verify.sheet_terms import judge_damage
from domain.verify.veiled_numbers import with_some_numbers

_TELLINGS = (e.RollImported, e.RollRetold, e.DiceHidden)
_BEHIND = frozenset({e.DcHidden, e.SheetVeiled})
_ABOUT_AN_APPEAL = e.kinds_of(e.AppealEvent)
_MOST_PASSED = 10_000
_REJUDGING = e.WITH_A_ROLL | {e.CheckAmended, e.CheckVoided}
_THROWS = frozenset({e.CheckRolled, e.CheckRerolled})


def _on(check: Check, call: Call) -> Check:
    return check if call is check.call else replace(check, call=call)


class Log(Source, Protocol):
    def sealed_digest(self, position: int) -> bytes | None:
        """The hash of the GM's event at a position, or None if no such event is there."""


class Counts(Struct):
    """What a stretch of a log holds."""

    checks: int = 0
    origins: Counter[str] = field(default_factory=Counter)
    unchecked: dict[int, bool] = {}
    """The checks of which a part could not be judged. One that was revealed since is False."""

    opened: set[int] = set()
    """The withheld events that a reveal has opened."""

    def put_after(self, earlier: "Counts") -> None:
        self.checks += earlier.checks
        self.origins += earlier.origins
        self.opened |= earlier.opened
        self.unchecked = earlier.unchecked | self.unchecked


class Verifier(FoldedView):
    def __init__(self, log: Log, sees_secrets: bool, report: Callable[[int, Refusal], None]) -> None:
        super().__init__(log)
        self.log = log
        self.sees_secrets = sees_secrets
        self.report = report
        self.due = Obligations(0, sees_secrets)
        self.waiting: tuple[Any, Check | None] | None = None
        """A call or an amendment, which is judged once the DC and the sheet that travel behind it are in."""
        self.passed: dict[Call, bool] = {}
        self.last_withheld = 0
        self.counts = Counts()

    def withhold(self, position: int) -> None:
        self.last_withheld, self.due.has_withheld = position, True

    def take(self, event: Any) -> None:
        kind = type(event)
        if self.waiting and (kind not in _BEHIND or event.check != self.waiting[0].check):
            self._end_waiting()
        if event.command != self.due.first:
            self._begin_command(event)
        try:
            self._admit(event)
        except Refusal as refusal:
            self._blame(event, refusal)
        self.apply(event)
        if kind is e.CheckRevealed:
            try:
                self._judge_reveal(event)
            except Refusal as refusal:
                self._blame(event, refusal)
        elif event.changes_terms_of_play:
            self.passed = {}

    def _begin_command(self, event: e.Event) -> None:
        first, position = event.command, self.campaign.position
        self.finish()
        self.due = Obligations(first, self.sees_secrets, first <= self.last_withheld)
        try:
            if not (first == event.position or position < first <= self.last_withheld):
                raise broken("wrong_command", "it claims to be part of another command")
            if not position and type(event) is not e.CampaignCreated:
                raise broken("no_beginning", "it doesn't begin a campaign")
        except Refusal as refusal:
            self._blame(event, refusal)

    def forget(self) -> None:
        super().forget()
        if len(self.passed) > _MOST_PASSED:
            self.passed = {}

    def finish(self) -> None:
        if self.waiting:
            self._end_waiting()
        try:
            self.due.close(self)
        except Refusal as refusal:
            self.report(min(self.due.touched_at or self.due.first, self.campaign.position), refusal)

    def _blame(self, event: e.Event, refusal: Refusal) -> None:
        self.report(event.position, refusal.reworded(f"{e.TAGS[type(event)]}: {refusal.message}"))

    def _end_waiting(self) -> None:
        assert self.waiting
        (event, before), self.waiting = self.waiting, None
        try:
            self._judge_waiting(event, before)
        except Refusal as refusal:
            self._blame(event, refusal)

    def _admit(self, event: Any) -> None:
        kind, due, check = type(event), self.due, None
        if kind is e.CheckCalled or kind is e.RollImported:
            last = self.campaign.last_check
            require(
                event.check == last + 1 or (self.last_withheld and last < event.check),
                "id_order",
                "the ids are out of order",
            )
            self.counts.checks += 1
            if kind is e.CheckCalled:
                self.waiting, due.touched_at = (event, None), due.touched_at or event.position
            else:
                self.counts.origins["imported"] += 1
        elif kind in e.ABOUT_A_CHECK and event.check:
            check = self.find(event.check) if kind is e.CheckRevealed else self.check(event.check)
        ruled = must_be_secret(event, self.campaign, self.even_if_erased)
        if ruled not in (None, event.is_secret) and not (check and may_be_either(event, check)):
            raise broken(
                "wrong_audience", "it is hidden from the players" if event.is_secret else "it belongs to a secret"
            )
        if not check:
            if allow := OF_THE_CAMPAIGN.get(kind):
                allow(self, due, event)
            return
        if kind in _BEHIND:
            begun = self.waiting or (
                check.found
                and any(isinstance(each, _TELLINGS) and each.command == event.command for each in check.events)
            )
            require(
                begun and (kind is e.DcHidden or check.call.veiled),
                "terms_changed",
                "it changes terms outside an amendment",
            )
            if kind is e.DcHidden:
                require(check.call.hide_dc or check.found, "dc_not_hidden", "the DC was not hidden")
            else:
                require(
                    as_told(replace(check.call, sheet=event.sheet, effects=event.effects)) == as_told(check.call),
                    "wrong_veiled_sum",
                    "its sum was told wrong",
                )
        elif kind is e.CheckAmended:
            self.waiting = (event, replace(check, events=list(check.events)))
        elif kind is e.Starred:
            judge_star(self, due, event)
        if kind is not e.NoteAdded and kind is not e.Starred and kind not in _ABOUT_AN_APPEAL:
            due.touched.add(check.call.group or check.id)
        if kind in _REJUDGING and (check.call.scheme.results or check.rewards or kind is e.CheckAmended):
            due.rejudged.add(check.id)
        if judge := OF_A_CHECK.get(kind):
            judge(self, due, check, event)
        if kind in e.WITH_A_ROLL:
            self._judge_roll(check, event)

    def _judge_roll(self, check: Check, event: Any) -> None:
        if type(event) in _THROWS:
            # A reroll of one die of two is witnessed though the other was typed.
            thrown = event.roll if type(event) is e.CheckRolled else event.thrown
            self.counts.origins["witnessed" if event.witness else thrown.origin] += 1
        if not (self._judge_veiled(check, event) if check.call.veiled else judge_roll(self, check, event)):
            self.counts.unchecked[check.id] = True

    def _judge_veiled(self, check: Check, event: Any) -> bool:
        return with_some_numbers(check, lambda call: judge_roll(self, _on(check, call), event))

    def _judge_waiting(self, event: Any, before: Check | None) -> None:
        check = self.check(event.check)
        require(
            not (event.call.hide_dc and event.call.dc is not None), "hidden_dc_shown", "its hidden DC is in the open"
        )
        for who in cast_of(check.call):
            character = self.campaign.characters.get(who) or self.campaign.merged.get(who)
            require(
                character and (check.secret or not character.unseen),
                "unknown_roller",
                "the players don't know who that is",
            )
        self._judge_terms(check, before)
        call, campaign = check.call, self.campaign
        if before:
            return
        self.due.touched.add(call.group or check.id)
        if event.seals:
            judge_open_call(call)
        require(not (call.own and check.secret), "secret_own_roll", "a player's own roll is secret")
        if call.kind == "damage":
            judge_damage(self, check)
        if call.effects:
            self.due.must_use_up(campaign, check, (each for each in call.effects if each.has_terms))
        whole = self.whole(check)
        if not whole.rounds or check.id == whole.rounds[0][-1]:
            require(
                call.is_plain or call.scene_key == campaign.scene_key,
                "wrong_scene",
                "it is filed under another scene",
            )
            self._note_locks_in_the_way(whole)

    def _note_locks_in_the_way(self, whole: Check) -> None:
        if meets_locks(self.campaign, whole.call):
            trying = attempt_of(self, whole)
            if standing := met_by(whole.call, standing_on(self, trying.meets, but=whole.id)):
                self.due.in_the_way.update(lock.check for lock in in_the_way(self.campaign, standing, trying))
                require(
                    whole.call.each or not must_be_personal(whole.call, whole.secret, standing),
                    "personal_task",
                    "its task is a personal one",
                )

    def _judge_terms(self, check: Check, before: Check | None) -> None:
        call, position = check.call, check.events[0].position
        rounds = self.check(call.group).rounds if call.group else ()
        require(call.revision >= 1, "unknown_revision", "it names a revision of the rules that never was")
        if call.hide_dc and not call.auto:
            # Otherwise it would excuse any result from being judged.
            has_one = call.takes_dc and (call.dc is not None or not self.sees_secrets)
            require(has_one, "hides_no_dc", "it hides a DC that it doesn't have")
        if before:
            whole = judge_amendment(self, before, check, self.sees_secrets)
        elif rounds and check.id not in rounds[0]:
            # After a reveal, the round before may have been amended since.
            if whole := position >= self.due.first:
                self._judge_next_round(check)
        elif position >= self.due.first:
            whole = judge_call(self.campaign, call, self.sees_secrets, self.passed)
        else:
            whole = judge_call(self.archive.past(position), call, self.sees_secrets, {})
        if not whole:
            self.counts.unchecked[check.id] = True

    def _judge_next_round(self, check: Check) -> None:
        contest = self.whole(check)
        require(check.id in contest.rounds[-1], "not_in_contest", f"it is no roll of #{contest.id}")
        ensure_in_tie(self.campaign, contest.verdict.tied if contest.verdict else (), check.call.who)
        latest = {part.call.who: part for members in contest.rounds[:-1] for part in map(self.check, members)}
        judge_next_round(
            under_its_rulebook(self, contest),
            terms_for_next_round(latest[check.call.who]),
            check.call,
            self.sees_secrets,
        )

    def _judge_reveal(self, event: e.CheckRevealed) -> None:
        for (position, text), inner in zip(event.opened, e.opened(event), strict=True):
            is_its_own = isinstance(inner, e.CheckEvent) and (inner.check, inner.position) == (event.check, position)
            sealed = self.log.sealed_digest(position) if 0 < position < event.position else None
            require(
                is_its_own and sealed == digest(text.encode()),
                "opens_another_event",
                f"what it opens is not event {position}",
            )
        self.due.rejudged.add(event.check)
        if self.sees_secrets:
            return
        self.counts.opened.update(position for position, _ in event.opened)
        events = self.check(event.check).events
        was_secret = events[0].is_secret
        self.counts.checks += was_secret
        self.counts.unchecked[event.check] = False
        self.counts.origins["imported"] += was_secret and type(events[0]) is e.RollImported
        counted = self.counts.origins.copy()
        for place, inner in enumerate(events):
            before = fold_check(events[:place])
            if isinstance(inner, e.CheckCalled | e.CheckAmended):
                end = place + 1 + (type(events[place + 1]) is e.DcHidden)
                self._judge_terms(fold_check(events[:end]) or self.check(event.check), before)
            elif isinstance(inner, e.RollEvent) and before:
                self._judge_roll(before, inner)
        if not was_secret:
            self.counts.origins = counted
