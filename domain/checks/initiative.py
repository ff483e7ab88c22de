"""Initiative: everyone rolls, with no DC and no lock, and the totals give an order."""

from typing import Annotated

from msgspec import field

from domain.characters.points import spend_point
from domain.characters.skills import NO_ABILITY
from domain.checks.aims import AdvantageFor, Aims, DiceEach, DisadvantageFor, HeroicFor, faces_for_each
from domain.checks.calls import complete, outline
from domain.checks.guards import ensure_has_initiative
from domain.checks.options import Mods, Npc, RollOptions, Secret, With, Without
from domain.checks.rollers import rollers_named
from domain.checks.rolls import ensure_heroic, roll_now
from domain.checks.secrecy import announce
from domain.commands import Command, means
from domain.declarations import declare
from domain.effects.reach import ensure_held
from domain.fights.rounds import join, make_room, open_fight
from domain.model.view import Draft
from domain.refusals import bad_input
from domain.sessions import open_session


class RollInitiative(Command, frozen=True):
    """Roll initiative, which opens a fight or joins it. A modifier like Bo:2 is for that one."""

    members: Annotated[tuple[str, ...], means('Each roller, or "party".', "WHO")]
    dice: DiceEach = ()
    mod: Mods = ()
    with_: With = field(default=(), name="with")
    advantage: Annotated[bool, means("Everyone who is named rolls with advantage.")] = False
    disadvantage: Annotated[bool, means("Everyone who is named rolls with disadvantage.")] = False
    heroic: Annotated[bool, means("Everyone who is named spends a point for advantage.")] = False
    without: Without = ()
    advantage_for: AdvantageFor = ()
    disadvantage_for: DisadvantageFor = ()
    heroic_for: HeroicFor = ()
    secret: Secret = False
    npc: Npc = False


def roll_initiative(draft: Draft, command: RollInitiative) -> None:
    campaign = draft.campaign
    options = RollOptions(advantage=command.advantage, disadvantage=command.disadvantage, without=command.without)
    open_session(draft)
    rollers = {each.id: each for each in rollers_named(draft, *command.members, npc=command.npc, secret=command.secret)}
    aims = Aims(campaign, command, list(rollers))
    ensure_has_initiative(campaign)
    aims.ensure_all_hit()
    ensure_held(rollers.values(), command.without)
    if not rollers:
        raise bad_input("too_few_rollers", "nobody is named to roll.", 'name each roller, or write "party"')
    make_room(draft, list(rollers), command.secret, draft.by_player)
    open_fight(draft, command.secret)
    for roller, typed in zip(rollers.values(), faces_for_each(campaign, list(rollers), command.dice), strict=True):
        call = outline(campaign, "initiative", [roller], None, aims.for_one(options, roller.id), draft.by_player)
        call = complete(campaign, call, NO_ABILITY, options, aims.mods[roller.id])
        check = announce(draft, call, command.secret)
        if heroic := command.heroic or roller.id in aims.heroic:
            ensure_heroic(campaign, call)
            spend_point(draft, roller.id)
        roll_now(draft, check, heroic, typed)
        join(draft, check)


DECLARED = (
    declare(
        "initiative",
        RollInitiative,
        roll_initiative,
        "members",
        example="party --mod Bo:1",
        answer="roll",
        seat="members dice mod with_ advantage disadvantage heroic without",
        is_own_play=True,
    ),
)
