"""Whether each event that is not about one check was allowed when it was recorded."""

from collections.abc import Callable, Iterable
from typing import Any

from domain.campaigns.asks import ensure_may_try
from domain.campaigns.house_rules import ensure_switches
from domain.campaigns.rulebook_changes import ensure_sheets_fit
from domain.characters.entries import ensure_entries, read_level, skill_value
from domain.characters.merges import balance_after_split
from domain.characters.points import (
    earned,
    ensure_points,
    ensure_points_are_on,
    ensure_room,
    is_due_a_point,
    within_the_cap,
)
from domain.characters.sheets import ensure_may_become, ensure_name_is_free, is_anothers_stand_in
from domain.characters.skills import ability_named
from domain.checks.second_chances import ensure_deal_is_free, oldest_debt
from domain.corrections.undo import ensure_undoable, released_by_change
from domain.dice.modifiers import read_number
from domain.dice.schemes import ensure_condition
from domain.dice.settings import ensure_in_range
from domain.effects.commands import ensure_room_for
from domain.locks.release import changed_locks, ensure_releasable
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.index_keys import replaced_key
from domain.model.view import CampaignView
from domain.rulebooks import rulebook_of
from domain.sessions import ensure_in_session, ensure_session
from domain.text import task_key, tidy_task, tidy_text
from domain.verify.arithmetic import judge_modifiers, require
from domain.verify.erasures import judge_erasure
from domain.verify.fights import OF_A_FIGHT
from domain.verify.obligations import Obligations
from domain.verify.tidying import OF_TIDYING

_UNDONE_BY: dict[str, type[e.Event]] = {"roll": e.CheckVoided, "amendment": e.CheckAmended}


def _created(view: CampaignView, due: Obligations, event: e.CampaignCreated) -> None:
    require(event.position == 1, "begins_twice", "the campaign begins twice")


def _rules_set(view: CampaignView, due: Obligations, event: e.RulesSet) -> None:
    ensure_switches(view.campaign, event.switches)


def _loaded(view: CampaignView, due: Obligations, event: e.RulesLoaded) -> None:
    ensure_sheets_fit(view.campaign, rulebook_of(event.rules))
    due.capped += view.campaign.characters


def _paired(view: CampaignView, due: Obligations, event: e.SkillPaired) -> None:
    if event.ability is not None:
        ability_named(view.campaign, event.ability)


def _started(view: CampaignView, due: Obligations, event: e.SessionStarted) -> None:
    campaign = view.campaign
    require(
        not campaign.session and event.session == campaign.sessions + 1,
        "session_order",
        "the sessions are out of order",
    )
    due.present += campaign.characters


def _titled(view: CampaignView, due: Obligations, event: e.SessionTitled) -> None:
    ensure_session(view.campaign, event.session)


def _ended(view: CampaignView, due: Obligations, event: e.SessionEnded) -> None:
    require(event.session == ensure_in_session(view.campaign), "wrong_session", "that session was not open")


def _entered(view: CampaignView, due: Obligations, event: e.SceneEntered) -> None:
    name = event.name if event.returned and due.undoes == "fight" else tidy_task(event.name, "scene")
    require(event.key == task_key(name), "wrong_scene_key", "it is filed under another name")


def _added(view: CampaignView, due: Obligations, event: e.CharacterAdded) -> None:
    known = view.campaign.characters.get(event.character)
    is_new = (not known or known.unseen or event.is_secret) and event.character not in view.campaign.merged
    require(is_new, "added_twice", "that character was there already")
    _named(view, due, event)
    due.joined.add(event.character)
    if known:
        due.introduced.add(event.character)


def _named(view: CampaignView, due: Obligations, event: e.CharacterAdded | e.CharacterRenamed) -> None:
    if event.is_erased:
        return
    ensure_name_is_free(view.campaign, event.name, event.character)
    # Format 1, whose events have no words beside them, knew no erasure and so kept no name for it.
    is_reserved = event.words_hash and is_anothers_stand_in(event.name, event.character)
    require(not is_reserved, "reserved_name", f'"{event.name}" is kept for a character whose name is erased')


def _recast(view: CampaignView, due: Obligations, event: e.CharacterRecast) -> None:
    if view.campaign.characters[event.character].npc:
        due.joined.add(event.character)


def _retired(view: CampaignView, due: Obligations, event: e.CharacterRetired) -> None:
    # Someone who was retired in secret is retired again for the players who meet them.
    if event.character not in due.introduced:
        ensure_may_become(view.campaign.characters[event.character], event.retired)
    due.joined.add(event.character)


def _sheet_set(view: CampaignView, due: Obligations, event: e.SheetSet) -> None:
    campaign, sheet = view.campaign, event.sheet
    # What an earlier rulebook left on a sheet may stay there.
    is_strict = campaign.rules_since == 1
    read_level(campaign, sheet.level)
    ensure_entries(campaign, level=sheet.level != 1 and is_strict, focus=bool(sheet.focus) and is_strict)
    for ability in (*sheet.abilities, *sheet.focus, *sheet.pairs.values()):
        ability_named(campaign, ability)
    for ability, number in sheet.abilities.items():
        read_number(number, f"number for {ability}")
    for skill, value in sheet.ratings.items():
        if is_strict or isinstance(value, str):
            skill_value(campaign, skill, str(value))
    if is_strict:
        _judge_settings(campaign, sheet.numbers.items(), is_whole=True)


def _judge_settings(campaign: Campaign, settings: Iterable[tuple[str, int]], is_whole: bool) -> None:
    for name, value in settings:
        number = campaign.book.numbers.get(name)
        require(number, "unknown_number", "it sets a number that the rulebook lacks")
        assert number
        ensure_in_range(number, value, is_whole)


def _effect_added(view: CampaignView, due: Obligations, event: e.EffectAdded) -> None:
    ensure_room_for(view.campaign.characters[event.character], event.effect)
    judge_modifiers(event.effect.mods + event.effect.boost)
    if event.effect.reroll:
        ensure_condition(event.effect.reroll)
    _judge_settings(view.campaign, event.effect.numbers, is_whole=False)


def _effect_ended(view: CampaignView, due: Obligations, event: e.EffectEnded) -> None:
    require(
        event.effect in view.campaign.characters[event.character].effects,
        "no_such_effect",
        "that effect was not standing",
    )
    if event.used_by and (check := view.find(event.used_by)) and due.knows_all_of(check):
        is_used = event.effect.once and any(each.name == event.effect.name for each in check.call.effects)
        require(is_used, "effect_not_used", f"#{check.id} doesn't use it up")


def _retry_asked(view: CampaignView, due: Obligations, event: e.RetryAsked) -> None:
    ensure_may_try(view.campaign.characters[event.character], event.how or "")
    require(view.lock(event.standing), "nothing_stands", f"#{event.standing} has no result that stands")


def _points(view: CampaignView, due: Obligations, event: Any) -> None:
    campaign, kind = view.campaign, type(event)
    character = campaign.characters[event.character]
    if kind is e.PointReturned:
        change = within_the_cap(campaign, character.points + event.points) - character.points
    else:
        change = -event.points if kind is e.PointSpent else event.amount
    ensure_points(campaign, character, -change)
    require(
        event.balance == character.points + change,
        "wrong_balance",
        f"{character.name} had {campaign.book.points.counted(character.points)}",
    )
    if kind is e.PointEarned:
        is_due = is_due_a_point(campaign, character) and change == earned(campaign, character)
        require(is_due, "point_not_due", f"{character.name} was not due a point")
    elif kind is e.PointsGranted:
        # The limit on a typed amount doesn't hold here: a merge or a new rulebook's cap can move more at once.
        require(change, "bad_amount", "it gives and takes no point")
        ensure_room(campaign, character, change)
    else:
        require(event.points > 0, "bad_amount", "it gives and takes no point")
        due.owe(kind, event.character, -event.points)
    if kind is e.PointSpent:
        ensure_points_are_on(campaign)


def _debts(view: CampaignView, due: Obligations, event: e.DebtEvent) -> None:
    campaign = view.campaign
    character = campaign.character(event.character)
    if isinstance(event, e.DealStruck):
        ensure_deal_is_free(campaign, character)
        require(event.debt == campaign.last_debt + 1, "debt_order", "the debts are out of order")
    elif isinstance(event, e.DebtReturned):
        require(
            event.debt <= campaign.last_debt and event.debt not in campaign.debts,
            "debt_not_collected",
            "that debt was not collected",
        )
    else:
        is_next = isinstance(event, e.DealUndone) or event.debt == oldest_debt(campaign, character)
        require(campaign.debts.get(event.debt) == event.character, "debt_not_owed", "that debt was not owed")
        require(is_next, "older_debt_first", "an older debt comes first")
    due.owe(type(event), (event.debt, character.id), -1)


def _changed(view: CampaignView, due: Obligations, event: e.SituationChanged) -> None:
    ensure_releasable(view, event.tasks, event.everything, event.checks)
    released = changed_locks(view, list(map(task_key, event.tasks)), event.everything, event.checks)
    due.to_release.update(lock.check for lock in released)
    due.names_secret_tasks = bool(event.tasks)
    tidy_text(event.why, "reason")


def _undone(view: CampaignView, due: Obligations, event: e.CommandUndone) -> None:
    check = view.check(event.of) if event.of else None
    due.undoes, due.undone = event.what, event.undone
    if check:
        due.owe(_UNDONE_BY.get(event.what, e.CheckRestored), check.id)
    if check and not due.knows_all_of(check):
        due.takes_back_a_secret = True
        return
    undoing = ensure_undoable(view, event.undone)
    is_that = (undoing.main.command, undoing.what, undoing.check) == (event.undone, event.what, check)
    require(is_that, "wrong_undo", "it is not what that command did")
    if isinstance(merge := undoing.main, e.CharacterMerged):
        due.owe(e.CharacterSplit, (merge.character, merge.into))
        due.balances[merge.into] = balance_after_split(view.campaign.characters[merge.into], undoing.events)
    due.takes_back(each.id for each in released_by_change(view, undoing.events))


def _imported(view: CampaignView, due: Obligations, event: e.Brought) -> None:
    campaign = view.campaign
    cast = (event.character, *event.targets, *event.fell) if isinstance(event, e.RollImported) else ()
    require(
        event.session == campaign.session and all(who in campaign.characters for who in cast),
        "import_misfiled",
        "it is filed wrongly",
    )
    if event.watched:
        due.watched.add(event.character)


def _chat_retold(view: CampaignView, due: Obligations, event: e.ChatRetold) -> None:
    is_earlier = len(event.replaces) == 1 and 0 < event.first < event.position
    line = view.archive.event(event.first) if is_earlier else None
    is_so = is_earlier and not due.sees_secrets
    if line:
        is_so = isinstance(line, e.ChatImported) and (line.is_erased or event.is_erased or line.text == event.text)
    require(is_so, "line_misquoted", "it repeats no line of chat")


def _tried(view: CampaignView, due: Obligations, event: e.TaskTried) -> None:
    ensure_may_try(view.campaign.characters[event.character], event.how or "")
    tidy_task(event.task)


def _noted(view: CampaignView, due: Obligations, event: e.NoteAdded) -> None:
    tidy_text(event.text, "note")
    is_summary = type(event) is e.SummaryWritten
    require(
        (event.session <= view.campaign.sessions or event.replaces)
        and (not is_summary or (event.session and not event.private)),
        "note_misfiled",
        "it is filed under no session that there was",
    )


def judge_star(view: CampaignView, due: Obligations, event: e.Starred) -> None:
    line = view.archive.event(event.line) if 0 < event.line < event.position else None
    if event.check and not line:
        # The players have the notes of a revealed roll only inside its reveal.
        line = next((each for each in view.check(event.check).events if each.position == event.line), None)
    retold = (each for each in view.archive.about(replaced_key(event.line)) if each.position < event.position)
    tellings = (each for each in (line, *retold) if isinstance(each, e.NoteAdded))
    is_so = any((each.check, each.private) == (event.check, event.private) for each in tellings)
    require(is_so if event.line else event.check and not event.private, "star_misplaced", "it marks no roll or note")


OF_THE_CAMPAIGN: dict[type[e.Event], Callable[[CampaignView, Obligations, Any], None]] = {
    e.CampaignCreated: _created,
    e.RulesSet: _rules_set,
    e.RulesLoaded: _loaded,
    e.SkillPaired: _paired,
    e.SessionStarted: _started,
    e.SessionTitled: _titled,
    e.SessionEnded: _ended,
    e.SceneEntered: _entered,
    e.SituationChanged: _changed,
    e.CommandUndone: _undone,
    e.WordsErased: judge_erasure,
    e.CharacterAdded: _added,
    e.CharacterRenamed: _named,
    e.CharacterRecast: _recast,
    e.CharacterRetired: _retired,
    e.SheetSet: _sheet_set,
    e.EffectAdded: _effect_added,
    e.EffectEnded: _effect_ended,
    e.RetryAsked: _retry_asked,
    e.RollImported: _imported,
    e.ChatImported: _imported,
    e.ChatRetold: _chat_retold,
    e.NoteAdded: _noted,
    e.SummaryWritten: _noted,
    e.Starred: judge_star,
    e.TaskTried: _tried,
    **OF_TIDYING,
    **OF_A_FIGHT,
    **dict.fromkeys((e.PointEarned, e.PointsGranted, e.PointSpent, e.PointReturned), _points),
    **dict.fromkeys((e.DealStruck, e.DealUndone, e.DebtCollected, e.DebtReturned), _debts),
}
