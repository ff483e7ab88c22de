"""How a reroll, a boost, an amendment and their undoing change a roll, and which dice they leave over."""

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.faces import Kept
from domain.dice.judge import Face, throw_of
from domain.dice.replacements import replacement_key
from domain.dice.rethrows import Rethrow, as_recorded
from domain.model import events as e
from domain.terms import Call, Roll

if TYPE_CHECKING:
    from domain.model.check import Check


class Reroll(Struct, frozen=True):
    """A reroll that stands, with the terms and the roll that it found."""

    event: e.CheckRerolled
    call: Call
    before: Roll

    @property
    def cost(self) -> int:
        return 0 if self.event.free else self.call.scheme.reroll_rule.cost

    def rethrow(self, heroic: bool) -> Rethrow:
        return as_recorded(self.call, heroic, self.before, self.event.only, self.event.thrown)


class Amendment(Struct, frozen=True):
    """An amendment that stands, with the terms, the roll and the play that it found."""

    event: e.CheckAmended
    call: Call
    roll: Roll | None
    play: tuple[int, ...]
    added_by: "AddedBy"


AddedBy = tuple[e.CheckBoosted | e.CheckAmended | None, ...]
"""For each modifier of a roll, the boost or amendment that added it. None stands for the call."""


def _faces(check: "Check") -> tuple[Face, ...]:
    return throw_of(check.call, check.heroic, check.roll).faces if check.roll else ()


def rerolled(check: "Check", event: e.CheckRerolled) -> None:
    if roll := check.roll:
        reroll = Reroll(event, check.call, roll)
        again = reroll.rethrow(check.heroic)
        check.dropped += tuple((again.new if event.lost else again.gone).values())
        check.call = check.call if event.lost else again.call
        check.rerolls += (reroll,)
    check.roll = event.roll
    if event.effect:
        check.rerolled_by |= {event.effect}
    elif event.free:
        check.rerolled_free = True
    else:
        check.rerolled = True


def _on_new_terms(check: "Check", call: Call, roll: Roll | None) -> None:
    """Dice that the new terms have no place for are dropped."""
    if roll and check.roll and (len(roll.dice) < len(check.roll.dice) or call.scheme != check.call.scheme):
        unplaced = Kept(_faces(check)[: len(check.roll.dice)])
        for face in throw_of(call, check.heroic, roll).faces[: len(roll.dice)]:
            unplaced.take(face.sides)
        check.dropped += tuple(face for faces in unplaced.waiting.values() for face in faces if face)
    check.call, check.roll = call, roll


def boosted(check: "Check", event: e.CheckBoosted) -> None:
    check.additions = check.added_by + (event,) * len(event.mods)
    _on_new_terms(check, replace(check.call, mods=check.call.mods + event.mods), event.roll)
    check.boosts += (event,)


def without_boost(check: "Check") -> Call:
    """Its terms before the latest boost."""
    return replace(check.call, mods=check.call.mods[: -len(check.boosts[-1].mods)])


def without_reroll(check: "Check") -> Call:
    """Its terms without the dice that its latest reroll added."""
    return replace(check.call, rerolls=check.rerolls[-1].call.rerolls) if check.call.rerolls else check.call


def restored(check: "Check", event: e.CheckRestored) -> None:
    thrown = Counter([*check.dropped, *_faces(check)])
    if event.undone == "reroll":
        check.call, check.rerolls = without_reroll(check), check.rerolls[:-1]
    elif event.undone == "boost":
        check.call, check.boosts = without_boost(check), check.boosts[:-1]
        check.additions = check.additions[: len(check.call.mods)]
    check.roll, check.dealt, check.collected = event.roll, 0, None
    check.dropped = tuple((thrown - Counter(_faces(check))).elements())


def amended(check: "Check", event: e.CheckAmended) -> None:
    if event.undoes:
        _amendment_undone(check, event)
        return
    had, had_bonus, had_effects = Counter(_faces(check)), _bonus_faces(check), check.call.effects
    check.amendments += (Amendment(event, check.call, check.roll, check.play, check.added_by),)
    check.additions = _added_by_after(check, event)
    _on_new_terms(check, event.call, event.roll)
    if check.spare:
        used = (Counter(_faces(check)) - had) & Counter(check.spare)
        check.dropped, check.spare = _less(check.dropped, used), _less(check.spare, used)
    if event.removes or had_effects:
        _set_aside(check, had_bonus - _bonus_faces(check))


def _amendment_undone(check: "Check", event: e.CheckAmended) -> None:
    had, had_bonus, undone = Counter(_faces(check)), _bonus_faces(check), check.amendments[-1:]
    check.call, check.roll, check.amendments = event.call, event.roll, check.amendments[:-1]
    check.additions = undone[0].added_by if undone else ()
    has = Counter(_faces(check))
    check.dropped = _less(check.dropped, has - had)
    if undone and (undone[0].event.removes or undone[0].call.effects):
        check.spare = _less(check.spare, _bonus_faces(check) - had_bonus)
    _set_aside(check, had - has)


def _added_by_after(check: "Check", event: e.CheckAmended) -> AddedBy:
    """A modifier that corrects a boost still counts as that boost."""
    old = list(zip(check.call.mods, check.added_by, strict=True))
    stay = [added_by for place, (_, added_by) in enumerate(old) if place not in event.removes]
    boosts = {
        replacement_key(modifier): added_by
        for place, (modifier, added_by) in enumerate(old)
        if place in event.removes and isinstance(added_by, e.CheckBoosted)
    }
    return (*stay, *(boosts.get(replacement_key(each), event) for each in event.call.mods[len(stay) :]))


def _bonus_faces(check: "Check") -> Counter[Face]:
    return Counter(_faces(check)[len(check.roll.dice) :] if check.roll else ())


def _set_aside(check: "Check", faces: Counter[Face]) -> None:
    # A typed face that goes was a slip of the finger, and never a die.
    thrown = tuple(face for face in faces.elements() if face.origin != "typed")
    check.dropped, check.spare = check.dropped + thrown, thrown + check.spare


def _less(faces: tuple[Face, ...], gone: Counter[Face]) -> tuple[Face, ...]:
    left = list(faces)
    for face in (gone & Counter(faces)).elements():
        left.remove(face)
    return tuple(left)
