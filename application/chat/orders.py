"""A fight's order as a channel shows it: one message, which moves down the channel when the turn passes."""

from msgspec import Struct

from application.chat.moves import Move
from application.chat.requests import request_of
from application.scope import Scope, StoredView, reading
from domain.fights.dying import death_saves
from domain.fights.order import fallen
from domain.log.chain import PLAYERS, read_fingerprint
from domain.model import events as e
from domain.model.check import Check
from domain.refusals import final
from projections.documents.fight import FightDocument, fight_document, tally_text


class Order(Struct, kw_only=True):
    fight: FightDocument
    who: int
    """Whose turn it is. 0 while the fight's first initiatives are still to be rolled."""
    opened: int
    origin: int
    """The channel in which the fight began, or 0."""
    moves: list[Move]

    @property
    def turn(self) -> tuple[int, int | None, int]:
        return self.opened, self.fight.round, self.who


def order_in(view: StoredView, shown_at: int = 0) -> Order | None:
    """The players' order, if it has anyone. `shown_at` is the position at which its message was posted."""
    assert view.audience == PLAYERS
    fight, document = view.campaign.fight, fight_document(view)
    if not (fight and document.turn):
        return None
    is_filling = document.waiting and not fight.acted
    return Order(
        fight=document,
        who=0 if is_filling else view.campaign.named(document.turn).id,
        opened=fight.opened,
        origin=request_of(view.archive.event(view.archive.event(fight.opened).command)).channel,
        moves=[Move("next", 0, view.archive.fingerprint(shown_at or view.position))],
    )


def turn_at(view: StoredView, position: int) -> tuple[int, int | None, int] | None:
    order = order_in(StoredView(view.stream, position, PLAYERS))
    return order.turn if order else None


def ensure_same_turn(scope: Scope, move: Move) -> None:
    """A double tap must not cost someone their turn."""
    with reading(scope) as view:
        if turn_at(view, read_fingerprint(move.pin)[0]) != turn_at(view, view.position):
            raise final("turn_passed", "that turn has passed already.", "use the button below the latest order")


def tally_after(view: StoredView, check: Check, event: e.Event) -> str:
    """The death saves of someone who is down, as this result of one left them. Empty for any other roll."""
    rule, who = view.campaign.book.dying, view.campaign.who(check.call.who)
    if not (rule and check.call.threat == rule.save and (fight := view.archive.past(event.position).fight)):
        return ""
    since = fallen(view.campaign, fight).get(who)
    tally = death_saves(view, who, since, event.position) if since else None
    return f"{view.campaign.name_of(who)} has {tally_text(tally)}" if tally else ""
