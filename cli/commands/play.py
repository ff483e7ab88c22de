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
from cli.usage import USAGE
from domain.checks.options import NOT_ON_A_CALL, NOT_TAKEN
from domain.decisions import COMMANDS
from domain.refusals import Refusal

# The options that a command's help leaves out. They are still read, so that a refusal can say why they don't apply.
_HIDDEN = {str(kind): terms for kind, terms in NOT_TAKEN.items()} | {"call": NOT_ON_A_CALL}


def build(name: str) -> click.Command:
    declared, (arguments, example) = COMMANDS[name], USAGE[name]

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

    params = parameters(declared, arguments, _HIDDEN.get(name, ()))
    return described(
        command(name.split()[-1], f"{name} {example}".strip(), writes=True, params=params)(record), declared
    )


def family(name: str, summary: str, *more: click.Command) -> click.Group:
    """The commands whose names start with one word."""
    writes = [build(each) for each in USAGE if each.startswith(f"{name} ")]
    return click.Group(name, [*writes, *more], params=[*EVERYWHERE, *ON_READS, *ON_WRITES], help=summary)
