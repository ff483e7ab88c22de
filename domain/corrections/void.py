"""Striking a roll. It stays in the log, and what was spent on it comes back."""

from collections.abc import Sequence
from typing import Annotated

from domain.characters.raises import follow_rerolls
from domain.characters.rewards import refund
from domain.checks.options import Id
from domain.commands import Command, means
from domain.corrections.rulings import uphold_what_is_granted
from domain.declarations import declare
from domain.effects.uses import give_back, still_used_by
from domain.hints import WHY, consult, run
from domain.locks.results import follow_result, stand_again
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import final, not_allowed
from domain.text import tidy_text


class Void(Command, frozen=True):
    """Cancel a roll, an open call, or a whole group or contest. Points spent on it come back."""

    id: Id
    why: Annotated[str, means("Why it should not count.", "TEXT")]


def ensure_voidable(view: CampaignView, check: Check) -> None:
    if check.void:
        raise final("void", f"#{check.id} is void already.", run("see it", "audit", check=check.id))
    if (group := check.call.group) and not view.check(group).void:
        raise not_allowed(
            "part_of_a_group",
            f"#{check.id} is one roll of a {check.call.kind}, which can only be voided as a whole.",
            run("void it all", "void", id=group, why=WHY),
            consult("mend this roll", "amend", id=check.id),
        )


def overridden_by(check: Check) -> list[int]:
    """The results that stand again when this one is void."""
    return [] if check.released else [event.lock for event in check.events if isinstance(event, e.LockOverridden)]


def void(draft: Draft, command: Void) -> None:
    strike(draft, [draft.check(command.id)], command.why)


def strike(draft: Draft, rolls: Sequence[Check], why: str) -> None:
    """What they overrode stands again only at the end, since each would keep it from standing."""
    for whole in rolls:
        ensure_voidable(draft, whole)
        for check in [whole, *map(draft.check, whole.members)]:
            draft.emit(e.CheckVoided(check.id, tidy_text(why, "reason")))
            refund(draft, check, check.points_spent)
            follow_rerolls(draft, check, len(check.rerolls), 0)
            settle_debts(draft, check)
            give_back(draft, still_used_by(draft, check))
            uphold_what_is_granted(draft, check)
        follow_result(draft, whole)
    stand_again(draft, *(draft.check(each) for whole in rolls for each in overridden_by(whole)))


def settle_debts(draft: Draft, check: Check) -> None:
    if check.dealt in draft.campaign.debts:
        draft.emit(e.DealUndone(draft.campaign.debts[check.dealt], check.dealt))
    if check.collected:
        draft.emit(e.DebtReturned(check.collected.debtor, check.collected.debt))


DECLARED = (declare("void", Void, void, "id", example='1 --why "rolled by mistake"', answer="roll"),)
