"""The screen model: all that a live screen shows, as of one position and in one read. Its route is `glance`."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from application.access.seats import AskDocument, asks_of, within_reach
from application.queries.history.filters import Filters
from application.queries.history.log import documents, entries
from application.queries.undo import UndoOffer, offer_at
from application.scope import Scope, StoredView, ViewName, reading
from domain import moves
from domain.checks.damage import AllowedSave, awaits_damage, save_allowed_by
from domain.checks.second_chances import is_final
from domain.checks.throws import can_be_witnessed, end_of_call
from domain.dice.judge import bonus_dice, main_dice, sides_in
from domain.dice.schemes import dice_of
from domain.heroics.boosts import boosts_on_sale
from domain.log.chain import GM
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.events import CheckEvent, CommandUndone
from domain.model.index_keys import roller_key
from domain.notation.spelling import die_name
from domain.notation.tree import FATE
from infrastructure.store.recent import RecentArchive
from projections.chances.offers import BoostOffer, RerollOffer, boost_offer, reroll_offer, sides_rethrown
from projections.documents.entry import EntryDocument
from projections.documents.fight import FightDocument, fight_document
from projections.documents.roll import RollDocument, roll_document
from projections.documents.rules import PointsDocument, RulesDocument, points_document, rules_document
from projections.documents.state import StateDocument, state_document
from projections.text.phrases import amount

LINES = 30
LOCKS = 30
ROLLS = 100
"""How many of a seat's latest rolls are looked at for a second chance."""
_UNDOABLE = {
    *(e.TAGS[kind] for kind in moves.BY_EVENT),
    "check.amended",
    "situation.changed",
    "character.merged",
    "effect.added",
    "effect.ended",
    "fight.turn",
    "fight.down",
    "fight.ended",
    "appeal.ruled",
}
"""The lines that have an Undo of their own. A roll has Void."""
_ROLLING = {e.CheckCalled, e.DcHidden, e.SheetVeiled, e.KeysSealed, e.CheckRolled, e.LockSet}
"""The events of a roll that leaves the rest of the campaign as it was."""


class EffectOffer(Struct):
    """A boost or a reroll that an effect allows: send that `command` with the effect's `name`."""

    command: Literal["boost", "reroll"]
    name: str
    label: str
    sides: list[int]
    """The dice that it throws."""


class Offer(Struct):
    """What the rules still allow on a roll: the `moves`, the `sides` of its dice, and its call's `fingerprint`."""

    moves: list[str]
    sides: list[int] | UnsetType = UNSET
    dice: list[str] | UnsetType = UNSET
    """The same dice by name."""
    signs: bool | UnsetType = UNSET
    """Some of their faces are typed as - or +."""
    fingerprint: str | UnsetType | None = UNSET
    reroll: RerollOffer | UnsetType = UNSET
    """It is there if the roll can have any reroll: the game's own, a free one or an effect's."""
    boost: BoostOffer | UnsetType = UNSET
    effects: list[EffectOffer] | UnsetType = UNSET
    damage: Literal[True] | UnsetType = UNSET
    """It is an attack whose damage is yet to be rolled."""
    save: AllowedSave | UnsetType = UNSET
    """For the GM: the save that this damage allows."""


class OfferedRoll(Struct):
    """A roll, and what the rules still allow on it."""

    check: RollDocument
    offer: Offer


class SecondChances(Struct):
    """The rolls that can still be rerolled, boosted or dealt, newest first."""

    rolls: list[OfferedRoll]
    position: int


class ScreenLine(EntryDocument, kw_only=True):
    """A line of the log on a screen. It says if it was `undone`, and the GM's says if it can be."""

    undone: bool | UnsetType = UNSET
    undo: UndoOffer | UnsetType | None = UNSET


class BriefState(StateDocument, kw_only=True):
    """The state, with only the latest standing results."""

    more_locks: bool
    point: PointsDocument


class Viewer(Struct):
    characters: list[str]
    may_type_dice: bool


class WatchTrouble(Struct, frozen=True):
    """Why the server's watch brings in no rolls: it is `waiting` and goes on trying, or has `stopped` for good."""

    state: Literal["waiting", "stopped"]
    text: str


class ScreenModel(Struct, kw_only=True):
    """All that a live screen shows."""

    state: BriefState
    rules: RulesDocument
    entries: list[ScreenLine]
    calls: list[RollDocument]
    asks: list[AskDocument]
    fight: FightDocument
    offers: dict[int, Offer]
    fingerprint: str | None
    kept: str | None
    me: Viewer | UnsetType = UNSET
    watch: WatchTrouble | UnsetType = UNSET


def _sides(check: Check) -> list[int]:
    """The dice that rolling it, or rolling it again, throws for certain."""
    call = check.call
    if check.roll and call.scheme.reroll not in ("all", "none"):
        return sides_rethrown(check, check.roll)
    bonus = () if check.roll else (tree for _, tree in bonus_dice(call))
    return sides_in(main_dice(call, check.heroic), *bonus)


def offer_on(view: StoredView, check: Check) -> Offer:
    """What the rules still allow on a roll, so that no page has to know them."""
    offer = Offer(moves.allowed_moves(view, check, for_the_gm=view.audience == GM))
    if by_effects := moves.effect_moves(view, check):
        offer.effects = [_effect_offer(check, each) for each in by_effects]
    if offer.moves or by_effects:
        offer.sides = sides = _sides(check)
        offer.dice, offer.signs = list(map(die_name, sides)), FATE in sides
        if can_be_witnessed(check):
            offer.fingerprint = _pin(view, end_of_call(check))
    if roll := check.roll:
        if {"reroll", "free reroll"} & {*offer.moves, *(each.command for each in by_effects)}:
            offer.reroll = reroll_offer(view.campaign, check, roll)
        if "paid boost" in offer.moves:
            offer.boost = boost_offer(view.campaign, check, roll, boosts_on_sale(view, check))
    if awaits_damage(view, check):
        offer.damage = True
    if view.audience == GM:
        offer.save = save_allowed_by(view, check) or UNSET
    return offer


def _effect_offer(check: Check, move: moves.EffectMove) -> EffectOffer:
    name, boost = move.effect.name, move.effect.boost
    if move.command == "reroll":
        return EffectOffer("reroll", name, f"Reroll with {name}", _sides(check))
    sides = sides_in(*(dice_of(each.dice) for each in boost if each.dice))
    return EffectOffer("boost", name, f"{' '.join(map(amount, boost))} from {name}", sides)


def _pin(view: StoredView, position: int) -> str | None:
    return view.archive.fingerprint(position) if 1 <= position <= view.position else None


def latest_lines(
    view: StoredView,
    filters: Filters = Filters(),  # noqa: B008
    worded: Mapping[int, ScreenLine] | None = None,
) -> list[ScreenLine]:
    """Newest first. `worded` has those that need no wording again, by their positions."""
    found, lines = list(islice(entries(view, filters, backward=True, page=LINES + 2), LINES)), {**(worded or {})}
    undone = {entry.event.undone for entry in found if type(entry.event) is CommandUndone}
    new = [each for each in found if each.event.position not in lines]
    for each, document in zip(new, documents(view, filters, new), strict=True):
        lines[document.position] = ScreenLine(**asdict(document), undone=each.event.command in undone or UNSET)
    return [lines[each.event.position] for each in found]


def _unchanged_since(view: StoredView, earlier: ScreenModel) -> dict[int, ScreenLine]:
    """The earlier screen's single rolls that still read the same, by position. None do, unless only rolls followed."""
    since = view.archive.stream.events(earlier.state.position, view.position, view.audience)
    # A secret result that stands can clash with a player's earlier roll.
    if any(type(each) not in _ROLLING or (type(each) is e.LockSet and each.is_secret) for each in since):
        return {}
    touched = {each.check for each in since if isinstance(each, CheckEvent)}
    return {
        line.position: line
        for line in earlier.entries
        if line.type == "roll" and (roll := line.check) and roll.status == "resolved"
        if not (roll.id in touched or roll.group or roll.members)
    }


def _still_stands(view: StoredView, check: Check, offer: Offer) -> bool:
    """Later rolls add nothing to an offer. They can only make its roll final, or deal its damage."""
    if (offer.moves or offer.effects) and is_final(view, check):
        return False
    return not offer.damage or awaits_damage(view, check)


def current(scope: Scope) -> Campaign:
    with reading(scope) as view:
        return view.campaign


def brief_state(view: StoredView) -> BriefState:
    locks = view.archive.standing(view.campaign.last_check, LOCKS + 1)
    state = state_document(view.campaign, locks[-LOCKS:])
    return BriefState(**asdict(state), more_locks=len(locks) > LOCKS, point=points_document(view.campaign.book.points))


def _shown(calls: list[RollDocument], lines: list[ScreenLine]) -> dict[int, RollDocument]:
    return {each.id: each for each in (*calls, *(line.check for line in lines if line.check and line.type == "roll"))}


def screen_model_of(view: StoredView, kept: int | None = None, earlier: ScreenModel | None = None) -> ScreenModel:
    """`kept` is the position of a fingerprint to give again.

    An `earlier` model of the same view and history saves most of the work, and changes nothing in the result.
    """
    view.archive = RecentArchive(view.archive)
    unchanged = _unchanged_since(view, earlier) if earlier else {}
    offered = {line.check.id: earlier.offers[line.check.id] for line in unchanged.values() if earlier and line.check}
    campaign, lines = view.campaign, latest_lines(view, worded=unchanged)
    for line in lines:
        if line.type in _UNDOABLE and view.audience == GM:
            line.undo = offer_at(view, line.position)
    calls = [roll_document(view, view.check(each)) for each in sorted(campaign.calls)[-LINES:]]
    asked = {ask.check for ask in campaign.asks if isinstance(ask, CheckEvent)}
    checks = map(view.check, sorted({*_shown(calls, lines), *asked}))
    offers = {
        each.id: offer if (offer := offered.get(each.id)) and _still_stands(view, each, offer) else offer_on(view, each)
        for each in checks
    }
    return ScreenModel(
        state=brief_state(view),
        rules=rules_document(campaign),
        entries=lines,
        calls=calls,
        asks=asks_of(view),
        fight=fight_document(view),
        offers=offers,
        fingerprint=_pin(view, view.position),
        kept=_pin(view, kept or 0),
    )


def as_seen_by(whole: ScreenModel, view: ViewName, characters: list[str], may_type_dice: bool) -> ScreenModel:
    """In the players' view, a screen has only its own characters' asks and offers."""
    found = replace(whole, me=Viewer(characters, may_type_dice))
    if view == "players":
        shown, offers = _shown(whole.calls, whole.entries), whole.offers
        found.asks = [ask for ask in whole.asks if ask.character in characters]
        found.offers = {each: offers[each] for each, check in sorted(shown.items()) if check.character in characters}
    return found


def read_screen_model(scope: Scope, kept: int | None = None) -> ScreenModel:
    with reading(scope) as view:
        return screen_model_of(view, kept)


def read_second_chances(scope: Scope, characters: Sequence[int]) -> SecondChances:
    """These characters' rolls that they can still reroll, boost or ask a deal on, newest first."""
    with reading(scope) as view:
        start = within_reach(view)
        characters = view.campaign.seated_ids(characters)
        events = (event for who in characters for event in view.archive.about(roller_key(who), start))
        ids = sorted({event.check for event in events if isinstance(event, CheckEvent)})[-ROLLS:]
        own = [check for check in map(view.check, ids) if check.roll and check.call.who in characters]
        offers = ((check, offer_on(view, check)) for check in sorted(own, key=lambda check: -check.rolled_at))
        rolls = [
            OfferedRoll(roll_document(view, check), offer)
            for check, offer in offers
            if moves.BUTTONS.keys() & offer.moves or offer.effects
        ]
        return SecondChances(rolls, view.position)


def read_offer(scope: Scope, check: int) -> OfferedRoll:
    with reading(scope) as view:
        found = view.check(check)
        return OfferedRoll(roll_document(view, found), offer_on(view, found))
