"""Counting faces and results as the log grows, so that a luck report needn't read it all."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from domain.dice.faces import Given, kept_of
from domain.dice.judge import edge, judge, judge_again, throw_of
from domain.dice.odds import odds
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
    faces = (*throw_of(check.call, check.heroic, roll).faces, *check.dropped)
    return [(each.face, _KINDS[each.origin]) for each in faces if each.sides == 20]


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
    if check.roll and check.roll.dice and check.outcome and not check.void:
        _count_result(count, check, check.roll, sign)


def first_throw(check: Check, roll: Roll) -> tuple[Call, bool, Roll]:
    """A check's terms, whether a point gave it advantage, and how it fell before any reroll, boost or deal."""
    call, heroic = check.call, check.heroic
    if not (check.rerolls or check.boosts or roll.turned):
        return call, heroic, roll
    mods = list(call.mods)
    for modifier in (modifier for boost in check.boosts for modifier in boost.mods):
        mods.remove(modifier)
    call = replace(call, mods=tuple(mods))
    then, before = (check.rerolls[0].call, check.rerolls[0].before) if check.rerolls else (check.call, roll)
    # An amendment since the reroll may call for more dice than were thrown before it. As there, the first dice stay.
    for terms, leans in ((call, heroic), (replace(call, advantage=(), disadvantage=False), False)):
        (main, _), (_, bonus), more = kept_of(then, heroic, before), kept_of(check.call, heroic, roll), Given(())
        first = judge(terms, leans, main.or_else(more), bonus.or_else(more))
        if more.is_used_up:
            return terms, leans, first
    return then, heroic, before


def _count_result(count: Count, check: Check, roll: Roll, sign: int) -> None:
    call, heroic, first = first_throw(check, roll)
    for reroll in (each for each in check.rerolls if not each.event.free):
        before = first if reroll is check.rerolls[0] and not check.boosts else reroll.before
        is_last = reroll is check.rerolls[-1] and not check.boosts
        after = judge_again(check.call, check.heroic, roll, None) if is_last else reroll.event.roll
        count.rerolls += sign
        count.rerolls_won += sign * (after.outcome == "success" != before.outcome)
        count.rerolls_lost += sign * (before.outcome == "success" != after.outcome)
    # The odds are those of the first throw, so that is the result that they are held against.
    if chances := odds(call, heroic):
        count.checks += sign
        count.successes += sign * (first.outcome == "success")
        count.expected += sign * round(chances.success * WHOLE)
    if heroic:
        count.advantages += sign
        if edge(call, heroic) > 0 and first.outcome == "success":
            main, bonus = kept_of(call, heroic, first)
            alone = judge(call, False, main.or_else(Given(())), bonus.or_else(Given(())))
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
