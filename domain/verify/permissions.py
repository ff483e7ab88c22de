"""Whether each event was allowed when it was recorded."""

from collections.abc import Callable
from typing import Any

from domain.campaigns.house_rules import ensure_switches
from domain.checks.groups import ensure_tied
from domain.checks.rolls import ensure_heroic, ensure_not_overruled, ensure_waiting
from domain.heroics.points import ensure_points, ensure_points_are_on, is_due_a_point
from domain.heroics.second_chances import ensure_deal_is_free, ensure_reachable, ensure_reroll
from domain.locks.release import changed_locks
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import task_key
from domain.verify.arithmetic import require
from domain.verify.obligations import Obligations

_GM_ONLY = (e.DcHidden, e.DiceHidden, e.SheetVeiled, e.KeysSealed)
_EITHER = (e.MessagesSkipped, e.SkillPaired, e.SituationChanged, e.CommandUndone, e.NoteAdded)


def belongs_to_the_gm(view: CampaignView, event: Any, check: Check | None) -> bool:
    """Whether an event must be the GM's alone. A grant or a release hidden from the table fails here."""
    kind, characters = type(event), view.campaign.characters
    if kind in _GM_ONLY:
        return True
    if kind in _EITHER or kind is e.RollImported or (kind is e.CheckCalled and not event.call.group):
        return bool(event.is_secret)
    if kind is e.CheckCalled:
        return view.check(event.call.group).secret
    if kind is e.LockOverridden:
        return bool(check and check.secret) or view.check(event.lock).secret
    if check:
        return check.secret and kind is not e.CheckRevealed
    if kind is e.SheetSet:
        return characters[event.character].npc
    if kind is e.CharacterAdded:
        return bool(event.is_secret and event.npc and event.character not in characters)
    if isinstance(event, e.CharacterEvent) and not isinstance(event, e.PointEvent | e.DebtEvent):
        return characters[event.character].unseen
    return False


def _started(campaign: Campaign, due: Obligations, event: e.SessionStarted) -> None:
    require(not campaign.session and event.session == campaign.sessions + 1, "the sessions are out of order")
    due.present += campaign.characters


def _added(campaign: Campaign, due: Obligations, event: e.CharacterAdded) -> None:
    known = campaign.characters.get(event.character)
    require(not known or known.unseen, "that character was there already")
    due.present.append(event.character)


def _points(campaign: Campaign, due: Obligations, event: Any) -> None:
    character, kind = campaign.characters[event.character], type(event)
    change = event.amount if kind is e.PointsGranted else -1 if kind is e.PointSpent else 1
    ensure_points(character, -change)
    require(event.balance == character.points + change, f"{character.name} had {character.points} heroic points")
    if kind is e.PointEarned:
        require(is_due_a_point(campaign, character), f"{character.name} was not due a point")
    elif kind is not e.PointsGranted:
        due.owe(kind, event.character, -1)
    if kind is e.PointSpent:
        ensure_points_are_on(campaign)


def _debts(campaign: Campaign, due: Obligations, event: e.DebtEvent) -> None:
    if isinstance(event, e.DealStruck):
        require(event.debt == campaign.last_debt + 1, "the debts are out of order")
    elif isinstance(event, e.DebtReturned):
        require(event.debt <= campaign.last_debt and event.debt not in campaign.debts, "that debt was not collected")
    else:
        require(campaign.debts.get(event.debt) == event.character, "that debt was not owed")
    due.owe(type(event), event.debt, -1)


_OF_THE_CAMPAIGN: dict[type[e.Event], Callable[[Campaign, Obligations, Any], None]] = {
    e.CampaignCreated: lambda _, __, event: require(event.position == 1, "the campaign begins twice"),
    e.RulesSet: lambda campaign, _, event: ensure_switches(campaign.switches, event.switches),
    e.SessionStarted: _started,
    e.SessionEnded: lambda campaign, _, event: require(event.session == campaign.session, "that session was not open"),
    e.SceneEntered: lambda _, __, event: require(event.key == task_key(event.name), "it is filed under another name"),
    e.CharacterAdded: _added,
    **dict.fromkeys((e.PointEarned, e.PointsGranted, e.PointSpent, e.PointReturned), _points),
    **dict.fromkeys((e.DealUndone, e.DebtCollected, e.DebtReturned), _debts),
}


def allow(view: CampaignView, due: Obligations, event: Any) -> None:
    """Judge an event that is not about one check."""
    kind, campaign = type(event), view.campaign
    if judge := _OF_THE_CAMPAIGN.get(kind):
        judge(campaign, due, event)
    elif kind is e.DealStruck:
        ensure_deal_is_free(campaign, campaign.characters[event.character])
        _debts(campaign, due, event)
    elif kind is e.SituationChanged:
        released = changed_locks(view, list(map(task_key, event.tasks)), event.everything, event.checks)
        due.to_release.update(lock.check for lock in released)
        due.names_secret_tasks = bool(event.tasks)
    elif kind is e.CommandUndone:
        require(0 < event.undone < event.position, "it takes back a command that never was")
        due.may_stand_again = True


def _rolled(view: CampaignView, due: Obligations, check: Check, event: e.CheckRolled) -> None:
    if check.roll or check.void or check.rounds or check.found:
        ensure_waiting(check)
    if check.released:
        ensure_not_overruled(view, check)
        due.may_stand_again = True
    require(event.session == view.campaign.session and event.character == check.call.who, "it is filed wrongly")
    if event.heroic:
        ensure_heroic(view.campaign, check.call)
        due.owe(e.PointSpent, check.call.who)


def _rerolled(view: CampaignView, due: Obligations, check: Check, event: e.CheckRerolled) -> None:
    ensure_reroll(view, check)
    due.owe(e.PointSpent, check.call.who)


def _dealt(view: CampaignView, due: Obligations, check: Check, event: e.CheckDealt) -> None:
    ensure_reachable(view, check, second_try=True)
    require(view.campaign.debts.get(event.debt) == check.call.who, "its debt is somebody else's")
    due.owe(e.DealStruck, event.debt)


def _collected(view: CampaignView, due: Obligations, check: Check, event: e.CheckCollected) -> None:
    ensure_reachable(view, check, second_try=False)
    campaign = view.campaign
    sharers = campaign.played_with(campaign.characters[check.call.who])
    require(event.debtor in {each.id for each in sharers}, "its debt is another player's")
    due.owe(e.DebtCollected, event.debt)


def _restored(view: CampaignView, due: Obligations, check: Check, event: e.CheckRestored) -> None:
    if event.undone == "reroll":
        due.owe(e.PointReturned, check.call.who)
    elif check.collected:
        due.owe(e.DebtReturned, check.collected.debt)
    else:
        due.owe(e.DealUndone, check.dealt)


def _voided(view: CampaignView, due: Obligations, check: Check, event: e.CheckVoided) -> None:
    require(not check.void, "it was void already")
    due.may_stand_again = True
    due.owe(e.PointReturned, check.call.who, check.points_spent)
    if check.dealt in view.campaign.debts:
        due.owe(e.DealUndone, check.dealt)
    if check.collected:
        due.owe(e.DebtReturned, check.collected.debt)


def _settled(view: CampaignView, due: Obligations, check: Check, event: e.ContestSettled) -> None:
    tied = ensure_tied(check)
    if event.again:
        ensure_not_overruled(view, check)
    require(event.winner in tied if event.winner else len(event.again) == len(tied), "it is not between the tied ones")


def _dice_hidden(view: CampaignView, due: Obligations, check: Check, event: e.DiceHidden) -> None:
    imported = check.events[0]
    require(check.found and imported.position + 1 == event.position, "it doesn't follow the import of its roll")
    require(imported.found.total in (None, event.found.total), "the players were told another total")


def _lock_set(view: CampaignView, due: Obligations, check: Check, event: e.LockSet) -> None:
    require(not check.call.group, "one roll of a group has no lock of its own")
    if check.released:
        due.stood_again.append(check.id)


def _overridden(view: CampaignView, due: Obligations, check: Check, event: e.LockOverridden) -> None:
    require(event.lock in due.in_the_way, "that lock was not in the way")
    due.to_release.add(event.lock)


def _released(view: CampaignView, due: Obligations, check: Check, event: e.LockReleased) -> None:
    require(view.lock(check.id), "that lock was not standing")
    # A public change keeps quiet about the secret tasks that it named.
    excused = due.has_withheld or (check.secret and due.names_secret_tasks)
    require(event.lapsed or check.id in due.to_release or excused, "a lock is released with no change or override")


OF_A_CHECK: dict[type[e.Event], Callable[[CampaignView, Obligations, Check, Any], None]] = {
    e.CheckRolled: _rolled,
    e.CheckRerolled: _rerolled,
    e.CheckDealt: _dealt,
    e.CheckCollected: _collected,
    e.CheckRestored: _restored,
    e.CheckVoided: _voided,
    e.ContestSettled: _settled,
    e.DiceHidden: _dice_hidden,
    e.LockSet: _lock_set,
    e.LockOverridden: _overridden,
    e.LockReleased: _released,
}
