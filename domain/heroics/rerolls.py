"""Rerolls, deals and collected debts."""

from typing import Annotated

from domain.checks.options import Faces, Id, Word
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.dice.judge import judge_again, main_dice, with_main_dice
from domain.dice.throws import ensure_witnessable, throw_or_witness
from domain.heroics.points import spend_point
from domain.heroics.second_chances import ensure_collect, ensure_deal, ensure_reroll
from domain.hints import consult
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft
from domain.refusals import not_allowed


class Reroll(Command, frozen=True):
    """Spend a heroic point to roll a d20 again on the same terms. The second result counts."""

    id: Annotated[int | None, means("The roll's id. Default: the latest roll.")] = None
    dice: Faces = ()
    word: Word = None


class Deal(Command, frozen=True):
    """Turn a player's d20 into a natural 20. The GM is then owed a natural 1."""

    id: Id


class Collect(Command, frozen=True):
    """Collect a debt: turn a d20 of the player who owes it into a natural 1."""

    id: Id


def _latest_roll(draft: Draft) -> Check:
    position = draft.campaign.position
    while position > 0:
        events = draft.archive.command(position)
        for event in () if e.is_a_watchs(events) else reversed(events):
            if isinstance(event, e.CheckRolled | e.RollImported) and not draft.check(event.check).void:
                return draft.check(event.check)
        position = events[0].position - 1
    raise not_allowed("nothing_rolled", "nothing has been rolled yet.", consult("make a check first", "check"))


def reroll(draft: Draft, command: Reroll) -> None:
    check = _latest_roll(draft) if command.id is None else draft.check(command.id)
    call, before = check.call, ensure_reroll(draft, check)
    ensure_witnessable(check, command.word)
    spend_point(draft, call.who)
    thrown, witness = throw_or_witness(draft, check, main_dice(call, check.heroic), command.dice, command.word)
    draft.emit(e.CheckRerolled(check.id, with_main_dice(call, check.heroic, before, *thrown), witness), check.secret)
    follow_roll(draft, check)


def deal(draft: Draft, command: Deal) -> None:
    check = draft.check(command.id)
    roll = judge_again(check.call, check.heroic, ensure_deal(draft, check), turned=20)
    debt = draft.emit(e.DealStruck(check.call.who, draft.campaign.last_debt + 1)).debt
    draft.emit(e.CheckDealt(check.id, roll, debt), check.secret)
    follow_roll(draft, check)


def collect(draft: Draft, command: Collect) -> None:
    check = draft.check(command.id)
    before, debt = ensure_collect(draft, check)
    debtor = draft.emit(e.DebtCollected(draft.campaign.debts[debt], debt)).character
    roll = judge_again(check.call, check.heroic, before, turned=1)
    draft.emit(e.CheckCollected(check.id, roll, debt, debtor), check.secret)
    follow_roll(draft, check)
