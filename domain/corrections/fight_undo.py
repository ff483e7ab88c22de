"""Taking back a turn, a fall, or a fight's start or end."""

from collections.abc import Sequence
from operator import attrgetter

from domain.corrections.dependents import ensure_nothing_depends
from domain.fights.order import combatants
from domain.hints import run
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.text import task_key


def fight_move_in(command: Sequence[e.Event]) -> e.Event | None:
    """The event that stands for `fight next`, `down`, `up` or `end`, or for a scene that ended the players' fight."""
    moves = [each for each in command if isinstance(each, e.TurnPassed | e.CombatantFell | e.FightEnded)]
    if not moves or any(isinstance(each, e.CheckCalled | e.CheckRevealed | e.CommandUndone) for each in command):
        return None
    main = min(moves, key=attrgetter("is_secret"))
    return None if main.is_secret and isinstance(command[-1], e.SceneEntered) else main


def _still_holds(campaign: Campaign, event: e.Event, is_the_last: bool) -> bool:
    fight, last = campaign.fight, campaign.last_fight
    if isinstance(event, e.FightEnded):
        return bool(last and last.ended == event.position and not fight)
    if isinstance(event, e.SceneEntered):
        return bool(last and last.last_check == campaign.last_check and campaign.scene_key == event.key)
    if not isinstance(event, e.FightEvent):
        return True
    if not fight or fight.opened > event.position:
        return False
    if isinstance(event, e.TurnPassed):
        turn = event.character, event.round
        if event.is_secret:
            return turn == fight.turn or not is_the_last
        is_in_step = fight.turn == (event.character, event.round + fight.unseen_rounds)
        return turn == fight.shown_turn and (is_in_step or not is_the_last)
    return not isinstance(event, e.CombatantFell) or (event.character in fight.down) == event.down


def ensure_fight_is_as_left(view: CampaignView, command: Sequence[e.Event]) -> None:
    turns = [each for each in command if isinstance(each, e.TurnPassed)]
    if not all(_still_holds(view.campaign, each, bool(turns) and each is turns[-1]) for each in command):
        raise not_allowed(
            "fight_moved_on",
            "the fight or the scene has moved on since that command.",
            run("take the later commands back first", "undo"),
        )


def _resume(draft: Draft, command: Sequence[e.Event], ended: e.FightEnded) -> None:
    campaign = draft.campaign
    lapsed = campaign.lapsed if command[0].command <= (campaign.lapsed_at or 0) <= command[-1].position else ()
    draft.emit(e.FightResumed(), ended.is_secret)
    for who, effect in lapsed:
        if who in campaign.characters and not campaign.characters[who].effect(effect.name):
            draft.emit(e.EffectAdded(who, effect, returned=True))


def undo_fight_move(draft: Draft, command: Sequence[e.Event]) -> None:
    for event in reversed(command):
        if isinstance(event, e.SceneEntered):
            scene = (draft.campaign.last_fight and draft.campaign.last_fight.scene) or ""
            draft.emit(e.SceneEntered(scene, task_key(scene), returned=True))
        elif isinstance(event, e.TurnPassed):
            draft.emit(e.TurnPassed(*event.before, (event.character, event.round), returned=True), event.is_secret)
        elif isinstance(event, e.CombatantFell):
            draft.emit(e.CombatantFell(event.character, not event.down, event.since), event.is_secret)
        elif isinstance(event, e.FightEnded):
            _resume(draft, command, event)


def _start_in(campaign: Campaign, command: Sequence[e.Event]) -> e.FightStarted | None:
    """The start of the fight that is going on, if these events hold it."""
    fight = campaign.fight
    starts = (each for each in command if isinstance(each, e.FightStarted))
    return next((each for each in starts if fight and each.position == (fight.shown or fight.opened)), None)


def ensure_restart_is_unused(view: CampaignView, command: Sequence[e.Event]) -> None:
    """An initiative that ended one fight and started the next is taken back whole, or not at all."""
    if not (ends := [each.position for each in command if isinstance(each, e.FightEnded)]):
        return
    fight, last = view.campaign.fight, view.campaign.last_fight
    if not (fight and _start_in(view.campaign, command) and last and last.ended in ends) or fight.turn != (0, 1):
        raise not_allowed(
            "fight_moved_on", "the fight has moved on since that initiative.", "void it, or mend it with amend"
        )
    # Every entry counts, even a secret one that the same character's open roll keeps out of the order.
    later = (view.check(each.roll) for each in fight.entries if each.joined > command[-1].position)
    ensure_nothing_depends(each for each in later if not each.void)


def undo_start(draft: Draft, command: Sequence[e.Event]) -> None:
    """Take back the fight that an undone initiative started, unless somebody else has joined it."""
    fight, start = draft.campaign.fight, _start_in(draft.campaign, command)
    if not (fight and start):
        return
    later = [each for each in combatants(draft, fight) if each.joined > command[-1].position]
    if later and (start.is_secret or not all(each.is_secret for each in later)):
        return
    draft.emit(e.FightEnded(returned=True), start.is_secret)
    if later and not draft.campaign.fight:
        # The players' fight must go whether or not secret combatants have joined it.
        draft.emit(e.FightStarted(), secret=True)
        for each in later:
            draft.emit(e.FightJoined(each.check.id), secret=True)
    for event in command:
        if isinstance(event, e.FightEnded):
            _resume(draft, command, event)
