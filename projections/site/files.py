"""The published site: pages that need no server, and ask nothing of any other host."""

import re
from collections.abc import Iterator
from typing import Any

from projections.exports.excerpt import Excerpt
from projections.site import search
from projections.site.addresses import Addresses, chapter_page, character_page
from projections.site.audits import Audits
from projections.site.pages import STATIC, STYLES, Page, hues_of, luck_of, templates
from projections.story import overview
from projections.story.documents import ChapterStory, CharacterStory, Scene
from projections.story.telling import Telling

LOG = "players.jsonl"
"""Where the pages expect the players' log. Whoever writes the site adds it."""
CHECKER = "checker.html"

_ASSETS = {
    f"assets/{each.name}": each
    for each in (*STYLES, STATIC / "js/page.js", STATIC / "js/search.js", STATIC / "icon.svg")
}
_PARTY_INDEX = "search/party.js"


def _chapter_index(number: int) -> str:
    return f"search/{number}.js"


def asset(path: str) -> bytes | None:
    """As text, so that a checkout with Windows' line ends gives the same files."""
    return _ASSETS[path].read_text("utf-8").encode() if path in _ASSETS else None


class Site:
    """The files that are made from the story."""

    def __init__(self, telling: Telling) -> None:
        self.telling, self.book, self.excerpt = telling, telling.book, telling.book.excerpt
        self.hues = hues_of(self.book.view.campaign)

    def _rendered(self, template: str, page: Page, title: str | None, **values: Any) -> bytes:
        values |= {"page": page, "title": title, "name": self.book.view.campaign.name, "is_gms": self.excerpt.is_gms}
        return templates().get_template(template).render(values).encode()

    def _page(self, root: str) -> Page:
        return Page(Addresses(self.book, root), self.hues)

    def chapter(self, chapter: ChapterStory, scenes: list[Scene]) -> bytes:
        book, addresses = self.book, Addresses(self.book, "../", chapter.number)
        page = Page(addresses, self.hues, Audits(book.view, addresses.roll).fold)
        names = {each: book.name(book.span(each)) for each in (chapter.earlier, chapter.later) if each}
        return self._rendered("session.html", page, chapter.name, chapter=chapter, scenes=scenes, names=names)

    def chapter_index(self, chapter: ChapterStory, scenes: list[Scene]) -> bytes:
        return search.index(chapter_page(chapter.number), chapter.name, search.chapter_lines(chapter, scenes))

    def character(self, character: CharacterStory) -> bytes:
        return self._rendered("character.html", self._page("../"), character.name, character=character)

    def search_page(self) -> bytes:
        indexes = [_PARTY_INDEX, *(_chapter_index(each.number) for each in self.book.chapters)]
        return self._rendered("search.html", self._page(""), "Search", indexes=indexes)

    def front_page(self) -> bytes:
        telling, excerpt = self.telling, self.excerpt
        whole = {"contents": telling.contents(), "numbers": telling.numbers(), "fortune": telling.fortune()}
        record = {"fingerprint": excerpt.fingerprint, "log": LOG}
        return self._rendered("index.html", self._page(""), None, **whole, **record, luck=luck_of(excerpt))

    def file(self, path: str) -> bytes | None:
        """One of them alone, or None if there is none at that path."""
        book, number = self.book, int(found[0]) if (found := re.search(r"[0-9]{1,15}", path)) else 0
        makers = {chapter_page(number): self.chapter, _chapter_index(number): self.chapter_index}
        if path in makers and any(each.number == number for each in book.chapters):
            chapter = book.chapter(number, in_full=True)
            return makers[path](chapter, list(self.telling.scenes(chapter)))
        if path == character_page(number) and number in overview.party(book, book.digest()):
            return self.character(overview.character_of(book, number))
        if path == _PARTY_INDEX:
            return search.party_index(self.telling.characters())
        return self.search_page() if path == "search.html" else self.front_page() if path == "index.html" else None


def site_files(excerpt: Excerpt, checker: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. Only one session is held at a time."""
    site = Site(telling := Telling(excerpt))
    for chapter in telling.chapters():
        scenes = list(telling.scenes(chapter))
        yield chapter_page(chapter.number), site.chapter(chapter, scenes)
        yield _chapter_index(chapter.number), site.chapter_index(chapter, scenes)
    characters = telling.characters()
    yield from ((character_page(each.id), site.character(each)) for each in characters)
    yield _PARTY_INDEX, search.party_index(characters)
    yield "search.html", site.search_page()
    yield CHECKER, checker
    yield from ((path, asset(path) or b"") for path in _ASSETS)
    yield "index.html", site.front_page()
