"""The backup and restore commands."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from application import backups
from application.backups import Restoration
from application.upkeep import ListedCampaign
from cli.builder import PATH, command
from cli.interactive.confirmation import can_ask, says_yes
from cli.output import bold, columns, inert, pasteable, progress, say, show
from cli.settings import Settings
from domain.hints import retry, run
from domain.refusals import not_allowed
from domain.text import counted


@command("backup", "backup crypt-backup.db", writes=True)
@click.argument("file", type=PATH)
def backup(settings: Settings, file: Path) -> None:
    """Copy the whole database, secrets and all, to a new file. It is safe while others write."""
    show(settings, backups.backup(settings.to_write(), file), lambda done: [f"Backed up to {done.file}"])


def _comparison(plan: Restoration) -> Iterator[str]:
    now = {each.id: each for each in plan.replaced or ()}
    then = {each.id: each for each in plan.campaigns}

    def size(campaign: ListedCampaign | None, lacking: str) -> str:
        return counted(campaign.events, "event") if campaign else lacking

    unknown = "can't be read" if plan.replaced is None else "not there"
    rows = [
        (each.name, size(now.get(key), unknown), size(then.get(key), "not there")) for key, each in (then | now).items()
    ]
    yield from columns([("", bold("now"), bold("in the backup")), *rows])
    yield f"All of {plan.database} will be replaced, and kept as {plan.kept}"


def _ask(settings: Settings, plan: Restoration) -> None:
    if not can_ask(settings):
        raise not_allowed(
            "unconfirmed",
            f"this would replace every campaign in {plan.database}.",
            retry("if you mean that", yes=True),
        )
    say(_comparison(inert(plan)), err=True)
    if not says_yes("Restore?"):
        raise not_allowed("declined", "nothing was restored.", "to read a backup where it is, name it with --db")


def _restored(done: Restoration) -> Iterator[str]:
    yield f"Restored {done.database} from {done.file}"
    yield from columns([(each.name, counted(each.events, "event")) for each in done.campaigns], "  ")
    yield from done.notices
    if done.kept and done.replaced:
        yield pasteable(run("What it replaced is kept. To go back", "restore", file=done.kept))
    elif done.kept:
        yield f"What it replaced is kept as {done.kept}"


@command("restore", "restore crypt-backup.db", writes=True)
@click.argument("file", type=PATH)
@click.option("--yes", is_flag=True, help="Don't ask first.")
def restore(settings: Settings, file: Path, yes: bool) -> None:
    """Check a backup, and put it in the place of the whole database, which is kept beside it.

    It is safe after a crash, and while a server runs.
    """
    with ExitStack() as bar:

        def confirm(plan: Restoration) -> None:
            bar.close()
            if not yes:
                _ask(settings, plan)

        done = backups.restore(settings.to_write(), file, confirm, bar.enter_context(progress("Checking")))
    show(settings, done, _restored)
