"""The discord command."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, partial
from importlib.util import find_spec

import click
from msgspec import Struct

from application.chat.bindings import BindingCode, is_bound, issue_code
from cli.builder import command
from cli.output import bold, dim, inert, say, show
from cli.settings import Settings
from domain.refusals import bad_input, not_allowed

TOKEN = "LETITROLL_DISCORD_TOKEN"


class Connected(Struct):
    database: str
    invite_url: str
    code: BindingCode | None


def _code_lines(code: BindingCode) -> Iterator[str]:
    yield f"In the channel where {code.campaign} is played, type:"
    yield f"     {bold(f'/table code:{code.code}')}"
    yield dim(f"   That makes you its GM, so keep the code to yourself. It works once, for {code.minutes} minutes.")


def _lines(connected: Connected) -> Iterator[str]:
    yield f"letitroll is in Discord, with {connected.database}"
    if connected.code:
        yield f"1. Add the bot to your server:\n     {connected.invite_url}"
        yield "2. " + "\n".join(_code_lines(connected.code))
        yield "3. Give each player their character with /seat, and ask for a roll with /call."
    else:
        yield f"To add it to another server: {connected.invite_url}"
    yield dim("For another campaign or a co-GM: letitroll discord --code --campaign NAME")
    yield dim("Ctrl-C stops it. When it starts again, it posts what it missed.")


def _token() -> str:
    from bot.faults import wrong_token

    if not (token := os.environ.get(TOKEN)):
        if not sys.stdin.isatty():
            raise bad_input("no_discord_token", "the bot needs its token.", f"set {TOKEN}, or run this at a terminal")
        say(["Make an application at https://discord.com/developers, and press Reset Token on its Bot page."], err=True)
        token = click.prompt("Paste the token (it stays hidden)", hide_input=True, err=True)
    token = token.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+){2}", token, re.ASCII):
        raise wrong_token()
    return token


@command("discord", "discord", reads=False)
@click.option("--code", "only_code", is_flag=True, help="Only print a new code for /table. The bot may be running.")
def discord(settings: Settings, only_code: bool) -> None:
    """Run the table in a Discord channel, on the same database as the command line and the browser.

    The bot's token comes from LETITROLL_DISCORD_TOKEN, or from a hidden prompt.
    """
    scope = settings.to_read()
    if only_code:
        show(settings, issue_code(scope), _code_lines)
        return
    if not find_spec("discord"):
        raise not_allowed(
            "no_discord_extra",
            "the bot needs discord.py.",
            'install letitroll with it, like: uv tool install --force ".[discord]"',
        )
    from bot.client import Bot, run

    needs_a_code = not is_bound(scope)

    # Once, however many tries it takes to connect.
    @cache
    def started(invite_url: str) -> None:
        show(settings, Connected(scope.database.name, invite_url, issue_code(scope) if needs_a_code else None), _lines)

    run(partial(Bot, scope.database, lambda line: say([inert(line)], err=True), started), _token())
    scope.database.close()
