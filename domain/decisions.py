"""Finding a command's declaration, and deciding it.

A module is loaded only when the search reaches it, since loading them all would add a tenth to a command's time.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain

from msgspec.structs import astuple

from domain.commands import Command
from domain.declarations import Declaration
from domain.model.view import Draft
from domain.text import ensure_storable

_MODULES = {
    "Playing": """
        checks.rolls checks.groups checks.initiative fights.commands checks.plain_dice heroics.rerolls heroics.boosts
        effects.commands sessions locks.release story.notes story.summaries story.stars checks.secrecy
        campaigns.asks""",
    "Mending": """
        corrections.undo corrections.amendments corrections.additions corrections.appeals corrections.void
        erasure.commands""",
    "Setting up": """
        campaigns.house_rules campaigns.rulebook_changes characters.sheets characters.merges characters.roles
        characters.party heroics.grants""",
}
"""Under each heading of the command line's help, the modules that declare its commands. The most used come first."""


def _declared_in(modules: Iterable[str]) -> Iterator[Declaration]:
    return chain.from_iterable(import_module(f"domain.{name}").DECLARED for name in modules)


def declared_under(heading: str) -> Iterator[Declaration]:
    return _declared_in(_MODULES[heading].split())


def _all() -> Iterator[Declaration]:
    return chain.from_iterable(map(declared_under, _MODULES))


def declaration_named(name: str) -> Declaration | None:
    # A command such as "character add" is most likely declared under characters/.
    family, is_of_one, _ = name.partition(" ")
    modules = " ".join(_MODULES.values()).split() if is_of_one else ()
    nearest = (each for each in modules if each.startswith(f"{family}s."))
    return next((each for each in chain(_declared_in(nearest), _all()) if each.name == name), None)


@cache
def _declaration_of(kind: type) -> Declaration:
    return next(each for each in _all() if each.command is kind)


def declaration_of(command: Command) -> Declaration:
    return _declaration_of(type(command))


def decide(draft: Draft, command: Command) -> None:
    """Add a command's events to the draft, or raise a Refusal, after which the draft is thrown away."""
    for part in command.parts():
        ensure_storable(tuple(filter(None, astuple(part))))
    declaration_of(command).decide(draft, command)
