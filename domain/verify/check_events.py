"""Whether each event about one check was allowed when it was recorded."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from domain import moves
from domain.campaigns.asks import ensure_may_ask_deal
from domain.characters.rewards import given_to, next_reward
from domain.checks.groups import ensure_in_tie, ensure_one_way, ensure_tied
from domain.checks.lock_guards import ensure_not_overruled
from domain.checks.rolls import ensure_heroic, ensure_waiting
from domain.checks.second_chances import (
    ensure_boost,
    ensure_boost_by,
    ensure_paid_boost,
    ensure_reroll,
    ensure_reroll_by,
    ensure_turnable,
)
from domain.checks.secrecy import ensure_attack_is_known, ensure_hidden, to_open
from domain.corrections.appeals import ensure_appealable, ensure_open
from domain.corrections.void import ensure_voidable, overridden_by
from domain.locks.reach import attempt_of
from domain.log.chain import seal
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.sessions import session_in_play
from domain.terms import BoostRule, RerollRule
from domain.text import tidy_name, tidy_text
from domain.verify.arithmetic import judge_modifiers, require
from domain.verify.obligations import Obligations


def _rolled(view: CampaignView, due: Obligations, check: Check, event: e.CheckRolled) -> None:
    ensure_waiting(check)
    if check.released:
        ensure_not_overruled(view, check)
        due.takes_back([check.id])
    is_its_own = (event.session, event.character) == (session_in_play(view.campaign), check.call.who)
    require(is_its_own, "roll_misfiled", "it is filed under another session or roller")
    if event.heroic:
        ensure_heroic(view.campaign, check.call)
        due.owe(e.PointSpent, view.campaign.who(check.call.who))


def _as_far_as_it_shows(due: Obligations, check: Check) -> Check:
    """The players lack the named numbers of a GM's character, so they can't judge formulas that may use those."""
    scheme = check.call.scheme
    if due.sees_secrets or not (check.call.veiled and scheme.numbers):
        return check
    if isinstance(scheme.reroll, RerollRule):
        scheme = replace(scheme, reroll=replace(scheme.reroll, when=""))
    if isinstance(scheme.boost, BoostRule):
        scheme = replace(scheme, boost=replace(scheme.boost, add="spent", when=""))
    return replace(check, call=replace(check.call, scheme=scheme))


def _paid(view: CampaignView, due: Obligations, check: Check, points: int) -> None:
    if points:
        roller = view.campaign.character(check.call.who)
        due.owe(e.PointSpent, roller.id, points)
        is_own = roller.points >= given_to(view.campaign, check, roller.id)
        require(is_own, "paid_with_its_reward", "it is paid for with the points that its own result gave")


def _rerolled(view: CampaignView, due: Obligations, check: Check, event: e.CheckRerolled) -> None:
    if event.effect is None:
        ensure_reroll(view, _as_far_as_it_shows(due, check), is_free=event.free is not None)
    else:
        _, effect = ensure_reroll_by(view, check, event.effect)
        require(event.free == effect.name, "wrong_reroll", "it names two causes")
        due.must_use_up(view.campaign, check, [effect])
    if event.free is None:
        _paid(view, due, check, check.call.scheme.reroll_rule.cost)
    else:
        tidy_name(event.free, "reason")


def _boosted(view: CampaignView, due: Obligations, check: Check, event: e.CheckBoosted) -> None:
    if event.effect is None:
        roll = ensure_boost(view, check, event.heroic)
        is_the_books = event.points == 1
        if event.heroic:
            shown = _as_far_as_it_shows(due, check)
            mods = ensure_paid_boost(view.campaign, shown, roll, event.points)
            is_the_books = event.mods == mods or shown.call.scheme.boost != check.call.scheme.boost
    else:
        _, effect = ensure_boost_by(view, check, event.effect)
        is_the_books = not event.heroic and event.mods == effect.boost
        due.must_use_up(view.campaign, check, [effect])
    require(event.mods and is_the_books, "wrong_boost", "its bonus is not one that the rules give")
    _paid(view, due, check, event.cost)


def _rewarded(view: CampaignView, due: Obligations, check: Check, event: e.CheckRewarded) -> None:
    told = e.CheckRewarded(event.check, event.character, event.balance, event.amount, event.due)
    require(told == next_reward(view.campaign, check), "wrong_reward", "these are not the points that its result gives")


def _dealt(view: CampaignView, due: Obligations, check: Check, event: e.CheckDealt) -> None:
    ensure_turnable(view, check, by_a_deal=True)
    who = view.campaign.who(check.call.who)
    require(view.campaign.debts.get(event.debt) == who, "debt_of_another", "its debt is somebody else's")
    due.owe(e.DealStruck, (event.debt, who))


def _collected(view: CampaignView, due: Obligations, check: Check, event: e.CheckCollected) -> None:
    ensure_turnable(view, check, by_a_deal=False)
    campaign = view.campaign
    sharers = campaign.played_with(campaign.character(check.call.who))
    debtor = campaign.who(event.debtor)
    require(debtor in {each.id for each in sharers}, "debt_of_another_player", "its debt is another player's")
    due.owe(e.DebtCollected, (event.debt, debtor))


def _owe_back(view: CampaignView, due: Obligations, check: Check) -> None:
    """The deal or the debt that went on a roll."""
    if check.collected:
        due.owe(e.DebtReturned, (check.collected.debt, view.campaign.who(check.collected.debtor)))
    elif check.dealt:
        due.owe(e.DealUndone, (check.dealt, view.campaign.who(check.call.who)))


def _restored(view: CampaignView, due: Obligations, check: Check, event: e.CheckRestored) -> None:
    due.owe(e.CheckRestored, check.id, -1)
    if cost := moves.BY_NAME[event.undone].cost(check):
        due.owe(e.PointReturned, view.campaign.who(check.call.who), cost)
    else:
        _owe_back(view, due, check)


def _voided(view: CampaignView, due: Obligations, check: Check, event: e.CheckVoided) -> None:
    ensure_voidable(view, check)
    due.owed.pop((e.CheckVoided, check.id), None)
    due.takes_back(overridden_by(check))
    due.takes_back_a_secret |= not due.knows_all_of(check)
    due.owe(e.PointReturned, view.campaign.who(check.call.who), check.points_spent)
    if check.collected or check.dealt in view.campaign.debts:
        _owe_back(view, due, check)
    tidy_text(event.why, "reason")


def _amended(view: CampaignView, due: Obligations, check: Check, event: e.CheckAmended) -> None:
    whole = view.whole(check)
    if whole.id not in due.amended:
        due.amended[whole.id] = attempt_of(view, whole), whole.call.task_key
    if event.undoes:
        is_asked = due.undoes == "amendment" and due.undone in {each.event.command for each in check.amendments[-1:]}
        require(is_asked or not due.knows_all_of(check), "undo_without_cause", "no undo takes that amendment back")
        due.owed.pop((e.CheckAmended, check.id), None)
    # The reason for another hidden DC travels with that DC.
    elif not event.call.hide_dc and event.purpose == "mend":
        tidy_text(event.why or "", "reason")


def _settled(view: CampaignView, due: Obligations, check: Check, event: e.ContestSettled) -> None:
    tied = ensure_tied(check)
    ensure_one_way(bool(event.again), bool(event.winner))
    if event.winner:
        ensure_in_tie(view.campaign, tied, event.winner)
    else:
        ensure_not_overruled(view, check)
        require(len(event.again) == len(tied), "tie_not_rolled_again", "not all of the tied ones roll again")


def _judged(view: CampaignView, due: Obligations, check: Check, event: e.GroupJudged) -> None:
    require(check.rounds, "not_a_group", "it is no group or contest")


def _keys_sealed(view: CampaignView, due: Obligations, check: Check, event: e.KeysSealed) -> None:
    require(
        tuple(map(seal, event.keys)) == check.events[0].seals,
        "wrong_keys",
        "they are not the keys that the call sealed",
    )


def _revealed(view: CampaignView, due: Obligations, check: Check, event: e.CheckRevealed) -> None:
    # The players can't tell what was kept from them of an imported roll.
    if (due.sees_secrets or not check.found) and not check.is_erased:
        ensure_hidden(check)
    if due.sees_secrets:
        ensure_attack_is_known(view, check)
        opened = [position for position, _ in event.opened]
        # An import opens a roll as its source showed it.
        parts = (each for each in check.events if check.found and isinstance(each, e.DcHidden | e.DiceHidden))
        kept = {each.position for each in parts}.difference(opened)
        expected = [position for position in to_open(view, check) if position not in kept]
        require(opened == expected, "wrong_reveal", "it opens too much or too little")


def _deal_asked(view: CampaignView, due: Obligations, check: Check, event: e.DealAsked) -> None:
    ensure_may_ask_deal(view, check)


def _appealed(view: CampaignView, due: Obligations, check: Check, event: e.Appealed) -> None:
    ensure_appealable(check)
    judge_modifiers(event.mods)


def _ruled(view: CampaignView, due: Obligations, check: Check, event: e.AppealRuled) -> None:
    ensure_open(check, event.appeal)


def _reopened(view: CampaignView, due: Obligations, check: Check, event: e.AppealReopened) -> None:
    rulings = [each.ruling for each in check.appeals if each.ruling and each.event.position == event.appeal]
    require(rulings and rulings[0].command == due.undone, "ruling_not_undone", "no undo takes its ruling back")


def _of_an_import(view: CampaignView, due: Obligations, check: Check, event: e.CheckEvent) -> None:
    require(check.found, "not_imported", "that roll was not imported")


def _dice_hidden(view: CampaignView, due: Obligations, check: Check, event: e.DiceHidden) -> None:
    imported = check.events[0]
    require(
        check.found and (imported.position + 1 == event.position or imported.is_erased),
        "hidden_dice_misplaced",
        "it doesn't follow the import of its roll",
    )
    require(
        event.is_erased or (check.latest(e.RollRetold) or imported).found.total in (None, event.found.total),
        "wrong_told_total",
        "the players were told another total",
    )


def _retold(view: CampaignView, due: Obligations, check: Check, event: e.RollRetold) -> None:
    told = check.latest(e.RollRetold) or check.events[0]
    require(check.found and told.is_erased, "retold_without_erasure", "what it takes the place of is not erased")


def _lock_set(view: CampaignView, due: Obligations, check: Check, event: e.LockSet) -> None:
    require(not check.call.group, "member_lock", "one roll of a group has no lock of its own")
    if check.released:
        require(due.may_stand_again(view, check), "lock_set_again", "a released lock is set again")


def _overridden(view: CampaignView, due: Obligations, check: Check, event: e.LockOverridden) -> None:
    require(event.lock in due.in_the_way, "lock_not_in_the_way", "that lock was not in the way")
    due.to_release.add(event.lock)
    tidy_text(event.why, "reason")


def _released(view: CampaignView, due: Obligations, check: Check, event: e.LockReleased) -> None:
    require(view.lock(check.id), "lock_not_standing", "that lock was not standing")
    # A public change keeps quiet about the secret tasks that it named.
    excused = due.has_withheld or (check.secret and due.names_secret_tasks)
    require(
        event.lapsed or check.id in due.to_release or excused,
        "release_without_cause",
        "a lock is released with no change or override",
    )


OF_A_CHECK: dict[type[e.Event], Callable[[CampaignView, Obligations, Check, Any], None]] = {
    e.CheckRolled: _rolled,
    e.CheckRerolled: _rerolled,
    e.DealAsked: _deal_asked,
    e.Appealed: _appealed,
    e.AppealRuled: _ruled,
    e.AppealReopened: _reopened,
    e.CheckBoosted: _boosted,
    e.CheckRewarded: _rewarded,
    e.CheckDealt: _dealt,
    e.CheckCollected: _collected,
    e.CheckRestored: _restored,
    e.CheckVoided: _voided,
    e.CheckAmended: _amended,
    e.CheckRevealed: _revealed,
    e.KeysSealed: _keys_sealed,
    e.ContestSettled: _settled,
    e.GroupJudged: _judged,
    e.ImportSuperseded: _of_an_import,
    e.OutcomeShown: _of_an_import,
    e.DiceHidden: _dice_hidden,
    e.RollRetold: _retold,
    e.LockSet: _lock_set,
    e.LockOverridden: _overridden,
    e.LockReleased: _released,
}
