"""What a page's script is given with its HTML, so that it can draw a form without asking first."""

from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct

from domain.catalogue import COMMANDS
from domain.checks.initiative import RollInitiative
from domain.checks.options import RollOptions
from domain.rulebooks import BUNDLED, bundled_text, format_1_text, rulebook_of
from web.forms import Field, purpose


class Form(Struct):
    purpose: str
    fields: list[Field]


class OfferedGame(Struct):
    name: str
    about: str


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


@cache
def offered_games() -> list[OfferedGame]:
    """The published games come first, since more tables play them than letitroll's own."""
    names = sorted(BUNDLED, key=lambda name: bool(format_1_text(name)))
    return [OfferedGame(name, rulebook_of(bundled_text(name)).about) for name in names]


def command_forms(fields: Callable[[str], Mapping[str, Field]]) -> dict[str, Form]:
    """Of each command that a dialog can ask for. Rolls have the table's own form."""
    names = (name for name, declared in COMMANDS.items() if not issubclass(declared, RollOptions | RollInitiative))
    return {name: Form(purpose(name), list(fields(name).values())) for name in names}
