"""The story as a folder for Obsidian and Quartz: an index, and a note for each session and character."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from projections.exports.excerpt import Excerpt
from projections.exports.recap import GMS_COPY
from projections.exports.vault.chapters import (
    Block,
    Writer,
    figures,
    heading,
    lines_of,
    particulars,
    signs,
)
from projections.exports.vault.dialects import Obsidian, chapter_note
from projections.exports.vault.record import check_the_record
from projections.exports.vault.text import Link, broken, front_matter, text, wikilink
from projections.story.documents import ChapterStory, CharacterStory, Contents, Scene, Story
from projections.story.telling import Telling

File = tuple[str, bytes]


class _Notes:
    def __init__(self, excerpt: Excerpt) -> None:
        self.excerpt = excerpt
        cast = excerpt.view.campaign.characters.values()
        self.dialect = Obsidian({each.id: each.name for each in cast if not each.npc})
        self.writer = Writer(self.dialect, level=1)
        self.seals: dict[int, str | None] = {}

    def _note(self, path: str, fields: Mapping[str, object], blocks: Iterable[Block]) -> File:
        warning = self.dialect.box("warning", GMS_COPY, []) if self.excerpt.is_gms else []
        return f"{path}.md", "\n".join([*lines_of([front_matter(fields), warning, *blocks]), ""]).encode()

    def chapter(self, chapter: ChapterStory, scenes: Iterable[Scene]) -> File:
        self.dialect.chapter = chapter.number
        self.seals[chapter.number] = chapter.fingerprint
        # The scenes are written first, so that the moments can link to their rolls.
        told = list(self.writer.scenes(chapter, scenes))
        party = (self.dialect.by_name.get(card.name) for card in chapter.numbers.cards)
        fields = {
            "title": chapter.name,
            "session": chapter.session,
            "date": chapter.day and date.fromisoformat(chapter.day),
            "characters": [Link(f"[[{note}]]") for note in party if note],
            "tags": ["session"],
        }
        ways = (
            chapter.earlier and wikilink(chapter_note(chapter.earlier), "← Earlier"),
            wikilink("index", "All sessions"),
            chapter.later and wikilink(chapter_note(chapter.later), "Later →"),
        )
        ending = self.writer.numbers(chapter.numbers, 2, with_whole_cards=False)
        blocks = [*self.writer.opening(chapter), *told, *ending, [" · ".join(way for way in ways if way)]]
        return self._note(chapter_note(chapter.number), fields, blocks)

    def _about(self, story: CharacterStory) -> Iterator[Block]:
        def session(number: int) -> str:
            return wikilink(chapter_note(number), story.chapters[number])

        yield heading(1, story.name)
        yield [f"*{text(' · '.join(story.facts))}*"] if story.facts else []
        if story.moments:
            yield heading(2, "Moments")
            yield [self.writer.moment(each, session(each.chapter)) for each in story.moments]
        if story.sheet or story.changes:
            yield heading(2, "Sheet")
            yield [text(story.sheet)] if story.sheet else []
            yield [f"- {session(each.chapter)}: {signs(False, each.secret)}{text(each.text)}" for each in story.changes]
        if story.card.rolls:
            yield heading(2, "Luck")
            yield [text(story.fortune.verdict)] if story.fortune.points else []
            yield [figures(story.card.figures)]
            yield particulars(story.card.lines)
        yield [wikilink("index", "All sessions")]

    def character(self, story: CharacterStory) -> File:
        fields = {"title": story.name, "player": story.player, "rolls": story.rolls, "tags": ["character"]}
        return self._note(self.dialect.notes[story.id], fields, self._about(story))

    def _contents(self, contents: Contents) -> Iterator[Block]:
        yield heading(1, contents.name)
        yield [text(contents.about)]
        yield heading(2, "Sessions") if contents.chapters else []
        listed: Block = []
        for each in contents.chapters:
            first = " · ".join(
                filter(None, (f"- {wikilink(chapter_note(each.number), each.name)}", text(each.dateline)))
            )
            listed += broken([first, f"  {text(each.opening)}"] if each.opening else [first])
        yield listed
        yield heading(2, "Characters") if contents.party else []
        yield [
            " · ".join([f"- {wikilink(self.dialect.notes[each.id], each.name)}", *map(text, each.facts)])
            for each in contents.party
        ]

    def index(self, contents: Contents, numbers: Story) -> File:
        blocks = [
            *self._contents(contents),
            *self.writer.numbers(numbers, 2, with_whole_cards=False),
            check_the_record(self.dialect, self.excerpt.fingerprint, self.seals),
        ]
        return self._note("index", {"title": contents.name, "tags": ["campaign"]}, blocks)


def notes(excerpt: Excerpt) -> Iterator[File]:
    telling, folder = Telling(excerpt), _Notes(excerpt)
    for chapter in telling.chapters():
        yield folder.chapter(chapter, telling.scenes(chapter))
    yield from map(folder.character, telling.characters())
    yield folder.index(telling.contents(), telling.numbers())
