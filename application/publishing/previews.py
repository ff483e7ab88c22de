"""Looking the players' site over before it is published."""

import zlib
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from application.publishing.contents import Checker, players_log
from application.publishing.versions import Edited, earlier_versions
from application.queries.story.books import book_of
from application.scope import Scope, StoredView, reading


class Publication(Struct):
    """What a GM should know before publishing."""

    fingerprint: str
    """Of the record. The site changes only when this does."""
    earlier_versions: list[Edited]


def read_publication(scope: Scope) -> Publication:
    with reading(scope) as view:
        fingerprint = view.archive.fingerprint(view.position)
    return Publication(fingerprint, earlier_versions(scope))


def _made(view: StoredView, path: str, checker: Checker) -> bytes | None:
    from projections.site.files import CHECKER, LOG, Site, asset
    from projections.story.telling import Telling

    if path in (CHECKER, LOG):
        return checker() if path == CHECKER else players_log(view)
    if found := asset(path):
        return found
    book = book_of(view)
    return Site(Telling(book.excerpt, book.ledger)).file(path)


class Preview:
    """The players' site, made a file at a time. Those that were looked at are kept until the record changes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._of: tuple[str, str] | None = None
        self._files: dict[str, bytes] = {}

    def file(self, scope: Scope, path: str, checker: Checker) -> bytes | None:
        with self._lock, reading(replace(scope, view="players")) as view:
            if self._of != (of := (view.campaign.name, view.archive.fingerprint(view.position))):
                self._of, self._files = of, {}
            if path in self._files:
                return zlib.decompress(self._files[path])
            if content := _made(view, path, checker):
                self._files[path] = zlib.compress(content, 1)
            return content
