"""Writing the story into a folder, as a website or as Markdown notes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from application.publishing import publications
from application.publishing.contents import FORMATS, Format
from application.publishing.versions import Edited, earlier_versions
from cli.builder import command
from cli.destinations import VIEWS
from cli.interactive.confirmation import can_ask, says_yes
from cli.output import advice, inert, progress, say, show
from cli.settings import Settings
from domain.refusals import bad_input
from domain.text import counted
from infrastructure.paths import with_home


def _checker() -> bytes:
    from web.checker import checker_page

    return checker_page()


def _versions(edited: list[Edited]) -> Iterator[str]:
    if edited:
        yield "The players' log holds what these said before they were edited:"
    for each in edited:
        yield f'  {each.what}, now "{each.latest.text}"'
        yield from (f'    was "{version.text}"' for version in each.earlier)


def _offer_to_erase(settings: Settings) -> None:
    """Before anything is written, so that the folder never holds what the GM chooses to erase."""
    if not (edited := earlier_versions(settings.to_read())):
        return
    say(_versions(inert(edited)), err=True)
    if says_yes("Erase the earlier versions for good, and keep the latest?"):
        from application.commands import play
        from domain.erasure.commands import Erase

        scope = replace(settings, at=None, view=None).to_write()
        # One by one, so that a version that was replaced while the question waited is not erased unseen.
        for each in (each for each in earlier_versions(scope) if each in edited):
            play(scope, Erase(event=each.latest.event, earlier=True, why=publications.WHY_EARLIER, yes=True))


def _lines(done: publications.Published, was_asked: bool) -> Iterator[str]:
    yield f"Published {done.campaign} in {done.folder}: {VIEWS[done.view]}."
    yield f"{counted(len(done.written), 'file')} written, {len(done.removed):,} removed, {done.unchanged:,} unchanged."
    yield (
        f"To read it, open {Path(done.folder, 'index.html')}"
        if done.format == "html"
        else "Open the folder in Obsidian, or give it to Quartz. It starts at index.md."
    )
    yield from advice(done.notices, ())
    if not was_asked:
        yield from _versions(done.earlier_versions)
        yield from advice((), done.steps)


@command("publish", "publish ~/crypt-site")
@click.argument("folder", type=click.Path(readable=False))
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="A website, or notes for Obsidian and Quartz. Default: what the folder has, or else html.",
)
def publish(settings: Settings, folder: str, format: Format | None) -> None:
    """Write the story into a folder: a page for each session and character.

    It holds the players' view unless you ask for --view gm. Publish again to bring the folder up to date: that
    rewrites only what changed, and never touches a file that you added or edited.
    """
    if not folder.strip():
        raise bad_input("not_a_folder", "the folder's name is empty.", "name a folder, which need not exist yet")
    if asks := can_ask(settings) and settings.view != "gm":
        _offer_to_erase(settings)
    with progress("Publishing") as advance:
        asked = publications.Publish(format, settings.view)
        done = publications.publish(settings.to_read(), asked, with_home(folder), _checker, advance)
    show(settings, done, lambda document: _lines(document, asks))
