"""Asking at the terminal before something is erased or deleted."""

import sys

import click

from cli.output import inert, say
from cli.settings import Settings
from domain.refusals import Refusal, not_allowed


def confirm(settings: Settings, refusal: Refusal, verb: str = "erase") -> None:
    """Returns only if the refusal was a question, and someone at a terminal says yes."""
    if refusal.reason != "unconfirmed" or settings.json or not sys.stdin.isatty():
        raise refusal
    say([inert(refusal.message[0].upper() + refusal.message[1:])], err=True)
    click.echo(f"{verb.capitalize()}? [y/N] ", nl=False, err=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise not_allowed("declined", f"nothing was {verb}d.", "run it again when you are sure")
