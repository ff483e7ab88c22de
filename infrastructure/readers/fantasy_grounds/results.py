"""The lines that follow a roll, and say what came of it."""

from itertools import islice

from msgspec.structs import replace

from domain.imports.finds import Find, GmOnly
from domain.patterns import regex
from infrastructure.readers.fantasy_grounds.rolls import DC, TAG, outcome_in

_RESULT = regex(r"\[?(Attack|Save|Concentration|Damage)\b.*?\[(-?\d{1,9})\]")
_AIM = regex(r"\[(at|to|for) ((?:[^\[\]]|\[[^\[\]]*\])+)\]")
_FALLS = regex(r"STATUS: (?:Dying|Dead).*|INSTANT DEATH")
_WITHIN = 20
"""How many rolls back a line's roll may be."""


def _recent(finds: list[Find]) -> range:
    return range(len(finds))[: -_WITHIN - 1 : -1]


def take_result(said: str, finds: list[Find]) -> None:
    """A line such as "Save [14][vs. DC 13] -> [for Mira] [SUCCESS]" is about a recent roll with that total."""
    before, _, after = said.partition("->")
    if not (result := _RESULT.match(before)):
        return
    aim, tags = _AIM.search(after), TAG.findall(after)
    name, total = aim[2].strip() if aim else None, int(result[2])
    if result[1] == "Damage":
        if name:
            _take_damage(finds, total, name, any(map(_FALLS.fullmatch, tags)))
    elif outcome := outcome_in(tags):
        is_attack = result[1] == "Attack"
        for at in _recent(finds):
            find, roll = finds[at], finds[at].roll
            if (roll.kind, roll.total) == ("attack" if is_attack else "save", total) and (
                is_attack or name in (None, find.speaker)
            ):
                # The log doesn't say who saw this line, so its DC is the GM's.
                dc = DC.search(before)
                withheld = GmOnly(dc=int(dc[1])) if dc and roll.dc is None else None
                if not roll.outcome:
                    find = replace(find, roll=replace(roll, outcome=outcome), withheld=withheld)
                finds[at] = _aimed(find, name) if is_attack and name else find
                return


def _aimed(find: Find, name: str) -> Find:
    return find if name in find.targets else replace(find, targets=(*find.targets, name))


def _take_damage(finds: list[Find], total: int, name: str, falls: bool) -> None:
    """Resistance or a save changes the total, so failing that the latest damage is meant."""
    damage = list(islice((at for at in _recent(finds) if finds[at].roll.is_damage), 3))
    exact = [at for at in damage if finds[at].roll.total == total]
    for at in (exact or damage)[:1]:
        find = _aimed(finds[at], name)
        finds[at] = replace(find, fell=(*find.fell, name)) if falls and name not in find.fell else find


def attack_behind(damage: Find, finds: list[Find]) -> str:
    """The place of the roller's latest attack with the same weapon, unless that missed or has its damage."""
    weapon = (damage.roll.what or "").removesuffix("damage").strip()
    for find in (finds[at] for at in _recent(finds)):
        if (
            find.speaker == damage.speaker
            and find.roll.kind == "attack"
            and (find.roll.what or "") in (weapon, damage.roll.what)
        ):
            is_taken = any(finds[at].attack_at == find.roll.where for at in _recent(finds))
            if find.roll.outcome != "failure" and not is_taken:
                return find.roll.where
    return ""
