"""A command is declared once, and whatever its declaration lacks is named here."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from msgspec.structs import fields

import domain
from application.answers import ANSWERS
from domain import moves
from domain.catalogue import DECLARATIONS
from domain.commands import Command
from domain.model import events as e
from tests.properties.moves import WEIGHTS


def below(base):
    return [kind for each in base.__subclasses__() for kind in (each, *below(each))]


def test_every_command_of_the_domain_is_declared():
    for module in walk_packages(domain.__path__, "domain."):
        import_module(module.name)
    ours = {each for each in below(Command) if each.__module__.startswith("domain.") and not each.__subclasses__()}
    missing = {each.__name__ for each in ours - {each.command for each in DECLARATIONS.values()}}
    # A question about odds takes a call's options, and records nothing.
    assert missing == {"AskOdds"}, "add it to its module's DECLARED, and a new module to domain/decisions.py"


@pytest.mark.parametrize("name", DECLARATIONS)
def test_a_declaration_names_only_what_there_is(name):
    declaration = DECLARATIONS[name]
    own = {field.name for field in fields(declaration.command)}
    assert {*declaration.arguments, *declaration.seat} - own == set(), "its command has no such field"
    assert declaration.answer in ANSWERS, "application/answers.py has no document for that kind of answer"
    assert len(declaration.summary) > 1, "its command needs a docstring, which is its help"
    assert not declaration.seat or declaration.command.__struct_fields__[0] in ("who", "name", "members", "id"), (
        "a seat's command starts with whom or which roll it is about"
    )


def test_random_play_gives_every_command():
    # Random play opens with `new`, and leaves out the asks that change no roll, and choosing a party.
    left_out = {"new", "try", "ask-deal", "dismiss", "character party"}
    assert DECLARATIONS.keys() - WEIGHTS.keys() == left_out, "give it a weight and a move in tests/properties/moves/"


def test_every_event_that_changes_a_roll_has_its_row_among_the_moves():
    changes = e.WITH_A_ROLL - {e.CheckRolled, e.CheckRestored}
    assert changes == moves.BY_EVENT.keys(), "give it a SecondChance in domain/moves.py"
