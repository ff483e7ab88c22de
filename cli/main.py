"""The letitroll command. Each command's code is imported only when it is called."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from cli import contents
from cli.output import complain, say_json, unexpected
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Settings, apart
from domain.refusals import Refusal, bad_input


class Letitroll(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return contents.names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and (place := contents.module_of(cmd_name)):
            module = import_module(f"cli.commands.{place}")
            if hasattr(module, "build"):
                self.add_command(module.build(cmd_name))
            else:
                made = (each for each in vars(module).values() if isinstance(each, click.Command))
                self.add_command(next(each for each in made if each.name == cmd_name))
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not (contents.module_of(args[0]) or ctx.resilient_parsing or args[0].startswith("-")):
            from domain.text import is_slip, unknown

            # Looser likenesses mislead: "level" is no attempt at "reveal".
            alike = [each for each in contents.names() if each.startswith(args[0]) or is_slip(args[0].lower(), each)]
            refusal = unknown("unknown_command", "command", args[0], alike, "see them all: letitroll --help")
            raise bad_input(refusal.reason, refusal.message, *refusal.steps, **refusal.details)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in contents.sections().items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:11}", summary) for name, summary in commands.items()])


letitroll = click.version_option(package_name="letitroll")(
    Letitroll(
        "letitroll",
        params=[*EVERYWHERE, *ON_READS, *ON_WRITES],
        help="The record of a table's rolls: no roll is lost, and a result stands until the situation changes.",
        epilog='\b\nExample: letitroll new "Sunless Crypt" Mira Bo --rules 5e',
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
)


def command_named(name: str) -> click.Command:
    """By its whole name, like "points grant"."""
    first, _, verb = name.partition(" ")
    found = letitroll.get_command(click.Context(letitroll), first)
    assert found
    return found.commands[verb] if verb and isinstance(found, click.Group) else found


def _dispatch(args: Sequence[str], settings: Settings) -> int:
    try:
        status = letitroll.main(args, "letitroll", standalone_mode=False, obj=settings, windows_expand_args=False)
    except click.UsageError as error:
        hint = f"see how it is used: {error.ctx.command_path if error.ctx else 'letitroll'} --help"
        if example := error.ctx and getattr(error.ctx.command, "example", None):
            hint = f"for example: letitroll {example}\n{hint}"
        if isinstance(error, click.NoSuchOption) and not error.option_name.startswith("--"):
            hint += '\ntext that starts with a dash goes last, after --: letitroll note -- "-5 hp"'
        if not isinstance(error, click.exceptions.NoArgsIsHelpError):
            raise bad_input("bad_usage", error.format_message(), hint) from error
        if settings.json:
            raise bad_input("no_command", "a command is missing.", hint) from error
        click.echo(error.format_message())
        return 2
    return status if isinstance(status, int) else 0


def _as_meant(args: Sequence[str], settings: Settings) -> int:
    """Run a line or, if it is refused for its form, answer with what it may mean."""
    try:
        return _dispatch(args, settings)
    except Refusal as refusal:
        if refusal.code not in ("bad_input", "unknown_name") or refusal.reason == "no_command":
            raise
        from cli.guesses.answers import line_to_run

        return _dispatch(line_to_run(letitroll, args, settings, refusal), settings)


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


def _with_help_as_a_flag(args: Sequence[str]) -> Sequence[str]:
    """`help check` is `check --help`, and `version` is `--version`."""
    shared, words = apart(args)
    return [*shared, *words[1:], f"--{words[0]}"] if words[:1] in (["help"], ["version"]) else args


def execute(args: Sequence[str], settings: Settings) -> int:
    """Run one command line, and give its exit status."""
    # A usage error can come before click has reached the flag.
    as_json = settings.json or "--json" in args
    args = _with_help_as_a_flag(args)
    try:
        if as_json and {"--help", "--version"} & set(args):
            return _help_as_json(args, settings)
        return _as_meant(args, settings)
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
