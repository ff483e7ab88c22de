"""Which dice of a roll the faces in an amendment are for. Only faces that were typed in can be corrected."""

from collections.abc import Callable, Sequence
from functools import partial

from domain.dice.faces import Given, Kept, NewTerms, kept_of, read_faces
from domain.dice.judge import Face, Source, judge
from domain.model.check import Check
from domain.refusals import not_allowed
from domain.terms import Origin, Roll

Meant = Callable[[bool, Face | None], bool]
"""Whether a face is meant for a die, from whether that is a main die and what it showed, if it was there before."""

_READINGS: dict[str, Meant] = {
    "added": lambda _, had: not had,
    "all": lambda *_: True,
    "main": lambda is_main, _: is_main,
    "mendable": lambda _, had: not had or had.origin == "typed",
}
"""The first that takes just as many faces as were typed is what the GM meant."""


class _Reading:
    """The roll that comes of giving the typed faces to the dice that `meant` picks."""

    def __init__(self, check: Check, roll: Roll, terms: NewTerms, faces: Sequence[str], meant: Meant, more: Source):
        self.given, self.meant, self.more = Given(faces), meant, Kept(check.spare).or_else(more)
        self.alters_a_thrown_die = False
        main, bonus = kept_of(check.call, check.heroic, roll, terms)
        sources = main.source(partial(self._face, True)), bonus.source(partial(self._face, False))
        self.roll = judge(terms.call, check.heroic, *sources, roll.turned)

    def _face(self, is_main: bool, sides: int, had: Face | None) -> tuple[int, Origin]:
        if not self.meant(is_main, had):
            return (had.face, had.origin) if had else self.more(sides)
        face, origin = self.given(sides)
        if had and had.origin != "typed":
            self.alters_a_thrown_die |= face != had.face
            return had.face, had.origin
        return face, origin


def with_typed_faces(check: Check, roll: Roll, terms: NewTerms, typed: Sequence[int | str], more: Source) -> Roll:
    faces = read_faces(typed)
    readings = {name: _Reading(check, roll, terms, faces, meant, more) for name, meant in _READINGS.items()}
    likeliest = readings["added" if readings["added"].given.sizes else "mendable"]
    reading = next((each for each in readings.values() if each.given.is_used_up), likeliest)
    if likeliest.given.sizes:
        reading.given.ensure_fit()
    if reading.alters_a_thrown_die or not likeliest.given.sizes:
        raise not_allowed(
            "dice_not_typed", "only faces that were typed in can be corrected.", "void the roll if it should not count"
        )
    return reading.roll
