"""Who may come in: making links for the host, a GM or a seat, knowing them again, and revoking them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Struct

from application.scope import Scope, reading
from domain.commands import means
from domain.hints import ASK_THE_GM, Step
from domain.model.campaign import Campaign
from domain.refusals import Refusal, bad_input, not_allowed, not_found
from domain.text import ensure_storable
from infrastructure.chance import Dice
from infrastructure.db.database import Database
from infrastructure.store import catalogue, tokens
from infrastructure.store.tokens import EVERY_CAMPAIGN, Grant, Role
from projections.documents.times import stamp

_RANKS: tuple[Role, ...] = ("host", "gm", "seat")


class NewSeat(Struct, frozen=True, forbid_unknown_fields=True):
    """Make a link with which a player acts for their own characters, and sees the players' view."""

    characters: Annotated[tuple[str, ...], means("The characters that this seat plays.")]
    may_type_dice: Annotated[bool, means("Let the player type in real dice.")] = False


class LinkDocument(Struct, kw_only=True):
    """A link that stands, without its token."""

    id: str
    role: Role
    actor: str
    created: str | None
    characters: list[str]
    may_type_dice: bool
    discord_user: str | None
    """The id of the member who holds it in Discord, with no link."""
    invited: bool
    """A player took this seat by an invitation."""


class Revoked(Struct):
    """The id of the link that was revoked."""

    revoked: str


def unauthorized() -> Refusal:
    return Refusal(
        "unauthorized",
        "no_valid_link",
        "you need a valid link to open this.",
        "players: ask the GM for your seat's link",
        "the GM: open the link that the server printed when it started",
    )


def link_ended(way_in: str | None) -> Refusal:
    """`way_in` is a page that the same browser can still open, with a newer link."""
    step = "this browser has another link to the campaign" if way_in else "ask the GM for a new link"
    return Refusal("unauthorized", "link_ended", "this link was replaced or revoked.", step, way_in=way_in)


def forbidden(reason: str, message: str, step: Step | str = ASK_THE_GM) -> Refusal:
    return Refusal("forbidden", reason, message, step)


def gm_only(*step: Step) -> Refusal:
    return forbidden("gm_only", "only the GM can do that.", *step)


def _issue(
    scope: Scope,
    role: Role,
    campaign: str,
    characters: tuple[int, ...] = (),
    may_type_dice: bool = False,
    member: int = 0,
) -> tuple[Grant, str]:
    link_id = Dice().token(4)
    # Request ids are kept apart by actor, so no two tokens share one. It is hashed, so it must hold no name.
    actor = {"host": f"GM (host {link_id})", "gm": f"GM (link {link_id})", "seat": f"seat {link_id}"}[role]
    grant = Grant(link_id, role, campaign, actor, scope.clock(), characters, may_type_dice, member)
    with scope.database.connect() as sql:
        return grant, tokens.add(sql, grant)


def ready_for_a_server(scope: Scope, revoke_earlier: bool = False, issue: bool = True) -> str | None:
    """Make the database if need be, and give a new token for the host."""
    with scope.database.connect(create=True) as sql:
        for grant in tokens.grants(sql, EVERY_CAMPAIGN) if revoke_earlier else ():
            tokens.revoke(sql, grant)
    return _issue(scope, "host", EVERY_CAMPAIGN)[1] if issue else None


def issue_gm(scope: Scope, member: int = 0) -> tuple[Grant, str]:
    return _issue(scope, "gm", _filed_under(scope, "gm"), member=member)


def issue_seat(scope: Scope, seat: NewSeat, member: int = 0) -> tuple[Grant, str]:
    ensure_storable(seat.characters)
    if not seat.characters:
        raise bad_input("seat_without_character", "a seat needs a character.", 'name one or more in "characters"')
    with reading(scope) as view:
        cast = {each.id: each for each in map(view.campaign.named, seat.characters)}
    for character in cast.values():
        if character.npc:
            raise not_allowed(
                "seat_for_npc", f"{character.name} is the GM's character.", "give a seat to a player character"
            )
    return _issue(scope, "seat", view.stream.campaign, tuple(cast), seat.may_type_dice, member)


def _filed_under(scope: Scope, role: Role) -> str:
    if role == "host":
        return EVERY_CAMPAIGN
    with scope.database.connect() as sql:
        return scope.stream(sql).campaign


def issued(scope: Scope, role: Role) -> list[Grant]:
    campaign = _filed_under(scope, role)
    with scope.database.connect() as sql:
        return [grant for grant in tokens.grants(sql, campaign) if grant.role == role]


def revoke(scope: Scope, role: Role, link_id: str) -> Revoked:
    for grant in issued(scope, role):
        if grant.id == link_id:
            with scope.database.connect() as sql:
                tokens.revoke(sql, grant)
            return Revoked(link_id)
    raise not_found("unknown_link", "there is no such link.", "it may be revoked already")


def stands(database: Database, grant: Grant) -> bool:
    with database.connect() as sql:
        return grant in tokens.grants(sql, grant.campaign)


def described(scope: Scope, grants: Sequence[Grant]) -> list[LinkDocument]:
    campaign = Campaign()
    if any(grant.characters for grant in grants):
        with reading(scope) as view:
            campaign = view.campaign
    return [
        LinkDocument(
            id=grant.id,
            role=grant.role,
            actor=grant.actor,
            created=stamp(grant.created),
            characters=list(map(campaign.name_of, campaign.seated(grant.characters))),
            may_type_dice=grant.may_type_dice or grant.role != "seat",
            discord_user=str(grant.member) if grant.member else None,
            invited=grant.invited,
        )
        for grant in grants
    ]


def admit(database: Database, held: Iterable[str], campaign: str | None) -> tuple[list[Grant], str | None]:
    """What some tokens allow, strongest first. Given a campaign's name or id: what they allow there, and its id."""
    tried = dict.fromkeys(held)
    with database.connect() as sql:
        found = sorted(filter(None, (tokens.find(sql, each) for each in tried)), key=lambda g: _RANKS.index(g.role))
        if not found:
            raise unauthorized()
        if campaign is None:
            return found, None
        is_host = found[0].role == "host"
        listing = catalogue.choose(sql, campaign, database.name) if is_host else catalogue.find(sql, campaign)
    if not listing or not (found := [each for each in found if each.campaign in (EVERY_CAMPAIGN, listing.id)]):
        # The same answer whether it exists or not.
        raise forbidden("other_campaign", "your link doesn't open that campaign.", "ask its GM for a link")
    return found, listing.id
