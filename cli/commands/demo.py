"""The sample campaign, and a short tour of it by real commands."""

import contextlib
import os
import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from application.sample.demo import STORY_EVENTS, Demo, make_demo
from cli.builder import NUMBER, command
from cli.main import execute
from cli.output import bold, dim, inert, progress, say, say_json
from cli.settings import Settings
from domain.text import counted, quoted
from infrastructure.db.database import default_location

_LONGEST_TOUR = 20_000
"""Past this many events the tour leaves out what reads them all."""


def _stops(made: Demo) -> Iterator[tuple[str, str]]:
    sights = made.sights
    if "contest" in sights:
        yield (
            "One evening as the players see it. Mistakes are mended in the open, and secrets stay with the GM.\n"
            "In this game a player may strike a deal: a failure becomes a success, and the GM is owed a 1 later.",
            "log --session 3 --view players",
        )
    else:
        yield "The first evening.", "log --session 1"
    if "locked" in sights:
        yield (
            "A result stands. Mira failed at the vault door, so Bo can't simply have a go.",
            'check Bo athletics --task "The Vault Door" --dc 18',
        )
    if "reroll" in sights:
        yield (
            "Each character gets a heroic point every session, and can spend it to roll again.\n"
            "The reroll overwrites nothing, and one screen settles any dispute.",
            f"audit {sights['reroll']}",
        )
    yield "Jinx swears that the dice are cursed.", "luck Jinx"
    if made.events <= _LONGEST_TOUR:
        yield "Anyone with an export can check every roll again.", "verify"


def _tour(settings: Settings, made: Demo) -> None:
    size = ", ".join((counted(made.sessions, "session"), counted(made.rolls, "roll"), counted(made.events, "event")))
    say([f"{bold(made.campaign)} is a sample campaign: {size}."])
    settings.point_hints_at(made.campaign)
    for words, line in _stops(made):
        say(["", *map(bold, words.splitlines()), f"{dim('$')} letitroll {line}"])
        # The refusal is one of the sights, so it belongs with the rest.
        with contextlib.redirect_stderr(sys.stdout):
            execute(shlex.split(line), replace(settings, campaign=made.campaign_id, request_id=None))


def _next_steps(made: Demo, settings: Settings, has_own_file: bool) -> Iterator[str]:
    program, usual, place = "letitroll", Settings(), inert(made.database)
    if settings.db != usual.db:
        program += " --db " + (f'"{place}"' if os.name == "nt" else quoted(place))
    if usual.campaign:
        program += f" --campaign {quoted(made.campaign)}"
    where = "has a file of its own, and your campaigns are untouched" if has_own_file else "is now the campaign in use"
    yield from ("", bold(f"The sample {where}. To keep exploring it:"))
    yield from (f"  {program} {line}" for line in ("state", "replay --step", "publish site", "shell", "serve"))
    yield bold("To start your own:") + ' letitroll new "NAME" CHARACTER...'


@command("demo", "demo", writes=True)
@click.option("--events", type=NUMBER, default=STORY_EVENTS, metavar="N", help="About how many events to play.")
@click.option("--seed", type=NUMBER, default=1, metavar="S", help="The same seed gives the same rolls.")
def demo(settings: Settings, events: int, seed: int) -> None:
    """Make a sample campaign, and tour it.

    It goes into a file of its own, unless you name a database. There it becomes the campaign in use.
    """
    if has_own_file := settings.db is None:
        settings = replace(settings, db=str(Path(default_location()).with_name("demo.db")))
    with progress("Playing") as advance:
        made = make_demo(settings.to_write(), events, seed, advance)
    if settings.json:
        say_json(made)
    else:
        _tour(settings, made)
        say(_next_steps(made, settings, has_own_file))
