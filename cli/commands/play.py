"""The commands that record something. Their flags come from the domain's declarations."""

from functools import partial
from typing import Any

import click

from cli.builder import command, described, given, parameters
from cli.interactive.confirmation import confirm
from cli.output import show
from cli.rulebook_files import rules_from
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Settings
from cli.text.lines import answer_lines
from domain.decisions import declaration_named
from domain.refusals import Refusal


def build(name: str) -> click.Command:
    declaration = declaration_named(name)
    assert declaration
    declared = declaration.command

    def record(settings: Settings, /, **values: Any) -> None:
        from application.commands import play

        if rules := values.get("rules"):
            values["rules"] = rules_from(rules)
        try:
            answer = play(settings.to_write(), declared(**given(values)))
        except Refusal as refusal:
            confirm(settings, refusal)
            answer = play(settings.to_write(), declared(**given(values) | {"yes": True}))
        show(settings, answer, partial(answer_lines, rerolled=name == "reroll"))

    params = parameters(declared, declaration.arguments, declaration.unlisted)
    made = command(name.split()[-1], f"{name} {declaration.example}".strip(), writes=True, params=params)
    return described(made(record), declared)


def family(name: str, summary: str, *more: click.Command) -> click.Group:
    """The commands whose names start with one word."""
    from domain.catalogue import DECLARATIONS

    writes = [
        build(each.name)
        for each in DECLARATIONS.values()
        if each.name.startswith(f"{name} ") and each.example is not None
    ]
    return click.Group(name, [*writes, *more], params=[*EVERYWHERE, *ON_READS, *ON_WRITES], help=summary)
