"""Where each part of a story is, as seen from one page.

Every address is made of numbers, so it outlasts a new name or title, and holds no words that might be erased.
"""

from msgspec import Struct

from projections.story.book import Book
from projections.story.documents import Moment
from projections.story.lines import place_of


def chapter_page(number: int) -> str:
    return f"sessions/{number}.html"


def character_page(id: int) -> str:
    return f"characters/{id}.html"


def roll_anchor(id: int) -> str:
    return f"roll-{id}"


def line_anchor(position: int, kind: str = "note") -> str:
    """An aside may tell of a note that is also shown itself."""
    return f"{'aside' if kind == 'aside' else 'line'}-{position}"


class Addresses(Struct, frozen=True):
    """Each method gives None for what has no place of its own."""

    book: Book
    root: str | None = None
    """The way from this page to the top of the site. The recap is one file, and has none."""
    here: int | None = None
    """The chapter on this page."""

    def _within(self, chapter: int, anchor: str) -> str:
        return f"#{anchor}" if self.root is None or chapter == self.here else f"{self.chapter(chapter)}#{anchor}"

    def chapter(self, number: int) -> str:
        return f"#session-{number}" if self.root is None else self.root + chapter_page(number)

    def character(self, id: int) -> str | None:
        return None if self.root is None else self.root + character_page(id)

    def roll(self, id: int) -> str | None:
        excerpt = self.book.excerpt
        if excerpt.is_brief or not (check := excerpt.view.find(id)):
            return None
        chapter = self.book.span_at(place_of(check)).number
        return self._within(chapter, roll_anchor(id)) if excerpt.session in (None, chapter) else None

    def holds(self, position: int) -> bool:
        return self.book.span_at(position).number == self.here

    def moment(self, moment: Moment) -> str | None:
        if moment.roll:
            return self.roll(moment.roll)
        if moment.can_star:
            return self._within(moment.chapter, line_anchor(moment.position))
        return None if moment.chapter == self.here else self.chapter(moment.chapter)
