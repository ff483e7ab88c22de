"""The table at which the sample is played: real commands, on made-up evenings."""

from itertools import count

from application.scope import Progress
from application.writing import UnitOfWork
from domain.checks.rolls import CallCheck, RollCall
from domain.commands import Command
from domain.log.chain import witnessed_dice
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft
from domain.sessions import StartSession
from domain.story.notes import AddNote
from domain.story.stars import Star
from domain.story.summaries import EndSession


class Curtain(Exception):
    """The sample has as many events as were asked for."""


class Clock:
    def __init__(self, evenings: list[int], pace: int) -> None:
        """`evenings` gives the start of each session, and `pace` the time that one event takes."""
        self.evenings = evenings
        self.pace = pace
        self.time = evenings[0]

    def __call__(self) -> int:
        return self.time


class Stage:
    def __init__(self, unit: UnitOfWork, clock: Clock, events: int, progress: Progress) -> None:
        self.unit = unit
        self.clock = clock
        self.events = events
        self.progress = progress
        self.standing: set[int] = set()
        self.sights: dict[str, int] = {}
        """The rolls that a tour stops at."""

    @property
    def position(self) -> int:
        return self.unit.campaign.position

    def do(self, command: Command) -> Draft:
        if self.position >= self.events and self.unit.campaign.session == len(self.clock.evenings) and self.standing:
            raise Curtain
        draft = self.unit.run(command)
        for check, event in ((each.check, each) for each in draft.events if isinstance(each, e.CheckEvent)):
            if type(event) is e.LockSet:
                self.standing.add(check)
            elif type(event) is e.LockReleased:
                self.standing.discard(check)
        self.clock.time += len(draft.events) * self.clock.pace
        return draft

    def roll(self, command: Command) -> Check:
        """Carry out a command, and give the roll that it was about."""
        draft = self.do(command)
        return draft.check(next(each.check for each in draft.events if isinstance(each, e.CheckCalled | e.RollEvent)))

    def note(self, text: str, starred: bool = False) -> None:
        self.do(AddNote(text))
        if starred:
            self.do(Star(event=self.position))

    def star(self, command: Command) -> Check:
        """Roll, and mark the roll as a moment of the story."""
        check = self.roll(command)
        self.do(Star(check.id))
        return check

    def tell(self, command: Command, success: str, failure: str) -> Check:
        """Roll, and write down what came of it."""
        check = self.roll(command)
        self.do(AddNote(success if check.outcome == "success" else failure, check.id))
        return check

    def evening(self, title: str, absent: tuple[str, ...] = ()) -> None:
        if played := self.unit.campaign.sessions:
            self.do(EndSession())
            self.clock.time = self.clock.evenings[played]
        self.do(StartSession(title, absent))
        self.progress(min(self.position, self.events), self.events)

    def witness(self, call: CallCheck, word: str) -> RollCall:
        """Call a plain d20 check, and give the command that rolls it with witnessed dice."""
        check = self.roll(call)
        key, face = check.latest(e.KeysSealed).keys[0], self.unit.scope.chance.face(20)
        # These dice follow from the chain, which no seed fixes. The sample sits on both sides of the screen,
        # so it can do what a receipt exists to rule out: look for a word that gives the seed's face.
        words = (f"{word} {number}" for number in count(1))
        return RollCall(check.id, word=next(w for w in words if witnessed_dice(key, self.unit.link, w)(20) == face))
