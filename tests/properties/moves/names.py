"""The characters, skills, tasks and scenes that random play names."""

PARTY = ("Ash", "Bryn", "Cato", "D'Arcy")
PREFIX = 2
"""So many letters tell every name from every other."""
SKILLS = ("climb", "search", "listen")
TASKS = {"gate": ("gate", "The Gate"), "ford": ("ford", "a fórd!"), "idol": ("idol",), "crypt": ("crypt",)}
SCENES = {"yard": ("yard", "the Yard"), "tower": ("tower",)}


def is_for_several(who):
    return who == "party" or "," in who
