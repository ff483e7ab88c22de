"""The rules commands, and the rulebook as a GM's screen."""

from collections.abc import Iterator, Mapping
from typing import Any

import click

from cli.commands import play
from cli.output import bold, columns, show
from projections.documents.rules import RulesDocument


def _grouped(table: Mapping[str, Any], label: str) -> list[tuple[str, str]]:
    values = sorted(set(table.values()))
    return [(label.format(value), ", ".join(name for name in table if table[name] == value)) for value in values]


def _screen(rules: RulesDocument) -> Iterator[str]:
    yield bold(rules.rulebook)
    yield from (f"  {formula}" for formula in rules.formulas)
    yield "  A total that reaches the DC succeeds."
    for title, rows in (
        ("DC guides", _grouped(rules.dcs, "DC {}")),
        ("Saves", _grouped(rules.saves, "{}")),
        ("Skills", _grouped(rules.pairs, "{}")),
        ("Ranks", [(str(steps), rank) for steps, rank in enumerate(rules.ranks)]),
        ("Switches", list(rules.switches.items())),
    ):
        if rows:
            yield bold(title)
            yield from columns(rows, "  ")


def _rules() -> None:
    from application.queries.rules import read_rules

    context = click.get_current_context()
    if not context.invoked_subcommand:
        show(context.obj, read_rules(context.obj.to_read()), _screen)


rules = play.family("rules", "Show the rulebook as a GM's screen, or change its house rules.")
rules.invoke_without_command, rules.no_args_is_help, rules.callback = True, False, _rules
