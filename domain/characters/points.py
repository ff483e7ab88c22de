"""Points, by whatever name the rulebook has for them: earned by playing, and spent on a roll."""

from domain.hints import consult, run
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.view import Draft
from domain.notation.formulas import value_of
from domain.notation.tree import LARGEST_TOTAL
from domain.refusals import Refusal, not_allowed
from domain.text import listed


def is_due_a_point(campaign: Campaign, character: Character) -> bool:
    playing = campaign.session and not campaign.imported_session and campaign.is_on("heroic-points")
    away = character.npc or character.retired or character.id in campaign.absent
    gives = campaign.book.points.session is not None
    return bool(playing and gives and not away and character.earned_in != campaign.session)


def within_the_cap(campaign: Campaign, balance: int) -> int:
    most = campaign.book.points.most
    return min(max(balance, 0), LARGEST_TOTAL if most is None else most)


def earned(campaign: Campaign, character: Character) -> int:
    """By how much a session changes someone's points."""
    balance = value_of(campaign.book.points.session or 0, {"points": character.points})
    return within_the_cap(campaign, balance) - character.points


def earn_point(draft: Draft, who: int) -> None:
    character = draft.campaign.characters[who]
    if is_due_a_point(draft.campaign, character):
        amount = earned(draft.campaign, character)
        draft.emit(e.PointEarned(who, character.points + amount, amount))


def ensure_game_has_points(campaign: Campaign) -> None:
    if campaign.book.points.most == 0:
        raise not_allowed(
            "game_has_no_points",
            f"the {campaign.rulebook} rulebook has no points.",
            consult("the GM can give a reroll for free", "reroll"),
            run("to add points, copy the rulebook and give it a [points] table", "rules export"),
        )


def ensure_room(campaign: Campaign, character: Character, amount: int) -> None:
    points = campaign.book.points
    if amount > 0 and points.most is not None and character.points + amount > points.most:
        ensure_game_has_points(campaign)
        raise not_allowed(
            "points_capped",
            f"{character.name} has {points.counted(character.points)}, and can't have more than {points.most}.",
            f"grant at most {room}" if (room := points.most - character.points) > 0 else "keep it for later",
        )


def ensure_buys(campaign: Campaign, what: str) -> None:
    points = campaign.book.points
    if what not in points.buys:
        ensure_game_has_points(campaign)
        bought = listed((each if each == "advantage" else f"a {each}" for each in points.buys), "or")
        raise not_allowed(
            "point_buys_no_such", f"{points.one} buys {bought or 'nothing'}, and no {what}.", "keep the point"
        )


def ensure_points_are_on(campaign: Campaign) -> None:
    if not campaign.is_on("heroic-points"):
        ensure_game_has_points(campaign)
        raise not_allowed(
            "points_off",
            f"{campaign.book.points.plural} are off.",
            run("turn them on", "rules set", switches=("heroic-points=on",)),
        )


def ensure_points(campaign: Campaign, character: Character, needed: int, is_to_spend: bool = True) -> None:
    if character.points < needed:
        fewer = "remove no more than that" if character.points else "leave it at that"
        lacking = needed - character.points
        grant = run("grant a point", "points grant", name=character.name)
        if lacking > 1:
            grant = run("grant the rest", "points grant", name=character.name, amount=lacking)
        has = f"{character.name} has {campaign.book.points.counted(character.points)}"
        raise Refusal(
            "no_points",
            "too_few_points",
            f"{has}, and this costs {needed:,}." if is_to_spend and needed > 1 else f"{has}.",
            grant if is_to_spend else fewer,
        )


def spend_point(draft: Draft, who: int, points: int = 1) -> None:
    character = draft.campaign.character(who)
    ensure_points_are_on(draft.campaign)
    ensure_points(draft.campaign, character, points)
    draft.emit(e.PointSpent(character.id, character.points - points, points))


def return_points(draft: Draft, who: int, points: int) -> None:
    if points:
        character = draft.campaign.character(who)
        draft.emit(e.PointReturned(character.id, within_the_cap(draft.campaign, character.points + points), points))
