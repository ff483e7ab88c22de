"""The recap as one HTML file, which has no script and needs nothing else."""

from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO

from markupsafe import Markup

from projections.exports.excerpt import Excerpt
from projections.exports.recap import ways_to_check
from projections.site.addresses import Addresses
from projections.site.pages import STYLES, Page, hues_of, luck_of, templates
from projections.story.documents import Fold
from projections.story.telling import Telling

_MOST_BYTES_HELD = 32 * 2**20


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    """The opening sums up the sessions. So that they are read only once, they are set first, and wait for it."""
    recap: Any = templates().get_template("recap.html").module
    telling, hues = Telling(excerpt), hues_of(excerpt.view.campaign)

    seals = {}
    with SpooledTemporaryFile(_MOST_BYTES_HELD) as sessions:
        for chapter in telling.chapters():
            page = Page(Addresses(telling.book, here=chapter.number), hues)
            seals[chapter.number] = chapter.fingerprint
            sessions.write(recap.chapter_start(page, chapter).encode())
            for scene in telling.scenes(chapter):
                # Without its folds, a scene of routine rolls would be a bare heading.
                if not (excerpt.is_brief and all(isinstance(each, Fold) for each in scene.items)):
                    sessions.write(recap.scene(page, chapter, scene).encode())
            sessions.write(recap.chapter_end(page, chapter, len(telling.book.chapters) == 1).encode())
        page, contents = Page(Addresses(telling.book), hues), telling.contents()
        title = f"{contents.name}, session {excerpt.session}" if excerpt.session else contents.name
        styles = Markup("".join(each.read_text("utf-8") for each in STYLES))
        out.write(recap.opening(page, title, contents, excerpt.is_gms, styles).encode())
        sessions.seek(0)
        copyfileobj(sessions, out)
    whole = (telling.numbers(), luck_of(excerpt), telling.fortune())
    out.write(recap.ending(page, *whole, excerpt.fingerprint, seals, ways_to_check(excerpt.fingerprint)).encode())
