"""A whole story from one pass over the log, for a recap or a published site."""

from collections.abc import Iterator

from projections.exports.excerpt import Excerpt
from projections.story import overview
from projections.story.book import Book
from projections.story.documents import ChapterEntry, ChapterStory, CharacterStory, Contents, Fortune, Scene, Story
from projections.story.ledger import Ledger


class Telling:
    """It holds one leaf at a time. Ask for the chapters first, since all else needs what reading them leaves behind."""

    def __init__(self, excerpt: Excerpt, ledger: Ledger | None = None) -> None:
        self.book = Book(excerpt, ledger)
        self._entries: dict[int, ChapterEntry] = {}

    def chapters(self) -> Iterator[ChapterStory]:
        """Each fold holds its lines, unless the excerpt is brief."""
        book = self.book
        for span in book.chapters:
            chapter = book.chapter(span.number, in_full=not book.excerpt.is_brief)
            self._entries[span.number] = book.entry(span, chapter.summary, chapter.moments)
            yield chapter

    def scenes(self, chapter: ChapterStory) -> Iterator[Scene]:
        """All of them, also of a chapter that is too long to be held."""
        book, after = self.book, chapter.next
        yield from chapter.scenes
        while after:
            scenes, after = book.scenes(book.span(chapter.number), after, in_full=not book.excerpt.is_brief)
            yield from scenes

    def contents(self) -> Contents:
        unread = [each for each in self.book.chapters if each.number not in self._entries]
        self._entries |= {each.number: each for each in overview.entries_of(self.book, unread)}
        return overview.contents_of(self.book, [self._entries[each.number] for each in self.book.chapters])

    def characters(self) -> list[CharacterStory]:
        party, chart = overview.party(self.book, self.book.digest()), overview.chart_of(self.book)
        return [overview.character_of(self.book, who, chart) for who in party]

    def fortune(self) -> Fortune:
        return overview.fortune_of(self.book)

    def numbers(self) -> Story:
        return self.book.numbers()
