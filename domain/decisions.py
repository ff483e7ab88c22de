"""Every command that records something, gathered from the modules that declare them."""

from msgspec.structs import astuple

from domain import sessions
from domain.campaigns import asks, house_rules, notes, rulebook_changes
from domain.characters import merges, party, roles, sheets
from domain.checks import groups, initiative, plain_dice, rolls, secrecy
from domain.commands import Command
from domain.corrections import additions, amendments, appeals, undo, void
from domain.declarations import Declaration
from domain.effects import commands as effects
from domain.erasure import commands as erasure
from domain.fights import commands as fights
from domain.heroics import boosts, grants, rerolls
from domain.locks import release
from domain.model.view import Draft
from domain.text import ensure_storable

_MODULES = {
    "Setting up": (house_rules, rulebook_changes, sheets, merges, roles, party, grants),
    "Playing": (
        rolls,
        groups,
        initiative,
        fights,
        plain_dice,
        rerolls,
        boosts,
        effects,
        sessions,
        release,
        notes,
        secrecy,
        asks,
    ),
    "Mending": (undo, amendments, additions, appeals, void, erasure),
}
SECTIONS: dict[str, list[Declaration]] = {
    title: [each for module in modules for each in module.DECLARED] for title, modules in _MODULES.items()
}
"""The commands under the headings of the command line's help."""
DECLARATIONS = {each.name: each for section in SECTIONS.values() for each in section}
COMMANDS = {name: each.command for name, each in DECLARATIONS.items()}
_BY_COMMAND = {each.command: each for each in DECLARATIONS.values()}


def declaration_of(command: Command) -> Declaration:
    return _BY_COMMAND[type(command)]


def is_for_seats(name: str) -> bool:
    """Whether a player may send the command with this name."""
    return name in DECLARATIONS and bool(DECLARATIONS[name].seat)


def decide(draft: Draft, command: Command) -> None:
    """Add a command's events to the draft, or raise a Refusal, after which the draft is thrown away."""
    for part in (command, *command.characters) if isinstance(command, party.ImportParty) else (command,):
        ensure_storable(tuple(filter(None, astuple(part))))
    declaration_of(command).decide(draft, command)
