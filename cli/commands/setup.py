"""Campaigns, characters, rules, sessions and points."""

from collections.abc import Iterator

import click

from cli.builder import command
from cli.characters import character_rows
from cli.commands import play
from cli.completion import complete_campaign, completer
from cli.output import Document, bold, columns, dim, local, show
from cli.settings import EVERYWHERE, ON_READS, ON_WRITES, Settings
from cli.usage import USAGE
from domain.text import counted


def _family(name: str, summary: str, *more: click.Command) -> click.Group:
    writes = [play.build(each) for each in USAGE if each.startswith(f"{name} ")]
    return click.Group(name, [*writes, *more], params=[*EVERYWHERE, *ON_READS, *ON_WRITES], help=summary)


def build(name: str) -> click.Command:
    if name == "character":
        from cli.commands.party import export_party, import_party

        more = (show_character, list_characters, import_party, export_party)
        return _family(name, "Characters and their sheets.", *more)
    if name == "rules":
        screen = _family(name, "Show the rulebook as a GM's screen, or change its house rules.")
        screen.invoke_without_command, screen.no_args_is_help, screen.callback = True, False, _rules
        return screen
    if name in ("session", "points"):
        return _family(name, "Sessions.", list_sessions) if name == "session" else _family(name, "Heroic points.")
    return {"campaigns": campaigns, "use": use}.get(name) or play.build(name)


@command("campaigns", "campaigns", reads=False)
def campaigns(settings: Settings) -> None:
    """List the campaigns in the database. The one in use is starred."""
    from application import upkeep

    def render(found: Document) -> Iterator[str]:
        rows = [("*" * each["in_use"], each["name"], counted(each["events"], "event")) for each in found["campaigns"]]
        yield from columns(rows) if rows else ['No campaign yet. Make one: letitroll new "NAME" CHARACTER...']
        yield dim(f"Database: {found['database']}")

    show(settings, upkeep.campaigns(settings.to_read()), render)


@command("use", 'use "Sunless Crypt"', writes=True)
@click.argument("name", shell_complete=complete_campaign)
def use(settings: Settings, name: str) -> None:
    """Choose the campaign that commands go to from now on."""
    from application import upkeep

    show(settings, upkeep.use(settings.to_write(), name), lambda used: [f"Now using {used['campaign']}"])


@command("show", "character show Mira")
@click.argument("name", shell_complete=completer("name"))
def show_character(settings: Settings, name: str) -> None:
    """Show a character's sheet, points and debts."""
    from application.queries import reports

    show(settings, reports.character(settings.to_read(), name), lambda each: character_rows({"": each}))


@command("list", "character list")
def list_characters(settings: Settings) -> None:
    """List the characters."""
    from application.queries import reports

    def render(found: Document) -> Iterator[str]:
        yield from character_rows(found["characters"]) if found["characters"] else ["No character yet."]

    show(settings, reports.characters(settings.to_read()), render)


@command("list", "session list")
def list_sessions(settings: Settings) -> None:
    """List the sessions."""
    from application.queries import reports

    def render(found: Document) -> Iterator[str]:
        rows = [
            (
                bold(str(each["session"])),
                local(each["started"]) or "imported",
                each["title"] or "",
                dim(f"events {each['start']} to {each['end']}") if each["end"] else "open",
                f"without {', '.join(each['absent'])}" if each["absent"] else "",
            )
            for each in found["sessions"]
        ]
        yield from columns(rows) if rows else ["No session yet. The first roll starts one."]

    show(settings, reports.sessions(settings.to_read()), render)


def _grouped(table: Document, label: str) -> list[tuple[str, str]]:
    values = sorted(set(table.values()))
    return [(label.format(value), ", ".join(name for name in table if table[name] == value)) for value in values]


def _screen(rules: Document) -> Iterator[str]:
    yield bold(rules["rulebook"])
    yield from (f"  {formula}" for formula in rules["formulas"])
    yield "  A total that reaches the DC succeeds."
    for title, rows in (
        ("DC guides", _grouped(rules["dcs"], "DC {}")),
        ("Saves", _grouped(rules["saves"], "{}")),
        ("Skills", _grouped(rules["pairs"], "{}")),
        ("Ranks", [(str(steps), rank) for steps, rank in enumerate(rules["ranks"])]),
        ("Switches", list(rules["switches"].items())),
    ):
        if rows:
            yield bold(title)
            yield from columns(rows, "  ")


def _rules() -> None:
    from application.queries import reports

    context = click.get_current_context()
    if not context.invoked_subcommand:
        show(context.obj, reports.rules(context.obj.to_read()), _screen)
