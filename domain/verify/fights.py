"""Whether each event of a fight was allowed when it was recorded, and released what it had to."""

from collections.abc import Callable
from typing import Any

from domain.fights.commands import ensure_in_a_fight
from domain.fights.order import order_of
from domain.fights.rounds import released_by
from domain.model import events as e
from domain.model.fight import Fight
from domain.model.view import CampaignView
from domain.verify.arithmetic import require
from domain.verify.obligations import Obligations


def _fight_of(view: CampaignView, event: e.FightEvent) -> Fight:
    fight = ensure_in_a_fight(view.campaign)
    require(fight.shown or event.is_secret, "fight_not_shown", "the players know of no fight")
    return fight


def _ensure_undone(due: Obligations, is_an_undo: bool) -> None:
    require(not is_an_undo or due.undoes or due.has_withheld, "fight_undo_without_cause", "no undo takes that back")


def _started(view: CampaignView, due: Obligations, event: e.FightStarted) -> None:
    fight = view.campaign.fight
    require(not fight or not (fight.shown or event.is_secret), "fight_started_twice", "a fight was going on")


def _joined(view: CampaignView, due: Obligations, event: e.FightJoined) -> None:
    _fight_of(view, event)
    check = view.check(event.roll)
    is_fit = check.call.kind == "initiative" and check.secret == event.is_secret
    require(is_fit, "not_an_initiative", f"#{check.id} is no initiative for those who see this")


def _passed(view: CampaignView, due: Obligations, event: e.TurnPassed) -> None:
    fight = _fight_of(view, event)
    _ensure_undone(due, event.returned)
    had = fight.turn if event.is_secret else fight.shown_turn
    is_in_order = any(each.who == event.character for each in order_of(view, fight, public=not event.is_secret))
    follows = event.before == had and is_in_order and event.round >= had[1]
    require(event.returned or follows, "turn_out_of_order", "it doesn't follow from the turn before")
    due.to_release.update(lock.check for lock in released_by(view, event, event.is_secret))


def _fell(view: CampaignView, due: Obligations, event: e.CombatantFell) -> None:
    _fight_of(view, event)
    is_known = event.is_secret or not view.campaign.character(event.character).unseen
    require(is_known, "unknown_combatant", "the players don't know who that is")


def _ended(view: CampaignView, due: Obligations, event: e.FightEnded) -> None:
    require(
        bool(_fight_of(view, event).shown) != event.is_secret, "fight_ends_unseen", "the players' fight ends in secret"
    )
    _ensure_undone(due, event.returned)
    due.to_release.update(lock.check for lock in released_by(view, event, event.is_secret))


def _resumed(view: CampaignView, due: Obligations, event: e.FightResumed) -> None:
    _ensure_undone(due, True)
    require(view.campaign.last_fight and not view.campaign.fight, "nothing_to_resume", "no fight had just ended")


OF_A_FIGHT: dict[type[e.Event], Callable[[CampaignView, Obligations, Any], None]] = {
    e.FightStarted: _started,
    e.FightJoined: _joined,
    e.TurnPassed: _passed,
    e.CombatantFell: _fell,
    e.FightEnded: _ended,
    e.FightResumed: _resumed,
}
