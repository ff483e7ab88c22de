"""What /status shows a member, and whether a button still means what it did."""

from msgspec import Struct

from application.chat.bulletins import Move, latest_result, moves_on, pin
from application.chat.members import Member
from application.queries.glance import BriefState, brief_state, read_second_chances
from application.scope import Scope, reading
from domain.checks.throws import can_be_witnessed
from domain.log.chain import read_fingerprint
from domain.model.events import TaskTried
from domain.refusals import final
from projections.documents.roll import RollDocument, roll_document
from projections.text.narration import narrate

_MOST_CALLS = 10


class Status(Struct, kw_only=True):
    state: BriefState
    calls: list[RollDocument]
    asks: list[str]
    moves: list[Move]
    """What the member can do about their own calls and rolls, with the calls first."""


def read_status(member: Member) -> Status:
    seated = member.seat.characters if member.seat else ()
    chances = read_second_chances(member.scope, seated).rolls
    with reading(member.scope) as view:
        own = [who for each in view.campaign.seated(seated) for who in view.campaign.ids_of(each)]
        calls = [view.check(each) for each in sorted(view.campaign.calls)]
        theirs = [check for check in calls if member.gm or check.call.who in own][:_MOST_CALLS]
        theirs += [view.check(each.check.id) for each in chances[:_MOST_CALLS]]
        return Status(
            state=brief_state(view),
            calls=[roll_document(view, check) for check in calls[-_MOST_CALLS:]],
            asks=[narrate(view, ask) for ask in view.campaign.asks if member.gm or ask.character in own],
            moves=[move for check in theirs for move in moves_on(view, check)],
        )


def ensure_current(scope: Scope, move: Move) -> None:
    position, _ = read_fingerprint(move.pin)
    with reading(scope) as view:
        if position > view.position or pin(view, position) != move.pin:
            raise final(
                "other_history", "that button is from another campaign, or from before a restore.", "see /status"
            )
        # Some rulebooks allow several rerolls or boosts, and there a double tap would pay for two.
        if move.name in ("reroll", "paid boost") and position != latest_result(view.check(move.number)):
            raise final(
                "result_changed",
                f"#{move.number} has changed since that button was made.",
                "use the buttons below its latest result, or see /status",
            )


def latest_pin(scope: Scope) -> str:
    with reading(scope) as view:
        return pin(view, view.position)


def ensure_still_latest(scope: Scope, pinned: str) -> None:
    """For an undo of "the latest command" that had to wait, and would now take back a different one."""
    if latest_pin(scope) != pinned:
        raise final("log_moved_on", "more has been recorded since you typed that.", "type it again")


def read_try(scope: Scope, position: int) -> dict[str, str]:
    """Who tries what and how, as the terms of a call."""
    with reading(scope) as view:
        for ask in view.campaign.asks:
            if isinstance(ask, TaskTried) and ask.position == position:
                return {"who": view.campaign.name_of(ask.character), "task": ask.task, "how": ask.how or ""}
    raise final("ask_answered", "that has been answered already.", "see /status")


def takes_a_word(scope: Scope, check: int) -> bool:
    with reading(scope) as view:
        return can_be_witnessed(view.check(check))
