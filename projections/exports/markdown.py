"""The recap as Markdown."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, islice
from typing import BinaryIO

from projections.exports import brief, recap
from projections.exports.excerpt import Chapter, Excerpt
from projections.exports.recap import RecapRoll, RecapSession, Words
from projections.exports.text import markdown, plain
from projections.story.documents import Story

_A_STORY = 20
"""Fewer lines than this are remarks, however few the rolls."""
_ENOUGH_TO_TELL = 200
"""A session's lines are read as they are written, so only the first of them are looked at."""


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    # Some renderers pass HTML through even after a backslash.
    return markdown(text).replace("\\<", "&lt;")


def _quote(text: str, secret: bool, indent: str = "") -> str:
    lines = [_text(line) for line in plain(text).split("\n") if line.strip()]
    return f"{indent}> {'*Secret:* ' if secret else ''}" + f"  \n{indent}> ".join(lines)


def _roll(roll: RecapRoll, indent: str = "") -> Iterator[str]:
    how = f" *({_text(roll.how)})*" if roll.how else ""
    verdict = f", **{_text(roll.verdict)}**" if roll.verdict else ""
    line = f"**#{roll.id}** {_text(roll.title)}{how}: {_text(roll.working)}{verdict}"
    marks = ", ".join(map(_text, filter(None, [roll.gone, *roll.marks, roll.clock])))
    yield f"{indent}- " + (f"~~{line}~~" if roll.gone else line) + (f" *({marks})*" if marks else "")
    if roll.modifiers:
        yield f"{indent}    - {_text(roll.modifiers)}"
    for was, cause in roll.struck:
        yield f"{indent}    - ~~{_text(was)}~~ *({_text(cause)})*"
    for member in roll.members:
        yield from _roll(member, indent + "    ")
    for number, (note, secret) in enumerate(roll.notes):
        if number:
            yield f"{indent}    >"
        yield _quote(note, secret, indent + "    ")


def _words(words: Words) -> str:
    if words.kind == "scene":
        return f"### {_text(words.text)}"
    if words.kind == "note":
        return _quote(words.text, words.secret)
    return f"*{'Secret: ' if words.secret else ''}{_text(words.text)}*"


def _evening(evening: RecapSession) -> Iterator[str]:
    yield f"\n## {_text(evening.heading)}"
    if evening.facts:
        yield f"\n*{_text(' · '.join(evening.facts))}*"
    if highlights := [f"- **{_text(label)}:** {_text(text)}" for label, text in evening.highlights.lines()]:
        yield from ("", *highlights)
    # In a game that is played in text the words are the story, so they aren't folded away.
    rest = iter(evening.beats)
    first = list(islice(rest, _ENOUGH_TO_TELL))
    is_a_story = sum(beat.kind == "note" for beat in first) > max(len(first) / 2, _A_STORY)
    yield (
        "\n<details open><summary>Line by line</summary>"
        if is_a_story
        else "\n<details><summary>Roll by roll</summary>"
    )
    for kind, beats in groupby(chain(first, rest), lambda beat: beat.kind):
        if kind == "roll":
            yield ""
        for beat in beats:
            yield from _roll(beat) if isinstance(beat, RecapRoll) else ("", _words(beat))
    yield "\n</details>"


def _story(excerpt: Excerpt, story: Story) -> Iterator[str]:
    yield "\n" + " · ".join(f"**{each.value}** {_text(each.label)}" for each in story.figures)
    if story.turning_points:
        yield "\n## Turning points\n"
    for point in story.turning_points:
        where = ", ".join(filter(None, (f"#{point.roll}", recap.where(point, excerpt))))
        yield f"- **{_text(point.label)}** ({point.figure}): {_text(point.title)}: {_text(point.detail)} *({where})*"
    if story.cards:
        yield "\n## The party\n"
    for card in story.cards:
        honours = f" *({', '.join(card.honours).lower()})*" if card.honours else ""
        figures = ", ".join(f"{each.value} {_text(each.label)}" for each in card.figures)
        yield f"- **{_text(card.name)}**{honours}: {figures}"
        yield from (f"    - {line.label}: {_text(line.text)}" for line in card.lines)


def _opening(excerpt: Excerpt, chapters: list[Chapter], story: Story) -> Iterator[str]:
    yield f"# {_text(excerpt.view.campaign.name)}\n"
    yield _text(recap.played(excerpt, chapters))
    if excerpt.is_gms:
        yield f"\n**{recap.GMS_COPY}**"
    yield from _story(excerpt, story)


def _rest(excerpt: Excerpt, evenings: Iterator[RecapSession]) -> Iterator[str]:
    seals = []
    for evening in evenings:
        yield from _evening(evening)
        if evening.fingerprint:
            seals.append(f"\nAt the end of session {evening.number}: `{evening.fingerprint}`")
    yield "\n---\n\n<details><summary>Check the record</summary>"
    yield f"\nFingerprint of the record: `{excerpt.fingerprint}`\n"
    yield "Keep it. With it, any player can check that nothing up to here has changed.\n"
    for words, command in recap.ways_to_check(excerpt.fingerprint):
        yield f"- {words} `{command}`" if command else f"- {words}"
    yield from seals
    yield "\n</details>"


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    if excerpt.is_brief:
        out.write(brief.message(excerpt).encode())
        return
    chapters = excerpt.chapters()
    recap.write(
        excerpt,
        chapters,
        lambda story: (f"{line}\n" for line in _opening(excerpt, chapters, story)),
        lambda evenings: (f"{line}\n" for line in _rest(excerpt, evenings)),
        out,
    )
