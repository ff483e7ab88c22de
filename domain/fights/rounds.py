"""A fight's start, its rounds and its end, and the results that these release."""

from collections.abc import Sequence

from domain.fights.order import combatants
from domain.hints import ASK_THE_GM, run
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import scene_prefix
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed


def released_by(view: CampaignView, event: e.TurnPassed | e.FightEnded, is_secret: bool) -> list[e.LockSet]:
    """The results with no task that were rolled in the fight, if this event is about to end a round.

    A public result waits for a public event, since its release would tell of a secret combatant's turn.
    """
    if not (fight := view.campaign.fight) or event.returned:
        return []
    of_the_gms = of_the_players = True
    if isinstance(event, e.TurnPassed):
        of_the_gms = event.round + (0 if is_secret else fight.unseen_rounds) > fight.turn[1]
        of_the_players = event.round > fight.shown_turn[1]
    of_the_players &= not is_secret
    if not (of_the_gms or of_the_players):
        return []
    in_scene = view.archive.locks_under(scene_prefix(view.campaign.scene_key))
    standing = (lock for each in in_scene if (lock := view.lock(each.check)) and not (lock.task or lock.waiting))
    return [
        lock
        for lock in standing
        if (of_the_gms if lock.is_secret else of_the_players)
        and view.check(lock.check).rolled_at > (fight.opened if lock.is_secret else fight.shown)
    ]


def record(draft: Draft, event: e.TurnPassed | e.FightEnded, secret: bool) -> None:
    released = released_by(draft, event, secret)
    draft.emit(event, secret)
    for lock in released:
        draft.emit(e.LockReleased(lock.check))


def end_any_fight(draft: Draft, restarts: bool = False) -> None:
    if fight := draft.campaign.fight:
        record(draft, e.FightEnded(restarts), secret=not fight.shown)


def make_room(draft: Draft, rollers: Sequence[int], secret: bool, own: bool) -> None:
    """Before initiative is rolled or called. GMs forget to end a fight, so rolling it again starts the next one."""
    fight = draft.campaign.fight
    if not fight or secret:
        return
    again = [each for each in combatants(draft, fight, public=True) if each.who in rollers]
    if own and again:
        name, check = draft.campaign.name_of(again[0].who), again[0].check
        if not check.roll:
            message = f"{name}'s initiative was called, and waits for its roll."
            raise not_allowed("initiative_waits", message, run("roll it", "roll", id=check.id))
        raise not_allowed("already_in_the_order", f"{name} is in the order already, with #{check.id}.", ASK_THE_GM)
    # One whose call still waits is not in the order yet, so the GM can roll for them in the same fight.
    if not any(each.check.roll for each in again):
        return
    # Monsters are often rolled for before the party is.
    early = [
        each
        for each in combatants(draft, fight)
        if each.joined > max(fight.acted, fight.acted_in_secret if each.is_secret else 0) and each.who not in rollers
    ]
    end_any_fight(draft, restarts=True)
    draft.emit(e.FightStarted(), secret=False)
    for each in early:
        join(draft, each.check)


def open_fight(draft: Draft, secret: bool) -> None:
    """Start a fight if there is none, or none that the players know of."""
    fight = draft.campaign.fight
    if not fight or not (fight.shown or secret):
        draft.emit(e.FightStarted(), secret)


def join(draft: Draft, initiative: Check) -> None:
    """Put an initiative in the order."""
    draft.emit(e.FightJoined(initiative.id), initiative.secret)


def follow_reveal(draft: Draft, check: Check) -> None:
    """A secret combatant whose initiative is revealed joins the players' order."""
    fight = draft.campaign.fight
    if fight and not check.void and any(each.roll == check.id and each.is_secret for each in fight.entries):
        open_fight(draft, check.secret)
        join(draft, check)
        who = draft.campaign.who(check.call.who)
        if who in fight.fell_in_secret:
            draft.emit(e.CombatantFell(who, True, fight.down[who]), secret=False)
