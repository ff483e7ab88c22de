"""The character commands."""

from collections.abc import Iterator

import click

from cli.builder import command
from cli.commands import play
from cli.commands.setup.party import export_party, import_party
from cli.interactive.completion import completer
from cli.output import show
from cli.settings import Settings
from cli.text.characters import character_rows


@command("show", "character show Mira")
@click.argument("name", shell_complete=completer("name"))
def show_character(settings: Settings, name: str) -> None:
    """Show a character's sheet, points and debts."""
    from application.queries.characters import read_character

    show(settings, read_character(settings.to_read(), name), lambda each: character_rows([each]))


@command("list", "character list")
def list_characters(settings: Settings) -> None:
    """List the characters."""
    from application.queries.characters import Characters, read_characters

    def render(found: Characters) -> Iterator[str]:
        yield from character_rows(found.characters.values()) if found.characters else ["No character yet."]

    show(settings, read_characters(settings.to_read()), render)


character = play.family(
    "character", "Characters and their sheets.", show_character, list_characters, import_party, export_party
)
