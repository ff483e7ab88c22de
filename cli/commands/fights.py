"""The fight commands."""

from collections.abc import Iterator

import click

from application.queries.fights import Fights, read_fight, read_fights
from cli.builder import command
from cli.commands import play
from cli.output import bold, columns, dim, show
from cli.settings import Settings
from cli.text.lines import fight_lines, secret_tag
from domain.text import counted, listed


def _fight() -> None:
    context = click.get_current_context()
    if not context.invoked_subcommand:
        show(context.obj, read_fight(context.obj.to_read()), fight_lines)


def _lines(found: Fights) -> Iterator[str]:
    for each in found.fights:
        facts: list[object] = [
            each.session and f"session {each.session}",
            each.scene,
            each.rounds and "at least " * each.imported + counted(each.rounds, "round"),
        ]
        facts += [each.fell and f"{listed(each.fell)} fell", each.end is None and "going on"]
        about = ", ".join(str(fact) for fact in facts if fact)
        yield f"{bold(f'Fight {each.fight}')} {dim(about)}{secret_tag(each.secret)}"
        rows = [
            (name, counted(one.attacks, "attack"), counted(one.hits, "hit"), f"{one.damage} damage")
            for name, one in each.characters.items()
        ]
        yield from columns(rows if each.hits_known else [(name, tries, dealt) for name, tries, _, dealt in rows], "  ")
    if not found.fights:
        yield "No fight yet. Initiative starts one."


@command("list", "fight list")
def list_fights(settings: Settings) -> None:
    """List the fights, with each one's attacks, hits and damage."""
    show(settings, read_fights(settings.to_read()), _lines)


fight = play.family("fight", "Show the order, the round, whose turn it is and who is down.", list_fights)
fight.invoke_without_command, fight.no_args_is_help, fight.callback = True, False, _fight
