"""Looking the players' site over before it is published."""

import zlib
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from application.publishing.contents import Checker, site_of
from application.publishing.versions import Edited, earlier_versions
from application.scope import Scope, reading
from application.transfer.excerpts import pin


class Publication(Struct):
    """What a GM should know before publishing."""

    fingerprint: str
    """Of the record. The site changes only when this does."""
    earlier_versions: list[Edited]


def read_publication(scope: Scope) -> Publication:
    with reading(scope) as view:
        fingerprint = pin(view, view.position)
    return Publication(fingerprint, earlier_versions(scope))


class Preview:
    """The site that was last looked at. It is made whole, so it is kept in memory until the record changes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._of: tuple[str, str] | None = None
        self._files: dict[str, bytes] = {}

    def file(self, scope: Scope, path: str, checker: Checker) -> bytes | None:
        with self._lock, reading(replace(scope, view="players")) as view:
            if self._of != (of := (view.campaign.name, pin(view, view.position))):
                self._of, self._files = None, {}
                self._files = {name: zlib.compress(content, 1) for name, content in site_of(view, checker)}
                self._of = of
            packed = self._files.get(path)
        return packed and zlib.decompress(packed)
