"""How each event moves a campaign on. Nothing here judges: events already hold their results."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from domain.model import events as e
from domain.model import fight
from domain.model.campaign import Campaign, Character
from domain.model.combat import (
    effect_added,
    effect_ended,
    end_temporary_effects,
    fight_ended,
    fight_resumed,
    fight_started,
    in_the_fight,
    note_attack,
)
from domain.terms import Call, Sheet
from domain.text import name_key, task_key


def _created(campaign: Campaign, event: e.CampaignCreated) -> None:
    campaign.name = event.name
    _loaded(campaign, event)


def _loaded(campaign: Campaign, event: e.RulebookEvent) -> None:
    if campaign.rules_since:
        points = campaign.book.points
        campaign.former_points += ((event.position, points.name, points.plural),)
    campaign.rules, campaign.rules_since = event.rules, event.position
    campaign.switches, campaign.pairs, campaign.unseen_pairs = (
        dict(campaign.book.switches),
        dict(campaign.book.pairs),
        {},
    )


def _renamed(campaign: Campaign, event: e.CampaignRenamed) -> None:
    campaign.name = event.name


def _rules_set(campaign: Campaign, event: e.RulesSet) -> None:
    campaign.switches = campaign.switches | event.switches


def _paired(campaign: Campaign, event: e.SkillPaired) -> None:
    pair = {event.skill: event.ability} if event.ability else {}
    campaign.unseen_pairs = {k: v for k, v in campaign.unseen_pairs.items() if k != event.skill}
    if event.is_secret:
        campaign.unseen_pairs |= pair
    else:
        campaign.pairs = {k: v for k, v in campaign.pairs.items() if k != event.skill} | pair


def _added(campaign: Campaign, event: e.CharacterAdded) -> None:
    # The GM's view sees a character added twice when the players meet them later than the GM did.
    campaign.characters.setdefault(event.character, Character(event.character, event.name))
    if event.is_secret:
        # If the players lose this character, they would start from no points when they meet them again.
        campaign.update(event.character, points=0, earned_in=0)
    _named(campaign, event)
    campaign.update(event.character, npc=event.npc, player=event.player, unseen=event.is_secret)


def _named(campaign: Campaign, event: e.CharacterAdded | e.CharacterRenamed) -> None:
    campaign.ids.pop(name_key(campaign.characters[event.character].name), None)
    campaign.ids[name_key(event.name)] = event.character
    campaign.update(event.character, name=event.name)


def _set_sheet(campaign: Campaign, event: e.CharacterEvent, sheet: Sheet) -> None:
    counts = campaign.sheet_skills
    for skill in campaign.characters[event.character].sheet.skills:
        if others := counts.pop(skill) - 1:
            counts[skill] = others
    for skill in sheet.skills:
        counts[skill] = counts.get(skill, 0) + 1
    campaign.update(event.character, sheet=sheet)


def _recast(campaign: Campaign, event: e.CharacterRecast) -> None:
    if event.npc and not campaign.characters[event.character].npc:
        _set_sheet(campaign, event, Sheet())
    if event.npc != campaign.characters[event.character].npc:
        campaign.update(event.character, effects=())
    other = campaign.characters.get(event.same_player_as) if event.is_erased else None
    campaign.update(event.character, npc=event.npc, player=other.player if other else event.player)


def _erased(campaign: Campaign, event: e.WordsErased) -> None:
    for who in event.characters:
        if event.what == "private" and campaign.own(who).unseen:
            continue  # this is the GM's view
        campaign.ids.pop(name_key(campaign.own(who).name), None)
        campaign.characters.pop(who, None)
        campaign.last_dropped = max(campaign.last_dropped, who)
    campaign.merged = {who: each for who, each in campaign.merged.items() if who not in event.characters}
    if event.what == "import":
        _drop_asks(campaign, lambda ask: ask.position in event.events)
    campaign.erased_sessions = campaign.erased_sessions | dict.fromkeys(event.sessions, event.position)
    erased = set(event.sessions)
    while campaign.sessions in erased:
        campaign.sessions -= 1


def _merged(campaign: Campaign, event: e.CharacterMerged) -> None:
    who, into = event.character, campaign.own(event.into)
    if event.shown:
        character = replace(campaign.merged.get(who) or Character(who, "", npc=True), unseen=False, merged_at=0)
    else:
        character = replace(campaign.characters.pop(who), merged_at=event.position)
    if campaign.who(into.id) == who:
        raise KeyError(who)
    campaign.merged = campaign.merged | {who: replace(character, merged_into=into.id)}


def _split(campaign: Campaign, event: e.CharacterSplit) -> None:
    character = replace(campaign.merged[event.character], merged_into=0, merged_at=0)
    campaign.merged = {who: each for who, each in campaign.merged.items() if who != character.id}
    campaign.characters = dict(sorted((campaign.characters | {character.id: character}).items()))


def _played(campaign: Campaign, event: e.PointSpent | e.DealStruck | e.RollImported) -> None:
    if campaign.merged and (character := campaign.characters.get(event.character)):
        campaign.characters[character.id] = replace(character, played_at=max(character.played_at, event.position))


def _started(campaign: Campaign, event: e.SessionStarted) -> None:
    campaign.sessions = campaign.session = event.session
    campaign.absent, campaign.imported_session = event.absent, event.imported
    campaign.played = campaign.played_before = event.time


def _ended(campaign: Campaign, event: e.SessionEnded) -> None:
    campaign.session, campaign.absent, campaign.imported_session = None, (), False
    _drop_asks(campaign, lambda ask: not ask.stays)
    end_temporary_effects(campaign, event)


def _session_undone(campaign: Campaign, event: e.SessionUndone) -> None:
    campaign.sessions, campaign.absent = event.session - 1, ()
    campaign.session, campaign.imported_session = campaign.sessions if event.reopens else None, event.reopens


def _entered(campaign: Campaign, event: e.SceneEntered) -> None:
    campaign.scene, campaign.scene_key = event.name or None, event.key
    if not event.returned:
        end_temporary_effects(campaign, event)


def _balance(campaign: Campaign, event: e.PointEvent | e.CheckRewarded) -> None:
    campaign.update(event.character, points=event.balance)


def _spent(campaign: Campaign, event: e.PointSpent) -> None:
    _balance(campaign, event)
    _played(campaign, event)


def _struck(campaign: Campaign, event: e.DealStruck) -> None:
    _played(campaign, event)
    _drop_asks(campaign, lambda ask: not ask.stays and ask.character == event.character)
    campaign.last_debt = event.debt
    campaign.debts[event.debt] = event.character
    deals = campaign.characters[event.character].deals
    campaign.update(event.character, deals=deals + 1, last_deal=(event.debt, campaign.sessions))


def _deal_undone(campaign: Campaign, event: e.DealUndone) -> None:
    del campaign.debts[event.debt]
    character = campaign.own(event.character)
    last = (0, 0) if character.last_deal[0] == event.debt else character.last_deal
    campaign.update(event.character, deals=character.deals - 1, last_deal=last)


def _called(campaign: Campaign, event: e.CheckCalled) -> None:
    campaign.last_check = event.check
    campaign.calls[event.check] = event.call
    # A secret call leaves the asks alone, now and when it is revealed, so that both views keep the same ones.
    if campaign.asks and not event.is_secret:
        _drop_asks(campaign, lambda ask: answers(campaign, event.call, ask))


def answers(campaign: Campaign, call: Call, ask: e.Ask) -> bool:
    """A call answers a try if it names the same task, and the character rolls or helps."""
    if call.is_plain or campaign.who(ask.character) not in map(campaign.who, call.rollers + call.helpers):
        return False
    if isinstance(ask, e.Appealed):
        return False
    if isinstance(ask, e.RetryAsked):
        return call.is_attempt and (call.what, call.task_key) == (
            ask.what.removeprefix("none/"),
            task_key(ask.task or ""),
        )
    return not ask.stays or (isinstance(ask, e.TaskTried) and task_key(ask.task) == call.task_key)


def repeats(campaign: Campaign, new: e.Ask, ask: e.Ask) -> bool:
    if (
        type(new) is not type(ask)
        or isinstance(new, e.Appealed)
        or campaign.who(new.character) != campaign.who(ask.character)
    ):
        return False
    return not ask.stays or _wish(new) == _wish(ask)


def _wish(ask: e.Ask) -> object:
    if isinstance(ask, e.RetryAsked):
        return ask.what, task_key(ask.task or "")
    return (task_key(ask.task), ask.how) if isinstance(ask, e.TaskTried) else ask.check


def _drop_asks(campaign: Campaign, is_over: Callable[[e.Ask], bool]) -> None:
    campaign.asks = tuple(ask for ask in campaign.asks if not is_over(ask))


def _asked(campaign: Campaign, event: e.Ask) -> None:
    _drop_asks(campaign, lambda ask: repeats(campaign, event, ask))
    campaign.asks += (event,)


def _appealed(campaign: Campaign, event: e.Appealed | e.AppealReopened) -> None:
    """The state keeps only which appeal waits. Its words, which can be erased, are read from its roll."""
    position = event.appeal if isinstance(event, e.AppealReopened) else event.position
    campaign.asks += (e.Appealed(event.check, event.character, "", position=position),)


def _past_dealing(campaign: Campaign, event: e.CheckEvent) -> None:
    _drop_asks(campaign, lambda ask: isinstance(ask, e.DealAsked) and ask.check == event.check)


def _dismissed(campaign: Campaign, event: e.AskDismissed) -> None:
    _drop_asks(campaign, lambda ask: ask.position == event.asked)


def _closed(campaign: Campaign, event: e.CheckEvent) -> None:
    campaign.calls.pop(event.check, None)


def _voided(campaign: Campaign, event: e.CheckVoided) -> None:
    _closed(campaign, event)
    _past_dealing(campaign, event)


def _rolled(campaign: Campaign, event: e.CheckRolled) -> None:
    if (call := campaign.calls.pop(event.check, None)) and call.kind == "attack":
        note_attack(campaign, event.position, event.check, event.is_secret)
        campaign.fight = campaign.fight and fight.acted(campaign.fight, event)
    if event.time != campaign.played:
        campaign.played_before, campaign.played = campaign.played, event.time


def _dc_hidden(campaign: Campaign, event: e.DcHidden) -> None:
    if call := campaign.calls.get(event.check):
        campaign.calls[event.check] = replace(call, dc=event.dc, dc_name=event.dc_name)


def _amended(campaign: Campaign, event: e.CheckAmended) -> None:
    if event.check in campaign.calls:
        campaign.calls[event.check] = event.call


def _judged(campaign: Campaign, event: e.GroupJudged) -> None:
    if event.tie:
        campaign.calls[event.check] = event.tie
    else:
        _closed(campaign, event)


def _revealed(campaign: Campaign, event: e.CheckRevealed) -> None:
    kept = max(campaign.last_check, event.check), campaign.played, campaign.played_before, campaign.fight
    for inner in e.opened(event):
        evolve(campaign, inner)
    campaign.last_check, campaign.played, campaign.played_before, campaign.fight = kept


def _imported(campaign: Campaign, event: e.RollImported) -> None:
    campaign.last_check = event.check
    _played(campaign, event)


def _nothing(campaign: Campaign, event: e.Event) -> None:
    """The event is about a check's own history, or only tells the story."""


_EVOLVE: dict[type[e.Event], Callable[[Campaign, Any], object]] = dict.fromkeys(e.TAGS, _nothing)
_EVOLVE |= {
    e.CampaignCreated: _created,
    e.CampaignRenamed: _renamed,
    e.RulesLoaded: _loaded,
    e.RulesSet: _rules_set,
    e.SkillPaired: _paired,
    e.CharacterAdded: _added,
    e.CharacterRenamed: _named,
    e.CharacterRecast: _recast,
    e.CharacterRetired: lambda campaign, event: campaign.update(event.character, retired=event.retired),
    e.SheetSet: lambda campaign, event: _set_sheet(campaign, event, event.sheet),
    e.EffectAdded: effect_added,
    e.EffectEnded: effect_ended,
    e.RetryAsked: _asked,
    e.FightStarted: fight_started,
    e.FightJoined: in_the_fight(fight.joined),
    e.TurnPassed: in_the_fight(fight.passed),
    e.CombatantFell: in_the_fight(fight.fell),
    e.FightEnded: fight_ended,
    e.FightResumed: fight_resumed,
    e.Appealed: _appealed,
    e.AppealReopened: _appealed,
    e.AppealRuled: lambda campaign, event: _drop_asks(campaign, lambda ask: ask.position == event.appeal),
    e.SessionStarted: _started,
    e.SessionEnded: _ended,
    e.SessionUndone: _session_undone,
    e.CharacterMerged: _merged,
    e.CharacterSplit: _split,
    e.PointTakenBack: lambda campaign, event: campaign.update(event.character, points=event.balance, earned_in=0),
    e.SceneEntered: _entered,
    e.PointEarned: lambda c, event: c.update(event.character, points=event.balance, earned_in=c.sessions),
    e.PointsGranted: _balance,
    e.PointSpent: _spent,
    e.PointReturned: _balance,
    e.CheckRewarded: _balance,
    e.DealStruck: _struck,
    e.DealUndone: _deal_undone,
    e.DebtCollected: lambda campaign, event: campaign.debts.pop(event.debt),
    e.DebtReturned: lambda campaign, event: campaign.debts.update({event.debt: event.character}),
    e.CheckCalled: _called,
    e.CheckRolled: _rolled,
    e.CheckVoided: _voided,
    e.CheckRerolled: _past_dealing,
    e.CheckDealt: _past_dealing,
    e.CheckCollected: _past_dealing,
    e.DcHidden: _dc_hidden,
    e.CheckAmended: _amended,
    e.GroupJudged: _judged,
    e.CheckRevealed: _revealed,
    e.RollImported: _imported,
    e.WordsErased: _erased,
    e.TaskTried: _asked,
    e.DealAsked: _asked,
    e.AskDismissed: _dismissed,
}


def evolve(campaign: Campaign, event: e.Event) -> None:
    _EVOLVE[type(event)](campaign, event)
    campaign.position = event.position


def fold(campaign: Campaign, events: Iterable[e.Event]) -> Campaign:
    event = None
    for event in events:
        _EVOLVE[type(event)](campaign, event)
    if event:
        campaign.position = event.position
    return campaign
