"""Every command that records something, for the fronts that offer them all."""

from domain.decisions import declared_under

SECTIONS = {heading: list(declared_under(heading)) for heading in ("Setting up", "Playing", "Mending")}
DECLARATIONS = {each.name: each for section in SECTIONS.values() for each in section}
COMMANDS = {name: each.command for name, each in DECLARATIONS.items()}


def is_for_seats(name: str) -> bool:
    """Whether a player may send the command with this name."""
    return name in DECLARATIONS and bool(DECLARATIONS[name].seat)
