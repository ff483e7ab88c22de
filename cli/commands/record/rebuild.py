"""The rebuild command."""

from application import upkeep
from cli.builder import command
from cli.output import progress, show
from cli.settings import Settings
from domain.text import counted


@command("rebuild", "rebuild", writes=True)
def rebuild(settings: Settings) -> None:
    """Work out the campaign's indexes and totals again from its events. Other commands wait meanwhile."""
    with progress("Rebuilding") as advance:
        done = upkeep.rebuild(settings.to_write(), advance)
    show(settings, done, lambda done: [f"Rebuilt {done.campaign} from {counted(done.events, 'event')}"])
