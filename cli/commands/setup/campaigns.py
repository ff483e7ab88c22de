"""Listing the campaigns, choosing one, and deleting one."""

from collections.abc import Iterator

import click

from application import upkeep
from cli.builder import command
from cli.interactive.completion import complete_campaign
from cli.interactive.confirmation import confirm
from cli.output import columns, dim, pasteable, progress, show
from cli.settings import Settings
from domain.hints import run
from domain.refusals import Refusal
from domain.text import counted


@command("campaigns", "campaigns", reads=False)
def campaigns(settings: Settings) -> None:
    """List the campaigns in the database. The one in use is starred."""

    def render(found: upkeep.Campaigns) -> Iterator[str]:
        rows = [("*" if each.in_use else "", each.name, counted(each.events, "event")) for each in found.campaigns]
        yield from columns(rows) if rows else ['No campaign yet. Make one: letitroll new "NAME" CHARACTER...']
        yield dim(f"Database: {found.database}")

    show(settings, upkeep.campaigns(settings.to_read()), render)


@command("use", 'use "Sunless Crypt"', writes=True)
@click.argument("name", shell_complete=complete_campaign)
def use(settings: Settings, name: str) -> None:
    """Choose the campaign that commands go to from now on."""
    show(settings, upkeep.use(settings.to_write(), name), lambda used: [f"Now using {used.campaign}"])


@command("delete", 'delete "Test run"', writes=True)
@click.argument("name", shell_complete=complete_campaign)
@click.option("--no-backup", is_flag=True, help="Write no backup.")
@click.option("--yes", is_flag=True, help="Don't ask first.")
def delete(settings: Settings, name: str, no_backup: bool, yes: bool) -> None:
    """Delete a campaign, and revoke its links. A backup is written first, which import can bring back."""
    from application import deletion

    def render(done: deletion.Deleted) -> Iterator[str]:
        yield f"Deleted {done.campaign}, with its {counted(done.events, 'event')}"
        if done.backup:
            yield pasteable(run("It is backed up. To bring it back", "import", path=done.backup))
        yield from done.notices
        yield f"The campaign in use is {done.in_use}" if done.in_use else "No campaign is left."

    def deleting(is_sure: bool) -> deletion.Deleted:
        with progress("Backing up") as advance:
            return deletion.delete(settings.to_write(), name, deletion.Delete(no_backup, is_sure), advance)

    try:
        done = deleting(yes)
    except Refusal as refusal:
        confirm(settings, refusal, "delete")
        done = deleting(True)
    show(settings, done, render)
