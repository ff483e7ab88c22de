"""A campaign again, event by event."""

import shutil
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from application import replaying
from cli.building import NUMBER, command
from cli.looking import MOST_LOCKS, state_lines
from cli.output import Document, bold, dim, inert, progress, say, say_json_list, show
from cli.setting_up import character_rows
from cli.settings import Settings
from domain.campaign import Campaign
from domain.errors import bad_input
from projections.documents import state_document

_FORWARD = ("\x1b[C", "\x1b[B", "\x1bOC", "\x1bOB", "\xe0M", "\xe0P", " ", "\r", "\n", "l", "j", "n")
_BACK = ("\x1b[D", "\x1b[A", "\x1bOD", "\x1bOA", "\xe0K", "\xe0H", "\x7f", "\b", "h", "k", "p", "b")
_MOVES = dict.fromkeys(_FORWARD, 1) | dict.fromkeys(_BACK, -1) | {"]": 20, "[": -20}


def _shown(value: object) -> str:
    return "none" if value is None else str(value)


def _step_line(step: Document) -> str:
    changes = "; ".join(f"{c['what']}: {_shown(c['before'])} → {_shown(c['after'])}" for c in step["changes"])
    text = bold(step["text"]) if step["type"] == "session.started" else step["text"]
    secret = click.style(" [secret]", fg="magenta") if step["secret"] else ""
    return f"{dim(format(step['position'], '5'))}  {text}{secret}" + (dim(f"  ({changes})") if changes else "")


def _screen(seen: list[tuple[Document, Campaign]], cursor: int) -> Iterator[str]:
    state = inert(state_document(seen[cursor][1], ()))
    rows = shutil.get_terminal_size().lines
    party = list(islice(character_rows(state["characters"]), max(rows // 3, 1)))
    yield f"{bold(state['campaign'])}, session {state['session'] or '-'}" + f", {state['scene']}" * bool(state["scene"])
    yield from (*party, "")
    # A step may wrap onto a second line.
    for step, _ in seen[max(cursor - max((rows - len(party) - 5) // 2, 0), 0) : cursor]:
        yield f" {_step_line(inert(step))}"
    yield bold(">") + _step_line(inert(seen[cursor][0]))
    yield dim("\n→ forward   ← back   ] and [ twenty at a time   q quits")


def _step_through(steps: Iterator[tuple[Document, Campaign]]) -> None:
    seen: list[tuple[Document, Campaign]] = []
    cursor = 0
    while True:
        seen += ((step, campaign.copy()) for step, campaign in islice(steps, max(cursor + 1 - len(seen), 0)))
        if not seen:
            return
        cursor = min(cursor, len(seen) - 1)
        click.clear()
        say(_screen(seen, cursor))
        try:
            key = click.getchar()
        except (KeyboardInterrupt, EOFError):
            return
        if key in ("q", "\x1b", ""):
            return
        cursor = max(cursor + _MOVES.get(key, 0), 0)


@command("replay", "replay --session 1")
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--session", type=NUMBER, metavar="N", help="Only this session.")
@click.option("--from", "start", type=NUMBER, default=1, metavar="N", help="Start at this event.")
@click.option("--step", is_flag=True, help="Go forward and back by key.")
@click.option("--summary", is_flag=True, help="Only the state at the end, folded from the first event.")
def replay(settings: Settings, file: Path | None, session: int | None, start: int, step: bool, summary: bool) -> None:
    """Go through the events, each with what it changed. FILE is a jsonl export, and needs no database."""
    scope, stretch = settings.to_read(), replaying.Stretch(file, session, start)
    if summary:
        if step or start != 1:
            raise bad_input("a summary is folded from the first event in one go.", "leave out --step and --from")
        with progress("Replaying") as advance:
            state = replaying.summary(scope, stretch, advance)
        show(settings, state if settings.json else state | {"locks": state["locks"][-MOST_LOCKS - 1 :]}, state_lines)
        return
    steps = replaying.steps(scope, stretch)
    if step:
        if settings.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise bad_input("--step needs a terminal, to read keys from.", "leave out --step")
        _step_through(steps)
    elif settings.json:
        say_json_list("steps", (each for each, _ in steps), {})
    else:
        for each, _ in steps:
            say([_step_line(inert(each))])
