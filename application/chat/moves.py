"""What can be done about a roll or an ask in one press."""

from typing import NamedTuple

from application.queries.screen_model import Offer, offer_on
from application.scope import StoredView
from domain.checks.damage import save_allowed_by
from domain.model import events as e
from domain.model.check import Check
from domain.moves import BUTTONS
from projections.documents.roll import roll_document

RESULTS = (e.RollEvent, e.CheckAmended, e.CheckRevealed)


class Move(NamedTuple):
    """Something that can be done about a roll, or about the ask at a position."""

    name: str
    number: int
    pin: str
    """The log's fingerprint at the ask, call or result. After a restore, the number alone could mean another roll."""
    effect: int = 0
    """For an effect's boost or reroll: its place among the roll's effects. Its name may be too long for a button."""
    label: str = ""
    """Its words, if its name doesn't give them."""


def latest_result(check: Check) -> int:
    """The position of a roll's latest result, or of its call if it has no result yet."""
    return max((each.position for each in check.events if isinstance(each, RESULTS)), default=check.events[0].position)


def _reroll(offer: Offer) -> str:
    """A move that leaves a choice has a name of its own, since its button opens a form."""
    return "reroll some" if offer.reroll and offer.reroll.choose else "reroll"


def _buttons(move: str, offer: Offer) -> list[tuple[str, str]]:
    """The name and the label of each button for a move."""
    if move == "reroll" and offer.reroll:
        return [(_reroll(offer), offer.reroll.label)]
    if move == "paid boost" and offer.boost:
        return [
            (name, label) for name, label in ((move, offer.boost.label), ("boost points", offer.boost.several)) if label
        ]
    return [(move, "")]


def moves_on(view: StoredView, check: Check) -> list[Move]:
    """The roller's moves. The rules can refuse any of them to whoever presses."""
    offer, pinned = offer_on(view, check), view.archive.fingerprint(latest_result(check))
    asked = any(isinstance(ask, e.DealAsked) and ask.check == check.id for ask in view.campaign.asks)
    names = ["damage"] if offer.damage else []
    names += [name for name in offer.moves if name in BUTTONS and not (name == "deal" and asked)]
    found = [Move(each, check.id, pinned, label=label) for name in names for each, label in _buttons(name, offer)]
    effects = [each.name for each in check.call.effects]
    for each in offer.effects or ():
        name = _reroll(offer) if each.command == "reroll" else each.command
        found.append(Move(f"effect {name}", check.id, pinned, effects.index(each.name), each.label))
    return found


def gms_moves_on(view: StoredView, check: Check) -> list[Move]:
    """The save that a roll of damage allows, and the DC or task that a player's own roll lacks."""
    found, pinned = [], view.archive.fingerprint(latest_result(check))
    if save := save_allowed_by(view, check):
        found.append(Move("save" if save.who else "save for", check.id, pinned))
    if check.call.own and check.roll and (awaits := roll_document(view, check).awaits):
        found.append(Move(" and ".join(awaits), check.id, pinned))
    return found


def posted_moves(view: StoredView, check: Check) -> list[Move]:
    """The moves below a post, which the players and the GM both read."""
    audit = [Move("audit", check.id, view.archive.fingerprint(latest_result(check)))] if check.roll else []
    return [*moves_on(view, check), *gms_moves_on(view, check), *audit]


def moves_on_ask(view: StoredView, ask: e.Ask) -> list[Move]:
    pinned = view.archive.fingerprint(ask.position)
    if isinstance(ask, e.Appealed):
        return [Move(name, ask.position, pinned) for name in ("uphold", "reject", "reject why")]
    if isinstance(ask, e.DealAsked):
        answer = Move("grant", ask.check, pinned)
    else:
        answer = Move("allow" if isinstance(ask, e.RetryAsked) else "set", ask.position, pinned)
    return [answer, Move("dismiss", ask.position, pinned)]
