"""The rules commands, and the rulebook as a GM's screen."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import click

from cli.builder import command
from cli.commands import play
from cli.destinations import destination, output_option, print_export, show_written
from cli.output import bold, columns, show
from cli.settings import Settings
from domain.notation.tree import LARGEST_NUMBER
from domain.text import capitalised, listed
from projections.documents.rules import NumberDocument, PointsDocument, ResultDocument, RulesDocument


def _grouped(table: Mapping[str, Any], label: str) -> list[tuple[str, str]]:
    values = sorted(set(table.values()))
    return [(label.format(value), ", ".join(name for name in table if table[name] == value)) for value in values]


def _results(results: list[ResultDocument]) -> list[tuple[str, str]]:
    return [
        (each.name, (each.when or "otherwise") + "; final" * each.final + f"; gives {each.gives}" * bool(each.gives))
        for each in results
    ]


def _saves(saves: Mapping[str, str]) -> list[tuple[str, str]]:
    """Only a save that uses something other than its own name needs that said."""
    plain = [name for name, uses in saves.items() if uses in (name, f"{name} save", "nothing")]
    others = {name: uses for name, uses in saves.items() if name not in plain}
    return _lines(plain) + _grouped(others, "{}")


def _lines(names: Iterable[str]) -> list[tuple[str, str]]:
    return [("", line) for line in textwrap.wrap(", ".join(names))]


def _points(point: PointsDocument) -> list[tuple[str, str]]:
    boost = "boost ID --heroic" if point.boost else "boost ID --points N"
    ways = {"advantage": "--heroic", "reroll": "reroll ID", "boost": boost}
    rows = [(f"+{point.boost}" if each == "boost" and point.boost else each, ways[each]) for each in point.buys]
    return [*rows, ("at most", str(point.most))] if point.most else rows


def _number(number: NumberDocument) -> tuple[str, str]:
    bounds = f"{number.least} to {number.most}" if number.most < LARGEST_NUMBER else f"at least {number.least}"
    return (
        number.name,
        f"{bounds}, usually {number.default}{', stacks' * number.stacks}; on {listed(number.on) or 'no roll'}",
    )


def _screen(rules: RulesDocument) -> Iterator[str]:
    families = {f"any {word}": ability for word, ability in rules.families.items()}
    yield bold(rules.rulebook)
    yield from (f"  {formula}" for formula in rules.formulas)
    for title, rows in (
        *((f"Results: {kind}", _results(each)) for kind, each in rules.results.items()),
        ("Approaches, the first by default", list(rules.approach_dice.items())),
        ("Numbers, for --with and --number", list(map(_number, rules.numbers))),
        ("With no DC given", _grouped(rules.default_dcs, "DC {}")),
        ("DC guides", _grouped(rules.dcs, "DC {}")),
        ("Abilities", _lines(rules.abilities)),
        ("Saves", _saves(rules.saves)),
        ("Skills", _grouped(rules.pairs | families, "{}") + _lines(rules.skills)),
        ("Named checks", _lines(rules.choices.checks)),
        ("Ranks", _lines(rules.ranks)),
        (capitalised(rules.point.plural), _points(rules.point) if rules.switches["heroic-points"] == "on" else []),
        ("Second chances", list(rules.second_chances.items())),
        ("Switches", list(rules.switches.items())),
    ):
        if rows:
            yield bold(title)
            yield from columns(rows, "  ")
    if rules.newer:
        yield f"There is a newer {rules.newer} rulebook. To update, with your sheets and house rules as they are:"
        yield f"  letitroll rules load {rules.newer}"


def _rules() -> None:
    from application.queries.rules import read_rules

    context = click.get_current_context()
    if not context.invoked_subcommand:
        show(context.obj, read_rules(context.obj.to_read()), _screen)


@command("export", "rules export -o mygame.toml")
@output_option
def export_rules(settings: Settings, output: str | None) -> None:
    """Write the campaign's rulebook as a file to start your own from."""
    from application.transfer.rulebook import write_rules, write_rules_file

    if path := destination(output):
        show_written(settings, write_rules_file(settings.to_read(), path), has_a_view=False)
    else:
        print_export(settings, partial(write_rules, settings.to_read()))


rules = play.family("rules", "Show the campaign's rules, change its house rules, or load another.", export_rules)
rules.invoke_without_command, rules.no_args_is_help, rules.callback = True, False, _rules
