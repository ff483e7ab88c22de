"""What a character file gives, whichever tool saved it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from domain.text import letters, listed, name_key

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
DAMAGE_KINDS = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
MOST_ATTACKS = 60


class Unknown(Exception):
    """A number that the file doesn't settle. The message says why."""


@dataclass
class FoundSheet:
    """Every bonus is a whole one, with the ability in it. There is no place here for anything personal."""

    source: str
    """The kind of file, like "a 5e PDF"."""
    game: Literal["5e", "pf2e"]
    name: str
    level: int | None = None
    ac: int | None = None
    abilities: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    """Saves and initiative too."""
    attacks: dict[str, int] = field(default_factory=dict)
    damage: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    missing: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each reason, what was left out because of it."""

    def leave_out(self, what: str, why: str) -> None:
        self.missing.setdefault(why, {})[what] = None

    @contextmanager
    def reading(self, what: str) -> Iterator[None]:
        """One value that can't be read costs only that value."""
        try:
            yield
        except Unknown as unknown:
            self.leave_out(what, str(unknown))

    @property
    def left_out(self) -> list[str]:
        return [f"Left out {listed(whats)}: {why}." for why, whats in self.missing.items()]

    def add_attack(self, title: str, bonus: int | None, damage: str | None) -> None:
        """Two weapons of one name are one attack if their numbers agree. If not, the second is "dagger 2"."""
        if bonus is None and damage is None:
            return
        base = entry_name(title)
        if letters(base) in map(letters, self.skills):
            base += " attack"
        taken = {letters(each): each for each in (*self.attacks, *self.damage)}
        for nth in count(1):
            name = base if nth == 1 else f"{base} {nth}"
            if (twin := taken.get(letters(name))) is None:
                break
            if bonus in (None, self.attacks.get(twin)) and damage in (None, self.damage.get(twin)):
                return
        if len(taken) >= MOST_ATTACKS:
            self.leave_out("the other attacks", f"a file gives at most {MOST_ATTACKS}")
            return
        if bonus is not None:
            self.attacks[name] = bonus
        if damage is not None:
            self.damage[name] = damage


def entry_name(title: object) -> str:
    """A name that can be typed in a command, where / and = have meanings of their own."""
    return name_key(re.sub("[/=]", " ", shown(title, 60)))


def shown(value: object, most: int = 40) -> str:
    """A file's text on one short line."""
    text = value if isinstance(value, str) else ""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text[: 4 * most]).split())[:most].strip()


def whole(value: object) -> int:
    """A whole number, from JSON or as it is typed into a form."""
    if value is None or value == "":
        raise Unknown("the file gives no number")
    text = str(value)[:100].translate(str.maketrans("−–＋", "--+")).strip()
    if not (found := re.fullmatch(r"([-+]?) ?([0-9]{1,4})(?:\.0)?", text)):
        raise Unknown(f'"{shown(text)}" is not one number')
    return int(found[1] + found[2])


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items_of(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def damage_text(dice: list[str], bonus: int, kinds: list[str]) -> str:
    """As it is typed onto a sheet, like "1d8+1d6+4 slashing and cold". Each of `dice` has its sign."""
    formula = "".join([*dice, f"{bonus:+}" if bonus or not dice else ""]).removeprefix("+")
    if not dice and bonus < 0:
        formula = "0"
    return f"{formula} {' and '.join(dict.fromkeys(kinds))}".strip()
