"""The moves on a roll: throwing a call's dice, and each second chance after that.

Undo, receipts, the live screens, a seat and the bot all read this one table.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from domain.campaigns.asks import AskDeal
from domain.characters.rewards import ensure_can_pay
from domain.checks.rolls import RollCall, ensure_heroic, ensure_ready
from domain.checks.second_chances import (
    ensure_boost,
    ensure_boost_by,
    ensure_collect,
    ensure_deal,
    ensure_reroll,
    ensure_reroll_by,
    is_final,
)
from domain.commands import Command
from domain.heroics import reversals
from domain.heroics.boosts import Boost, boosts_on_sale
from domain.heroics.rerolls import Reroll
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.refusals import Refusal, not_allowed
from domain.terms import Effect, Roll


class Button(NamedTuple):
    """How a player makes a move in one press. A second chance that a rulebook words has its label in its offer."""

    label: str
    command: Callable[[int], Command]
    """From the roll's id."""


class Move(NamedTuple):
    name: str
    """As an offer lists it."""
    ensure: Callable[[CampaignView, Check], object]
    """Refuses it where the rules don't allow it."""
    button: Button | None = None
    cost: Callable[[Check], int] = lambda _: 0
    is_the_gms: bool = False
    """The players are not even told that the GM could make it."""

    def is_allowed(self, view: CampaignView, check: Check) -> bool:
        try:
            if check.call.who and (cost := self.cost(check)):
                ensure_can_pay(view.campaign, check, cost)
            self.ensure(view, check)
        except Refusal:
            return False
        return True


class SecondChance(NamedTuple):
    """A way in which a roll changes once it is made, and the moves that lead to it."""

    name: e.SecondChanceName
    """As the log names it in an undo."""
    event: type[e.RollEvent]
    done: str
    """What was done to the roll, as a receipt says it."""
    reverse: Callable[[Check, Roll], Roll | None]
    cost: Callable[[Check], int]
    """The points that the latest one that stands cost."""
    moves: tuple[Move, ...]


def _ensure_heroic_roll(view: CampaignView, check: Check) -> None:
    ensure_ready(view, check)
    ensure_heroic(view.campaign, check.call)


def _ensure_some_boost(view: CampaignView, check: Check) -> None:
    if not boosts_on_sale(view, check):
        raise not_allowed("no_boost_now", f"no number of points buys a boost for #{check.id}.", "let the result stand")


ON_A_CALL = (
    Move("roll", ensure_ready, Button("Roll", RollCall)),
    Move(
        "heroic",
        _ensure_heroic_roll,
        Button("Spend {point} for advantage", partial(RollCall, heroic=True)),
        lambda _: 1,
    ),
)
_SECOND_CHANCES = (
    SecondChance(
        "reroll",
        e.CheckRerolled,
        done="rerolled",
        reverse=reversals.before_the_reroll,
        cost=lambda check: sum(each.cost for each in check.rerolls[-1:]),
        moves=(
            Move("reroll", ensure_reroll, Button("Reroll", Reroll), lambda check: check.call.scheme.reroll_rule.cost),
            Move("free reroll", partial(ensure_reroll, is_free=True), is_the_gms=True),
        ),
    ),
    SecondChance(
        "boost",
        e.CheckBoosted,
        done="boosted",
        reverse=reversals.before_the_boost,
        cost=lambda check: sum(each.cost for each in check.boosts[-1:]),
        moves=(
            Move("paid boost", _ensure_some_boost, Button("Boost", partial(Boost, heroic=True)), lambda _: 1),
            Move("boost", partial(ensure_boost, is_paid=False), is_the_gms=True),
        ),
    ),
    SecondChance(
        "deal",
        e.CheckDealt,
        done="dealt",
        reverse=reversals.before_the_deal,
        cost=lambda _: 0,
        moves=(Move("deal", ensure_deal, Button("Ask for a deal", AskDeal)),),
    ),
    SecondChance(
        "collect",
        e.CheckCollected,
        done="collected",
        reverse=reversals.before_the_debt,
        cost=lambda _: 0,
        moves=(Move("collect", ensure_collect),),
    ),
)
BY_NAME = {each.name: each for each in _SECOND_CHANCES}
BY_EVENT: dict[type[e.Event], SecondChance] = {each.event: each for each in _SECOND_CHANCES}
_MOVES = [move for each in _SECOND_CHANCES for move in each.moves]
ON_A_ROLL = [move for move in _MOVES if not move.is_the_gms] + [move for move in reversed(_MOVES) if move.is_the_gms]
_BY_AN_EFFECT: dict[Literal["boost", "reroll"], Callable[..., object]] = {
    "boost": ensure_boost_by,
    "reroll": ensure_reroll_by,
}
BUTTONS = {move.name: move.button for move in (*ON_A_CALL, *ON_A_ROLL) if move.button}


def allowed_moves(view: CampaignView, check: Check, for_the_gm: bool) -> list[str]:
    if check.roll and is_final(view, check):
        return []
    moves = [move for move in (ON_A_ROLL if check.roll else ON_A_CALL) if for_the_gm or not move.is_the_gms]
    # Mostly nobody owes anything, and wording why a debt can't be collected would be a fifth of a screen's time.
    worth_asking = (move for move in moves if move.ensure is not ensure_collect or view.campaign.debts)
    return [move.name for move in worth_asking if move.is_allowed(view, check)]


class EffectMove(NamedTuple):
    """A boost or a reroll that one of the roller's effects allows."""

    command: Literal["boost", "reroll"]
    effect: Effect


def effect_moves(view: CampaignView, check: Check) -> list[EffectMove]:
    found = []
    for effect in check.call.effects if check.roll else ():
        for command, ensure in _BY_AN_EFFECT.items():
            if getattr(effect, command) and Move(command, partial(ensure, name=effect.name)).is_allowed(view, check):
                found.append(EffectMove(command, effect))
    return found
