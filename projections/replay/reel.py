"""A chapter as the replay plays it: part by part, with time to read what is told, and none for bookkeeping."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from projections.documents.fight import Place
from projections.replay.documents import Beat, ReelPart, ShownMoment, ShownSummary
from projections.replay.reading_time import seconds_for, seconds_for_moment, seconds_for_prose
from projections.story.documents import ChapterHeading, FightCard, Fold, Moment, Scene, StoryRoll, Summary, Words

_PASSING = 1.1
"""Seconds for each stop in a run of routine rolls."""
_STOPS, _STOPS_IN_A_FIGHT = 3, 12


class Footage(NamedTuple):
    """A chapter, or as much of a long one as lies after one position and up to another."""

    heading: ChapterHeading
    after: int
    upto: int
    scenes: Sequence[Scene]
    moments: Sequence[Moment]
    summary: Summary | None
    order_in: Callable[[Fold], list[Place]]


def _passing(fold: Fold, most: int) -> list[Beat]:
    """However many the rolls are, the cursor stops only a few times on its way through them."""
    count = min(fold.rolls, most)
    stops = sorted({fold.after + ceil((fold.upto - fold.after) * (each + 1) / count) for each in range(count)})
    return [Beat(stop, _PASSING, None if place else fold) for place, stop in enumerate(stops)]


def _beats_of(item: Words | StoryRoll | Fold) -> list[Beat]:
    if isinstance(item, Fold):
        return _passing(item, _STOPS)
    if isinstance(item, Words):
        return [Beat(item.position, seconds_for(item.text), item)]
    seconds = seconds_for(item.title, item.how, item.verdict, *(note.text for note in item.notes))
    return [] if item.gone else [Beat(item.position, seconds, item)]


def _tells_the_same(beat: Beat, moment: Moment) -> bool:
    if isinstance(beat.shows, StoryRoll):
        return beat.shows.id == moment.roll
    return isinstance(beat.shows, Words) and not moment.roll and beat.shows.position == moment.position


def _with_moments(beats: list[Beat], moments: Iterable[Moment]) -> list[Beat]:
    """A moment takes the place of its roll's or its words' own beat. The notes on that roll follow it."""
    for moment in moments:
        own = [each.shows for each in beats if _tells_the_same(each, moment)]
        notes = [note for each in own if isinstance(each, StoryRoll) for note in each.notes]
        beats = [each for each in beats if not _tells_the_same(each, moment)]
        beats.append(Beat(moment.position, seconds_for_moment(moment), ShownMoment(moment)))
        beats += (Beat(moment.position, seconds_for(note.text), note) for note in notes)
    return beats


def _stretches(scene: Scene, start: int, end: int) -> Iterator[tuple[FightCard | None, int, int]]:
    """A scene's fights, and what lies around them, each with its first and its last position."""
    for fight in (each for each in scene.items if isinstance(each, FightCard)):
        yield None, start, fight.position - 1
        yield fight, fight.position, min(fight.blows.upto, end)
        start = fight.blows.upto + 1
    yield None, start, end


def _part(footage: Footage, name: str | None, start: int, beats: Iterable[Beat]) -> ReelPart:
    """One that has no name of its own takes its chapter's."""
    heading = footage.heading
    title = Beat(start, seconds_for(name or heading.name))
    return ReelPart(
        kind="scene",
        chapter=heading.number,
        heading=heading.name if name else heading.date or "",
        title=name or heading.name,
        beats=[title, *sorted(beats, key=lambda each: each.position)],
    )


def _fight(footage: Footage, fight: FightCard, end: int, told: list[Beat], moments: list[Moment]) -> ReelPart:
    """Its card comes last, so as to give nothing away."""
    turns = {(each.position, each.roll): each for each in (*fight.moments, *moments)}
    beats = _with_moments([*_passing(fight.blows, _STOPS_IN_A_FIGHT), *told], turns.values())
    if fight.lines:
        seconds = seconds_for(*(f"{each.label} {each.text}" for each in fight.lines))
        beats.append(Beat(end, seconds, replace(fight, moments=[])))
    part = _part(footage, fight.title, fight.position, beats)
    return replace(part, kind="fight", order=footage.order_in(fight.blows))


def _parts_of(footage: Footage, scene: Scene, start: int, end: int) -> Iterator[ReelPart]:
    told = [beat for each in scene.items if not isinstance(each, FightCard) for beat in _beats_of(each)]
    for fight, first, last in _stretches(scene, start, end):
        own = [each for each in told if first <= each.position <= last]
        moments = [each for each in footage.moments if first <= each.position <= last]
        if fight:
            yield _fight(footage, fight, last, own, moments)
        elif own or moments or (scene.name and first == start):
            name = scene.name if first == start else "After the fight"
            yield _part(footage, name, first, _with_moments(own, moments))


def reel_parts(footage: Footage) -> list[ReelPart]:
    """A chapter opens with its name, and closes with the notes that were added later and with its summary."""
    heading, after, upto = footage.heading, footage.after, footage.upto
    scenes = [each for each in footage.scenes if each.position < heading.upto or not each.items]
    starts = [*(max(each.position, after + 1) for each in scenes), upto + 1]
    parts = [
        part for at, each in enumerate(scenes) for part in _parts_of(footage, each, starts[at], starts[at + 1] - 1)
    ]
    if not parts or (after == heading.after and parts[0].title != heading.name):
        parts.insert(0, _part(footage, None, min(after + 1, upto), []))
    closing = (item for each in footage.scenes[len(scenes) :] for item in each.items if isinstance(item, Words))
    parts[-1].beats += (Beat(upto, seconds_for(each.text), each) for each in closing)
    if (summary := footage.summary) and upto == heading.upto:
        parts[-1].beats.append(Beat(upto, seconds_for_prose(summary.prose), ShownSummary(replace(summary, source=""))))
    return parts
