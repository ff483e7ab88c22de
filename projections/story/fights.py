"""What each fight came to: who fought, for how long, and who dealt what."""

import re
from collections.abc import Iterable

from msgspec import Struct

from domain.fights.dying import DeathSaves, death_saves
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from projections.story.imported_fights import Beat, ImportedFight, beat_of, imported_fights

_HEALS = re.compile(r"\b(heal|healing|cure|lay on hands)\b(?!.*undead)", re.IGNORECASE)
"""Some tools call the dice of a healing spell its damage."""


class Fighter(Struct):
    attacks: int = 0
    hits: int = 0
    damage: int = 0


class PastFight(Struct, kw_only=True):
    """A fight, from the position of its `start` to that of its `end`, which is null while it goes on."""

    fight: int
    session: int | None
    scene: str | None
    start: int
    end: int | None
    rounds: int | None
    """Null if its log doesn't mark them."""
    imported: bool
    """Its log marks only the rounds in which this view has a roll, so it may have had more."""
    secret: bool
    characters: dict[str, Fighter]
    hits_known: bool
    """False if it had attacks, and this view has the outcome of none."""
    fell: list[str]
    death_saves: dict[str, DeathSaves]


class Stretch(Struct):
    """The part of the log that a fight took."""

    start: int
    scene: str | None
    is_secret: bool
    rounds: int | None
    """None where initiative was rolled before fights were recorded, and the fight is only read into the log."""
    end: int | None = None
    began_in_secret: bool = False
    unseen_rounds: int = 0
    initiatives: dict[int, int] = {}
    """When each joined, by its id."""
    rolls: list[int] = []
    acted: int = 0
    falls: dict[int, tuple[int, int | None]] = {}
    """By character: when they last fell, and when they rose."""
    earlier_falls: dict[int, list[tuple[int, int | None]]] = {}
    """The same of their falls before that, which an undo brings back."""
    is_imported: bool = False
    has_turns: bool = False
    """The GM passed the turns, so that its rounds were counted."""


class Stretches:
    """Follows a log, and notes its fights."""

    def __init__(self, view: CampaignView) -> None:
        self.view = view
        self.found: list[Stretch] = []
        self.scene: str | None = None
        self.beats: dict[int, Beat] = {}
        """By their ids, the imported rolls that may have a part in a fight."""
        self._erased: dict[int, e.RollImported] = {}

    @property
    def open(self) -> Stretch | None:
        return self.found[-1] if self.found and self.found[-1].end is None else None

    def take(self, event: e.Event) -> None:
        if isinstance(event, e.RollImported | e.DiceHidden | e.RollRetold):
            self._take_imported(event)
        elif isinstance(event, e.CheckRevealed):
            self._take_revealed(event)
        elif isinstance(event, e.FightEvent):
            self._take_recorded(event)
        elif isinstance(event, e.CheckCalled):
            self._take_call(event)
        elif isinstance(event, e.SceneEntered | e.SessionEnded):
            self._end_unrecorded(event.position)
            if isinstance(event, e.SceneEntered):
                self.scene = event.name or None

    def _end_unrecorded(self, position: int) -> None:
        if (fight := self.open) and fight.rounds is None:
            fight.end = position

    def _take_imported(self, event: e.RollImported | e.DiceHidden | e.RollRetold) -> None:
        """A roll that was made private is erased, and told again by a later event."""
        roll = event if isinstance(event, e.RollImported) else self._erased.get(event.check)
        if roll and event.is_erased:
            self._erased[event.check] = roll
        elif roll and (beat := beat_of(roll, event.found)):
            self.beats[event.check] = beat

    def _take_revealed(self, event: e.CheckRevealed) -> None:
        for each in e.opened(event):
            if isinstance(each, e.RollImported | e.DiceHidden):
                self._take_imported(each)
        for called in (each for each in e.opened(event) if isinstance(each, e.CheckCalled)):
            for fight in self.found:
                is_within = fight.start < called.position < (fight.end or event.position)
                if is_within and called.call.kind in ("attack", "damage") and called.check not in fight.rolls:
                    fight.rolls.append(called.check)

    def _take_call(self, event: e.CheckCalled) -> None:
        call = event.call
        if call.revision > 1:
            self._end_unrecorded(event.position)
        elif call.kind == "initiative":
            self._take_unrecorded_initiative(event)
        if (fight := self.open) and call.kind in ("attack", "damage"):
            fight.rolls.append(event.check)
            fight.acted = event.position
        elif call.attack:
            # The last blow's damage may be rolled after the fight's end.
            for each in self.found[-1:]:
                each.rolls += [event.check] * (call.attack in each.rolls)

    def _take_unrecorded_initiative(self, event: e.CheckCalled) -> None:
        """By the rule of play: rolling again starts the next fight, with those who joined since the last attack."""
        fight, early = self.open, dict[int, int]()
        if fight and not self.view.check(event.check).void and not event.is_secret:
            counting = [each for each in map(self.view.check, fight.initiatives) if not each.void]
            again = [each.id for each in counting if each.call.who == event.call.who]
            if again and fight.start >= event.command:
                # This command has started the fight already, and took along one whom it also rolls for.
                del fight.initiatives[again[0]]
            elif again:
                early = {each: at for each, at in fight.initiatives.items() if at > fight.acted and each not in again}
                fight.end, fight = event.position, None
        if not fight:
            self.found.append(fight := Stretch(event.position, self.scene, event.is_secret, None, initiatives=early))
        fight.initiatives[event.check] = event.position
        fight.is_secret &= event.is_secret

    def _take_recorded(self, event: e.FightEvent) -> None:
        self._end_unrecorded(event.position)
        fight = self.open
        if isinstance(event, e.FightResumed) and self.found:
            self.found[-1].end = None
        elif not fight:
            self.found.append(Stretch(event.position, self.scene, event.is_secret, 1, began_in_secret=event.is_secret))
        elif isinstance(event, e.FightStarted):
            fight.is_secret, fight.unseen_rounds = False, (fight.rounds or 1) - 1
        elif isinstance(event, e.FightJoined):
            fight.initiatives[event.roll] = event.position
        elif isinstance(event, e.TurnPassed):
            fight.has_turns = True
            fight.rounds = event.round + (0 if event.is_secret else fight.unseen_rounds)
        elif isinstance(event, e.CombatantFell):
            _note_fall(fight, event)
        elif isinstance(event, e.FightEnded) and not event.returned:
            fight.end = event.position
        elif event.is_secret or not fight.began_in_secret:
            self.found.pop()
        else:
            fight.is_secret, fight.unseen_rounds = True, 0


def _note_fall(fight: Stretch, event: e.CombatantFell) -> None:
    earlier = fight.earlier_falls.setdefault(event.character, [])
    if event.down:
        if not event.since and event.character in fight.falls:
            earlier.append(fight.falls[event.character])
        fight.falls[event.character] = event.since or event.position, None
    elif event.since:
        fight.falls[event.character] = event.since, event.position
    elif earlier:
        fight.falls[event.character] = earlier.pop()
    else:
        fight.falls.pop(event.character, None)


def was_dealt(view: CampaignView, damage: Check) -> bool:
    if damage.found and _HEALS.search(damage.found.what or ""):
        return False
    attack = view.find(damage.call.attack) if damage.call.attack else None
    return not (attack and (attack.void or attack.outcome == "failure"))


def damage_dealt(view: CampaignView, damage: Check) -> int:
    result = damage.roll or damage.found
    return max(result.total or 0, 0) if result and was_dealt(view, damage) else 0


def of_an_import(fight: ImportedFight) -> Stretch:
    blows = fight.blows
    return Stretch(
        min(each.position for each in (*fight.initiatives, *blows)),
        None,
        False,
        fight.rounds,
        end=blows[-1].position,
        initiatives={each.check: each.position for each in fight.initiatives},
        rolls=[each.check for each in blows if each.kind in ("attack", "damage")],
        falls={who: (each.position, None) for each in blows for who in each.fell},
        is_imported=True,
    )


def _past_fight(view: CampaignView, number: int, fight: Stretch, initiatives: list[Check]) -> PastFight:
    name_of = view.campaign.name_of
    characters = {name_of(each.call.who): Fighter() for each in initiatives}
    rolls = [each for each in map(view.check, fight.rolls) if each.status == "resolved"]
    for check in rolls:
        fighter = characters.setdefault(name_of(check.call.who), Fighter())
        if check.call.kind == "attack":
            fighter.attacks += 1
            fighter.hits += check.outcome in ("success", "partial")
        else:
            fighter.damage += damage_dealt(view, check)
    outcomes = [each.outcome for each in rolls if each.call.kind == "attack"]
    tallies = {who: death_saves(view, who, fell, rose or fight.end) for who, (fell, rose) in fight.falls.items()}
    return PastFight(
        fight=number,
        session=next((each.session for each in (*initiatives, *rolls) if each.session), None),
        scene=fight.scene,
        start=fight.start,
        end=fight.end or (view.campaign.position if fight.rounds is None else None),
        rounds=fight.rounds,
        imported=fight.is_imported,
        secret=all(each.secret for each in rolls) if fight.is_imported else fight.is_secret,
        characters=characters,
        hits_known=any(outcomes) or not outcomes,
        fell=list(dict.fromkeys(map(name_of, fight.falls))),
        death_saves={name_of(who): tally for who, tally in tallies.items() if tally},
    )


def past_fights(view: CampaignView, events: Iterable[e.Event]) -> list[PastFight]:
    """`events` are all that the view holds. A fight whose every initiative is void is left out."""
    stretches, fights = Stretches(view), list[PastFight]()
    for event in events:
        stretches.take(event)
    imported = map(of_an_import, imported_fights(stretches.beats.values()))
    # Whoever was taken along to the next fight had no part in the one before.
    last_joined = {check: fight for fight in stretches.found for check in fight.initiatives}
    for fight in sorted([*stretches.found, *imported], key=lambda each: each.start):
        own = (check for check in fight.initiatives if last_joined.get(check, fight) is fight)
        initiatives = [each for each in map(view.check, own) if not each.void]
        if initiatives or fight.is_imported:
            fights.append(_past_fight(view, len(fights) + 1, fight, initiatives))
        # The memory that this takes must not grow with the log.
        view.checks.clear()
    return fights
