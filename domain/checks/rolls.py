"""Checks, saves, attacks and team checks: calling them, and rolling them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from msgspec.structs import replace

from domain.characters.names import is_party
from domain.characters.points import ensure_buys, ensure_points, ensure_points_are_on, spend_point
from domain.characters.rewards import follow_reward
from domain.characters.skills import NO_ABILITY
from domain.checks.aims import AdvantageFor, Aims, DisadvantageFor, faces_for_each
from domain.checks.calls import complete, outline, uses
from domain.checks.damage import damage_call
from domain.checks.guards import ensure_taken, nature_of
from domain.checks.lock_guards import clear_the_way, ensure_not_overruled
from domain.checks.options import (
    NOT_AIMED,
    NOT_FOR_ODDS,
    NOT_FOR_SEVERAL,
    NOT_ON_A_CALL,
    NOT_TAKEN,
    Faces,
    Heroic,
    Id,
    RollOptions,
    What,
    Who,
    Word,
)
from domain.checks.own_rolls import ensure_within_limits
from domain.checks.rollers import one_roller, rollers_named
from domain.checks.secrecy import announce
from domain.checks.throws import ensure_witnessable, thrown, thrown_or_witnessed
from domain.commands import Command, means
from domain.declarations import Declaration, declare
from domain.dice.judge import judge
from domain.effects.reach import ensure_held
from domain.fights.rounds import join, make_room, open_fight
from domain.hints import Blank, retry, run, without
from domain.locks.release import override
from domain.locks.results import follow_result, stand_again
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import bad_input, final, not_allowed, up_to_the_gm
from domain.sessions import ensure_may_play, open_session
from domain.terms import Call, Kind
from domain.text import listed, name_key

Rollers = Annotated[str, means('The character. With "party", or several names and commas, each rolls for themselves.')]


class MakeCheck(RollOptions, frozen=True):
    """Roll a check. With no DC, only its total is recorded."""

    who: Rollers
    what: What
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()


class MakeSave(RollOptions, frozen=True):
    """Roll a save. No earlier result can refuse it."""

    who: Rollers
    what: Annotated[str, means("An ability, or a save that the rulebook names.", "ABILITY|THREAT")]
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()


class MakeAttack(RollOptions, frozen=True):
    """Roll an attack against armour. No earlier result can refuse it."""

    who: Who
    what: Annotated[str | None, means("A skill or an ability, if one adds to the attack.")] = None


OfAttack = Annotated[int | None, means("The attack that deals the damage. Default: the roller's latest.", "ID")]


class RollDamage(RollOptions, frozen=True):
    """Roll the damage of a character's latest attack, or damage that stands alone."""

    who: Who
    what: Annotated[str | None, means("Damage on the sheet, like fireball, or dice, like 8d6.", "NAME|DICE")] = None
    attack: OfAttack = None


class MakeTeamCheck(RollOptions, frozen=True):
    """Roll once for several characters. The best leads, and the rest help."""

    who: Annotated[str, means('The members with commas between them, or "party".', "WHO,WHO...")]
    what: What


class CallCheck(RollOptions, frozen=True):
    """Fix the terms of a check, and wait for its roll. The player can then witness the dice."""

    who: Rollers
    what: Annotated[
        str, means("A skill, an ability, ability/skill or none/skill. For damage, as `damage` takes it.")
    ] = ""
    kind: Annotated[Literal["check", "save", "attack", "initiative", "damage"], means("What is called for.")] = "check"
    attack: OfAttack = None
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()


class AskOdds(CallCheck, frozen=True):
    """Give the exact chances of a check, and what a point would add. Nothing is recorded."""

    points: Annotated[int | None, means("Work out a boost for this many points. Default: 1.", "N")] = None

    def ensure_nothing_is_rolled(self) -> None:
        ensure_taken(self, NOT_FOR_ODDS, "a question about odds")
        ensure_is_named(self)
        if self.kind in ("initiative", "damage"):
            raise bad_input("no_dc", f"{self.kind} has no result to give the odds of.", without("kind"))


class RollCall(Command, frozen=True):
    """Roll a check that was called."""

    id: Id
    dice: Faces = ()
    word: Word = None
    heroic: Heroic = False


def ensure_is_named(command: CallCheck) -> None:
    if not command.what and command.kind in ("check", "save"):
        raise bad_input(
            "no_skill_named", f"a {command.kind} needs a skill or an ability.", retry("name it", what=Blank("WHAT"))
        )
    if command.kind == "damage":
        ensure_taken(command, NOT_AIMED, "damage")
    if command.attack is not None and command.kind != "damage":
        raise not_allowed("term_not_taken", "only a damage roll can name an attack.", without("attack"))


def ensure_heroic(campaign: Campaign, call: Call) -> None:
    ensure_points_are_on(campaign)
    ensure_buys(campaign, "advantage")
    if not (call.is_thrown and call.scheme.has_advantage):
        raise not_allowed("heroic_without_advantage", f"there is no advantage on {nature_of(call)}.", "keep the point")
    if call.advantage_from and not call.scheme.stacks:
        raise not_allowed(
            "advantage_already",
            f"this roll has advantage already, from {listed(call.advantage_from)}.",
            "keep the point for a reroll",
        )


def roll_now(draft: Draft, check: Check, heroic: bool, typed: Sequence[int | str]) -> None:
    roll = thrown(draft, typed, lambda source: judge(check.call, heroic, source, source))
    draft.emit(e.CheckRolled(check.id, roll, check.call.who, draft.campaign.sessions, heroic))
    follow_reward(draft, check)


def _fixed(
    draft: Draft, kind: Kind, rollers: Sequence[Character], what: str | None, options: RollOptions, own: bool
) -> tuple[Call, list[e.LockSet]]:
    """The call for one roll, and the locks that the GM overrides for it."""
    campaign = draft.campaign
    if kind == "damage":
        return damage_call(draft, rollers[0], what, getattr(options, "attack", None), options, own), []
    (call,), overridden = clear_the_way(draft, [outline(campaign, kind, rollers, what, options, own)], options)
    if options.heroic and options.mod and not isinstance(options, CallCheck):
        # A point that can't be spent is reported before a modifier that can't be read.
        ruled = complete(campaign, call, what, options, ())
        ensure_heroic(campaign, ruled)
        ensure_points(campaign, campaign.characters[ruled.who], 1)
    return complete(campaign, call, what, options, options.mod), overridden


def is_for_each(command: Command) -> bool:
    """Whether a command asks several characters for a roll of their own."""
    if not isinstance(command, MakeCheck | MakeSave | CallCheck) or getattr(command, "kind", "") == "damage":
        return False
    return "," in command.who or is_party(command.who) or bool(command.advantage_for or command.disadvantage_for)


Options = TypeVar("Options", bound="MakeCheck | MakeSave | MakeAttack | RollDamage | MakeTeamCheck | CallCheck")


def _turns(draft: Draft, kind: Kind, command: Options) -> list[tuple[list[Character], Options]]:
    """Who makes each roll of a command, and with which options."""
    if kind == "team":
        return [(rollers_named(draft, command.who, npc=command.npc, secret=command.secret), command)]
    if not is_for_each(command):
        return [([one_roller(draft, command.who, command.npc, command.secret)], command)]
    rollers = {each.id: each for each in rollers_named(draft, command.who, npc=command.npc, secret=command.secret)}
    aims = Aims(draft.campaign, command, list(rollers))
    # A lock in anyone's way is reported before any other fault, and one change releases them all.
    what = command.what or None
    outlines = [
        outline(draft.campaign, kind, [each], what, aims.for_one(command, who)) for who, each in rollers.items()
    ]
    clear_the_way(draft, outlines, command)
    aims.ensure_all_hit()
    if len(rollers) > 1:
        ensure_taken(command, NOT_FOR_SEVERAL, "a roll for several")
    each = command.each or (kind == "check" and command.task is not None and not command.passive)
    faces = faces_for_each(draft.campaign, list(rollers), command.dice)
    return [
        ([roller], aims.for_one(replace(command, each=each, dice=tuple(typed)), who))
        for (who, roller), typed in zip(rollers.items(), faces, strict=True)
    ]


KINDS: dict[type[RollOptions], Kind] = {
    MakeCheck: "check",
    MakeSave: "save",
    MakeAttack: "attack",
    RollDamage: "damage",
    MakeTeamCheck: "team",
}


def _announced(draft: Draft, call: Call, secret: bool, keys: tuple[str, ...] = ()) -> Check:
    if draft.by_player:
        ensure_within_limits(draft, call)
    # Damage is as secret as its attack.
    return announce(draft, call, secret or bool(call.attack and draft.check(call.attack).secret), keys)


def make_check(draft: Draft, command: MakeCheck | MakeSave | MakeAttack | RollDamage | MakeTeamCheck) -> None:
    kind = KINDS[type(command)]
    open_session(draft)
    turns = _turns(draft, kind, command)
    ensure_held((each for rollers, _ in turns for each in rollers), command.without)
    for rollers, options in turns:
        call, overridden = _fixed(draft, kind, rollers, command.what, options, draft.by_player)
        check = _announced(draft, call, command.secret)
        if command.heroic:
            ensure_heroic(draft.campaign, call)
            spend_point(draft, call.who)
        override(draft, check, overridden, command.override or "")
        roll_now(draft, check, command.heroic, options.dice)
        follow_result(draft, check)


def _ensure_is_initiative(campaign: Campaign, what: str) -> None:
    """The rulebook says what initiative uses, so another skill would be dropped without a word."""
    (ability, skill), _ = uses(campaign, "initiative", None, ())
    words = [campaign.book.ability_words.get(word, word) for word in map(name_key, what.split("/"))]
    if not set(words) <= {"", "initiative", "none", ability, skill}:
        raise not_allowed(
            "initiative_has_its_skill",
            f'initiative uses {skill or ability or "no skill"} in this game, and not "{what}".',
            retry("give the difference as a modifier", what="initiative", mod=Blank("MOD")),
        )


def call_check(draft: Draft, command: CallCheck, own: bool = False) -> None:
    """`own` makes it the player's own roll, though the GM gives the command."""
    ensure_may_play(draft)
    ensure_is_named(command)
    what = NO_ABILITY if command.kind == "initiative" else command.what or None
    turns = _turns(draft, command.kind, command)
    ensure_held((each for rollers, _ in turns for each in rollers), command.without)
    if command.kind == "initiative":
        _ensure_is_initiative(draft.campaign, command.what)
        make_room(draft, [each.id for rollers, _ in turns for each in rollers], command.secret, draft.by_player)
        open_fight(draft, command.secret)
    for rollers, options in turns:
        call, overridden = _fixed(draft, command.kind, rollers, what, options, own or draft.by_player)
        ensure_taken(command, NOT_ON_A_CALL, "a call")
        check = _announced(draft, call, command.secret, (draft.chance.token(32), draft.chance.token(32)))
        override(draft, check, overridden, command.override or "")
        follow_result(draft, check)
        if command.kind == "initiative":
            join(draft, check)


def ensure_waiting(check: Check) -> None:
    if check.status != "open":
        state = "is void" if check.void else "has been rolled"
        raise final("not_waiting", f"#{check.id} {state}.", run("see it", "audit", check=check.id))
    if check.rounds:
        raise not_allowed(
            "tied_contest", f"#{check.id} is a tied contest.", run("settle it", "settle", id=check.id, again=True)
        )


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
    session = open_session(draft, is_the_gms_call=not call.own)
    if command.heroic:
        ensure_heroic(draft.campaign, call)
        spend_point(draft, call.who)
    roll, witness = thrown_or_witnessed(
        draft, check, command.dice, command.word, lambda source: judge(call, command.heroic, source, source)
    )
    draft.emit(e.CheckRolled(check.id, roll, call.who, session, command.heroic, witness))
    follow_reward(draft, check)
    if check.released:
        # What was overruled was only its hold on the task. This result is new, and stands.
        stand_again(draft, check)
    follow_result(draft, check)


_OWN_TERMS = "who what task how target advantage disadvantage mod with_ heroic without dice"
"""What a player may say of their own roll. The DC, secrecy and every ruling are the GM's."""


def _declare_roll(name: str, command: type[Any], example: str, seat: str = _OWN_TERMS) -> Declaration:
    unlisted = NOT_TAKEN[KINDS[command]]
    return declare(
        name,
        command,
        make_check,
        "who what",
        example=example,
        answer="roll",
        seat=seat,
        is_own_play=True,
        unlisted=unlisted,
    )


DECLARED = (
    _declare_roll("check", MakeCheck, 'Mira str --task "the old wall" --dc 15 --mod rope=2'),
    _declare_roll("save", MakeSave, "Bo con --dc 12"),
    _declare_roll("attack", MakeAttack, "Bo str --dc 14 --mod sword=1"),
    _declare_roll("damage", RollDamage, "Bo 1d8+2 --target Mira", f"{_OWN_TERMS} attack"),
    _declare_roll("team", MakeTeamCheck, 'Mira,Bo str --task "the portcullis" --dc 20', seat=""),
    declare(
        "call",
        CallCheck,
        call_check,
        "who what",
        example='Mira wis --task "the cellar door" --dc 15',
        answer="roll",
        seat=f"{_OWN_TERMS} kind attack",
        is_own_play=True,
        unlisted=NOT_ON_A_CALL,
    ),
    declare("roll", RollCall, roll_call, "id", example="4 --word marmalade", answer="roll", seat="id dice word heroic"),
)
