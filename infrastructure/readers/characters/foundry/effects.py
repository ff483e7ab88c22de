"""Which of an actor's effects are in force, and what they change."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from infrastructure.readers.characters.found_sheet import items_of, shown, table

_MODES = {"0": "custom", "1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_USUAL_ORDER = {mode: 10 * int(number) for number, mode in _MODES.items()}


class Change(NamedTuple):
    key: str
    mode: str
    value: str
    source: str
    """The effect's name."""
    order: float


def system_of(document: dict[str, Any]) -> dict[str, Any]:
    """Until Foundry 10, it was called data."""
    return table(document.get("system") or document.get("data"))


def lacks_attunement(item: dict[str, Any]) -> bool:
    system = system_of(item)
    return system.get("attunement") in ("required", 1) and not system.get("attuned")


def _is_in_use(item: dict[str, Any]) -> bool:
    return bool(system_of(item).get("equipped", True)) and not lacks_attunement(item)


def _enabled(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (each for each in map(table, items_of(document.get("effects"))) if not each.get("disabled"))


def _wears_off(effect: dict[str, Any]) -> bool:
    duration = table(effect.get("duration"))
    return any(duration.get(unit) for unit in ("seconds", "rounds", "turns", "value"))


def _changes(effect: dict[str, Any]) -> Iterator[Change]:
    source = shown(effect.get("name") or effect.get("label")) or "an effect with no name"
    for change in map(table, items_of(effect.get("changes") or system_of(effect).get("changes"))):
        mode = str(change.get("type") or _MODES.get(str(change.get("mode"))))
        priority = change.get("priority")
        order = priority if isinstance(priority, int | float) else _USUAL_ORDER.get(mode, 0)
        key = re.sub(r"^(?:system|data)\.", "", shown(change.get("key"), 200))
        yield Change(key, mode, str(change.get("value", "")), source, order)


def changes_to_actor(actor: dict[str, Any], items: list[dict[str, Any]]) -> tuple[list[Change], list[Change]]:
    """Those that last, and those that will pass: a spell, a rage, or somebody's aura."""
    lasting, passing, counted = list[Change](), list[Change](), set[tuple[str, str]]()
    by_id = {str(item.get("_id")): item for item in items}
    # Before dnd5e 3, an item's effects counted only as copies on the actor, and were switched on and off there.
    version = str(table(actor.get("_stats")).get("systemVersion"))
    has_copies = "system" not in actor or version.startswith(("1.", "2."))
    for item in () if has_copies else filter(_is_in_use, items):
        for effect in _enabled(item):
            if effect.get("transfer", True) and effect.get("type") != "enchantment":
                changes = list(_changes(effect))
                (passing if _wears_off(effect) else lasting).extend(changes)
                counted.update((str(item.get("_id")), each.key) for each in changes)
    for effect in _enabled(actor):
        found = re.search(r"Item\.(\w+)", str(effect.get("origin")))
        item_id = found[1] if found else ""
        origin = by_id.get(item_id)
        if origin is not None and not _is_in_use(origin):
            continue
        is_a_copy = has_copies and origin is not None and origin.get("type") not in ("spell", "consumable")
        is_cast = bool(found) and not is_a_copy
        changes = [each for each in _changes(effect) if (item_id, each.key) not in counted]
        (passing if is_cast or _wears_off(effect) or effect.get("statuses") else lasting).extend(changes)
    return lasting, passing


def changes_to_item(item: dict[str, Any]) -> list[Change]:
    """Those of its lasting enchantments. One with no origin is only what the item can bestow."""
    applied = (
        each
        for each in _enabled(item)
        if each.get("type") == "enchantment" and each.get("origin") and not _wears_off(each)
        if not str(each["origin"]).endswith(f"Item.{item.get('_id')}")
    )
    return [change for effect in applied for change in _changes(effect)]
