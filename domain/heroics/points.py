"""Heroic points: earned by playing, and spent on a roll."""

from domain.hints import run
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.model.view import Draft
from domain.refusals import Refusal, not_allowed
from domain.text import counted


def is_due_a_point(campaign: Campaign, character: Character) -> bool:
    playing = campaign.session and not campaign.imported_session and campaign.is_on("heroic-points")
    away = character.npc or character.retired or character.id in campaign.absent
    return bool(playing and not away and character.earned_in != campaign.session)


def earn_point(draft: Draft, who: int) -> None:
    character = draft.campaign.characters[who]
    if is_due_a_point(draft.campaign, character):
        draft.emit(e.PointEarned(who, character.points + 1))


def ensure_points_are_on(campaign: Campaign) -> None:
    if not campaign.is_on("heroic-points"):
        raise not_allowed(
            "points_off", "heroic points are off.", run("turn them on", "rules set", switches=("heroic-points=on",))
        )


def ensure_points(character: Character, needed: int) -> None:
    if character.points < needed:
        raise Refusal(
            "no_points",
            "too_few_points",
            f"{character.name} has {counted(character.points, 'heroic point')}.",
            run("grant a point", "points grant", name=character.name),
        )


def spend_point(draft: Draft, who: int) -> None:
    character = draft.campaign.characters[who]
    ensure_points_are_on(draft.campaign)
    ensure_points(character, 1)
    draft.emit(e.PointSpent(who, character.points - 1))


def return_point(draft: Draft, who: int) -> None:
    draft.emit(e.PointReturned(who, draft.campaign.characters[who].points + 1))
