"""Taking back a command. It stays in the log."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Struct

from domain import moves
from domain.characters.merges import ensure_splittable, rolls_since, split
from domain.characters.raises import follow_rerolls
from domain.characters.rewards import refund
from domain.checks.second_chances import is_outrun, moved_on
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.corrections.amendment_undo import amendments_in, ensure_amendment_is_unused, undo_amendment
from domain.corrections.dependents import ensure_nothing_depends
from domain.corrections.fight_undo import (
    ensure_fight_is_as_left,
    ensure_restart_is_unused,
    fight_move_in,
    undo_fight_move,
    undo_start,
)
from domain.corrections.rulings import reopen
from domain.corrections.stray_sessions import undo_stray_session
from domain.corrections.void import settle_debts, strike
from domain.declarations import declare
from domain.effects.commands import ensure_effects_can_be_undone, is_about_effects, undo_effects
from domain.effects.uses import give_back, used_by
from domain.erasure.commands import Yes, undo_by_erasing
from domain.hints import Blank, Step, consult, run
from domain.locks.reach import in_its_place, tried_again
from domain.locks.results import is_free_to_stand, stand_again
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import debt_key, undone_key
from domain.model.recent_commands import standing_commands
from domain.model.view import CampaignView, Draft
from domain.refusals import Refusal, final, not_allowed, not_found
from domain.story.notes import AddNote, add_note
from domain.story.stars import undo_star
from domain.terms import Roll

_MENDS: dict[type[e.Event], tuple[str, Step]] = {
    e.CheckVoided: ("a void", consult("record the roll again, with the same faces as real dice", "check")),
    e.PointsGranted: ("a change of points", consult("grant or remove points to put it right", "points grant")),
    e.SheetSet: ("a change to a sheet", consult("set the sheet as it was", "character set")),
    e.SceneEntered: ("a new scene", run("go back to the earlier scene", "scene", name=Blank("NAME"))),
    e.SessionEnded: ("the end of a session", run("play on in a new one", "session start")),
    e.SessionTitled: ("a title", run("give the right one", "session title", title=Blank("TITLE"))),
    e.RulesSet: ("a house rule", consult("set it back", "rules set")),
}
"""What some commands that can't be undone are called, each with the way to mend it."""


class Undo(Command, frozen=True):
    """Take back the latest command, or an earlier one.

    That may be a roll, a note, a summary, a star, a change, an amendment, a merge, an effect, a move in a fight, a
    ruling on an appeal, a reroll, a boost, a deal, a collected debt or an import.
    """

    event: Annotated[int | None, means("An event of an earlier command or an import. Default: the latest command.")] = (
        None
    )
    why: Annotated[str | None, means("The reason, for the log.", "TEXT")] = None
    yes: Yes = False


def _latest_play(draft: Draft) -> int:
    """A position in the latest command that the table gave and has not taken back, or else in the first command."""
    return next((events[-1].position for events in standing_commands(draft) if not isinstance(events[-1], e.Ask)), 1)


class Undoing(Struct, frozen=True):
    """A command that can be taken back."""

    events: Sequence[e.Event]
    main: e.Event
    what: Literal["roll", "change", "amendment", "merge", "effect", "fight", "ruling"] | e.SecondChanceName
    check: Check | None


def _rolls_made(view: CampaignView, events: Sequence[e.Event]) -> list[Check]:
    """The rolls that a command made and that still count: one, or one for each of a party."""
    checks = (view.check(each.check) for each in events if isinstance(each, e.CheckCalled) and not each.call.group)
    return [check for check in checks if not check.void]


def _main_event(view: CampaignView, events: Sequence[e.Event]) -> e.Event | None:
    """The event that tells which kind of command this was."""
    if amendments := amendments_in(events):
        return amendments[0]
    if move := fight_move_in(events):
        return move
    if isinstance(events[0], e.AppealRuled):
        return events[0]
    if is_about_effects(events):
        # The undo is as public as any of them.
        return min(events, key=attrgetter("is_secret"))
    if isinstance(events[0], e.CharacterMerged) and not events[0].shown:
        return events[0]
    kinds: tuple[type[e.Event], ...] = (e.CheckCalled, e.CheckRolled, e.ContestSettled, *moves.BY_EVENT)
    change = next((event for event in events if isinstance(event, e.SituationChanged)), None)
    played = next((event for event in events if isinstance(event, kinds)), None)
    if isinstance(played, e.CheckCalled):
        played = next((check.events[0] for check in _rolls_made(view, events)), played)
    if change and isinstance(played, e.CheckEvent) and view.check(played.check).void:
        # Of a roll that said what had changed and was then voided, only the change is left to take back.
        return change
    return played or change


def ensure_undoable(view: CampaignView, position: int) -> Undoing:
    if not 1 <= position <= view.campaign.position:
        raise not_found("unknown_event", f"there is no event {position}.", run("see them", "replay"))
    events = view.archive.command(position)
    main = _main_event(view, events)
    if not main or isinstance(main, e.ContestSettled):
        what, *ways = next((_MENDS[type(each)] for each in events if type(each) in _MENDS), ("that command",))
        earlier = run("take back an earlier command, by its event in the replay", "undo", event=Blank("EVENT"))
        raise not_allowed("not_undoable", f"undo can't take back {what} (event {position}).", *ways, earlier)
    if any(view.archive.about(undone_key(main.command), main.position)):
        raise final("already_undone", f"the command at event {position} is undone already.", run("see the log", "log"))
    if isinstance(main, e.CheckAmended):
        ensure_amendment_is_unused(view, events)
        return Undoing(events, main, "amendment", view.check(main.check))
    if isinstance(main, e.CharacterMerged):
        ensure_splittable(view.campaign, main)
        ensure_nothing_depends(rolls_since(view, main))
        return Undoing(events, main, "merge", None)
    if isinstance(main, e.FightEvent):
        ensure_fight_is_as_left(view, events)
        _ensure_change_is_unused(view, events)
        return Undoing(events, main, "fight", None)
    if isinstance(main, e.AppealRuled):
        return Undoing(events, main, "ruling", None)
    if isinstance(main, e.EffectEvent):
        ensure_effects_can_be_undone(view.campaign, events)
        return Undoing(events, main, "effect", None)
    if not isinstance(main, e.CheckEvent):
        _ensure_change_is_unused(view, events)
        return Undoing(events, main, "change", None)
    check, second_chance = view.check(main.check), moves.BY_EVENT.get(type(main))
    if second_chance:
        _ensure_second_chance_is_unused(view, check, main)
    else:
        ensure_restart_is_unused(view, events)
        for each in _rolls_made(view, events) or [check]:
            _ensure_roll_is_unused(view, each, events[-1].position)
    return Undoing(events, main, second_chance.name if second_chance else "roll", check)


def undo(draft: Draft, command: Undo) -> None:
    position = _latest_play(draft) if command.event is None else command.event
    if undo_by_erasing(draft, position, command.event is not None, command.why, command.yes):
        return
    if isinstance(star := draft.archive.event(position), e.Starred):
        undo_star(draft, star)
        return
    undoing = ensure_undoable(draft, position)
    check, what, why = undoing.check, undoing.what, (command.why or "").strip() or None
    secret = check.secret if check else undoing.main.is_secret
    secret_note = None
    if check and why and what == "amendment" and check.call.hide_dc and not secret:
        # The reason is apt to name the hidden DC.
        secret_note, why = AddNote(why, check.id, secret=True), None
    draft.emit(e.CommandUndone(undoing.main.command, what, check.id if check else 0, why), secret)
    if isinstance(undoing.main, e.CharacterMerged):
        split(draft, undoing.main, undoing.events)
    elif what == "effect":
        undo_effects(draft, undoing.events)
    elif what == "fight":
        undo_fight_move(draft, undoing.events)
    elif what == "ruling":
        reopen(draft, undoing.events)
    elif what == "amendment":
        undo_amendment(draft, undoing.events)
        reopen(draft, undoing.events)
    elif check and what == "roll":
        strike(draft, _rolls_made(draft, undoing.events) or [check], why or "undone")
        undo_start(draft, undoing.events)
    elif check:
        _undo_second_chance(draft, check, moves.BY_EVENT[type(undoing.main)])
        give_back(draft, used_by(draft, check, [undoing.main]))
    if released := released_by_change(draft, undoing.events):
        if check:
            # Until the roll was struck, its own lock was in the way of these results.
            _ensure_change_is_unused(draft, undoing.events)
        stand_again(draft, *released)
    if check and what == "roll":
        undo_stray_session(draft, check.session)
    if secret_note:
        add_note(draft, secret_note)


def _collected_for(view: CampaignView, check: Check) -> list[Check]:
    """The roll that paid for the deal on this one."""
    events = view.archive.about(debt_key(check.dealt), check.rolled_at) if check.dealt else ()
    rolls = (view.check(event.check) for event in events if isinstance(event, e.CheckEvent))
    return [roll for roll in rolls if roll.collected and not roll.void]


def released_by_change(view: CampaignView, events: Sequence[e.Event]) -> list[Check]:
    """The results that stand again when a command is undone, if it changed the situation."""
    if not any(isinstance(event, e.SituationChanged | e.TurnPassed | e.FightEnded) for event in events):
        return []
    released = (view.check(event.check) for event in events if isinstance(event, e.LockReleased))
    return [check for check in released if not check.void]


def _ensure_change_is_unused(view: CampaignView, events: Sequence[e.Event]) -> None:
    standing = released_by_change(view, events)
    ensure_nothing_depends(later for check in standing for later in tried_again(view, check, events[-1].position))
    # A later result for everyone would have been personal, had a personal one stood.
    ousted = (lock for check in standing if not is_free_to_stand(view, check) for lock in in_its_place(view, check))
    ensure_nothing_depends(view.check(lock.check) for lock in ousted)


def _ensure_roll_is_unused(view: CampaignView, check: Check, end: int) -> None:
    if not check.void:
        later = [paid for part in view.parts(check) for paid in _collected_for(view, part)]
        later += [part for part in view.parts(check) if part.rolled_at > end]
        ensure_nothing_depends(later + (list(tried_again(view, check, end)) if check.call.is_attempt else []))


def _changed_since(check: Check, undone: moves.SecondChance) -> Refusal:
    return not_allowed(
        "dice_changed_since",
        f"the dice of #{check.id} have changed since that {undone.name}.",
        run("see what came later", "audit", check=check.id),
    )


def ensure_restorable(check: Check, undone: moves.SecondChance) -> Roll:
    if check.void or not (roll := check.roll and undone.reverse(check, check.roll)):
        raise _changed_since(check, undone)
    return roll


def _ensure_second_chance_is_unused(view: CampaignView, check: Check, event: e.Event) -> None:
    if check.void:
        raise final("void", f"#{check.id} is void.", run("see it", "audit", check=check.id))
    whole = view.whole(check)
    later = _collected_for(view, check)
    if check.call.is_attempt:
        later += moved_on(view, check, event.position)
    ensure_nothing_depends(later + ([whole] if is_outrun(whole, check) else []))
    if isinstance(event, e.CheckRerolled | e.CheckBoosted):
        standing = [each.event for each in check.rerolls] if isinstance(event, e.CheckRerolled) else check.boosts
        if not standing or standing[-1].position != event.position:
            raise _changed_since(check, moves.BY_EVENT[type(event)])


def _undo_second_chance(draft: Draft, check: Check, undone: moves.SecondChance) -> None:
    roll, cost, rerolls = ensure_restorable(check, undone), undone.cost(check), len(check.rerolls)
    settle_debts(draft, check)
    draft.emit(e.CheckRestored(check.id, roll, undone.name))
    refund(draft, check, cost)
    follow_rerolls(draft, check, rerolls, len(check.rerolls))
    follow_roll(draft, check)


DECLARED = (declare("undo", Undo, undo, "event", example='--why "wrong character"', answer="roll or campaign"),)
