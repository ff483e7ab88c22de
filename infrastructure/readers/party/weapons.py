"""Weapons whose names are in a spreadsheet's cells, and not in its titles."""

import re
from collections.abc import Iterator

from domain.text import letters

Entries = list[tuple[str, object]]

_SLOT = re.compile(r"(?:weapon|attack)(\d*)(?:name)?")
_BONUS = re.compile(r"(?:weapon|attack)?(\d*)(?:(?:attack|atk)?(?:bonus|mod|modifier)|tohit|attack|atk)(\d*)")
_DAMAGE = re.compile(r"(?:weapon|attack)?(\d*)(?:damage|dmg)(\d*)")
_SEVERAL = re.compile(r"[,;](?![^()]*\))")
_ATTACK = re.compile(r"(?P<name>.*[^\s=:])[\s=:]+(?P<bonus>[-+−]?\d+) *\((?P<damage>\d*d?\d[^()]*)\)")
_DEALT = re.compile(r"(?P<name>.*?[^\W\d_].*?)(?: *[=:] *| (?=\d*d\d))(?P<damage>\d*d?\d.*)")
_LONGEST = 2000


def by_name(entries: Entries) -> Entries:
    """A character's entries, with each such weapon as "attack: rapier" and "damage: rapier"."""
    words = {title: letters(title) for title, _ in entries}
    slots = {
        found[1]: (title, value)
        for title, value in entries
        if (found := _SLOT.fullmatch(words[title]))
        and isinstance(value, str)
        and re.match(r"(\+\d )?[^\W\d_]{2}", value)
    }
    names, used, named = {title for title, _ in slots.values()}, set[str](), Entries()
    for title, value in entries:
        for label, pattern in (("attack", _BONUS), ("damage", _DAMAGE)):
            found = None if title in names else pattern.fullmatch(words[title])
            if found and (slot := slots.get(found[1] or found[2])):
                used.add(slot[0])
                named.append((f"{label}: {slot[1]}", value))
                break
        else:
            named.extend(_listed(words[title], value) or [(title, value)])
    return [(title, value) for title, value in named if title not in used]


def _listed(word: str, value: object) -> Entries | None:
    """From a cell like "rapier +7 (1d8+4 piercing); bow +5" or, under Damage, "rapier 1d8+4; bow 1d6"."""
    if word not in ("weapons", "attacks", "damage") or not isinstance(value, str) or len(value) > _LONGEST:
        return None
    parts = [part.strip() for part in _SEVERAL.split(value) if part.strip()]
    matches = [(_DEALT if word == "damage" else _ATTACK).fullmatch(part) for part in parts]

    def entries() -> Iterator[tuple[str, object]]:
        for part, found in zip(parts, matches, strict=True):
            if found and word != "damage":
                yield f"attack: {found['name']}", found["bonus"]
            yield (f"damage: {found['name']}", found["damage"]) if found else (word, part)

    return list(entries()) if any(matches) else None
