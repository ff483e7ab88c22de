"""What /status shows a member, and whether a button still means what it did."""

from msgspec import Struct

from application.chat.members import Member
from application.chat.moves import Move, gms_moves_on, latest_result, moves_on, moves_on_ask, posted_moves
from application.queries.screen_model import BriefState, brief_state, read_second_chances
from application.scope import Scope, reading
from domain.characters.names import several
from domain.checks.damage import save_allowed_by
from domain.checks.throws import can_be_witnessed
from domain.hints import consult
from domain.log.chain import read_fingerprint
from domain.model.events import Appealed, TaskTried
from domain.refusals import final
from projections.documents.fight import FightDocument, fight_document
from projections.documents.roll import RollDocument, roll_document
from projections.text.narration import narrate

_MOST_CALLS = 10
_ON_ONE_RESULT = (
    "reroll",
    "reroll some",
    "paid boost",
    "boost points",
    "effect reroll",
    "effect reroll some",
    "effect boost",
)


class Status(Struct, kw_only=True):
    state: BriefState
    fight: FightDocument
    calls: list[RollDocument]
    asks: list[str]
    moves: list[Move]
    """What the member can do about their own calls and rolls, with the calls first. A GM also gets the asks."""


def read_status(member: Member) -> Status:
    seated = member.seat.characters if member.seat else ()
    chances = read_second_chances(member.scope, seated).rolls
    with reading(member.scope) as view:
        own = view.campaign.seated_ids(seated)
        calls = [view.check(each) for each in sorted(view.campaign.calls)]
        theirs = [check for check in calls if member.gm or check.call.who in own][:_MOST_CALLS]
        theirs += [view.check(each.check.id) for each in chances[:_MOST_CALLS]]
        # The state keeps an appeal without its words, so each ask is read from the log.
        asks = [view.archive.event(ask.position) for ask in view.campaign.asks if member.gm or ask.character in own]
        return Status(
            state=brief_state(view),
            fight=fight_document(view),
            calls=[roll_document(view, check) for check in calls[-_MOST_CALLS:]],
            asks=[narrate(view, ask) for ask in asks],
            moves=[move for check in theirs for move in moves_on(view, check)]
            + [move for ask in view.campaign.asks if member.gm for move in moves_on_ask(view, ask)],
        )


def unposted_moves(member: Member, check: int) -> list[Move]:
    """The moves on a roll that no post has a button for, as with a secret roll or a monster's sheet."""
    with reading(Scope(member.database, member.campaign, "players")) as view:
        seen = view.find(check)
        posted = {(move.name, move.effect) for move in posted_moves(view, seen)} if seen else set()
    with reading(member.scope) as view:
        moves = [*moves_on(view, view.check(check)), *gms_moves_on(view, view.check(check))]
    return [move for move in moves if (move.name, move.effect) not in posted]


def waiting_moves(scope: Scope, check: int) -> list[Move] | None:
    """The moves on a call, or None if it no longer waits."""
    with reading(scope) as view:
        return moves_on(view, view.check(check)) if check in view.campaign.calls else None


def ensure_current(scope: Scope, move: Move) -> None:
    position, _ = read_fingerprint(move.pin)
    with reading(scope) as view:
        if position > view.position or view.archive.fingerprint(position) != move.pin:
            raise final(
                "other_history", "that button is from another campaign, or from before a restore.", "see /status"
            )
        # Some rulebooks allow several rerolls or boosts, and there a double tap would pay for two.
        if move.name in _ON_ONE_RESULT and position != latest_result(view.check(move.number)):
            raise final(
                "result_changed",
                f"#{move.number} has changed since that button was made.",
                "use the buttons below its latest result, or see /status",
            )


def latest_pin(scope: Scope) -> str:
    with reading(scope) as view:
        return view.archive.fingerprint(view.position)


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


def read_appealed(scope: Scope, position: int) -> int:
    """The roll that the appeal at a position is about."""
    with reading(scope) as view:
        appeal = view.archive.event(position)
    assert isinstance(appeal, Appealed)
    return appeal.check


def read_roller(scope: Scope, check: int) -> str:
    with reading(scope) as view:
        return view.campaign.name_of(view.check(check).call.who)


def read_effect(scope: Scope, move: Move) -> str:
    with reading(scope) as view:
        return view.check(move.number).call.effects[move.effect].name


def read_save(scope: Scope, damage: int, who: str | None) -> tuple[str, dict[str, object]]:
    """The command and the options for the save that a roll of damage allows, by `who` or else by its targets.

    It is called if only players' characters make it, so that they roll it themselves. Otherwise it is rolled.
    """
    with reading(scope) as view:
        check = view.check(damage)
        if not (save := save_allowed_by(view, check)):
            raise final("no_save", f"#{damage} allows no save now.", consult("roll one yourself", "save"))
        who = who or ",".join(save.who)
        is_called = not (check.secret or any(each.npc for each in several(view.campaign, who)))
    terms = {"who": who, "what": save.what, "dc": save.dc, "hide_dc": save.hide_dc, "secret": check.secret}
    return ("call", terms | {"kind": "save"}) if is_called else ("save", terms)


def read_reroll_name(scope: Scope, check: int) -> str:
    with reading(scope) as view:
        return found.call.scheme.reroll_name if (found := view.find(check)) else "reroll"


def takes_a_word(scope: Scope, check: int) -> bool:
    with reading(scope) as view:
        return can_be_witnessed(view.check(check))
