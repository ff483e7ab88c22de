"""Listing the campaigns, and choosing one."""

from collections.abc import Iterator

import click

from application import upkeep
from cli.builder import command
from cli.completion import complete_campaign
from cli.output import columns, dim, show
from cli.settings import Settings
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
