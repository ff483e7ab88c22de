"""Faces that are given and not thrown: typed in from real dice, read from the log, or kept through a change."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.judge import (
    LANDINGS_KEPT,
    Extra,
    Face,
    Landing,
    Source,
    Throw,
    bonus_dice,
    judge,
    land,
    main_dice,
    sides_in,
    throw_of,
)
from domain.dice.schemes import dice_of, ensure_readable_conditions
from domain.hints import without
from domain.notation.parser import SIGNS
from domain.notation.spelling import die_name
from domain.notation.tray import Tray
from domain.notation.tree import FATE, FROM_ZERO, TENS, UNITS, Labelled, Node, dice_in, faces_of, parts_of
from domain.refusals import bad_input
from domain.terms import PLAIN_SCHEME, Call, Modifier, Origin, Roll
from domain.text import NAME_LIMIT, counted

_MOST_SHOWN = 12
_HOW_TO_TYPE = {
    FATE: "give each as -, 0 or +",
    TENS: "give the tens dice first, as 00 to 90, and then the units die, as 0 to 9",
    UNITS: "give it as 0 to 9, after any tens dice",
}


def read_faces(typed: Iterable[int | str]) -> list[str]:
    """What each word means depends on the die that it is for."""
    words = " ".join(map(str, typed)).translate(SIGNS).replace(",", " ").split()
    # Fate dice are also written in a row, like +-0+.
    words = [face for word in words for face in (word if re.fullmatch("0*[-+][-+0]*|0{3,}", word) else [word])]
    for word in words or [""]:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}|[-+]", word):
            raise bad_input("not_a_face", f'"{word[:NAME_LIMIT]}" is not a face of a die.', "give the faces like 8,16")
    return words


def _face(word: str, sides: int) -> int | None:
    if word[0] in "+-":
        return int(word if word[1:] else f"{word}1") if sides == FATE else None
    # 00 on a die that has no such face is a tens die that was typed in another's place.
    if word == "00" and sides not in (TENS, 100, FROM_ZERO - 100):
        return None
    # The top face of a d10 is printed as 0, and that of a d100 as 00.
    return int(word) or (sides if sides in (10, 100) else 0)


def _middling(sides: int) -> int:
    """The face that is least likely to explode or be rerolled, and so to call for more."""
    faces = faces_of(sides)
    return faces[(len(faces) - 1) // 2]


class Given:
    """Hands out faces in order. What doesn't fit is refused at the end, when it is known what the dice called for."""

    def __init__(self, faces: Sequence[int | str], origins: Sequence[Origin] | None = None) -> None:
        self.faces = faces
        self.origins = origins
        self.sizes: list[int] = []
        self.misfit: tuple[int, int | str] | None = None

    def __call__(self, sides: int) -> tuple[int, Origin]:
        place, possible = len(self.sizes), faces_of(sides)
        self.sizes.append(sides)
        if place < len(self.faces):
            given = self.faces[place]
            face = given if isinstance(given, int) else _face(given, sides)
            if face is not None and face in possible:
                return face, self.origins[place] if self.origins else "typed"
            self.misfit = self.misfit or (sides, given)
        return _middling(sides), "typed"

    @property
    def is_used_up(self) -> bool:
        return len(self.sizes) == len(self.faces)

    def ensure_fit(self) -> None:
        if not self.is_used_up:
            wanted = ", ".join(map(die_name, self.sizes[:_MOST_SHOWN])) + ("..." if self.sizes[_MOST_SHOWN:] else "")
            wanted += ", which are the tens and the units, like 70,3" * (self.sizes[-2:] == [TENS, UNITS])
            raise bad_input(
                "wrong_number_of_faces",
                f"this roll takes {counted(len(self.sizes), 'face')}, not {len(self.faces)}.",
                f"give one face for each die, in this order: {wanted}" if self.sizes else without("dice"),
            )
        if self.misfit:
            sides, given = self.misfit
            hint = _HOW_TO_TYPE.get(sides, "give the face alone, without modifiers")
            if (sides, given) == (10, "00"):
                hint = "type a d10's top face as 0 or 10; for tens and units as they lie, the dice are written d00"
            raise bad_input("face_out_of_range", f"a {die_name(sides)} can't show {given}.", hint)


@lru_cache(maxsize=LANDINGS_KEPT)
def _fitting(tree: Node | None, extra: Extra, faces: tuple[int, ...], sources: tuple[Origin, ...]) -> Landing:
    given = Given(faces, [origin for _, origin in zip(faces, sources, strict=True)])
    landing = land(tree, extra, given, given)
    given.ensure_fit()
    return landing


def recorded(call: Call, heroic: bool, roll: Roll) -> Throw:
    """As `throw_of`, for a roll whose faces can't be taken on trust."""
    tree = main_dice(call, heroic)
    return Throw(call, tree, _fitting(tree, bonus_dice(call), roll.dice + roll.bonus, roll.sources))


def ensure_readable(call: Call, heroic: bool, roll: Roll | None) -> None:
    """Raises a ValueError or a LookupError if a call's dice are nonsense, or if its roll has too few faces for them."""
    if call.scheme is not PLAIN_SCHEME:
        main_dice(call, heroic)
        ensure_readable_conditions(call.scheme)
    if roll:
        throw_of(call, heroic, roll)
    else:
        bonus_dice(call)


class Kept:
    """The dice that a roll had, for new terms. Each stays if a die of its size is still thrown, in their order."""

    def __init__(self, faces: Iterable[Face]) -> None:
        self.waiting: dict[int, deque[Face | None]] = defaultdict(deque)
        self.add(faces)

    def add(self, faces: Iterable[Face]) -> None:
        for face in faces:
            self.waiting[face.sides].append(face)

    def leave_gaps(self, sizes: Iterable[int]) -> None:
        """For new dice that are thrown before some of the old."""
        for sides in sizes:
            self.waiting[sides].append(None)

    def take(self, sides: int) -> Face | None:
        return self.waiting[sides].popleft() if self.waiting[sides] else None

    def source(self, choose: Callable[[int, Face | None], tuple[int, Origin]]) -> Source:
        return lambda sides: choose(sides, self.take(sides))

    def or_else(self, more: Source) -> Source:
        return self.source(lambda sides, had: (had.face, had.origin) if had else more(sides))


class NewTerms(NamedTuple):
    call: Call
    removes: tuple[int, ...] = ()
    """The places of the earlier call's `mods` that it lacks."""


def _by_label(old: Throw, tree: Node | None) -> Kept | None:
    """Where terms have labels, each keeps its own dice, so that one more base die doesn't take a stress die's face."""
    if old.call.revision < 3 or not tree or not any(type(part) is Labelled for part in parts_of(tree)):
        return None
    own: dict[tuple[str, int], deque[Face]] = defaultdict(deque)
    for die, face in zip(old.main.dice, old.faces, strict=False):
        own[die.label, die.sides].append(face)
    wanted: list[tuple[int, Face | None]] = []

    def draw(label: str, sides: int) -> int:
        wanted.append((sides, had := own[label, sides].popleft() if own[label, sides] else None))
        return had.face if had else _middling(sides)

    (blank := Tray(_middling)).throw(tree)
    for dice, term in zip(dice_in(tree), blank.terms, strict=True):
        Tray(partial(draw, term[0].label if term else "")).throw(dice)
    # What one term loses goes to another that grows, so that no amendment buys a new throw.
    spare, kept = Kept(face for faces in own.values() for face in faces), Kept(())
    for sides, had in wanted:
        kept.waiting[sides].append(had or spare.take(sides))
    for sides, faces in spare.waiting.items():
        kept.waiting[sides] += faces
    return kept


def kept_of(call: Call, heroic: bool, roll: Roll, new: NewTerms | None = None) -> tuple[Kept, Kept]:
    """Its main dice, and its bonus dice. On `new` terms, each modifier that stays gets its own dice back."""
    throw = throw_of(call, heroic, roll)
    main = _by_label(throw, main_dice(new.call, heroic)) if new else None
    main = main or Kept(throw.faces[: throw.main_count])
    if not (new and (new.removes or call.effects or new.call.effects)):
        return main, Kept(throw.faces[throw.main_count :])
    faces, terms = iter(throw.faces[throw.main_count :]), iter(throw.bonus.terms)
    own = [[next(faces) for _ in dice_in(dice) for _ in next(terms)] for _, dice in bonus_dice(call)]
    is_veiled = call.veiled or new.call.veiled
    of_effects = _dice_of_effects(call, is_veiled)
    unclaimed, bonus = list(zip(of_effects, own, strict=False)), Kept(())
    for modifier in _dice_of_effects(new.call, is_veiled):
        if had := next((each for each in unclaimed if each[0] == modifier), None):
            unclaimed.remove(had)
            bonus.add(had[1])
        else:
            bonus.leave_gaps(sides_in(dice_of(modifier.dice)))
    places = [place for place, each in enumerate(call.mods) if each.dice]
    for _, each in sorted(zip(places, own[len(of_effects) :], strict=True), key=lambda pair: pair[0] in new.removes):
        bonus.add(each)
    return main, bonus


def _dice_of_effects(call: Call, is_veiled: bool) -> list[Modifier]:
    """The players have no labels for the effects of a GM's character, and both views must match the dice alike."""
    return [
        replace(each, label="") if is_veiled else each for effect in call.effects for each in effect.mods if each.dice
    ]


def on_new_terms(old: Call, new: NewTerms, heroic: bool, roll: Roll, more: Source) -> Roll:
    """A roll judged again on other terms. Only dice that it didn't have come from `more`."""
    main, bonus = kept_of(old, heroic, roll, new)
    return judge(new.call, heroic, main.or_else(more), bonus.or_else(more), roll.turned)
