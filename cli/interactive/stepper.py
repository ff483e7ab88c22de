"""Stepping through a replay by key, on the whole screen."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import click
from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from cli.output import bold, dim, has_colour, inert
from cli.text.characters import character_rows
from domain.model.campaign import Campaign
from domain.refusals import Refusal
from projections.documents.state import state_document
from projections.documents.steps import ReplayStep

_MOVES = {
    1: ("right", "down", "space", "enter", "l", "j", "n"),
    -1: ("left", "up", "backspace", "h", "k", "p", "b"),
    20: ("pagedown", "]"),
    -20: ("pageup", "["),
}


class _Cursor:
    def __init__(self, steps: Iterator[tuple[ReplayStep, Campaign]], line: Callable[[ReplayStep], str]) -> None:
        self.steps = steps
        self.line = line
        self.seen: list[tuple[ReplayStep, Campaign]] = []
        self.place = 0
        self.move(0)

    def move(self, by: int) -> None:
        wanted = max(self.place + by, 0)
        ahead = islice(self.steps, max(wanted + 1 - len(self.seen), 0))
        self.seen += ((inert(step), campaign.copy()) for step, campaign in ahead)
        self.place = min(wanted, len(self.seen) - 1)

    def _lines(self) -> Iterator[str]:
        step, campaign = self.seen[self.place]
        state, rows = inert(state_document(campaign, ())), shutil.get_terminal_size().lines
        party = list(islice(character_rows(state.characters.values()), max(rows // 3, 1)))
        where = (bold(state.campaign), f"session {state.session}" if state.session else None, state.scene)
        yield from (", ".join(filter(None, where)), *party, "")
        # A step may wrap onto a second line.
        earlier = max((rows - len(party) - 6) // 2, 0)
        yield from (f" {self.line(each)}" for each, _ in self.seen[max(self.place - earlier, 0) : self.place])
        yield from (bold(">") + self.line(step), "")
        yield dim("→ forward   ← back   ] and [ twenty at a time   q quits")

    def screen(self) -> ANSI:
        text = "\n".join(self._lines())
        return ANSI(text if has_colour(sys.stdout) else click.unstyle(text))


def step_through(steps: Iterator[tuple[ReplayStep, Campaign]], line: Callable[[ReplayStep], str]) -> None:
    cursor, keys = _Cursor(steps, line), KeyBindings()
    if not cursor.seen:
        return

    def move(by: int, event: KeyPressEvent) -> None:
        try:
            cursor.move(by)
        except Refusal as refusal:
            event.app.exit(exception=refusal)

    for by, names in _MOVES.items():
        for name in names:
            keys.add(name)(partial(move, by))
    for name in ("q", "c-c", "c-d"):
        keys.add(name)(lambda event: event.app.exit())
    window = Window(FormattedTextControl(cursor.screen, show_cursor=False), wrap_lines=True)
    Application[None](Layout(window), key_bindings=keys, full_screen=True).run()
