"""Which dice a reroll throws again, and which stay. Play, a roll's history and verify all go by this.

A die's place is its number among a roll's faces, from 1, in the order in which they are typed.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any
from weakref import proxy

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.judge import Face, Source, Throw, bonus_dice, judge, main_dice, throw_of
from domain.notation.tray import Die, Tray
from domain.terms import Call, Origin, RerollRule, Roll

_Run = tuple[bool, int, int, int]
"""Names a first die and all that it adds: whether it is a bonus die, its term, its size, and its place in the term."""


def is_kept(rule: RerollRule, label: str, face: int) -> bool:
    return any(each in ("", label) and (not faces or face in faces) for each, faces in rule.keep)


def dice_in_reach(throw: Throw) -> list[Die]:
    """The dice that have a place. The bonus dice of damage are damage like the rest, and any others stay."""
    return throw.main.dice + throw.bonus.dice if throw.call.is_plain else throw.main.dice


def open_places(throw: Throw) -> list[int]:
    """The places of the dice that the game's reroll may throw again."""
    scheme, dice = throw.call.scheme, dice_in_reach(throw)
    if scheme.reroll == "lower":
        return [min(enumerate(dice, 1), key=lambda each: each[1].face)[0]] if dice else []
    return [place for place, die in enumerate(dice, 1) if not is_kept(scheme.reroll_rule, die.label, die.face)]


def after_a_reroll(call: Call) -> Call:
    """A call's terms once it has had one more reroll. It keeps that count only if its dice or results ask for it."""
    return replace(call, rerolls=call.rerolls + 1) if call.scheme.counts_rerolls else call


class _NamingTray(Tray):
    """Tells its source of faces which run each die belongs to."""

    def __init__(self, is_bonus: bool, face_for: Callable[[_Run], int]) -> None:
        # A bound method would tie the tray to itself, and a pass over a log collects no cycles.
        tray = proxy(self)
        super().__init__(lambda sides: tray._next_face(sides))
        self.is_bonus, self.face_for = is_bonus, face_for
        self.term = 0
        self.runs: list[_Run] = []
        """Of each die of the term that is being thrown."""

    def _dice(self, node: Any) -> int:
        self.term, self.runs, self.cause = len(self.terms), [], None
        return super()._dice(node)

    def _next_face(self, sides: int) -> int:
        if self.cause is None:
            run = self.is_bonus, self.term, sides, len(self.runs)
        else:
            run = next(run for run, die in zip(self.runs, self.terms[-1], strict=True) if die is self.cause)
        self.runs.append(run)
        return self.face_for(run)


def _draw(call: Call, heroic: bool, face_for: Callable[[_Run], int]) -> None:
    if (tree := main_dice(call, heroic)) is not None:
        _NamingTray(False, face_for).throw(tree)
    bonus = _NamingTray(True, face_for)
    for _, dice in bonus_dice(call):
        bonus.throw(dice)


def _staying(before: Throw, heroic: bool, places: Collection[int]) -> dict[_Run, deque[int]]:
    """By run, the places of the dice that stay. A die that is thrown again takes the later ones of its run along."""
    staying: dict[_Run, deque[int]] = defaultdict(deque)
    cut, faces = set(), enumerate(before.faces, 1)

    def note(run: _Run) -> int:
        place, had = next(faces)
        if place in places:
            cut.add(run)
        elif run not in cut:
            staying[run].append(place)
        return had.face

    if any(place not in places for place in range(1, len(before.faces) + 1)):
        _draw(before.call, heroic, note)
    return staying


class Rethrow(Struct, frozen=True):
    """A roll after a reroll, with the terms that it then has."""

    call: Call
    heroic: bool
    faces: list[Face]
    new: dict[int, Face]
    """The dice that were thrown now, by their new places."""
    gone: dict[int, Face]
    """The dice that were given up, by their old places."""

    @property
    def roll(self) -> Roll:
        fallen = (each[1:] for each in self.faces)
        return judge(self.call, self.heroic, lambda _: next(fallen), lambda _: next(fallen))


def _rethrow(
    call: Call, heroic: bool, roll: Roll, only: Sequence[int], new_at: Callable[[int, int], tuple[int, Origin]]
) -> Rethrow:
    before, call = throw_of(call, heroic, roll), after_a_reroll(call)
    staying, gone = _staying(before, heroic, only or open_places(before)), dict(enumerate(before.faces, 1))
    faces: list[Face] = []
    new: dict[int, Face] = {}

    def face_for(run: _Run) -> int:
        sides, place = run[2], len(faces) + 1
        if staying[run]:
            faces.append(gone.pop(staying[run].popleft()))
        else:
            faces.append(new.setdefault(place, Face(sides, *new_at(place, sides))))
        return faces[-1].face

    _draw(call, heroic, face_for)
    return Rethrow(call, heroic, faces, new, gone)


def thrown_again(call: Call, heroic: bool, roll: Roll, only: Sequence[int], new: Source) -> Rethrow:
    """`only` are the places that the player chose. With none, every die that may be is thrown again."""
    return _rethrow(call, heroic, roll, only, lambda _, sides: new(sides))


@lru_cache(maxsize=128)
def as_recorded(call: Call, heroic: bool, roll: Roll, only: tuple[int, ...], after: Roll) -> Rethrow:
    """A reroll that the log holds. Its new dice are read from `after`, and the dice that stay from `roll`."""
    faces, sources = after.dice + after.bonus, after.sources
    return _rethrow(call, heroic, roll, only, lambda place, _: (faces[place - 1], sources[place - 1]))
