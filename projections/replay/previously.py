"""Which summaries and moments "Previously on" plays, and for how long, so that it never takes over five minutes."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from projections.replay.documents import Beat, ReelPart, ShownMoment, ShownSummary
from projections.replay.reading_time import cut_prose, cut_text, seconds_for, seconds_for_moment, seconds_for_prose
from projections.story.documents import ChapterHeading, Moment, Summary

LONGEST = 290
"""In seconds. The rest of five minutes is left for a slow browser."""
MOST_CHAPTERS = 12
"""Each then has time for its name, a few sentences and a moment."""
_LATEST = 3
"""The table needs these most, so they are always chosen."""
_SUMMARY_WEIGHT = 100
"""As much as a star: the GM took the trouble."""
_LONGEST_NAME, _LONGEST_WORDS = 5, 20


class Material(NamedTuple):
    """All that could be played of one chapter."""

    heading: ChapterHeading
    summary: Summary | None
    moments: Sequence[Moment]


def chosen_chapters(weights: Mapping[int, int], summarised: Collection[int]) -> list[int]:
    """The latest, and the weightiest of each stretch before them. `weights` has that of each chapter's top moment."""
    told = sorted({*summarised, *(number for number, weight in weights.items() if weight)})
    if len(told) <= MOST_CHAPTERS:
        return told
    earlier, count = told[:-_LATEST], MOST_CHAPTERS - _LATEST
    bounds = (len(earlier) * place // count for place in range(count + 1))

    def weight(number: int) -> int:
        return weights.get(number, 0) + _SUMMARY_WEIGHT * (number in summarised)

    return [*(max(earlier[start:end], key=weight) for start, end in pairwise(bounds)), *told[-_LATEST:]]


def _moment_beat(moment: Moment, end: int, seconds: float) -> Beat:
    """A starred note can be as long as a summary, and can have been added after its chapter's `end`."""
    around = seconds_for_moment(replace(moment, title="")) - seconds_for()
    shown = replace(moment, title=cut_text(moment.title, max(seconds - around, _LONGEST_NAME)))
    return Beat(min(moment.position, end), seconds_for_moment(shown), ShownMoment(shown))


def _summary_beat(summary: Summary, position: int, seconds: float) -> Beat:
    prose = cut_prose(summary.prose, seconds)
    shown = ShownSummary(replace(summary, prose=prose, source=""), prose is not summary.prose)
    return Beat(position, seconds_for_prose(prose), shown)


def _length(beats: Sequence[Beat]) -> float:
    return sum(each.seconds for each in beats)


def _part(material: Material, seconds: float) -> ReelPart:
    """The summary comes first, but leaves the moments up to two fifths of the time. The weightiest of them get it."""
    heading, summary, moments = material
    name = cut_text(heading.name, _LONGEST_NAME)
    left = seconds - seconds_for(name)
    spare = max(left * 0.4, left - seconds_for_prose(summary.prose)) if summary else left
    played: list[Beat] = []
    for moment in sorted(moments, key=lambda each: (-each.weight, -each.position)):
        beat = _moment_beat(moment, heading.upto, min(spare, _LONGEST_WORDS))
        if beat.seconds <= spare:
            played.append(beat)
            spare -= beat.seconds
    played.sort(key=lambda each: each.position)
    # The party's state beside the cursor says more there than at the chapter's very start.
    start = played[0].position if played else heading.upto
    told = [_summary_beat(summary, start, left - _length(played))] if summary else []
    beats = [Beat(start, seconds_for(name)), *told, *played]
    return ReelPart(kind="session", chapter=heading.number, heading=heading.date or "", title=name, beats=beats)


def previously(chapters: Sequence[Material]) -> list[ReelPart]:
    """The chapters share the time evenly, and what one doesn't need goes to those that need more."""
    parts, left = [], float(LONGEST)
    by_need = sorted(chapters, key=lambda each: _length(_part(each, LONGEST).beats))
    for done, material in enumerate(by_need):
        parts.append(_part(material, left / (len(by_need) - done)))
        left -= _length(parts[-1].beats)
    return sorted((each for each in parts if len(each.beats) > 1), key=lambda each: each.chapter)
