"""The GM's side of an invitation: making and ending it, seeing who joined, and answering those who wait."""

from typing import Annotated

from msgspec import Struct

from application.access.links import LinkDocument, described
from application.scope import Scope, reading
from application.writing import writing
from domain.characters.sheets import AddCharacter
from domain.commands import means
from domain.model.campaign import Campaign, Character
from domain.refusals import Refusal, not_allowed, not_found
from domain.text import ensure_storable
from infrastructure.chance import Dice
from infrastructure.db.sql import Sql
from infrastructure.store import invitations, tokens
from infrastructure.store.invitations import Invitation, Newcomer
from infrastructure.store.tokens import Grant
from projections.documents.times import stamp

LIFETIME = 3_600_000
"""An hour, in the clock's milliseconds."""


class NewInvitation(Struct, frozen=True, forbid_unknown_fields=True):
    """Make one link with which every player can take a seat. It lasts an hour."""

    may_type_dice: Annotated[bool, means("Let those who join type in real dice.")] = False


class Admission(Struct, frozen=True, forbid_unknown_fields=True):
    """Let a newcomer in: add their character, and open their seat."""

    name: Annotated[str | None, means("The character's name, in place of the one that they typed.")] = None
    existing: Annotated[bool, means("Seat them as the player character who has that name already.")] = False


class NewcomerDocument(Struct, kw_only=True):
    """A player who waits for the GM. Only the GM is told of a `clash`, since the name may be a secret."""

    id: str
    character: str
    player: str | None
    asked: str | None
    clash: str | None
    existing: str | None
    """The player character who has that name, and as whom they could be seated."""


class Arrivals(Struct, kw_only=True):
    """Until when players can join, who has, who waits, and the player characters whom nobody has claimed."""

    open_until: str | None
    joined: list[LinkDocument]
    waiting: list[NewcomerDocument]
    free: list[str]


def _is_playable(character: Character) -> bool:
    return not (character.npc or character.retired)


def unclaimed(campaign: Campaign, grants: list[Grant]) -> list[Character]:
    """The player characters whom no seat plays, in a browser or in Discord."""
    claimed = campaign.seated([who for grant in grants for who in grant.characters])
    return [each for who, each in sorted(campaign.characters.items()) if _is_playable(each) and who not in claimed]


def open_seat(sql: Sql, scope: Scope, campaign: str, id: str, digest: str, who: int, may_type_dice: bool) -> Grant:
    grant = Grant(id, "seat", campaign, f"seat {id}", scope.clock(), (who,), may_type_dice, invited=True)
    tokens.keep(sql, grant, digest)
    invitations.remove_newcomer(sql, campaign, digest)
    return grant


def invite(scope: Scope, asked: NewInvitation) -> tuple[str, str | None]:
    """Gives the token, and when it runs out. Earlier invitations stand, since one may be in the group's chat."""
    with writing(scope) as unit:
        now = scope.clock()
        invitation = Invitation(Dice().token(4), now + LIFETIME, asked.may_type_dice)
        return invitations.add(unit.stream.sql, unit.stream.campaign, invitation, now), stamp(invitation.expires)


def end_invitations(scope: Scope) -> Arrivals:
    with writing(scope) as unit:
        invitations.end_all(unit.stream.sql, unit.stream.campaign)
    return read_arrivals(scope)


def _clash(character: Character) -> str:
    if character.unseen:
        return f"You have a character called {character.name}, whom the players have not met."
    if character.npc:
        return f"You have a character called {character.name}."
    return f"There is a {'retired ' * character.retired}player character called {character.name} already."


def _newcomer_document(campaign: Campaign, newcomer: Newcomer) -> NewcomerDocument:
    namesake = campaign.find(newcomer.character)
    return NewcomerDocument(
        id=newcomer.id,
        character=newcomer.character,
        player=newcomer.player,
        asked=stamp(newcomer.asked),
        clash=_clash(namesake) if namesake else None,
        existing=namesake.name if namesake and _is_playable(namesake) else None,
    )


def read_arrivals(scope: Scope) -> Arrivals:
    with reading(scope) as view:
        sql, campaign = view.stream.sql, view.stream.campaign
        ends = [each.expires for each in invitations.standing(sql, campaign, scope.clock()).values()]
        waiting, grants = invitations.newcomers(sql, campaign), tokens.grants(sql, campaign)
    return Arrivals(
        open_until=stamp(max(ends)) if ends else None,
        joined=described(scope, [each for each in grants if each.invited]),
        waiting=[_newcomer_document(view.campaign, each) for each in waiting],
        free=[each.name for each in unclaimed(view.campaign, grants)],
    )


def _nobody_waits() -> Refusal:
    return not_found("unknown_newcomer", "that player isn't waiting any more.", "they can ask again by the invitation")


def admit_newcomer(scope: Scope, id: str, asked: Admission) -> LinkDocument:
    """The character and the seat are made together or not at all. A repeat gives the same seat."""
    ensure_storable(asked.name)
    with writing(scope) as unit:
        sql, campaign = unit.stream.sql, unit.stream.campaign
        grant = next((each for each in tokens.grants(sql, campaign) if each.invited and each.id == id), None)
        if not grant:
            if not (newcomer := next((each for each in invitations.newcomers(sql, campaign) if each.id == id), None)):
                raise _nobody_waits()
            name = newcomer.character if asked.name is None else asked.name
            if not asked.existing:
                unit.run(AddCharacter(name=name, player=newcomer.player))
            if not _is_playable(character := unit.campaign.named(name)):
                message = f"{character.name} is {'retired' if character.retired else 'your own character'}."
                raise not_allowed("not_playable", message, "let them in under another name")
            grant = open_seat(sql, scope, campaign, id, newcomer.digest, character.id, newcomer.may_type_dice)
    return described(scope, [grant])[0]


def turn_away(scope: Scope, id: str) -> Arrivals:
    with writing(scope) as unit:
        sql, campaign = unit.stream.sql, unit.stream.campaign
        if any(each.id == id for each in tokens.grants(sql, campaign)):
            raise not_allowed("admitted_already", "that player has been let in already.", "revoke their seat")
        for each in invitations.newcomers(sql, campaign):
            if each.id == id:
                invitations.remove_newcomer(sql, campaign, each.digest)
    return read_arrivals(scope)
