"""What a page's script is given with its HTML, so that it can draw a form without asking first."""

from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct

from domain.catalogue import COMMANDS
from domain.checks.initiative import RollInitiative
from domain.checks.options import RollOptions
from domain.rulebooks import BUNDLED, bundled_text, rulebook_of
from web.forms import Field, purpose


class Form(Struct):
    purpose: str
    fields: list[Field]


class OfferedGame(Struct):
    name: str
    title: str
    about: str
    is_common: bool
    """Whether it is in view before the list is unfolded."""


class CampaignLink(Struct):
    id: str
    name: str


class PageData(Struct, kw_only=True):
    """Each page fills in what its script reads."""

    forms: dict[str, Form] = {}
    """By the name of their command."""
    games: list[OfferedGame] = []
    campaigns: list[CampaignLink] = []
    may_create: bool = False
    sample: str = ""
    """The sample campaign's name."""


_COMMON_GAMES = {
    "5e": "D&D 5e",
    "pf2e": "Pathfinder 2e",
    "2d6": "Powered by the Apocalypse",
    "blades": "Blades in the Dark",
    "fate": "Fate",
}
"""The rulebooks of the games that most tables play, in the order of the first page, with the names that they go by."""


@cache
def offered_games() -> list[OfferedGame]:
    return [
        OfferedGame(name, _COMMON_GAMES.get(name, name), rulebook_of(bundled_text(name)).about, name in _COMMON_GAMES)
        for name in dict.fromkeys([*_COMMON_GAMES, *BUNDLED])
    ]


def command_forms(fields: Callable[[str], Mapping[str, Field]]) -> dict[str, Form]:
    """Of each command that a dialog can ask for. Rolls have the table's own form."""
    names = (name for name, declared in COMMANDS.items() if not issubclass(declared, RollOptions | RollInitiative))
    return {name: Form(purpose(name), list(fields(name).values())) for name in names}
