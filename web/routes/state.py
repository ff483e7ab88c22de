"""The campaign as it stands, or stood: its state, rules, sessions and characters."""

from fastapi import APIRouter

from application.queries.characters import Characters, read_character, read_characters
from application.queries.fights import Fights, read_fight, read_fights
from application.queries.rules import read_rules
from application.queries.sessions import Sessions, read_sessions
from application.queries.state import read_state
from application.queries.vocabulary import Vocabulary, read_vocabulary
from projections.documents.character import CharacterDocument
from projections.documents.fight import FightDocument
from projections.documents.rules import RulesDocument
from projections.documents.state import StateDocument
from web.access import Looking
from web.answers import JsonResponse
from web.declarations import CAMPAIGN, Number
from web.schemas import TypedRoute

router = APIRouter(prefix=CAMPAIGN, tags=["Reads"], route_class=TypedRoute)


@router.get("/state")
def state(scope: Looking, locks: Number = None) -> JsonResponse[StateDocument]:
    """Sheets, points, debts and standing results. `locks` keeps only that many of the latest results."""
    return JsonResponse(read_state(scope, locks))


@router.get("/rules")
def rules(scope: Looking) -> JsonResponse[RulesDocument]:
    """The rulebook, and the house rules in force."""
    return JsonResponse(read_rules(scope))


@router.get("/sessions")
def sessions(scope: Looking, latest: Number = None) -> JsonResponse[Sessions]:
    """The sessions, with the positions at which they start and end."""
    return JsonResponse(read_sessions(scope, latest))


@router.get("/fight")
def fight(scope: Looking) -> JsonResponse[FightDocument]:
    """The order, the round, whose turn it is and who is down."""
    return JsonResponse(read_fight(scope))


@router.get("/fights")
def fights(scope: Looking) -> JsonResponse[Fights]:
    """Each fight's rounds, who fought, and each one's attacks, hits and damage."""
    return JsonResponse(read_fights(scope))


@router.get("/characters")
def characters(scope: Looking) -> JsonResponse[Characters]:
    """Every character's sheet."""
    return JsonResponse(read_characters(scope))


@router.get("/characters/{name:path}")
def character(scope: Looking, name: str) -> JsonResponse[CharacterDocument]:
    """One character's sheet."""
    return JsonResponse(read_character(scope, name))


@router.get("/vocabulary")
def vocabulary(scope: Looking) -> JsonResponse[Vocabulary]:
    """The names to offer while someone types."""
    return JsonResponse(read_vocabulary(scope))
