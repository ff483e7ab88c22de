"""Counting faces and results as the log grows, so that a luck report needn't read it all."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from domain.dice.judge import bonus_dice, edge, judge, judge_again, main_dice, with_main_dice
from domain.dice.odds import is_countable, odds
from domain.imports.finds import FoundRoll
from domain.model import events as e
from domain.model.check import Check, fold_check
from domain.terms import Call, Roll

WHOLE = 1_000_000_000
"""Chances are summed as whole numbers, so that the order of adding can't change a snapshot."""

_KINDS = {"rolled": "product", "witnessed": "product", "typed": "typed"}
_COUNTED = (e.RollEvent, e.RollImported, e.CheckAmended, e.CheckVoided, e.CheckRevealed, e.DcHidden)


class Count(Struct, omit_defaults=True):
    faces: dict[str, list[int]] = {}
    """A d20 histogram for each kind of dice: product, typed or imported."""
    unknown: int = 0
    checks: int = 0
    successes: int = 0
    expected: int = 0
    rerolls: int = 0
    rerolls_won: int = 0
    rerolls_lost: int = 0
    advantages: int = 0
    advantages_won: int = 0


Counts = dict[int, Count]


class Tally(Struct):
    """Counts by character. Most rolls look the same to everyone, and are counted once."""

    shared: Counts = field(default_factory=dict)
    gm: Counts = field(default_factory=dict)
    players: Counts = field(default_factory=dict)
    skipped: dict[int, int] = field(default_factory=dict)
    """By session, the messages with dice that no import could read, not counting the secret ones."""
    skipped_secrets: dict[int, int] = field(default_factory=dict)


def _imported_d20s(found: FoundRoll) -> list[tuple[int | None, str]]:
    return [(die.face, "imported") for die in found.thrown() if die.sides == 20]


def _d20s(check: Check) -> list[tuple[int | None, str]]:
    """Every face that was rolled. Kept faces alone would make honest advantage look like luck."""
    if check.found:
        return _imported_d20s(check.found)
    if not (roll := check.roll):
        return []
    thrown = list(zip(roll.dice + roll.bonus, roll.sources, strict=True))
    main = [*thrown[: len(roll.dice)], *check.dropped] if check.call.sides == 20 else []
    if roll.bonus:
        sizes = bonus_dice(check.call)
        main += [face for face, sides in zip(thrown[len(roll.dice) :], sizes, strict=True) if abs(sides) == 20]
    return [(face, _KINDS[origin]) for face, origin in main]


def _count_faces(counts: Counts, who: int, faces: list[tuple[int | None, str]], sign: int) -> Count:
    if not (count := counts.get(who)):
        count = counts[who] = Count()
    for face, kind in faces:
        if face is None or not 1 <= face <= 20:
            count.unknown += sign
        else:
            (count.faces.get(kind) or count.faces.setdefault(kind, [0] * 20))[face - 1] += sign
    return count


def count_check(counts: Counts, check: Check | None, sign: int = 1) -> None:
    if not check or not (check.roll or check.found):
        return
    count = _count_faces(counts, check.call.who, _d20s(check), sign)
    if check.roll and check.roll.dice and check.call.dc is not None and not check.void and is_countable(check.call):
        _count_result(count, check, check.roll, sign)


def first_throw(check: Check, roll: Roll) -> tuple[Call, bool, Roll]:
    """A check's terms, whether a point gave it advantage, and how it fell before any reroll or deal."""
    call, heroic = check.call, check.heroic
    if not (before := check.replaced):
        return call, heroic, judge_again(call, heroic, roll, None) if roll.turned else roll
    # An amendment since the reroll may have changed how many dice are thrown. As there, the first die stays.
    wanted = len(main_dice(call, heroic))
    if len(before.dice) < wanted:
        call, heroic = replace(call, advantage=(), disadvantage=False), False
    return call, heroic, with_main_dice(call, heroic, roll, before.dice[:wanted], before.sources)


def _count_result(count: Count, check: Check, roll: Roll, sign: int) -> None:
    call, heroic, first = first_throw(check, roll)
    if check.replaced:
        last = judge_again(check.call, check.heroic, roll, None)
        count.rerolls += sign
        count.rerolls_won += sign * (last.outcome == "success" != first.outcome)
        count.rerolls_lost += sign * (first.outcome == "success" != last.outcome)
    # The odds are those of the first throw, so that is the result that they are held against.
    count.checks += sign
    count.successes += sign * (first.outcome == "success")
    count.expected += sign * round(odds(call, heroic).success * WHOLE)
    if heroic:
        count.advantages += sign
        if edge(call, heroic) > 0 and first.outcome == "success":
            alone = judge(call, False, first.dice[:1] + first.bonus, first.sources)
            count.advantages_won += sign * (alone.outcome != "success")


def _count_events(tally: Tally, events: Sequence[e.Event], sign: int) -> None:
    public = [event for event in events if not event.salt]
    if len(public) == len(events):
        count_check(tally.shared, fold_check(events), sign)
    else:
        count_check(tally.gm, fold_check(events), sign)
        count_check(tally.players, fold_check(public), sign)


def advance(tally: Tally, events: Iterable[Any], earlier: Callable[[int], Sequence[e.Event]]) -> None:
    """Count a stretch of the GM's log. A check that it changes is taken out as it was, and counted anew."""
    by_check: dict[int, list[e.Event]] = {}
    for event in events:
        if type(event) is e.MessagesSkipped:
            skipped = tally.skipped_secrets if event.salt else tally.skipped
            skipped[event.session] = skipped.get(event.session, 0) + len(event.skipped) - len(event.read)
        elif isinstance(event, _COUNTED) or type(event) in (e.CheckCalled, e.SheetVeiled, e.DiceHidden):
            by_check.setdefault(event.check, []).append(event)
    for check, fresh in by_check.items():
        first = fresh[0]
        if type(first) is e.RollImported and len(fresh) == 1:
            # An import brings thousands of these, and none needs folding.
            _count_faces(tally.gm if first.salt else tally.shared, first.character, _imported_d20s(first.found), 1)
            continue
        old = () if type(first) in (e.CheckCalled, e.RollImported) else earlier(check)
        if old:
            _count_events(tally, old, -1)
        _count_events(tally, [*old, *fresh], 1)
