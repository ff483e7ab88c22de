"""Asking at the terminal before something is erased, deleted or replaced."""

import sys

import click

from cli.output import inert, say
from cli.settings import Settings
from cli.text.hints import hint_for
from domain.refusals import Refusal, not_allowed
from domain.text import capitalised


def can_ask(settings: Settings) -> bool:
    return sys.stdin.isatty() and not settings.json


def says_yes(question: str) -> bool:
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def confirm(settings: Settings, refusal: Refusal, verb: str = "erase") -> None:
    """Returns only if the refusal was a question, and someone at a terminal says yes."""
    if refusal.reason != "unconfirmed" or not can_ask(settings):
        raise refusal
    say([inert(capitalised(refusal.message))], err=True)
    if other_ways := refusal.steps[1:]:
        say([inert(f"Hint: {hint_for(other_ways)}")], err=True)
    if not says_yes(f"{verb.capitalize()}?"):
        raise not_allowed("declined", f"nothing was {verb}d.", "run it again when you are sure")
