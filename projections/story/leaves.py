"""A leaf is as much of a chapter as is read at once. Nearly every chapter is a single leaf."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from domain.fights.dying import DeathSaves, death_saves
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import undone_key
from domain.model.view import CampaignView
from domain.rulebooks.rulebook import Dying
from projections.exports.excerpt import Excerpt
from projections.index.entries import ROLLS, Entry
from projections.story.fights import Stretch, Stretches, of_an_import
from projections.story.imported_fights import beat_of, imported_fights
from projections.story.numbers.feats import counts

LONGEST = 1_500
"""In events."""
_MARGIN = 100
"""A fight that comes so near the end of a leaf may well go on, so it is left for the next."""
_DEATH_SAVE = re.compile(r"death sav|^death$", re.IGNORECASE)
_AFTERMATH = 6
"""A death save within so many lines of an imported fight's last blow is still part of it."""
_OF_A_FIGHT = e.kinds_of(e.FightEvent)


class Span(Struct, frozen=True, array_like=True):
    """Where a chapter lies: after one position and up to another."""

    number: int
    is_session: bool
    after: int
    upto: int
    is_imported: bool = False


class Bout(NamedTuple):
    """As much of a fight as lies in one leaf, from its first initiative to the last thing that happened in it."""

    after: int
    upto: int
    stretch: Stretch
    first_round: int
    """0 unless it began in an earlier leaf."""
    rolls: list[Check]
    """Those that count."""
    falls: dict[int, int]
    """By character, the position at which they fell."""


class Leaf(NamedTuple):
    span: Span
    after: int
    upto: int
    entries: list[Entry]
    bouts: list[Bout]
    dying: dict[int, DeathSaves] | None
    """By character, the death saves from before it of those who were down. None if it has no need of them."""


def is_initiative(check: Check) -> bool:
    return check.found.is_initiative if check.found else check.call.kind == "initiative"


def is_damage(check: Check) -> bool:
    return check.found.is_damage if check.found else check.call.kind == "damage"


@lru_cache(maxsize=1024)
def _names_a_death_save(what: str | None) -> bool:
    return bool(what and _DEATH_SAVE.search(what))


def is_a_death_save(check: Check, rule: Dying | None) -> bool:
    if found := check.found:
        event = check.events[0]
        return _names_a_death_save(found.what) or (event.character in event.fell and found.kind != "dice")
    return rule is not None and check.call.threat == rule.save


def _played_fights(view: CampaignView, after: int, lines: Sequence[Entry]) -> Iterator[tuple[Stretch, int]]:
    """Each with the round in which the leaf found it, if it was going on."""
    stretches, first_round, is_sure = Stretches(view), 0, not after
    for entry in lines:
        event = entry.check.events[0] if entry.check else entry.event
        is_a_blow = entry.check and entry.check.call.kind in ("attack", "damage")
        if not is_sure and (is_a_blow or type(event) in _OF_A_FIGHT):
            is_sure = True
            # Looking up an earlier state is slow, and needless where the first sign of a fight is its start.
            if type(event) is not e.FightStarted and not stretches.found and (fight := view.archive.past(after).fight):
                first_round = fight.turn[1]
                stretches.found.append(Stretch(after + 1, None, not fight.shown, first_round))
        stretches.take(event)
    return ((each, first_round if each.start == after + 1 else 0) for each in stretches.found)


def _fights(view: CampaignView, after: int, entries: Sequence[Entry]) -> list[tuple[Stretch, int]]:
    played, beats = [], []
    for entry in entries:
        kind, check = type(entry.event), entry.check
        if kind is e.RollImported and check and check.found:
            beats.append(beat_of(entry.event, check.found))
        elif kind in ROLLS or kind in _OF_A_FIGHT or kind is e.SceneEntered:
            played.append(entry)
    imported = ((of_an_import(each), 0) for each in imported_fights(filter(None, beats)))
    return sorted([*_played_fights(view, after, played), *imported], key=lambda each: each[0].start)


def _acts(entry: Entry, rule: Dying | None) -> bool:
    """Whether a line shows that a fight is still going on. A GM may forget to end one."""
    if not (check := entry.check):
        return type(entry.event) in (e.TurnPassed, e.CombatantFell)
    return entry.is_roll and (check.call.kind in ("attack", "damage") or is_a_death_save(check, rule))


def _with_its_aftermath(entries: Sequence[Entry], end: int) -> int:
    at = end
    while at < min(end + _AFTERMATH, len(entries)):
        check, at = entries[at].check, at + 1
        if check and (is_initiative(check) or check.call.kind == "attack"):
            break
        if check and is_a_death_save(check, None):
            end = at
    return end


def _bouts(view: CampaignView, after: int, entries: Sequence[Entry]) -> Iterator[Bout]:
    fights, dying = _fights(view, after, entries), view.campaign.book.dying
    positions, done = [each.event.position for each in entries] if fights else [], 0
    for stretch, first_round in fights:
        start = max(bisect_right(positions, stretch.start - 1), done)
        end = bisect_right(positions, stretch.end or positions[-1])
        while start > done and (check := entries[start - 1].check) and is_initiative(check):
            start -= 1
        if stretch.is_imported:
            end = _with_its_aftermath(entries, end)
        else:
            acts = [at for at in range(start, end) if _acts(entries[at], dying)]
            joins = [at for at in range(start, end) if (check := entries[at].check) and is_initiative(check)]
            if not (acts or (joins and not first_round)):
                continue
            start, end = acts[0] if first_round else start, (acts or joins)[-1] + 1
            # The last blow's damage may be rolled after the fight's end.
            end = max([end, *(bisect_right(positions, view.check(each).rolled_at) for each in stretch.rolls[-1:])])
        rolls = [each.check for each in entries[start:end] if each.check and each.is_roll and counts(each.check)]
        falls = {who: at for who, (at, _) in stretch.falls.items() if at > after and _stands(view, stretch, at)}
        if start < end and (rolls or falls):
            yield Bout(positions[start] - 1, positions[end - 1], stretch, first_round, rolls, falls)
            done = end


def _stands(view: CampaignView, stretch: Stretch, fall: int) -> bool:
    """A fall may have been undone after its leaf's end."""
    if stretch.is_imported:
        return True
    event = view.archive.event(fall)
    return event is not None and not any(view.archive.about(undone_key(event.command)))


def _dying(view: CampaignView, after: int, entries: Sequence[Entry]) -> dict[int, DeathSaves] | None:
    """A session may end between two death saves."""
    rule, who_is = view.campaign.book.dying, view.campaign.who
    fell = set[int]()
    for entry in entries if rule and after else ():
        event, check = entry.event, entry.check
        if type(event) is e.CombatantFell and event.down and not event.since:
            fell.add(who_is(event.character))
        elif check and not check.found and is_a_death_save(check, rule) and who_is(check.call.who) not in fell:
            down = fight.down if (fight := view.archive.past(after).fight) else {}
            tallies = {who_is(who): death_saves(view, who_is(who), since, after) for who, since in down.items()}
            return {who: tally for who, tally in tallies.items() if tally}
    return None


def read_leaf(excerpt: Excerpt, span: Span, after: int, upto: int) -> Leaf:
    view, entries = excerpt.view, list(excerpt.entries(after, upto))
    view.checks.update((each.check.id, each.check) for each in entries if each.check)
    return Leaf(span, after, upto, entries, list(_bouts(view, after, entries)), _dying(view, after, entries))


def line_at(excerpt: Excerpt, position: int) -> Entry | None:
    """Reading lines empties the view's store of rolls, which the open leaf still needs."""
    checks = excerpt.view.checks.copy()
    found = next(iter(list(excerpt.entries(position - 1, position))), None)
    excerpt.view.checks.update(checks)
    return found


def reach(span: Span, after: int) -> int:
    """How far the leaf that starts after a position can go."""
    return min(span.upto, after + LONGEST)


def next_leaf(excerpt: Excerpt, span: Span, after: int) -> Leaf:
    """The leaf that starts after a position. If it can help it, it doesn't end in the middle of a fight."""
    leaf = read_leaf(excerpt, span, after, reach(span, after))
    for last in leaf.bouts[-1:] if leaf.upto == after + LONGEST else ():
        if leaf.upto - last.upto < _MARGIN < last.after - after:
            return read_leaf(excerpt, span, after, last.after)
    return leaf
