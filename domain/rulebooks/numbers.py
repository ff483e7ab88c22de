"""Reading the names that a rulebook gives its formulas: values, named numbers and skills' defaults."""

import re
from collections.abc import Collection, Mapping

from domain.dice.schemes import OF_A_SECOND_CHANCE
from domain.notation.parser import Parser
from domain.notation.tree import LARGEST_NUMBER, Name, Node
from domain.refusals import Refusal
from domain.rulebooks.roll_rules import ROLL_NAMES, SHEET_NAMES
from domain.rulebooks.rulebook import in_a_formula
from domain.rulebooks.section import Section
from domain.terms import LEANS, Number

_MOST_NUMBERS = 12
_TAKEN = (*SHEET_NAMES, *ROLL_NAMES, "min", "max")


def _reads_as_a_name(name: str) -> bool:
    try:
        return bool(re.fullmatch("[a-z_]+", name)) and Parser(name, [name]).read_all() == Name(name)
    except Refusal:
        return False


def worked_out_values(section: Section, names: Collection[str]) -> dict[str, Node]:
    """Each value may use only those above it in the file, so none can depend on itself."""
    found: dict[str, Node] = {}
    for key, name in section.names():
        if name in (*_TAKEN, *names) or not _reads_as_a_name(name):
            raise section.mistake(key, "can't be the name of a value.", "choose another, of plain letters and _")
        found[name] = section.formula(key, (*names, *found)) or 0
    return found


def named_numbers(section: Section, taken: Collection[str]) -> tuple[dict[str, Number], dict[str, int]]:
    """The numbers, and what a reroll adds to some. `taken` are the names of the rulebook's values and abilities."""
    found, per_reroll = dict[str, Number](), dict[str, int]()
    for key, name in section.names():
        if name in (*_TAKEN, *LEANS, "score", "stack", "ac", *OF_A_SECOND_CHANCE, "spent", *taken):
            raise section.mistake(key, "is a name that means something else already.", "choose another")
        if not _reads_as_a_name(name):
            raise section.mistake(key, "can't be the name of a number.", "choose another, of plain letters and _")
        if len(found) == _MOST_NUMBERS:
            raise section.mistake(key, f"is one more than the {_MOST_NUMBERS} numbers of a rulebook.", "take some out")
        if type(section.entries[key]) is not dict:
            raise section.mistake(key, "is not a table.", f"write it like {key} = {{ default = 0, min = 0, max = 5 }}")
        each = section.section(key)
        least = each.number("min", 0)
        most = each.number("max", LARGEST_NUMBER, least)
        default = each.number("default", min(max(0, least), most), least, most)
        found[name] = Number(name, default, least, most, each.get("stacks", bool, False))
        if step := each.number("per-reroll", 0, 0, 100):
            per_reroll[name] = step
    return found, per_reroll


def skill_defaults(section: Section, entries: Collection[str], constants: Collection[str]) -> Mapping[str, Node]:
    """`entries` are the abilities and the listed skills. Of a skill, a formula reads only what the sheet holds."""
    names = [*constants, *filter(_reads_as_a_name, map(in_a_formula, entries))]
    return {skill: section.formula(key, names) or 0 for key, skill in section.names()}
