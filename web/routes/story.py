"""A campaign as a story: its contents, its chapters, its characters and its numbers."""

from typing import Annotated

from fastapi import APIRouter, Query

from application.queries.story import reads
from projections.story.documents import ChapterPlace, ChapterStory, CharacterStory, Contents, Fold, Fortune, Story
from web.access import ONE_AT_A_TIME, Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, LARGEST, Id, Number
from web.schemas import TypedRoute

Position = Annotated[int, Query(ge=0, le=LARGEST)]

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute, dependencies=ONE_AT_A_TIME)


@router.get("/contents")
def contents(
    scope: Looking, before: Number = None, limit: Annotated[int, Query(ge=1, le=200)] = reads.LATEST_CHAPTERS
) -> JsonResponse[Contents]:
    """The latest chapters, or those before a number, and the party."""
    return JsonResponse(reads.read_contents(scope, before, limit))


@router.get("/chapters/{number}")
def chapter(scope: Looking, number: Id, after: Position = 0) -> JsonResponse[ChapterStory]:
    """A session in reading order. If it is long, `next` is the `after` of its further scenes."""
    return JsonResponse(reads.read_chapter(scope, number, after))


@router.get("/fold")
def fold(scope: Looking, after: Position, upto: Position) -> JsonResponse[Fold]:
    """The lines of a chapter's fold."""
    return JsonResponse(reads.read_fold(scope, after, upto))


@router.get("/chapter-of")
def chapter_of(scope: Looking, roll: Number = None, event: Number = None) -> JsonResponse[ChapterPlace]:
    """The chapter that tells a roll or an event, and the position at which it does."""
    return JsonResponse(reads.read_place(scope, roll, event))


@router.get("/party/{id}")
def character_story(scope: Looking, id: Id) -> JsonResponse[CharacterStory]:
    """A player character's moments, their sheet over time, and their luck."""
    return JsonResponse(reads.read_character_story(scope, id))


@router.get("/fortune")
def fortune(scope: Looking, session: Number = None) -> JsonResponse[Fortune]:
    """How far the party's dice have run above or below the odds, with fights and stars marked."""
    return JsonResponse(reads.read_fortune(scope, session))


@router.get("/story")
def story(scope: Looking, session: Number = None) -> JsonResponse[Story]:
    """The records, and a card for each player character."""
    return JsonResponse(reads.read_story(scope, session))
