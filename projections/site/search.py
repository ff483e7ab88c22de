"""What the site's search looks through: a script for each page, so that a new roll changes only one of them."""

from collections.abc import Iterable, Iterator

from msgspec import json

from projections.exports.text import plain
from projections.site.addresses import character_page, line_anchor, roll_anchor
from projections.story.documents import ChapterStory, CharacterStory, FightCard, Fold, Scene, StoryRoll, Words
from projections.story.prose import plain_text

Line = tuple[str, str]
"""The end of an address, such as an anchor, and the words that are found there."""


def index(page: str, title: str, lines: Iterable[Line]) -> bytes:
    """It adds to the list that static/js/search.js declares."""
    shown = [(anchor, plain(words)) for anchor, words in lines]
    return b"searched.push(%b);\n" % json.encode({"page": page, "title": plain(title), "lines": shown})


def party_index(characters: Iterable[CharacterStory]) -> bytes:
    """In the order of their ids, which no roll changes."""
    by_id = sorted(characters, key=lambda each: each.id)
    return index("", "The party", ((character_page(each.id), each.name) for each in by_id))


def chapter_lines(chapter: ChapterStory, scenes: Iterable[Scene]) -> Iterator[Line]:
    yield "", chapter.name
    if chapter.summary:
        yield "", plain_text(chapter.summary.prose)
    for scene in scenes:
        if scene.name and not scene.continued:
            yield f"#scene-{scene.position}", scene.name
        yield from _lines(scene.items, chapter.upto)


def _lines(items: Iterable[Words | StoryRoll | Fold | FightCard], upto: int) -> Iterator[Line]:
    for item in items:
        if isinstance(item, StoryRoll):
            yield f"#{roll_anchor(item.id)}", _roll(item)
            if item.members:
                yield from _lines((each for each in item.members if each.position <= upto), upto)
        elif isinstance(item, Words):
            yield f"#{line_anchor(item.position, item.kind)}", item.text
        elif isinstance(item, Fold):
            yield from _lines(item.lines or (), upto)
        else:
            facts = (f"{each.label}: {each.text}" for each in item.lines)
            yield f"#fight-{item.position}", " · ".join((item.title, *facts))
            yield from _lines([item.blows], upto)


def _roll(roll: StoryRoll) -> str:
    told = [f"#{roll.id} {roll.title}: {roll.working}", roll.verdict, roll.how, roll.gone, *roll.marks]
    told += [cause for _, cause in roll.struck] + [note.text for note in roll.notes]
    return " · ".join(filter(None, told))
