"""The state command."""

from collections.abc import Iterator
from functools import partial

import click

from application.queries.state import read_state
from cli.builder import command
from cli.output import bold, dim, pasteable, show
from cli.settings import Settings
from cli.text.characters import character_rows
from cli.text.lines import lock_line
from domain.hints import run
from projections.documents.state import StateDocument

MOST_LOCKS = 30


def state_lines(state: StateDocument, most_locks: int | None = MOST_LOCKS) -> Iterator[str]:
    session = f"session {state.session}" if state.session else "no session open"
    scene = f", {state.scene}" if state.scene else ""
    yield f"{bold(state.campaign)}: {session}{scene} " + dim(f"({state.rulebook}, event {state.position})")
    yield from character_rows(state.characters.values())
    if state.calls:
        yield bold("Waiting")
    for call in state.calls:
        terms = (call.character, call.what, call.task, "" if call.dc is None else f"DC {call.dc}")
        yield f"  {bold('#' + str(call.id))} {', '.join(filter(None, terms))}"
    locks = state.locks
    yield bold("Results that stand") if locks else dim("No result stands.")
    if most_locks and len(locks) > most_locks:
        yield dim(pasteable(run("  ... and earlier ones", "state", all=True)))
        locks = locks[-most_locks:]
    yield from (f"  {lock_line(lock)}" for lock in locks)


@command("state", "state --at session:1")
@click.option("--all", "everything", is_flag=True, help=f"List every standing result, not only the last {MOST_LOCKS}.")
def state(settings: Settings, everything: bool) -> None:
    """Show sheets, points, debts and standing results."""
    if everything or settings.json:
        show(settings, read_state(settings.to_read(), None), partial(state_lines, most_locks=None))
    else:
        # One more than is shown, which tells that there are earlier ones.
        show(settings, read_state(settings.to_read(), MOST_LOCKS + 1), state_lines)
