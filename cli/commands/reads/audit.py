"""One roll on one screen."""

from collections.abc import Iterator

import click
from msgspec.structs import replace

from application.queries.audit import read_audit
from cli.builder import NUMBER, command
from cli.output import bold, columns, dim, inert, local, show, struck
from cli.settings import Settings
from cli.text.lines import roll_line
from projections.documents.audit import AnyAudit
from projections.text.audit import as_text


def _audit_lines(audit: AnyAudit) -> Iterator[str]:
    yield from map(roll_line, (audit, *(audit.members or ())))
    told = ((fact.label, as_text(fact, lambda time: local(time, "%Y-%m-%d %H:%M:%S"))) for fact in audit.facts)
    yield from columns([(dim(label), text) for label, text in told], "  ")
    yield bold("History")
    day, rows = local(audit.history[0].time, "%F"), []
    for step in audit.history:
        when = local(step.time, "%H:%M:%S" if local(step.time, "%F") == day else "%Y-%m-%d %H:%M")
        text = f"{struck(step.text)} {dim('[no longer counts]')}" if step.struck else step.text
        rows.append((dim(str(step.position)), dim(when), dim(step.actor), f"{text} [secret]" if step.secret else text))
    yield from columns(rows, "  ")


@command("audit", "audit 1")
@click.argument("check", type=NUMBER, metavar="ID")
@click.option("--format", "layout", type=click.Choice(["text", "md"]), default="text", help="md fits a chat message.")
def audit(settings: Settings, check: int, layout: str) -> None:
    """Show all that bears on one roll: its terms, dice, modifiers, points, corrections and lock.

    A message in Markdown gets passed around, so it holds the players' view unless you ask for --view gm.
    """
    document = read_audit(settings.to_read("players" if layout == "md" else "gm"), check)
    if layout == "md":
        from projections.exports.audit_message import audit_message

        lines = audit_message(document).splitlines()
        show(settings, replace(document, markdown="\n".join(lines)), lambda _: inert(lines))
    else:
        show(settings, document, _audit_lines)
