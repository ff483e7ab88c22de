"""The session commands."""

from collections.abc import Iterator

from cli.builder import command
from cli.commands import play
from cli.output import bold, columns, dim, local, show
from cli.settings import Settings


@command("list", "session list")
def list_sessions(settings: Settings) -> None:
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

    show(settings, read_sessions(settings.to_read()), render)


session = play.family("session", "Sessions.", list_sessions)
