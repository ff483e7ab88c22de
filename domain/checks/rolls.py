"""Checks, saves, attacks and team checks: calling them, and rolling them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from domain.campaigns.sessions import open_session
from domain.characters.sheets import enter
from domain.checks.calls import complete, ensure_dc, ensure_taken, instead_of_d20, outline, several
from domain.checks.options import NOT_FOR_ODDS, NOT_ON_A_CALL, Faces, Heroic, Id, RollOptions, What, Who, Word
from domain.checks.secrecy import announce
from domain.commands import Command, means
from domain.dice.judge import all_dice, judge
from domain.dice.throws import ensure_witnessable, throw, throw_or_witness
from domain.heroics.points import ensure_points, ensure_points_are_on, spend_point
from domain.hints import consult, run, without
from domain.locks.reach import attempt, in_its_place, in_the_way, meets_locks, must_be_personal, standing_on
from domain.locks.refusal import locked, overruled
from domain.locks.release import Change, change, override
from domain.locks.results import follow_result, stand_again
from domain.log.chain import seal
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, final, not_allowed, up_to_the_gm
from domain.terms import Call, Kind
from domain.text import listed, name_key


class MakeCheck(RollOptions, frozen=True):
    """Roll a check against a DC."""

    who: Who
    what: What


class MakeSave(RollOptions, frozen=True):
    """Roll a save. It answers a new threat, so no lock applies."""

    who: Who
    what: Annotated[str, means("An ability, or a threat such as poison.", "ABILITY|THREAT")]


class MakeAttack(RollOptions, frozen=True):
    """Roll an attack against armour. No lock applies."""

    who: Who
    what: Annotated[str | None, means("A skill or an ability, if one adds to the attack.")] = None


class MakeTeamCheck(RollOptions, frozen=True):
    """Roll once for several characters. The best leads, and the rest help."""

    who: Annotated[str, means('The members with commas between them, or "party".', "WHO,WHO...")]
    what: What


class CallCheck(RollOptions, frozen=True):
    """Fix the terms of a check, and wait for its roll. The player can then witness the dice."""

    who: Who
    what: What
    kind: Annotated[Literal["check", "save", "attack"], means("What is called for.")] = "check"


class AskOdds(CallCheck, frozen=True):
    """Give the exact chances of a check, and what a heroic point would add. Nothing is recorded."""

    def ensure_nothing_is_rolled(self) -> None:
        ensure_taken(self, NOT_FOR_ODDS, "a question about odds")


class RollCall(Command, frozen=True):
    """Roll a check that was called."""

    id: Id
    dice: Faces = ()
    word: Word = None
    heroic: Heroic = False


def rollers_named(draft: Draft, names: str, npc: bool, secret: bool) -> list[Character]:
    if npc and name_key(names) != "party" and not draft.campaign.find(names):
        for name in names.split(","):
            if not draft.campaign.find(name):
                enter(draft, name, npc=True, secret=secret)
    return several(draft.campaign, names)


def one_roller(draft: Draft, name: str, npc: bool, secret: bool) -> Character:
    roller, *others = rollers_named(draft, name, npc, secret)
    if others:
        raise bad_input(
            "one_roller_only",
            "this roll is for one character.",
            consult("roll once for several", "team"),
            consult("let each of them roll", "group"),
        )
    return roller


def clear_the_way(draft: Draft, calls: Sequence[Call], options: RollOptions) -> tuple[list[Call], list[e.LockSet]]:
    """Refuse an attempt at what already has a result. Returns the calls, and the locks that the GM overrides."""
    if not meets_locks(draft.campaign, calls[0]):
        return list(calls), []
    trying = attempt(calls)
    standing = standing_on(draft, trying.meets)
    blocking = in_the_way(standing, trying)
    if options.changed is not None and options.override is not None:
        raise bad_input(
            "override_and_changed",
            "a result is either overruled, or released by a change.",
            without("override"),
            without("changed"),
        )
    if options.changed is not None and (results := tuple(lock.check for lock in blocking if not lock.waiting)):
        change(draft, Change(options.changed, secret=options.secret, check=results))
        standing = standing_on(draft, trying.meets)
        blocking = in_the_way(standing, trying)
    if blocking and options.override is None:
        raise locked(draft, blocking, calls)
    if must_be_personal(calls[0], standing):
        return [replace(call, each=True) for call in calls], blocking
    return list(calls), blocking


def ensure_heroic(campaign: Campaign, call: Call) -> None:
    ensure_points_are_on(campaign)
    if not call.is_d20:
        raise not_allowed(
            "heroic_without_d20",
            f"a heroic point needs a rolled d20, and this is {instead_of_d20(call)}.",
            "keep the point",
        )
    if call.advantage:
        raise not_allowed(
            "advantage_already",
            f"this roll has advantage already, from {listed(call.advantage)}.",
            "keep the point for a reroll",
        )


def roll_now(draft: Draft, check: Check, heroic: bool, typed: Sequence[int | str]) -> None:
    roll = judge(check.call, heroic, *throw(draft, all_dice(check.call, heroic), typed))
    draft.emit(e.CheckRolled(check.id, roll, check.call.who, draft.campaign.sessions, heroic), check.secret)


def _terms(
    draft: Draft, kind: Kind, rollers: Sequence[Character], what: str | None, terms: RollOptions
) -> tuple[Call, list[e.LockSet]]:
    (call,), overridden = clear_the_way(draft, [outline(draft.campaign, kind, rollers, what, terms)], terms)
    if terms.heroic and terms.mod and not isinstance(terms, CallCheck):
        # What stands against the point comes before a modifier that can't be read.
        ruled = complete(draft.campaign, call, what, terms, ())
        ensure_heroic(draft.campaign, ruled)
        ensure_points(draft.campaign.characters[ruled.who], 1)
    return complete(draft.campaign, call, what, terms, terms.mod), overridden


KINDS: dict[type[RollOptions], Kind] = {
    MakeCheck: "check",
    MakeSave: "save",
    MakeAttack: "attack",
    MakeTeamCheck: "team",
}


def make_check(draft: Draft, command: MakeCheck | MakeSave | MakeAttack | MakeTeamCheck) -> None:
    kind = KINDS[type(command)]
    open_session(draft)
    if kind == "team":
        rollers = rollers_named(draft, command.who, command.npc, command.secret)
    else:
        rollers = [one_roller(draft, command.who, command.npc, command.secret)]
    call, overridden = _terms(draft, kind, rollers, command.what, command)
    check = announce(draft, call, command.secret)
    if command.heroic:
        ensure_heroic(draft.campaign, call)
        spend_point(draft, call.who)
    ensure_dc(call)
    override(draft, check, overridden, command.override or "")
    roll_now(draft, check, command.heroic, command.dice)
    follow_result(draft, check)


def call_check(draft: Draft, command: CallCheck) -> None:
    roller = one_roller(draft, command.who, command.npc, command.secret)
    what = None if command.kind == "attack" and not command.what else command.what
    call, overridden = _terms(draft, command.kind, [roller], what, command)
    ensure_taken(command, NOT_ON_A_CALL, "a call")
    ensure_dc(call)
    keys = (draft.chance.token(32), draft.chance.token(32))
    check = announce(draft, call, command.secret, tuple(map(seal, keys)))
    draft.emit(e.KeysSealed(check.id, keys), secret=True)
    override(draft, check, overridden, command.override or "")
    follow_result(draft, check)


def ensure_waiting(check: Check) -> None:
    if check.status != "open":
        state = "is void" if check.void else "has been rolled"
        raise final("not_waiting", f"#{check.id} {state}.", run("see it", "audit", check=check.id))
    if check.rounds:
        raise not_allowed(
            "tied_contest", f"#{check.id} is a tied contest.", run("settle it", "settle", id=check.id, again=True)
        )


def ensure_not_overruled(view: CampaignView, check: Check) -> None:
    """An open call or a tied contest that lost its hold on a task can't roll past the result that took its place."""
    if check.released and view.campaign.is_on("let-it-roll") and (blocking := in_its_place(view, check)):
        raise overruled(view, check, blocking[-1])


def ensure_ready(view: CampaignView, check: Check) -> None:
    """Whether someone with this view may roll a call now."""
    if check.status == "open" and check.released:
        ensure_not_overruled(view, check)
        # Whether a secret roll that overruled it still stands is itself a secret, so a player is always told the same.
        causes = view.archive.command(check.latest(e.LockReleased).position)
        if not any(isinstance(each, e.LockOverridden) and each.lock == check.id for each in causes):
            raise up_to_the_gm()
    ensure_waiting(check)


def roll_call(draft: Draft, command: RollCall) -> None:
    check = draft.check(command.id)
    call = check.call
    ensure_ready(draft, check)
    ensure_witnessable(check, command.word)
    session = open_session(draft)
    if command.heroic:
        ensure_heroic(draft.campaign, call)
        spend_point(draft, call.who)
    thrown, witness = throw_or_witness(draft, check, all_dice(call, command.heroic), command.dice, command.word)
    roll = judge(call, command.heroic, *thrown)
    draft.emit(e.CheckRolled(check.id, roll, call.who, session, command.heroic, witness), check.secret)
    if check.released:
        # What was overruled was only its hold on the task. This result is new, and stands.
        stand_again(draft, check)
    follow_result(draft, check)
