"""All that a live screen shows, as of one position and in one read."""

from collections.abc import Callable
from itertools import islice

from application.access.seats import asks_of
from application.queries.log import Filters, entries
from application.scope import Reading, Scope, View, reading
from domain.checks.rolls import ensure_heroic, ensure_waiting
from domain.dice.judge import all_dice, main_dice
from domain.heroics.points import ensure_points
from domain.heroics.second_chances import ensure_collect, ensure_deal, ensure_reroll
from domain.log.chain import GM, fingerprint
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.events import CommandUndone
from domain.refusals import Refusal
from infrastructure.store.archive import StoredArchive
from infrastructure.store.recent import RecentArchive
from projections.documents.state import Document, check_document, rules_document, state_document
from projections.index.entries import entry_document

LINES = 30
LOCKS = 30


def _heroic(table: Reading, check: Check) -> None:
    ensure_waiting(check)
    ensure_heroic(table.campaign, check.call)
    ensure_points(table.campaign.characters[check.call.who], 1)


def _reroll(table: Reading, check: Check) -> None:
    ensure_points(table.campaign.characters[check.call.who], 1)
    ensure_reroll(table, check)


Move = Callable[[Reading, Check], object]
_ON_A_CALL: dict[str, Move] = {"roll": lambda _, check: ensure_waiting(check), "heroic": _heroic}
_ON_A_ROLL: dict[str, Move] = {"reroll": _reroll, "deal": ensure_deal, "collect": ensure_collect}


def _allows(table: Reading, check: Check, move: Move) -> bool:
    try:
        move(table, check)
    except Refusal:
        return False
    return True


def _offer(table: Reading, check: Check) -> Document:
    """What the rules still allow on a roll, so that no page has to know them."""
    # Mostly nobody owes anything, and asking why a debt can't be collected is a fifth of a glance's time.
    moves = (_ON_A_ROLL if check.roll else _ON_A_CALL).items()
    asked = ((name, move) for name, move in moves if name != "collect" or table.campaign.debts)
    offer: Document = {"moves": [name for name, move in asked if _allows(table, check, move)]}
    if offer["moves"]:
        offer["sides"] = (main_dice if check.roll else all_dice)(check.call, check.heroic)
    if offer["moves"] and check.events[0].seals:
        # The call may end in an event of the GM's, and a witness must keep the link of that one.
        end = StoredArchive(table.stream, table.position, GM).command(check.events[0].position)[-1].position
        offer["fingerprint"] = _pin(table, end)
    return offer


def _pin(table: Reading, position: int) -> str | None:
    return fingerprint(position, table.archive.link(position)) if 1 <= position <= table.position else None


def latest_lines(table: Reading, filters: Filters = Filters()) -> list[Document]:  # noqa: B008
    """Newest first."""
    found = list(islice(entries(table, filters, backward=True, page=LINES + 2), LINES))
    undone = {entry.event.undone for entry in found if type(entry.event) is CommandUndone}
    return [entry_document(table, each) | ({"undone": True} if each.event.command in undone else {}) for each in found]


def current(scope: Scope) -> Campaign:
    with reading(scope) as table:
        return table.campaign


def brief_state(table: Reading) -> Document:
    locks = table.archive.standing(table.campaign.last_check, LOCKS + 1)
    return state_document(table.campaign, locks[-LOCKS:]) | {"more_locks": len(locks) > LOCKS}


def _shown(calls: list[Document], lines: list[Document]) -> dict[int, Document]:
    return {each["id"]: each for each in (*calls, *(line["check"] for line in lines if line["type"] == "roll"))}


def glance_of(table: Reading, kept: int | None = None) -> Document:
    """`kept` is the position of a fingerprint to give again."""
    table.archive = RecentArchive(table.archive)
    campaign, lines = table.campaign, latest_lines(table)
    calls = [check_document(table, table.check(each)) for each in sorted(campaign.calls)[-LINES:]]
    return {
        "state": brief_state(table),
        "rules": rules_document(campaign),
        "entries": lines,
        "calls": calls,
        "asks": asks_of(table),
        "offers": {each: _offer(table, table.check(each)) for each in sorted(_shown(calls, lines))},
        "fingerprint": _pin(table, table.position),
        "kept": _pin(table, kept or 0),
    }


def as_seen_by(whole: Document, view: View, characters: list[str], may_type_dice: bool) -> Document:
    """In the players' view, a screen has only its own characters' asks and offers."""
    found = whole | {"me": {"characters": characters, "may_type_dice": may_type_dice}}
    if view == "players":
        shown, offers = _shown(whole["calls"], whole["entries"]), whole["offers"]
        found["asks"] = [ask for ask in whole["asks"] if ask["character"] in characters]
        found["offers"] = {each: offers[each] for each in offers if shown[each]["character"] in characters}
    return found


def glance(scope: Scope, kept: int | None = None) -> Document:
    with reading(scope) as table:
        return glance_of(table, kept)


def offer(scope: Scope, check: int) -> Document:
    with reading(scope) as table:
        found = table.check(check)
        return {"check": check_document(table, found), "offer": _offer(table, found)}
