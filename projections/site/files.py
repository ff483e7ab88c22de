"""The published site: pages that need no server, and ask nothing of any other host."""

from collections.abc import Iterator
from typing import Any

from projections.exports.excerpt import Excerpt
from projections.site import search
from projections.site.addresses import Addresses, chapter_page, character_page
from projections.site.audits import Audits
from projections.site.pages import STATIC, STYLES, Page, hues_of, luck_of, templates
from projections.story.telling import Telling

LOG = "players.jsonl"
"""Where the pages expect the players' log. Whoever writes the site adds it."""

_ASSETS = (*STYLES, STATIC / "js/page.js", STATIC / "js/search.js", STATIC / "icon.svg")


def site_files(excerpt: Excerpt, checker: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. Only one session is held at a time."""
    view, telling = excerpt.view, Telling(excerpt)
    book, hues = telling.book, hues_of(view.campaign)
    names = {each.number: book.name(each) for each in book.chapters}
    indexes = []

    def rendered(template: str, page: Page, title: str | None, **values: Any) -> bytes:
        values |= {"page": page, "title": title, "name": view.campaign.name, "is_gms": excerpt.is_gms}
        return templates().get_template(template).render(values).encode()

    for chapter in telling.chapters():
        addresses = Addresses(book, "../", chapter.number)
        page = Page(addresses, hues, Audits(view, addresses.roll).fold)
        path, scenes = chapter_page(chapter.number), list(telling.scenes(chapter))
        yield path, rendered("session.html", page, chapter.name, chapter=chapter, scenes=scenes, names=names)
        indexes.append(f"search/{chapter.number}.js")
        yield indexes[-1], search.index(path, chapter.name, search.chapter_lines(chapter, scenes))

    page = Page(Addresses(book, "../"), hues)
    characters = telling.characters()
    for each in characters:
        yield character_page(each.id), rendered("character.html", page, each.name, character=each)

    page = Page(Addresses(book, ""), hues)
    yield "search/party.js", search.party_index(characters)
    yield "search.html", rendered("search.html", page, "Search", indexes=["search/party.js", *indexes])
    yield "checker.html", checker
    # As text, so that a checkout with Windows' line ends gives the same files.
    yield from ((f"assets/{each.name}", each.read_text("utf-8").encode()) for each in _ASSETS)
    whole = {"contents": telling.contents(), "numbers": telling.numbers(), "fortune": telling.fortune()}
    yield (
        "index.html",
        rendered("index.html", page, None, **whole, luck=luck_of(excerpt), fingerprint=excerpt.fingerprint, log=LOG),
    )
