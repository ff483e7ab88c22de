"""What someone may do in a bound channel. Their rights are grants, like those of the browser's links."""

from collections.abc import Sequence

from msgspec import Struct

from application.access import links
from application.access.seats import play_from, vet
from application.commands import play, rehearse
from application.queries.screen_model import current
from application.scope import Scope, reading
from domain.commands import Command
from domain.decisions import declaration_of
from domain.hints import consult
from domain.model.events import Event
from domain.refusals import not_allowed
from infrastructure.db.database import Database
from infrastructure.db.sql import Sql
from infrastructure.store import channels, tokens
from infrastructure.store.tokens import Grant, Role
from projections.documents.answers import Answer


class Member(Struct, frozen=True):
    """Someone in a table's channel. One who is no GM and has no seat can only read the players' view."""

    database: Database
    campaign: str
    gm: Grant | None
    seat: Grant | None

    @property
    def scope(self) -> Scope:
        return Scope(self.database, self.campaign, "gm" if self.gm else "players", by_player=not self.gm)

    def ensure_gm(self) -> None:
        if not self.gm:
            raise links.gm_only()

    def ensure_seat(self) -> Grant:
        if not self.seat:
            raise links.forbidden("no_seat", "you have no seat at this table.", "ask the GM to give you one with /seat")
        return self.seat

    def ensure_own_play(self) -> Grant:
        seat = self.ensure_seat()
        if not current(self.scope).is_on("players-roll"):
            message = "only the GM can do that, since the house rule players-roll is off."
            raise links.forbidden("gm_only", message, consult("say what you try", "try"))
        return seat

    def play(self, command: Command, request_id: str) -> Answer:
        if self.gm:
            return play(Scope(self.database, self.campaign, actor=self.gm.actor, request_id=request_id), command)
        seat = self._seat_for(command)
        return play_from(seat, Scope(self.database, self.campaign, actor=seat.actor, request_id=request_id), command)

    def rehearse(self, command: Command) -> Sequence[Event]:
        """The events that a command would record. It is tried, and may be refused, but is not recorded."""
        with reading(self.scope) as view:
            vetted = command if self.gm else vet(self._seat_for(command), command, view)
            return rehearse(self.scope, view, vetted).events

    def would_publish(self, command: Command) -> bool:
        """Whether the players would see anything of a command."""
        return not all(event.is_secret for event in self.rehearse(command))

    def _seat_for(self, command: Command) -> Grant:
        declaration = declaration_of(command)
        if not declaration.seat:
            raise links.gm_only()
        return self.ensure_own_play() if declaration.is_own_play else self.ensure_seat()


def held_by(sql: Sql, campaign: str, user: int, role: Role) -> list[Grant]:
    return [grant for grant in tokens.grants(sql, campaign) if (grant.member, grant.role) == (user, role)]


def member_of(database: Database, campaign: str, user: int) -> Member:
    with database.connect() as sql:
        held = {grant.role: grant for grant in tokens.grants(sql, campaign) if grant.member == user}
    return Member(database, campaign, held.get("gm"), held.get("seat"))


def campaign_at(database: Database, places: Sequence[int]) -> str | None:
    """The campaign of the first of these channels that has a table. A thread comes before its parent channel."""
    with database.connect() as sql:
        return next(filter(None, (channels.bound_to(sql, place) for place in places)), None)


def member_at(database: Database, places: Sequence[int], user: int) -> Member:
    if not (campaign := campaign_at(database, places)):
        raise not_allowed(
            "no_table_here", "this channel has no table.", "the GM opens one with /table and the host's code"
        )
    return member_of(database, campaign, user)


def seat(gm: Member, user: int, characters: Sequence[str]) -> list[str]:
    """Give a member these characters, in place of any that they had, and return their names."""
    gm.ensure_gm()
    with gm.database.connect() as sql:
        earlier = held_by(sql, gm.campaign, user, "seat")
    names = []
    if characters:
        grant, _ = links.issue_seat(gm.scope, links.NewSeat(tuple(characters)), user)
        names = links.described(gm.scope, [grant])[0].characters
    with gm.database.connect() as sql:
        for grant in earlier:
            tokens.revoke(sql, grant)
    return names
