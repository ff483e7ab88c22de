"""What a published campaign consists of."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Literal

from application.publishing.erased_words import latest_erasure, phrases_of
from application.scope import Progress, StoredView, quietly
from application.transfer.excerpts import excerpt_of
from domain.log.chain import GM, PLAYERS
from domain.refusals import Refusal
from infrastructure.jsonl.export_file import write_log
from infrastructure.publishing.manifest import Manifest

Format = Literal["html", "md"]
FORMATS: tuple[Format, ...] = ("html", "md")
Checker = Callable[[], bytes]
"""Makes the checker's page. A front passes it in, since it is made of the web front's scripts."""


def manifest_of(view: StoredView, format: Format) -> Manifest:
    """All but its files."""
    return Manifest(
        campaign=view.stream.campaign,
        format=format,
        view="gm" if view.audience == GM else "players",
        erasure=latest_erasure(view.stream, view.audience),
        phrases=phrases_of(view.stream, view.audience),
    )


def players_log(view: StoredView) -> bytes:
    write_log(view.stream, view.position, PLAYERS, log := BytesIO(), quietly)
    return log.getvalue()


def site_of(view: StoredView, checker: Checker, progress: Progress = quietly) -> Iterator[tuple[str, bytes]]:
    from projections.site.files import LOG, site_files

    yield from site_files(excerpt_of(view, None, progress), checker())
    yield LOG, players_log(view)


def files_of(
    view: StoredView, manifest: Manifest, checker: Checker, progress: Progress = quietly
) -> Iterator[tuple[str, bytes]]:
    if manifest.format == "html":
        yield from site_of(view, checker, progress)
    else:
        from projections.exports.vault.notes import notes

        yield from notes(excerpt_of(view, None, progress))
    if latest_erasure(view.stream, view.audience) != manifest.erasure:
        raise Refusal("busy", "erased_meanwhile", "words were erased while the story was written out.", "try again")
