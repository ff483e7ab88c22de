"""A player's own roll: it is called, the call is posted, and the id that Discord gives that post is the word."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from application.chat.members import Member
from application.chat.requests import Throw, chat_request, request_of
from application.scope import Scope, reading
from domain.checks.initiative import RollInitiative
from domain.checks.rolls import KINDS, CallCheck, RollCall
from domain.commands import Command
from domain.refusals import Refusal
from infrastructure.db.database import Database
from infrastructure.store import channels, tokens

BY_THE_RULES = ("unknown_name", "locked", "final", "not_allowed", "no_points", "bad_input", "forbidden")
"""The refusals that settle a request. After another, such as a busy database, the same request is tried again."""


def as_a_call(member: Member, command: Command) -> tuple[Command, Throw | None]:
    """A seat's roll as the call for it, with how it is to be thrown. Any other command stays as it is."""
    kind = "initiative" if isinstance(command, RollInitiative) else KINDS.get(type(command))  # type: ignore[arg-type]
    if member.gm or not kind:
        return command, None
    terms = asdict(command)
    if terms["heroic"]:
        # A call knows nothing of the point that its roll will cost, so the whole roll is tried first.
        member.rehearse(command)
    given = {name: value for name, value in terms.items() if name in CallCheck.__struct_fields__ and value is not None}
    if isinstance(command, RollInitiative):
        given["who"] = ",".join(command.members)
    return replace(CallCheck(**given), kind=kind, heroic=False), "heroic" if terms["heroic"] else "roll"


def _posted_calls(scope: Scope) -> Iterator[tuple[tokens.Grant, RollCall, str]]:
    with reading(scope) as view:
        sql, campaign = view.stream.sql, view.stream.campaign
        for check in (view.check(each) for each, call in sorted(view.campaign.calls.items()) if call.own):
            called = check.events[0]
            if not (throw := request_of(view.archive.event(called.command)).throw):
                continue
            seats = (each for each in tokens.grants(sql, campaign) if each.member and each.actor == called.actor)
            posts = (each for each in channels.posts_from(sql, campaign, called.position) if each.kind == "call")
            if (seat := next(seats, None)) and (post := next((each for each in posts if each.check == check.id), None)):
                command = RollCall(check.id, word=str(post.message), heroic=throw == "heroic")
                yield seat, command, chat_request(post.channel, post.message)


def roll_posted_calls(database: Database, campaign: str) -> bool:
    """Roll each own call that has its post, and say whether there was one. One that the rules now refuse stays open."""
    has_rolled = False
    for seat, command, request in list(_posted_calls(Scope(database, campaign, "players"))):
        try:
            Member(database, campaign, None, seat).play(command, request)
            has_rolled = True
        except Refusal as refusal:
            if refusal.code not in BY_THE_RULES:
                raise
    return has_rolled
