"""The players' side of an invitation. All of it is read in the players' view, so no secret name is confirmed.

A guest makes up a random key. The token of their seat is a hash of that key and the invitation's token. So a guest
whose answer was lost, or who waits for the GM, can come back for the seat, though the server stores no token.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from application.access.invitations import open_seat, unclaimed
from application.scope import Scope, StoredView, reading
from application.writing import writing
from domain.characters.sheets import free_name
from domain.commands import means
from domain.log.chain import PLAYERS
from domain.model.campaign import Campaign
from domain.refusals import Refusal, not_allowed
from domain.text import ensure_storable, name_key, tidy_name
from infrastructure.chance import Dice
from infrastructure.db.sql import Sql
from infrastructure.store import invitations, tokens
from infrastructure.store.invitations import Invitation, Newcomer

MOST_WAITING = 20


class Look(Struct, frozen=True, forbid_unknown_fields=True):
    """See whom an invitation offers, or what became of a request to join."""

    key: Annotated[
        str,
        Meta(pattern=r"^[0-9a-f]{32}$", description="32 random hexadecimal digits, the same in each of your requests."),
    ]


class Claim(Look, frozen=True):
    """Take the seat of a player character whom nobody has claimed."""

    character: Annotated[str, means("One of the free characters.")]


class Proposal(Look, frozen=True):
    """Ask to join with a character of your own. The GM lets you in."""

    character: Annotated[str, means("The character's name.")]
    player: Annotated[str, means("Your own name.")] = ""


class FreeCharacter(Struct):
    name: str
    player: str | None


class Welcome(Struct, kw_only=True):
    """Where a guest stands. `character` is the one that they play or wait for, and `token` opens their seat."""

    campaign: str
    state: Literal["choosing", "waiting", "seated"]
    free: list[FreeCharacter] = []
    character: str | None = None
    token: str | None = None


def invitation_over() -> Refusal:
    return Refusal(
        "unauthorized",
        "invitation_over",
        "this invitation is over: it lasts an hour, unless the GM ends it sooner.",
        "ask the GM for a new one",
    )


class Guest(Struct, frozen=True):
    scope: Scope
    campaign: str
    invitation: str
    """Its token."""

    def seat_token(self, look: Look) -> str:
        return tokens.derived(self.campaign, f"{self.invitation} {look.key}")

    def invited(self, sql: Sql) -> Invitation | None:
        return invitations.standing(sql, self.campaign, self.scope.clock()).get(tokens.digest(self.invitation))

    def waiting(self, sql: Sql, look: Look) -> Newcomer | None:
        digest = tokens.digest(self.seat_token(look))
        return next((each for each in invitations.newcomers(sql, self.campaign) if each.digest == digest), None)


def guest_with(scope: Scope, invitation: str) -> Guest:
    if not (campaign := tokens.filed_under(invitation)):
        raise invitation_over()
    return Guest(Scope(scope.database, campaign, "players", clock=scope.clock), campaign, invitation)


def known_as(guest: Guest, look: Look) -> str:
    """The id under which a guest's requests are counted. One who waits or has a seat outlasts the invitation."""
    with guest.scope.database.connect() as sql:
        # In this order, since the GM may turn a newcomer into a seat between the two reads.
        if found := guest.waiting(sql, look) or tokens.find(sql, guest.seat_token(look)) or guest.invited(sql):
            return found.id
    raise invitation_over()


def welcome(guest: Guest, look: Look) -> Welcome:
    with guest.scope.database.connect() as sql:
        newcomer, seat = guest.waiting(sql, look), tokens.find(sql, guest.seat_token(look))
        if not (newcomer or seat or guest.invited(sql)):
            raise invitation_over()
        grants = tokens.grants(sql, guest.campaign)
    with reading(guest.scope) as view:
        campaign = view.campaign
    if seat:
        name = campaign.name_of(seat.characters[0])
        return Welcome(campaign=campaign.name, state="seated", character=name, token=guest.seat_token(look))
    if newcomer:
        return Welcome(campaign=campaign.name, state="waiting", character=newcomer.character)
    free = [FreeCharacter(each.name, each.player) for each in unclaimed(campaign, grants)]
    return Welcome(campaign=campaign.name, state="choosing", free=free)


def _seat(guest: Guest, view: StoredView, claim: Claim, invitation: Invitation) -> None:
    sql, digest = view.stream.sql, tokens.digest(guest.seat_token(claim))
    free = {name_key(each.name): each.id for each in unclaimed(view.campaign, tokens.grants(sql, guest.campaign))}
    if not (who := free.get(name_key(claim.character))):
        raise not_allowed(
            "not_free", "that character isn't free any more.", "pick another, or ask the GM if that one is yours"
        )
    open_seat(sql, guest.scope, guest.campaign, Dice().token(4), digest, who, invitation.may_type_dice)


def _queue(guest: Guest, view: StoredView, ask: Proposal, invitation: Invitation) -> None:
    sql, digest = view.stream.sql, tokens.digest(guest.seat_token(ask))
    # Judged as if the campaign had nobody in it, since a refusal would confirm a secret name.
    name = free_name(Campaign(), ask.character)
    player = tidy_name(ask.player, "player's name") if ask.player.strip() else None
    invitations.remove_newcomer(sql, guest.campaign, digest)
    if len(invitations.newcomers(sql, guest.campaign)) >= MOST_WAITING:
        raise not_allowed("too_many_waiting", f"{MOST_WAITING} players wait for the GM already.", "tell the GM")
    newcomer = Newcomer(Dice().token(4), digest, name, player, guest.scope.clock(), invitation.may_type_dice)
    invitations.add_newcomer(sql, guest.campaign, newcomer)


def join(guest: Guest, asked: Claim | Proposal) -> Welcome:
    """The campaign is held meanwhile, so only one of two claims to a character succeeds. A repeat changes nothing."""
    ensure_storable(astuple(asked))
    with writing(guest.scope) as unit:
        sql = unit.stream.sql
        waiting = guest.waiting(sql, asked)
        is_a_repeat = (
            isinstance(asked, Proposal) and waiting and name_key(waiting.character) == name_key(asked.character)
        )
        if not (is_a_repeat or tokens.find(sql, guest.seat_token(asked))):
            if not (invitation := guest.invited(sql)):
                raise invitation_over()
            view = StoredView(unit.stream, unit.campaign.position, PLAYERS)
            if isinstance(asked, Claim):
                _seat(guest, view, asked, invitation)
            else:
                _queue(guest, view, asked, invitation)
    return welcome(guest, asked)


def withdraw(guest: Guest, look: Look) -> Welcome:
    with writing(guest.scope) as unit:
        invitations.remove_newcomer(unit.stream.sql, guest.campaign, tokens.digest(guest.seat_token(look)))
    return welcome(guest, look)
