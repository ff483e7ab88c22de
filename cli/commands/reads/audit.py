"""One roll on one screen."""

from collections.abc import Iterator
from functools import partial

import click
from msgspec.structs import replace

from application.queries.audit import read_audit
from cli.builder import NUMBER, command
from cli.output import bold, columns, dim, inert, local, show, struck
from cli.settings import Settings
from cli.text.lines import roll_line
from projections.documents.audit import AnyAudit
from projections.text.audit import as_text


def _audit_lines(audit: AnyAudit, everything: bool) -> Iterator[str]:
    yield from map(roll_line, (audit, *(audit.members or ())))
    yield from (f"  {each}" for each in audit.summary)
    shown = (fact for fact in audit.facts if everything or not fact.folded)
    yield bold("Terms")
    told = ((fact.label, as_text(fact, lambda time: local(time, "%Y-%m-%d %H:%M:%S"))) for fact in shown)
    yield from columns([(dim(label), text) for label, text in told], "  ")
    yield bold("History")
    day, rows = local(audit.history[0].time, "%F"), []
    for step in audit.history:
        when = local(step.time, "%H:%M:%S" if local(step.time, "%F") == day else "%Y-%m-%d %H:%M")
        text = f"{struck(step.text)} {dim('[no longer counts]')}" if step.struck else step.text
        rows.append((dim(str(step.position)), dim(when), dim(step.by), f"{text} [secret]" if step.secret else text))
    yield from columns(rows, "  ")


@command("audit", "audit 1")
@click.argument("check", type=NUMBER, metavar="ID")
@click.option("--format", "layout", type=click.Choice(["text", "md"]), default="text", help="md fits a chat message.")
@click.option("--all", "everything", is_flag=True, help="Also list the house rules and the whole sheet.")
def audit(settings: Settings, check: int, layout: str, everything: bool) -> None:
    """Show all that bears on one roll: its terms, dice, modifiers, points, corrections and lock.

    A message in Markdown gets passed around, so it holds the players' view unless you ask for --view gm.
    """
    document = read_audit(settings.to_read("players" if layout == "md" else "gm"), check)
    if layout == "md":
        from projections.exports.audit_message import audit_message

        lines = audit_message(document).splitlines()
        show(settings, replace(document, markdown="\n".join(lines)), lambda _: inert(lines))
    else:
        show(settings, document, partial(_audit_lines, everything=everything))
