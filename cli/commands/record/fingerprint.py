"""The fingerprint command."""

from application.queries.fingerprint import read_fingerprint
from cli.builder import command
from cli.output import show
from cli.settings import Settings


@command("fingerprint", "fingerprint --at session:1")
def fingerprint(settings: Settings) -> None:
    """Give a code for the history so far. Kept in the group's chat, it exposes any later rewriting."""
    show(settings, read_fingerprint(settings.to_read()), lambda pinned: [pinned.fingerprint])
