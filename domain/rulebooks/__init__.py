"""The rulebooks that a campaign can choose. The first is the default."""

from importlib import import_module

from domain.rulebooks.rulebook import Rulebook

_FILES = ("cresthaven", "expertise", "training", "skill_points")
_BOOKS: list[Rulebook] = [import_module(f"domain.rulebooks.{file}").RULEBOOK for file in _FILES]

RULEBOOKS = {book.name: book for book in _BOOKS}
DEFAULT_RULEBOOK = _BOOKS[0].name
