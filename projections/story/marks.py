"""What mattered in a leaf, and how much. A mark holds no words: moments.py words the few that are chosen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.judge import plainest
from domain.fights.dying import with_a_save
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.story.filing import home_of
from projections.story.fights import was_dealt
from projections.story.leaves import Bout, Leaf, is_a_death_save, is_damage, is_initiative
from projections.story.lines import place_of
from projections.story.numbers.feats import Feat, counts
from projections.text import phrases

Kind = Literal[
    "dead",
    "stable",
    "revived",
    "death save",
    "fell",
    "felled",
    "retired",
    "deal",
    "debt",
    "rescue",
    "at last",
    "in vain",
    "task",
    "noted",
    "long odds",
    "sure thing",
    "natural",
    "uncommon",
    "blow",
    "face",
    "roll",
    "words",
]
STARRED = 100
NOTABLE = 20
"""A lighter moment is told only where a chapter has no better."""
TELLING = 40
"""A roll that weighs this much is no routine roll."""
_OF_DYING = ("dead", "stable", "revived", "death save", "fell", "retired")
_KEPT = 3
_LONG_ODDS, _SURE = 0.25, 0.85
_HEAVY_BLOW = 15


class Mark(Struct, frozen=True, array_like=True, gc=False):
    kind: Kind
    weight: int
    position: int
    chapter: int
    who: int
    roll: int = 0
    number: int = 0
    """What its kind counts, such as the failed tries."""


_Weighed = tuple[int, Kind, int]
"""A weight, a kind and a number."""


def _uncommon_result(check: Check) -> bool:
    """A result beyond its rulebook's ordinary success or failure, such as a critical."""
    if check.found:
        return check.found.critical
    outcome = check.outcome
    alike = [each for each in check.call.scheme.results if each.outcome == outcome]
    return outcome in ("success", "failure") and len(alike) > 1 and check.result != plainest(alike, outcome).name


def _by_its_dice(view: CampaignView, feat: Feat) -> _Weighed | None:
    check, d20, outcome = feat.check, feat.d20, feat.outcome
    if not (feat.is_thrown or d20):
        total = feat.total or 0
        is_heavy = total >= _HEAVY_BLOW and is_damage(check) and was_dealt(view, check)
        return (20 + min(total // 6, 14), "blow", 0) if is_heavy else None
    if feat.success is not None and feat.failure is not None and feat.first == outcome:
        if outcome == "success" and feat.success <= _LONG_ODDS:
            return round(36 - 40 * feat.success), "long odds", 0
        if outcome == "failure" and 1 - feat.failure >= _SURE:
            return round(30 - 40 * feat.failure), "sure thing", 0
    if d20 in (1, 20) and phrases.natural(check) and not is_initiative(check):
        is_at_stake = check.call.kind in ("attack", "save")
        return 22 + 4 * is_at_stake + 3 * (d20 == 20), "natural", 0
    if outcome and _uncommon_result(check):
        return 24, "uncommon", 0
    if d20 and not 4 < d20 < 17 and not is_initiative(check):
        return (d20 - 12 if d20 > 10 else 8 - d20), "face", 0
    return None


def _weighed(view: CampaignView, feat: Feat) -> _Weighed | None:
    check = feat.check
    if check.dealt or check.collected:
        return (72, "deal", 0) if check.dealt else (68, "debt", 0)
    if rescue := feat.rescue:
        return 50 + 12 * rescue.is_paid + 8 * rescue.is_whole, "rescue", 0
    by_dice = _by_its_dice(view, feat)
    has_a_task = bool(check.call.task_key and feat.outcome)
    if not (has_a_task or check.notes):
        return by_dice
    # The table's own signs that a roll mattered: it was for a named task, or the GM wrote about it.
    weight = 12 * has_a_task + 16 * bool(check.notes)
    if by_dice and by_dice[1] != "face":
        return by_dice[0] + weight, by_dice[1], 0
    difficulty = round(6 * (1 - feat.success)) if feat.success is not None else 3
    return 14 + weight + difficulty, "task" if has_a_task else "noted", 0


def _tasks(feats: Iterable[Feat]) -> Iterator[tuple[int, _Weighed]]:
    """The roll that did a task after others had failed at it, or the last of several that failed."""
    failed: dict[str, list[int]] = defaultdict(list)
    for feat in feats:
        call = feat.check.call
        if not (call.task_key and feat.outcome) or call.group or call.kind == "attack":
            continue
        if feat.outcome == "failure":
            failed[call.task_key].append(feat.check.id)
        elif tries := len(failed.pop(call.task_key, ())):
            yield feat.check.id, (48 + 4 * min(tries, 4), "at last", tries)
    yield from ((ids[-1], (42 + 2 * min(len(ids), 5), "in vain", len(ids))) for ids in failed.values() if ids[1:])


def _death_saves(view: CampaignView, leaf: Leaf) -> Iterator[tuple[int, _Weighed]]:
    """Each is counted since its roller fell, rose or last acted. An import doesn't say by which rule it is counted."""
    rule, who_is = view.campaign.book.dying, view.campaign.who
    tallies = {who: replace(tally) for who, tally in (leaf.dying or {}).items()}
    runs: dict[int, list[Check]] = {}
    for entry in leaf.entries:
        check, event = entry.check, entry.event
        if not check:
            if type(event) is e.CombatantFell and not (event.down and event.since):
                tallies.pop(who_is(event.character), None)
        elif not is_a_death_save(check, rule):
            if (tallies or runs) and entry.is_roll and check.call.kind != "save" and counts(check):
                tallies.pop(who_is(check.call.who), None)
                runs.pop(who_is(check.call.who), None)
        elif not (entry.is_roll and counts(check)):
            continue
        elif check.found:
            (run := runs.setdefault(who_is(check.call.who), [])).append(check)
            failed = sum(each.outcome == "failure" for each in run) if check.outcome == "failure" else 0
            yield (
                check.id,
                (66 + min(len(run), 5) + 4 * min(failed, 4) + 8 * bool(phrases.natural(check)), "death save", failed),
            )
        elif rule and check.outcome:
            who = who_is(check.call.who)
            tally = tallies[who] = with_a_save(rule, tallies.get(who), check)
            if tally.state == "dying":
                yield check.id, (54 + tally.successes + tally.failures, "death save", 0)
            else:
                yield check.id, (96 if tally.state == "dead" else 86, tally.state, 0)
                del tallies[who]


def _last_blow(view: CampaignView, bout: Bout, who: int, fall: int) -> int:
    """The roll just before a fall and in the same turn, if it was the damage of an attack on the one who fell."""
    before = [each for each in bout.rolls if each.rolled_at < fall][-2:]
    if not (before and is_damage(last := before.pop()) and was_dealt(view, last)):
        return 0
    since = takewhile(lambda each: each.position < fall, view.archive.all_after(last.rolled_at))
    if any(type(each) is e.TurnPassed for each in since):
        return 0
    attacks = filter(None, [view.find(last.call.attack)] if last.call.attack else before)
    own = [each for each in attacks if each.call.who == last.call.who and each.outcome != "failure"]
    targets = {view.campaign.who(target) for each in (last, *own) for target in each.call.targets}
    return last.id if view.campaign.who(who) in targets else 0


def _falls(view: CampaignView, leaf: Leaf) -> Iterator[tuple[int, int, int]]:
    """Who fell, where, and by which roll. An import may know of a fall only by the death save that follows."""
    for bout in leaf.bouts:
        if not bout.stretch.is_imported:
            yield from ((who, at, _last_blow(view, bout, who, at)) for who, at in bout.falls.items())
    for entry in leaf.entries:
        event, check = entry.event, entry.check
        if type(event) is e.RollImported and event.fell and check and counts(check):
            yield from ((who, event.position, check.id) for who in event.fell if who != event.character)


def _retirements(view: CampaignView, leaf: Leaf) -> Iterator[Mark]:
    """Many games have no roll for a death, and the log then shows only that a character has left the party."""
    campaign = view.campaign
    latest = {each.event.character: each.event for each in leaf.entries if type(each.event) is e.CharacterRetired}
    for who, event in latest.items():
        if event.retired and (character := campaign.characters.get(who)) and not character.npc:
            yield Mark("retired", 82, event.position, leaf.span.number, who)


def marks_of(view: CampaignView, leaf: Leaf, feats: Sequence[tuple[int, Feat]]) -> list[Mark]:
    """`feats` are all of its rolls that count, each with its roller. A roll gets only its weightiest mark."""
    campaign, chapter = view.campaign, leaf.span.number
    others = dict(sorted((*_tasks(feat for _, feat in feats), *_death_saves(view, leaf)), key=lambda each: each[1]))
    marks: dict[tuple[int, int], Mark] = {}
    for who, feat in feats:
        check = feat.check
        found, other = _weighed(view, feat), others.get(check.id)
        if found := max(found, other) if found and other else found or other:
            weight, kind, number = found
            # The story is the party's.
            weight = weight * 2 // 3 if campaign.characters[who].npc else weight
            marks[check.rolled_at, 0] = Mark(kind, max(weight, 1), place_of(check), chapter, who, check.id, number)
    for fallen, position, roll in _falls(view, leaf):
        if character := campaign.characters.get(campaign.who(fallen)):
            kind, weight = ("felled", 44) if character.npc else ("fell", 80)
            position = place_of(view.check(roll)) if roll else position
            marks.pop((position, 0), None)
            marks[position, fallen] = Mark(kind, weight, position, chapter, character.id, roll)
    return sorted((*marks.values(), *_retirements(view, leaf)), key=lambda each: each.position)


def star_on_words(view: CampaignView, event: e.NoteAdded, chapter: int) -> Mark:
    who = event.character if isinstance(event, e.ChatImported) else event.check and view.check(event.check).call.who
    return Mark("words", STARRED, event.first, chapter, view.campaign.who(who), event.check)


def _keeps_its_star(check: Check) -> bool:
    """A roll that no longer counts is a moment only if it was starred as such."""
    if voided := check.latest(e.CheckVoided):
        stars = (each for each in check.events if type(each) is e.Starred and not each.line)
        return check.starred and any(each.position > voided.position for each in stars)
    return check.starred and (not check.found or counts(check))


def stars_of(view: CampaignView, leaf: Leaf, marks: Sequence[Mark]) -> Iterator[Mark]:
    """A star on a roll's note is with that roll, and one on a note that was added to a past session with that."""
    for entry in leaf.entries:
        event, check, chapter = entry.event, entry.check, leaf.span.number
        if not check:
            if entry.has_a_star:
                yield star_on_words(view, event, home_of(view, event) or chapter)
        elif check.stars and entry.is_roll:
            if _keeps_its_star(check):
                plain = Mark("roll", 0, event.position, chapter, view.campaign.who(check.call.who), check.id)
                yield replace(next((each for each in marks if each.roll == check.id), plain), weight=STARRED)
            yield from (star_on_words(view, each, chapter) for each in check.notes if each.first in check.stars)


def _rank(mark: Mark) -> tuple[int, int]:
    return -mark.weight, mark.position


def weightiest(marks: Iterable[Mark]) -> list[Mark]:
    """A few of each kind for each character, which are all that a choice is likely to take."""
    kept: dict[tuple[int, Kind], list[Mark]] = defaultdict(list)
    for mark in sorted(marks, key=_rank):
        kept[mark.who, mark.kind].append(mark)
    return [mark for alike in kept.values() for mark in alike[:_KEPT]]


def _likeness(mark: Mark, chosen: Mark) -> float:
    """What is left of a mark's weight beside one that is chosen already. No other fall makes a death a lesser one."""
    if mark.kind in _OF_DYING and chosen.kind in _OF_DYING:
        if (mark.who, mark.chapter) == (chosen.who, chosen.chapter):
            kinds = {mark.kind, chosen.kind}
            return 0 if kinds == {"dead", "retired"} or ("death save" in kinds and "retired" not in kinds) else 0.45
        return 1 if mark.weight >= 80 else 0.8
    return (0.65 if mark.kind == chosen.kind else 1) * (0.9 if mark.who == chosen.who else 1)


def choose(marks: Iterable[Mark], most: int) -> list[Mark]:
    """The most telling, with some variety, in the order in which they happened."""
    left = {mark: float(mark.weight) for mark in sorted(marks, key=_rank)}
    chosen: list[Mark] = []
    while left and len(chosen) < most:
        chosen.append(best := max(left, key=left.__getitem__))
        del left[best]
        left = {mark: weight * share for mark, weight in left.items() if (share := _likeness(mark, best))}
    return sorted(chosen, key=lambda each: each.position)


def foremost_first(marks: Sequence[Mark]) -> list[Mark]:
    """The weightiest leads. A character's fall and what came of it stay together, and in order."""

    def thread(mark: Mark) -> tuple[int, int] | Mark:
        return (mark.who, mark.chapter) if mark.kind in _OF_DYING else mark

    ranks = {thread(each): _rank(each) for each in sorted(marks, key=_rank, reverse=True)}
    return sorted(marks, key=lambda each: (ranks[thread(each)], each.position))
