"""A campaign again, event by event."""

import sys
from pathlib import Path

import click

from application.queries.history.replay import Stretch, read_steps, read_summary
from cli.builder import NUMBER, PATH, command
from cli.commands.reads.state import MOST_LOCKS, state_lines
from cli.output import bold, dim, inert, progress, say, say_json_list, show
from cli.settings import Settings
from cli.text.lines import secret_tag
from domain.hints import without
from domain.refusals import bad_input
from projections.documents.steps import ReplayStep


def _shown(value: object) -> str:
    return "none" if value is None else str(value)


def _step_line(step: ReplayStep) -> str:
    changes = "; ".join(f"{c.what}: {_shown(c.before)} → {_shown(c.after)}" for c in step.changes)
    text = bold(step.text) if step.type == "session.started" else step.text
    secret = secret_tag(step.secret)
    return f"{dim(format(step.position, '5'))}  {text}{secret}" + (dim(f"  ({changes})") if changes else "")


@command("replay", "replay --session 1")
@click.argument("file", type=PATH, required=False)
@click.option("--session", type=NUMBER, metavar="N", help="Only this session.")
@click.option("--from", "start", type=NUMBER, default=1, metavar="N", help="Start at this event.")
@click.option("--step", is_flag=True, help="Go forward and back by key.")
@click.option("--summary", is_flag=True, help="Only the state at the end, worked out from every event.")
def replay(settings: Settings, file: Path | None, session: int | None, start: int, step: bool, summary: bool) -> None:
    """Go through the events, each with what it changed. FILE is a jsonl export, and needs no database."""
    scope, stretch = settings.to_read(), Stretch(file, session, start)
    if summary:
        if step or start != 1:
            raise bad_input(
                "summary_in_steps", "--summary shows only the final state, so it has no steps.", without("step", "from")
            )
        with progress("Replaying") as advance:
            state = read_summary(scope, stretch, advance)
        if not settings.json:
            # One more than is shown, which tells that there are earlier ones.
            del state.locks[: -MOST_LOCKS - 1]
        show(settings, state, state_lines)
        return
    steps = read_steps(scope, stretch)
    if step:
        if settings.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise bad_input("no_terminal", "--step needs a terminal, to read keys from.", without("step"))
        from cli.interactive.stepper import step_through

        step_through(steps, _step_line)
    elif settings.json:
        say_json_list("steps", (each for each, _ in steps))
    else:
        for each, _ in steps:
            say([_step_line(inert(each))])
