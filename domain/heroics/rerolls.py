"""Rerolls, deals and collected debts."""

from typing import Annotated

from domain.characters.points import spend_point
from domain.characters.raises import follow_rerolls
from domain.characters.rewards import ensure_can_pay
from domain.checks.options import Id, Word
from domain.checks.second_chances import ensure_collect, ensure_deal, ensure_reroll, ensure_reroll_by
from domain.checks.throws import ensure_witnessable, thrown_or_witnessed
from domain.checks.verdicts import follow_roll
from domain.commands import Command, means
from domain.declarations import declare
from domain.dice.conditions import first_stands
from domain.dice.judge import judge_again, throw_of
from domain.dice.rethrows import thrown_again
from domain.effects.uses import use_up
from domain.heroics.places import ensure_places, read_places
from domain.hints import consult, without
from domain.model import events as e
from domain.model.check import Check
from domain.model.recent_commands import standing_commands
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import THE_GMS_SHEET
from domain.text import tidy_name


class Reroll(Command, frozen=True):
    """Roll again on the same terms. In most games that costs a point, and the new result counts."""

    id: Annotated[int | None, means("The roll's id. Default: the latest roll.")] = None
    dice: Annotated[tuple[int | str, ...], means("Real dice: the faces of those that are thrown now.", "FACES")] = ()
    word: Word = None
    free: Annotated[str | None, means("Spend no point, for this reason, such as a feat. Once a roll.", "WHY")] = None
    effect: Annotated[str | None, means("Spend no point, since this effect allows the reroll.", "NAME")] = None
    only: Annotated[
        tuple[int | str, ...], means("The dice to throw again, by their places from the left, like 2,5.", "PLACES")
    ] = ()


class Deal(Command, frozen=True):
    """Turn a player's d20 into a natural 20. The GM is then owed a natural 1."""

    id: Id


class Collect(Command, frozen=True):
    """Collect a debt: turn a d20 of the player who owes it into a natural 1."""

    id: Id


def _latest_roll(draft: Draft) -> Check:
    for events in standing_commands(draft):
        for event in reversed(events):
            check = draft.find(event.check) if isinstance(event, e.CheckRolled | e.RollImported) else None
            if check and not (check.void or check.is_erased):
                return check
    raise not_allowed("nothing_rolled", "nothing has been rolled yet.", consult("make a check first", "check"))


def reroll(draft: Draft, command: Reroll) -> None:
    check = _latest_roll(draft) if command.id is None else draft.check(command.id)
    if command.effect is None:
        before, effect = ensure_reroll(draft, check, is_free=command.free is not None), None
        free = None if command.free is None else tidy_name(command.free, "reason")
    elif command.free is None:
        before, effect = ensure_reroll_by(draft, check, command.effect)
        free = THE_GMS_SHEET if check.call.veiled else effect.name
    else:
        raise bad_input(
            "reroll_one_way",
            "a reroll can be free or come from an effect, but not both.",
            without("free"),
            without("effect"),
        )
    ensure_witnessable(check, command.word)
    call = check.call
    if not free and (cost := call.scheme.reroll_rule.cost):
        ensure_can_pay(draft.campaign, check, cost)
        spend_point(draft, call.who, cost)
    ensure_places(throw_of(call, check.heroic, before), only := read_places(command.only))
    new, witness = thrown_or_witnessed(
        draft,
        check,
        command.dice,
        command.word,
        lambda source: thrown_again(call, check.heroic, before, only, source).roll,
    )
    roll, lost = (before, new) if first_stands(call, before, new) else (new, None)
    named = effect.name if effect and not call.veiled else None
    draft.emit(e.CheckRerolled(check.id, roll, witness, free, named, only, lost))
    follow_rerolls(draft, check, len(check.rerolls) - 1, len(check.rerolls))
    use_up(draft, check, [effect] if effect else ())
    follow_roll(draft, check)


def deal(draft: Draft, command: Deal) -> None:
    check = draft.check(command.id)
    roll = judge_again(check.call, check.heroic, ensure_deal(draft, check), turned=20)
    debt = draft.emit(e.DealStruck(draft.campaign.who(check.call.who), draft.campaign.last_debt + 1)).debt
    draft.emit(e.CheckDealt(check.id, roll, debt))
    follow_roll(draft, check)


def collect(draft: Draft, command: Collect) -> None:
    check = draft.check(command.id)
    before, debt = ensure_collect(draft, check)
    debtor = draft.emit(e.DebtCollected(draft.campaign.debts[debt], debt)).character
    roll = judge_again(check.call, check.heroic, before, turned=1)
    draft.emit(e.CheckCollected(check.id, roll, debt, debtor))
    follow_roll(draft, check)


DECLARED = (
    declare("reroll", Reroll, reroll, "id", example="1", answer="roll", seat="id dice word effect only"),
    declare("deal", Deal, deal, "id", example="1", answer="roll"),
    declare("collect", Collect, collect, "id", example="5", answer="roll"),
)
