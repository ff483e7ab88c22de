"""The letitroll command. Each command's code is imported only when it is called."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from cli.output import complain, say_json, unexpected
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Settings
from domain.refusals import Refusal, bad_input

SECTIONS: dict[str, list[tuple[str, str, str]]] = {
    "Setting up": [
        ("demo", "demo", "Make a sample campaign, and tour it."),
        ("new", "play", "Make a campaign."),
        ("campaigns", "setup.campaigns", "List the campaigns."),
        ("use", "setup.campaigns", "Choose the campaign to work on."),
        ("rename", "play", "Rename the campaign."),
        ("delete", "setup.campaigns", "Delete a campaign, after a backup."),
        ("character", "setup.characters", "Add, change, show, import or export characters."),
        ("rules", "setup.rules", "Show the GM's screen, or change house rules."),
        ("session", "setup.sessions", "Start, end, title or list sessions."),
        ("points", "setup.points", "Grant or remove points."),
    ],
    "Playing": [
        ("check", "play", "Roll a check."),
        ("save", "play", "Roll a save."),
        ("attack", "play", "Roll an attack."),
        ("team", "play", "Roll once for several characters."),
        ("group", "play", "Everyone rolls, and half must succeed."),
        ("contest", "play", "The highest total wins."),
        ("initiative", "play", "Everyone rolls, and the totals give an order."),
        ("settle", "play", "Settle a tied contest."),
        ("call", "play", "Fix the terms now, and roll later."),
        ("roll", "play", "Roll a check that was called."),
        ("dice", "play", "Roll plain dice."),
        ("reroll", "play", "Roll again, for a point or for free."),
        ("boost", "play", "Add a bonus after the roll."),
        ("deal", "play", "Trade a natural 20 now for a natural 1 later."),
        ("collect", "play", "Collect that natural 1."),
        ("scene", "play", "Move the party on."),
        ("change", "play", "Say what is new, so that a task can be tried again."),
        ("note", "play", "Write down what happened."),
        ("reveal", "play", "Open a secret roll to the players."),
        ("try", "play", "Say what a player's character tries."),
        ("ask-deal", "play", "Ask the GM for a deal."),
        ("dismiss", "play", "Put aside what a player asked."),
    ],
    "Mending": [
        ("undo", "play", "Take back a command."),
        ("amend", "play", "Mend a mistake in a check."),
        ("void", "play", "Strike a roll."),
        ("erase", "play", "Erase a note or a name for good."),
    ],
    "Looking back": [
        ("state", "reads.state", "Show sheets, points, debts and standing results."),
        ("log", "reads.log", "List what happened."),
        ("audit", "reads.audit", "Settle a dispute about one roll."),
        ("replay", "reads.replay", "Go through the events, with what each changed."),
        ("odds", "reads.odds", "Give the exact chances of a check."),
        ("luck", "reads.luck", "Count the faces, and say whether they are unusual."),
    ],
    "Keeping the record": [
        ("export", "record.export", "Write a recap, a spreadsheet or the whole log."),
        ("import", "record.imports", "Bring in an export, a virtual tabletop's log, or a spreadsheet."),
        ("fingerprint", "record.fingerprint", "Give a hash of the history so far, for the group to keep."),
        ("verify", "record.verify", "Check the chain, and judge every event again."),
        ("checker", "record.checker", "Write a web page with which players check a log."),
        ("rebuild", "record.rebuild", "Make the projections again from the events."),
        ("backup", "record.backups", "Copy the database, safely during play."),
        ("restore", "record.backups", "Put a backup in the database's place."),
    ],
    "Other ways in": [
        ("serve", "serve", "Open the live table in the browser."),
        ("discord", "discord", "Run the table in a Discord channel."),
        ("shell", "shell", "Type commands without the program's name."),
        ("completion", "shell", "Print the completion script for bash, zsh or fish."),
    ],
}
"""Each command's name, its module under cli/commands, and its line in --help."""
_MODULES = {name: module for section in SECTIONS.values() for name, module, _ in section}


class Letitroll(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES and cmd_name not in self.commands:
            module = import_module(f"cli.commands.{_MODULES[cmd_name]}")
            if hasattr(module, "build"):
                self.add_command(module.build(cmd_name))
            else:
                made = (each for each in vars(module).values() if isinstance(each, click.Command))
                self.add_command(next(each for each in made if each.name == cmd_name))
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _MODULES and not ctx.resilient_parsing and not args[0].startswith("-"):
            from domain.text import unknown

            refusal = unknown("unknown_command", "command", args[0], _MODULES, "see them all: letitroll --help")
            raise bad_input(refusal.reason, refusal.message, *refusal.steps)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:11}", summary) for name, _, summary in commands])


letitroll = click.version_option(package_name="letitroll")(
    Letitroll(
        "letitroll",
        params=[*EVERYWHERE, *ON_READS, *ON_WRITES],
        help="The record of a table's rolls: no roll is lost, and a result stands until the situation changes.",
        epilog='\b\nExample: letitroll new "Sunless Crypt" Mira Bo',
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
)


def _dispatch(args: Sequence[str], settings: Settings) -> int:
    try:
        status = letitroll.main(args, "letitroll", standalone_mode=False, obj=settings, windows_expand_args=False)
    except click.UsageError as error:
        hint = f"see how it is used: {error.ctx.command_path if error.ctx else 'letitroll'} --help"
        if isinstance(error, click.NoSuchOption) and not error.option_name.startswith("--"):
            hint += '\ntext that starts with a dash goes last, after --: letitroll note -- "-5 hp"'
        is_help = isinstance(error, click.exceptions.NoArgsIsHelpError)
        if is_help and not settings.json:
            click.echo(error.format_message())
            return 2
        raise bad_input("bad_usage", "a command is missing." if is_help else error.format_message(), hint) from error
    return status if isinstance(status, int) else 0


def _help_as_json(args: Sequence[str], settings: Settings) -> int:
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as page:
        status = _dispatch(args, settings)
    page.seek(0)
    text = page.read()
    if text.startswith(("Usage:", "letitroll,")):
        say_json({"help": text})
    else:
        # The flag was only some option's value, such as a note's text, and this is that command's own JSON.
        click.echo(text, nl=False)
    return status


def execute(args: Sequence[str], settings: Settings) -> int:
    """Run one command line, and give its exit status."""
    # A usage error can come before click has reached the flag.
    as_json = settings.json or "--json" in args
    try:
        if as_json and {"--help", "--version"} & set(args):
            return _help_as_json(args, settings)
        return _dispatch(args, settings)
    except Refusal as refusal:
        complain(refusal, as_json, settings.typed)
        return 2 if refusal.code == "bad_input" else 1
    except click.Abort as abort:
        # click also aborts on any EOFError, which is no interruption.
        if isinstance(abort.__cause__, EOFError):
            complain(unexpected(abort.__cause__), as_json)
            return 1
        complain(
            Refusal(
                "interrupted", "interrupted", "interrupted.", "a command is recorded whole or not at all: see the log"
            ),
            as_json,
        )
        return 130
    except Exception as error:
        complain(unexpected(error), as_json, settings.typed)
        return 1


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = execute(sys.argv[1:], Settings())
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    # All is committed by now, and taking the interpreter apart would add a tenth to the time.
    os._exit(status)
