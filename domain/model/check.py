"""One check as its own events have left it."""

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.judge import Face
from domain.found_rolls import FoundRoll
from domain.model import changes
from domain.model import events as e
from domain.model.changes import AddedBy, Amendment, Reroll
from domain.terms import RULES_REVISION, Call, Kind, Outcome, Roll


class Appeal(NamedTuple):
    event: e.Appealed
    ruling: e.AppealRuled | None = None


class Check(Struct, gc=False):
    id: int
    call: Call
    """With the hidden DC and the veiled sheet put back, for a view that has them."""
    events: list[Any]
    secret: bool = False
    roll: Roll | None = None
    found: FoundRoll | None = None
    dice_hidden: bool = False
    """The players see only a part of the imported roll. This is set in the GM's view alone."""
    session: int = 0
    rolled_at: int = 0
    void: bool = False
    amendments: tuple[Amendment, ...] = ()
    released: bool = False
    heroic: bool = False
    rerolled: bool = False
    """It has had the game's own reroll. This and the next three stay set after an undo, which buys no second try."""
    rerolled_free: bool = False
    turned: bool = False
    rerolled_by: frozenset[str] = frozenset()
    """The effects that have had their reroll."""
    rerolls: tuple[Reroll, ...] = ()
    boosts: tuple[e.CheckBoosted, ...] = ()
    rewards: tuple[e.CheckRewarded, ...] = ()
    dropped: tuple[Face, ...] = ()
    """Every die that was thrown and is no longer part of the roll."""
    spare: tuple[Face, ...] = ()
    """Dice that an amendment or its undo took away. The next amendment gets them again, so neither buys a new throw."""
    additions: AddedBy = ()
    """As `added_by`, but empty until a boost or an amendment has changed the modifiers."""
    dealt: int = 0
    collected: e.CheckCollected | None = None
    rounds: tuple[tuple[int, ...], ...] = ()
    named_winner: int = 0
    verdict: e.GroupJudged | None = None
    changes: tuple[Any, ...] = ()
    """The events that replaced its roll or its terms, oldest first."""
    notes: tuple[e.NoteAdded, ...] = ()
    stars: frozenset[int] = frozenset()
    """The positions of its notes that have a star, and 0 if the roll itself has."""
    appeals: tuple[Appeal, ...] = ()
    opened: frozenset[int] = frozenset()
    """The positions of the GM's events that a reveal has opened."""
    stages: "list[Check] | None" = None
    mended: bool = False
    """Its row was mended in its spreadsheet, and the new version counts instead."""

    @property
    def is_erased(self) -> bool:
        """An imported roll of which this view has nothing left."""
        return bool(self.events[0].is_erased and self.found == self.events[0].found)

    @property
    def is_the_gms(self) -> bool:
        """Whether the players have nothing of it. An import may have erased it for them, and not told it again."""
        if not self.dice_hidden:
            return self.secret
        tellings = (each for each in self.events if isinstance(each, e.RollImported | e.RollRetold))
        return self.secret or (not self.opened and all(each.is_erased for each in tellings))

    @property
    def status(self) -> str:
        if self.void:
            return "void"
        return "resolved" if self.roll or self.found or (self.verdict and not self.verdict.tied) else "open"

    @property
    def outcome(self) -> Outcome | None:
        result = self.roll or self.verdict or self.found
        return result.outcome if result else None

    @property
    def starred(self) -> bool:
        return 0 in self.stars

    @property
    def amended(self) -> bool:
        return any(each.event.purpose == "mend" for each in self.amendments)

    @property
    def added_by(self) -> AddedBy:
        return self.additions or (None,) * len(self.call.mods)

    def unboosted(self, since: int = 0) -> Call:
        """Its terms without the boosts that came at or after a position."""
        mods = list(reversed(self.call.mods))
        for modifier, event in zip(self.call.mods, self.added_by, strict=True):
            if isinstance(event, e.CheckBoosted) and event.position >= since:
                mods.remove(modifier)
        return replace(self.call, mods=tuple(reversed(mods)))

    @property
    def play(self) -> tuple[int, ...]:
        """Differs whenever the throw, the rerolls, the boosts or the deal that stand do."""
        turns = (*(each.event for each in self.rerolls), *self.boosts, *filter(None, [self.collected]))
        return (bool(self.roll), self.dealt, *(each.position for each in turns))

    @property
    def members(self) -> list[int]:
        return [member for each in self.rounds for member in each]

    @property
    def points_spent(self) -> int:
        return self.heroic + sum(each.cost for each in self.rerolls) + sum(each.cost for each in self.boosts)

    @property
    def replaced(self) -> Roll | None:
        """The roll before its latest reroll that stands."""
        return self.rerolls[-1].before if self.rerolls else None

    @property
    def result(self) -> str | None:
        """The outcome in the rulebook's own words."""
        judged = self.roll or self.verdict
        return (judged and judged.result) or self.outcome

    @property
    def thrown_at(self) -> int:
        """The position of its first throw, or of its call while it has none."""
        event: e.Event = self.latest(e.CheckRolled) or self.events[0]
        return event.position

    def latest(self, kind: type[e.Event]) -> Any:
        return next((event for event in reversed(self.events) if type(event) is kind), None)

    def after(self, count: int) -> "Check":
        """The check after only its first `count` events. Each stage is cached, and shares the list of events."""
        if count >= len(self.events):
            return self
        stages = self.stages = self.stages or [replace(_begin(self.events[0]) or self, events=self.events)]
        for event in self.events[len(stages) : count]:
            stages.append(replace(stages[-1]))
            _move(stages[-1], event)
        return stages[count - 1]


def _rolled(check: Check, event: e.CheckRolled) -> None:
    check.roll, check.heroic = event.roll, event.heroic
    check.session, check.rolled_at = event.session, event.position


def _dealt(check: Check, event: e.CheckDealt) -> None:
    check.roll, check.turned, check.dealt = event.roll, True, event.debt


def _collected(check: Check, event: e.CheckCollected) -> None:
    check.roll, check.turned, check.collected = event.roll, True, event


def _rewarded(check: Check, event: e.CheckRewarded) -> None:
    check.rewards += (event,)


def _dc_hidden(check: Check, event: e.DcHidden) -> None:
    if event.targets:
        check.call = replace(check.call, targets=event.targets)
    if check.is_erased:
        return
    dc = event.dc
    if found := check.found:
        dc, outcome = found.dc if dc is None else dc, event.outcome or found.outcome
        check.found = replace(found, dc=dc, outcome=outcome, critical=event.critical or found.critical)
    check.call = replace(check.call, dc=dc, dc_name=event.dc_name, hide_dc=True)


def _outcome_shown(check: Check, event: e.OutcomeShown) -> None:
    if check.found and not check.is_erased:
        check.found = replace(check.found, outcome=event.outcome, critical=event.critical)
        call = check.call
        check.call = replace(call, targets=event.targets, hide_dc=call.hide_dc and call.dc is not None)


def _found_anew(check: Check, event: e.DiceHidden | e.RollRetold) -> None:
    found = replace(event.found, fate="overwritten") if check.mended and not event.is_erased else event.found
    check.found, check.dice_hidden = found, event.is_secret and not event.is_erased
    check.call = replace(check.call, kind=found.kind, task=found.task, dc=found.dc)
    if type(event) is e.RollRetold and event.hides_targets:
        check.call = replace(check.call, targets=())


def _superseded(check: Check, event: e.ImportSuperseded) -> None:
    """Undoing the import that mended a row erases this event, and the roll then counts again."""
    if event.fate == "mended" and not event.is_erased and check.found:
        check.void = check.mended = True
        if not check.is_erased:
            check.found = replace(check.found, fate="overwritten")


def _sheet_veiled(check: Check, event: e.SheetVeiled) -> None:
    check.call = replace(
        check.call, sheet=event.sheet, sheet_numbers=event.numbers, effects=event.effects, without=event.without
    )


def _noted(check: Check, event: e.NoteAdded) -> None:
    if not event.is_erased:
        # A dict keeps the place of the version that is replaced.
        check.notes = tuple({each.first: each for each in (*check.notes, event)}.values())


def _starred(check: Check, event: e.Starred) -> None:
    check.stars = check.stars | {event.line} if event.on else check.stars - {event.line}


def _appealed(check: Check, event: e.Appealed) -> None:
    check.appeals += (Appeal(event),)


def _ruled(check: Check, event: e.AppealRuled | e.AppealReopened) -> None:
    ruling = event if isinstance(event, e.AppealRuled) else None
    check.appeals = tuple(
        each._replace(ruling=ruling) if each.event.position == event.appeal else each for each in check.appeals
    )


def _voided(check: Check, event: e.CheckVoided) -> None:
    check.void = True


def _revealed(check: Check, event: e.CheckRevealed) -> None:
    check.opened |= {position for position, _ in event.opened}
    # An import may open a roll and keep its DC, or its dice.
    keeps_dc = any(type(each) is e.DcHidden and each.position not in check.opened for each in check.events)
    dice = check.latest(e.DiceHidden)
    check.secret, check.dice_hidden = False, check.dice_hidden and dice.position not in check.opened
    check.call = replace(check.call, hide_dc=keeps_dc and check.call.hide_dc)


def _settled(check: Check, event: e.ContestSettled) -> None:
    check.named_winner = event.winner
    if event.again:
        check.rounds += (event.again,)


def _judged(check: Check, event: e.GroupJudged) -> None:
    check.verdict, check.session = event, event.session
    check.rolled_at = check.rolled_at or event.position


def _lock_set(check: Check, event: e.LockSet) -> None:
    check.released = False


def _lock_released(check: Check, event: e.LockReleased) -> None:
    check.released = not event.lapsed


_EVOLVE: dict[type[e.Event], Callable[[Check, Any], None]] = {
    e.CheckRolled: _rolled,
    e.CheckRerolled: changes.rerolled,
    e.CheckBoosted: changes.boosted,
    e.CheckRewarded: _rewarded,
    e.CheckDealt: _dealt,
    e.CheckCollected: _collected,
    e.CheckRestored: changes.restored,
    e.CheckAmended: changes.amended,
    e.DcHidden: _dc_hidden,
    e.DiceHidden: _found_anew,
    e.RollRetold: _found_anew,
    e.OutcomeShown: _outcome_shown,
    e.ImportSuperseded: _superseded,
    e.SheetVeiled: _sheet_veiled,
    e.NoteAdded: _noted,
    e.Starred: _starred,
    e.Appealed: _appealed,
    e.AppealRuled: _ruled,
    e.AppealReopened: _ruled,
    e.CheckVoided: _voided,
    e.CheckRevealed: _revealed,
    e.ContestSettled: _settled,
    e.GroupJudged: _judged,
    e.LockSet: _lock_set,
    e.LockReleased: _lock_released,
}


def _move(check: Check, event: Any) -> None:
    if move := _EVOLVE.get(type(event)):
        move(check, event)
        if event.changes_a_roll:
            check.changes += (event,)


@lru_cache(maxsize=1024)
def _imported_call(
    kind: Kind, who: int, task: str | None, dc: int | None, targets: tuple[int, ...], attack: int
) -> Call:
    """Few rolls of a long log differ in these, and a call has many fields to fill."""
    return Call(
        revision=RULES_REVISION, kind=kind, who=who, task=task, dc=dc, locking=False, targets=targets, attack=attack
    )


def _begin(event: Any) -> Check | None:
    kind, check = type(event), None
    if kind is e.CheckCalled:
        check = Check(event.check, event.call, [event], event.is_secret)
        if event.call.members:
            check.rounds = (event.call.members,)
    elif kind is e.RollImported:
        found = event.found
        call = _imported_call(found.kind, event.character, found.task, found.dc, event.targets, event.attack)
        check = Check(event.check, call, [event], event.is_secret, None, found, False, event.session, event.position)
    return check


def evolve_check(check: Check | None, event: e.Event, is_opened: bool = False) -> Check | None:
    if type(event) is e.CheckRevealed and not is_opened:
        # What a reveal opens happened earlier, so the check is folded again with it in its place.
        known = {each.position: each for each in (*e.opened(event), *(check.events if check else ()), event)}
        check = None
        for position in sorted(known):
            check = evolve_check(check, known[position], is_opened=True)
    elif check is None:
        return _begin(event)
    else:
        check.events.append(event)
        _move(check, event)
    return check


def fold_check(events: Iterable[e.Event]) -> Check | None:
    return reduce(evolve_check, events, None)
