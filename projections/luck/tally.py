"""Counting faces and results as the log grows, so that a luck report needn't read it all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct, field

from domain.dice.judge import RESULTS_KEPT, Face, anonymous, throw_of
from domain.found_rolls import FoundRoll
from domain.model import events as e
from domain.model.check import Check, fold_check
from domain.notation.tree import FATE, TENS, UNITS, faces_of
from domain.terms import Call, Roll
from projections.luck.dice import is_testable

TALLIED = {sides: faces_of(sides) for sides in (FATE, TENS, UNITS, *range(2, 21), 100)}
"""The dice whose faces a snapshot holds. Those of any other are counted from the log when they are asked for."""

WHOLE = 1_000_000_000
"""Chances are summed as whole numbers, so that the order of adding can't change a snapshot."""

_KINDS = {"rolled": "product", "witnessed": "product", "typed": "typed"}
_COUNTED = e.WITH_A_ROLL | {
    *(e.CheckCalled, e.RollImported, e.RollRetold, e.CheckAmended, e.CheckVoided, e.CheckRevealed),
    *(e.DcHidden, e.DiceHidden, e.SheetVeiled, e.ImportSuperseded),
}


class Count(Struct, omit_defaults=True):
    faces: dict[str, dict[int, list[int]]] = {}
    """A histogram for each kind of dice (product, typed or imported) and each number of sides."""
    unknown: dict[int, int] = {}
    """By their sides, the imported dice whose faces went unrecorded."""
    untallied: dict[int, int] = {}
    """By their sides, how many dice were thrown that have no histogram here."""
    checks: int = 0
    successes: int = 0
    expected: int = 0
    rerolls: int = 0
    rerolls_won: int = 0
    rerolls_lost: int = 0
    advantages: int = 0
    advantages_won: int = 0
    boosts: int = 0
    boosts_won: int = 0


Counts = dict[int, Count]


class Tally(Struct):
    """Counts by character. Most rolls look the same to everyone, and are counted once."""

    shared: Counts = field(default_factory=dict)
    gm: Counts = field(default_factory=dict)
    players: Counts = field(default_factory=dict)
    skipped: dict[int, int] = field(default_factory=dict)
    """By session, the messages with dice that no import could read, not counting the secret ones."""
    skipped_secrets: dict[int, int] = field(default_factory=dict)
    made_private: int = 0
    """The imported rolls whose dice the players were given, and now only the GM has."""


def _of(counts: Counts, who: int) -> Count:
    return counts.get(who) or counts.setdefault(who, Count())


def _count_face(count: Count, kind: str, sides: int, face: int | None, sign: int, dice: Mapping[int, range]) -> None:
    if not (faces := dice.get(sides)):
        if is_testable(sides):
            count.untallied[sides] = count.untallied.get(sides, 0) + sign
    elif face is None or face not in faces:
        count.unknown[sides] = count.unknown.get(sides, 0) + sign
    else:
        by_sides = count.faces.get(kind) or count.faces.setdefault(kind, {})
        (by_sides.get(sides) or by_sides.setdefault(sides, [0] * len(faces)))[faces.index(face)] += sign


def _count_found(count: Count, found: FoundRoll, sign: int, dice: Mapping[int, range]) -> None:
    for die in found.thrown():
        if die.sides:
            _count_face(count, "imported", die.sides, die.face, sign, dice)


class _Share(NamedTuple):
    """What one roll adds to its roller's count."""

    faces: tuple[Face, ...]
    numbers: tuple[tuple[str, int], ...]
    """Each with its field of `Count`."""


def _numbers_of(check: Check, roll: Roll) -> Iterator[tuple[str, int]]:
    # An import, and a check that brings no snapshot, start sooner without these.
    from domain.dice.odds import odds
    from projections.luck.throws import first_throw, purchases, without_the_bought_die

    call, heroic, first = moment = first_throw(check, roll)
    for is_reroll, before, after in purchases(check, roll) if check.changes else ():
        won = after == "success" != before
        if is_reroll:
            yield from (("rerolls", 1), ("rerolls_won", won), ("rerolls_lost", before == "success" != after))
        else:
            yield from (("boosts", 1), ("boosts_won", won))
    # The odds are those of the first throw, so that is the result that they are held against.
    if chances := odds(call, heroic):
        yield "checks", 1
        yield "successes", first.outcome == "success"
        yield "expected", round(chances.success * WHOLE)
    if heroic:
        yield "advantages", 1
        if first.outcome == "success" and (alone := without_the_bought_die(moment)):
            yield "advantages_won", alone.outcome != "success"


def _share_of(check: Check, roll: Roll) -> _Share:
    """Every face that was rolled counts. Kept faces alone would make honest advantage look like luck."""
    has_a_result = roll.dice and roll.outcome and not check.void and check.call.kind != "dice"
    faces = throw_of(check.call, check.heroic, roll).faces + check.dropped
    return _Share(faces, tuple(_numbers_of(check, roll)) if has_a_result else ())


@lru_cache(maxsize=RESULTS_KEPT)
def _share_as_thrown(call: Call, heroic: bool, roll: Roll) -> _Share:
    return _share_of(Check(0, call, [], roll=roll, heroic=heroic), roll)


def _add(count: Count, share: _Share, sign: int, dice: Mapping[int, range]) -> None:
    faces, numbers = share
    for sides, face, origin in faces:
        _count_face(count, _KINDS[origin], sides, face, sign, dice)
    for name, number in numbers:
        setattr(count, name, getattr(count, name) + sign * number)


def count_check(counts: Counts, check: Check | None, sign: int = 1, dice: Mapping[int, range] = TALLIED) -> None:
    if check and check.found:
        _count_found(_of(counts, check.call.who), check.found, sign, dice)
    elif check and (roll := check.roll):
        call = check.call
        is_as_thrown = not (check.changes or check.void)
        share = _share_as_thrown(anonymous(call), check.heroic, roll) if is_as_thrown else _share_of(check, roll)
        _add(_of(counts, call.who), share, sign, dice)


def _count_events(tally: Tally, events: Sequence[e.Event], sign: int) -> None:
    public = [event for event in events if not event.is_secret]
    if len(public) == len(events):
        count_check(tally.shared, fold_check(events), sign)
    else:
        whole, seen = fold_check(events), fold_check(public)
        count_check(tally.gm, whole, sign)
        count_check(tally.players, seen, sign)
        if events[0].is_erased and whole and whole.found and seen and seen.found:
            tally.made_private += sign * ((whole.found.dice, whole.found.total) != (seen.found.dice, seen.found.total))


def advance(tally: Tally, events: Iterable[Any], earlier: Callable[[int], Sequence[e.Event]]) -> None:
    """Count a stretch of the GM's log. A check that it changes is taken out as it was, and counted anew."""
    by_check: dict[int, list[e.Event]] = {}
    for event in events:
        if type(event) in _COUNTED:
            by_check.setdefault(event.check, []).append(event)
        elif type(event) is e.MessagesSkipped:
            skipped = tally.skipped_secrets if event.is_secret else tally.skipped
            skipped[event.session] = skipped.get(event.session, 0) + len(event.skipped) - len(event.read)
    for check, fresh in by_check.items():
        first, last = fresh[0], fresh[-1]
        # Nothing has happened to most rolls, and those need no folding.
        if type(first) is e.RollImported and len(fresh) == 1:
            _count_found(_of(tally.gm if first.is_secret else tally.shared, first.character), first.found, 1, TALLIED)
        elif type(first) is e.CheckCalled and type(last) is e.CheckRolled and len(fresh) == 2:
            share = _share_as_thrown(anonymous(first.call), last.heroic, last.roll)
            _add(_of(tally.gm if first.is_secret else tally.shared, first.call.who), share, 1, TALLIED)
        else:
            old = () if type(first) in (e.CheckCalled, e.RollImported) else earlier(check)
            if old:
                _count_events(tally, old, -1)
            _count_events(tally, [*old, *fresh], 1)
