"""The commands that record something. Their flags come from the domain's declarations."""

from functools import partial
from typing import Any

import click

from cli.builder import command, described, given, parameters
from cli.lines import answer_lines
from cli.output import show
from cli.settings import Settings
from domain.checks.options import NOT_ON_A_CALL, NOT_TAKEN
from domain.decisions import COMMANDS

# Each command's arguments, and its example.
USAGE = {
    "new": ("name characters", '"Sunless Crypt" Mira Bo'),
    "rename": ("name", '"The Sunless Crypt"'),
    "rules set": ("switches", "natural-20=off deal=campaign"),
    "rules pair": ("skill ability", "stealth dex"),
    "character add": ("name", "Cy --ability dex=3 --skill dex/stealth=2 --level 3 --focus dex"),
    "character set": ("name", "Mira --skill climb=5"),
    "character rename": ("old new", "Cy Cyrus"),
    "character retire": ("name", "Cyrus"),
    "character recall": ("name", "Cyrus"),
    "character party": ("names", "Mira Bo"),
    "session start": ("title", '"Into the crypt" --absent Bo'),
    "session title": ("title", '"Into the Crypt"'),
    "session end": ("", ""),
    "points grant": ("name amount", 'Mira 1 --why "a fine speech"'),
    "points remove": ("name amount", "Mira 1"),
    "check": ("who what", 'Mira climb --task "the old wall" --dc 15 --mod rope=2'),
    "save": ("who what", "Bo poison --dc 12"),
    "attack": ("who what", "Bo str --dc 14 --mod sword=1"),
    "team": ("who what", 'Mira,Bo search --task "the study" --dc secret-door'),
    "group": ("members", "party climb --dc 12 --mod Bo:2"),
    "contest": ("members", 'Mira:str Bo:str --task "tug of war"'),
    "settle": ("id", "7 --again"),
    "call": ("who what", 'Mira listen --task "the cellar door" --dc 15'),
    "roll": ("id", "4 --word marmalade"),
    "dice": ("who formula", "Bo 2d6+3 --for damage"),
    "reroll": ("id", "1"),
    "deal": ("id", "1"),
    "collect": ("id", "5"),
    "scene": ("name", '"The cellar"'),
    "change": ("why", '"they found a ladder" --task "the old wall"'),
    "note": ("text", '"The guard heard something."'),
    "reveal": ("id", "3"),
    "try": ("who task", 'Mira "the cellar door" --how "with a hairpin"'),
    "ask-deal": ("id", "1"),
    "dismiss": ("event", "12"),
    "undo": ("event", '--why "wrong character"'),
    "amend": ("id", '1 --mod rope=2 --why "forgot the rope"'),
    "void": ("id", '1 --why "rolled by mistake"'),
}
# These are still read, so that the refusal can say why they don't apply.
_HIDDEN = {str(kind): terms for kind, terms in NOT_TAKEN.items()} | {"call": NOT_ON_A_CALL}


def build(name: str) -> click.Command:
    declared, (arguments, example) = COMMANDS[name], USAGE[name]

    def record(settings: Settings, /, **values: Any) -> None:
        from application.commands import play

        answer = play(settings.to_write(), declared(**given(values)))
        show(settings, answer, partial(answer_lines, rerolled=name == "reroll"))

    params = parameters(declared, arguments, _HIDDEN.get(name, ()))
    return described(command(name.split()[-1], f"{name} {example}".strip(), True, params=params)(record), declared)
