"""The session commands."""

from collections.abc import Iterator

import click

from cli.builder import command
from cli.commands import play
from cli.output import bold, columns, dim, local, show
from cli.settings import Settings


@command("list", "session list")
@click.option("--limit", type=click.IntRange(1, 10**6), metavar="N", help="Only the latest N sessions.")
def list_sessions(settings: Settings, limit: int | None) -> None:
    """List the sessions."""
    from application.queries.sessions import Sessions, read_sessions

    def render(found: Sessions) -> Iterator[str]:
        rows = [
            (
                bold(str(each.session)),
                local(each.started) or "imported",
                each.title or "",
                dim(f"events {each.start} to {each.end}") if each.end else "open",
                f"without {', '.join(each.absent)}" if each.absent else "",
            )
            for each in found.sessions
        ]
        yield from columns(rows) if rows else ["No session yet. The first roll starts one."]

    show(settings, read_sessions(settings.to_read(), limit), render)


session = play.family("session", "Sessions.", list_sessions)
