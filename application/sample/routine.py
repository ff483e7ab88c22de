"""Ordinary play without end, for a sample of any size."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from application.sample.stage import Stage
from application.sample.story import PARTY, SEXTON
from domain.checks.groups import MakeContest, MakeGroupCheck, Settle
from domain.checks.plain_dice import RollDice
from domain.checks.rolls import CallCheck, MakeAttack, MakeCheck, MakeSave, MakeTeamCheck
from domain.checks.secrecy import Reveal
from domain.corrections.amendments import Amend
from domain.corrections.void import Void
from domain.heroics.rerolls import Collect, Deal, Reroll
from domain.locks.release import Change
from domain.model.check import Check
from domain.refusals import Refusal
from domain.sessions import EnterScene

EVENTS_A_LOCK = 20
_NAMES = tuple(each.name for each in PARTY)
_MOODS = ("flooded", "silent", "salt", "painted", "sunken", "narrow", "weeping", "gilded", "cold", "crooked")
_PLACES = ("gallery", "cistern", "chapel", "ossuary", "stair", "kitchen", "library", "grotto", "well", "bridge")
_OBSTACLES = (
    ("iron door", "lockpicking"),
    ("reliquary", "lockpicking"),
    ("fallen beam", "athletics"),
    ("portcullis", "athletics"),
    ("inscription", "lore"),
    ("slick wall", "climb"),
    ("hidden niche", "search"),
    ("sleeping eels", "stealth"),
    ("lost novice", "persuasion"),
)
_NEWS = ("the water rises", "a torch is lit", "the ceiling gives way", "they come back with tools", "the bell stirs")
_REMARKS = (
    "{} marks the way back in chalk.",
    "{} is sure that they have been here before.",
    "Something has been following {} since the last stair.",
    "{} finds a dry match, and nobody dares to strike it.",
    "They rest. {} takes the first watch, and sleeps through it.",
)


class Routine:
    def __init__(self, stage: Stage, seed: int) -> None:
        self.stage = stage
        self.whim = Random(f"routine {seed}")
        self.rooms = 0
        self.tasks: list[str] = []

    def evening(self, until: int) -> None:
        """One more session, which lasts until about that position."""
        stage = self.stage
        stage.evening(f"The {self._place().title()}")
        while stage.position < until:
            self._room()

    def _place(self) -> str:
        return f"{self.whim.choice(_MOODS)} {self.whim.choice(_PLACES)}"

    def _room(self) -> None:
        stage, whim = self.stage, self.whim
        self.rooms, self.tasks = self.rooms + 1, []
        stage.do(EnterScene(f"Room {self.rooms}, the {self._place()}"))
        for beat in whim.choices(_BEATS, _WEIGHTS, k=whim.randint(4, 9)):
            # A table also asks for what the rules refuse, and plays on.
            with suppress(Refusal):
                beat(self, whim.choice(_NAMES))
        if len(stage.standing) * EVENTS_A_LOCK > stage.position:
            stage.do(Change(whim.choice(_NEWS), task=tuple(self.tasks)))

    def _obstacle(self) -> tuple[str, str, int]:
        thing, skill = self.whim.choice(_OBSTACLES)
        return f"{thing} in room {self.rooms}", skill, self.whim.randint(8, 18)

    def _aftermath(self, check: Check) -> None:
        stage, luck = self.stage, self.whim.random()
        if check.call.task:
            self.tasks.append(check.call.task)
        if luck < 0.02:
            stage.do(Void(check.id, "rolled out of turn"))
        elif luck < 0.05:
            stage.do(Amend(check.id, "forgot the blessing", mod=("blessing=1",)))
        elif (check.secret or check.call.hide_dc) and luck < 0.4:
            stage.do(Reveal(check.id))
        elif check.outcome == "failure" and luck < 0.5:
            stage.do(Reroll(check.id) if luck < 0.45 else Deal(check.id))
        elif check.call.who in stage.unit.campaign.debts.values():
            stage.do(Collect(check.id))

    def attempt(self, who: str) -> None:
        (task, skill, dc), luck = self._obstacle(), self.whim.random()
        mod = ("guidance=1d4",) if luck < 0.1 else ()
        command = MakeCheck(who, skill, dc=dc, task=task, mod=mod, advantage=luck > 0.9, hide_dc=0.5 < luck < 0.6)
        self._aftermath(self.stage.roll(command))

    def look_around(self, who: str) -> None:
        skill, luck = self.whim.choice(("listen", "search", "insight")), self.whim.random()
        dice = (self.whim.randint(1, 20),) if luck > 0.6 else ()
        self._aftermath(self.stage.roll(MakeCheck(who, skill, dc=13, secret=luck < 0.2, dice=dice)))

    def fight(self, who: str) -> None:
        stage, whim = self.stage, self.whim
        for fighter in (who, whim.choice((*_NAMES, SEXTON))):
            if (
                stage.roll(MakeAttack(fighter, whim.choice(("str", "dex")), dc=whim.randint(10, 16))).outcome
                == "success"
            ):
                stage.do(RollDice(fighter, whim.choice(("1d8+2", "2d6+3", "1d6")), for_="damage"))

    def dodge(self, who: str) -> None:
        self._aftermath(self.stage.roll(MakeSave(who, self.whim.choice(("poison", "magic", "gas", "dex")), dc=12)))

    def remark(self, who: str) -> None:
        self.stage.note(self.whim.choice(_REMARKS).format(who))

    def together(self, who: str) -> None:
        task, skill, dc = self._obstacle()
        if self.whim.random() < 0.5:
            self.stage.do(MakeGroupCheck(("party", skill), dc=dc, task=task))
        else:
            self.stage.do(MakeTeamCheck("party", skill, dc=dc + 3, task=task))
        self.tasks.append(task)

    def struggle(self, who: str) -> None:
        contest = self.stage.roll(MakeContest((f"{who}:athletics", f"{SEXTON}:athletics")))
        if contest.status == "open":
            self.stage.do(Settle(contest.id, winner=who))

    def by_post(self, who: str) -> None:
        task, skill, dc = self._obstacle()
        self._aftermath(self.stage.roll(self.stage.witness(CallCheck(who, skill, dc=dc, task=task), "tide")))


_MIX: dict[Callable[[Routine, str], None], int] = {
    Routine.attempt: 26,
    Routine.look_around: 10,
    Routine.fight: 34,
    Routine.dodge: 12,
    Routine.remark: 12,
    Routine.together: 3,
    Routine.struggle: 1,
    Routine.by_post: 2,
}
_BEATS, _WEIGHTS = tuple(_MIX), tuple(_MIX.values())
