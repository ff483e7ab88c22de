"""The values of an actor and of its items, as their effects leave them."""

import math
import re
from collections.abc import Iterable
from typing import Any

from domain.characters.abilities import modifier_of
from domain.text import letters
from infrastructure.readers.characters.found_sheet import Unknown, items_of, shown, table, whole
from infrastructure.readers.characters.foundry.effects import (
    Change,
    changes_to_actor,
    changes_to_item,
    lacks_attunement,
    system_of,
)
from infrastructure.readers.characters.foundry.formulas import number_of

_MOST_STEPS = 50_000
"""Formulas can refer to each other in circles, or so that the work doubles with each."""


def at(document: object, path: str) -> Any:
    for key in path.split("."):
        document = table(document).get(key)
    return document


class Values:
    """An actor's or an item's values by their paths, like "abilities.dex.value"."""

    def __init__(self, document: dict[str, Any], changes: Iterable[Change], actor: "Actor") -> None:
        self.document, self.actor = document, actor
        self.stored = system_of(document) | {"flags": document.get("flags")}
        self.changes: dict[str, list[Change]] = {}
        for change in sorted(changes, key=lambda each: each.order):
            self.changes.setdefault(change.key, []).append(change)

    def word(self, path: str) -> str:
        """A value that an effect can only replace."""
        changes = self.changes.get(path)
        return changes[-1].value.strip() if changes else str(at(self.stored, path) or "")

    def words(self, path: str) -> set[str]:
        stored = at(self.stored, path)
        words = {key for key, is_set in table(stored).items() if is_set} | set(map(str, items_of(stored)))
        for change in self.changes.get(path, ()):
            words = words - {change.value[1:]} if change.value.startswith("-") else words | {change.value}
        return words

    def formula(self, path: str) -> str:
        stored = at(self.stored, path)
        formula = str(int(stored) if isinstance(stored, bool) else stored or "")
        self.actor.step()
        for change in self.changes.get(path, ()):
            self.actor.step()
            self.actor.counted[change.source] = None
            before, value = formula or "0", change.value
            results = {
                "add": f"{formula} + {value}" if formula else value,
                "subtract": f"{before} - ({value})",
                "multiply": f"({before}) * ({value})",
                "upgrade": f"max({before}, {value})",
                "downgrade": f"min({before}, {value})",
                "override": value,
            }
            if change.mode not in results:
                raise Unknown("a module of Foundry works out the change")
            formula = results[change.mode][:1000]
        return formula

    def fraction(self, path: str) -> float:
        try:
            return number_of(self.formula(path), self.actor.lookup)
        except Unknown as unknown:
            if sources := dict.fromkeys(each.source for each in self.changes.get(path, ())):
                raise Unknown(f"{' and '.join(list(sources)[:5])} changes it, and {unknown}") from None
            raise

    def number(self, *paths: str) -> int:
        """The sum of these values. One that isn't there is 0."""
        return math.floor(sum(map(self.fraction, paths)))


class Item(Values):
    def __init__(self, document: dict[str, Any], actor: "Actor") -> None:
        super().__init__(document, changes_to_item(document), actor)
        self.name, self.type = shown(document.get("name"), 60), letters(shown(document.get("type")))

    def magic(self, path: str) -> int:
        """A magical bonus counts only while the item's magic is at hand."""
        return self.number(path) if "mgc" in self.words("properties") and not lacks_attunement(self.document) else 0


class Actor(Values):
    def __init__(self, document: dict[str, Any]) -> None:
        items = [each for each in items_of(document.get("items")) if isinstance(each, dict)]
        lasting, self.passing = changes_to_actor(document, items)
        super().__init__(document, lasting, self)
        self.items = [Item(each, self) for each in items]
        self.classes = [each for each in self.items if each.type == "class"]
        self.counted: dict[str, None] = {}
        """The effects that have gone into a number."""
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Unknown("the file's formulas take too long to work out")

    def flag(self, name: str) -> bool:
        return self.word(f"flags.dnd5e.{name}").lower() not in ("", "0", "false")

    @property
    def level(self) -> int:
        if not self.classes:
            raise Unknown("the actor has no class, and so no level")
        return sum(whole(each.stored.get("levels")) for each in self.classes[:20])

    @property
    def proficiency(self) -> int:
        if changes := self.changes.get("attributes.prof"):
            raise Unknown(f"{changes[0].source} changes the proficiency bonus")
        return (self.level + 7) // 4

    def score(self, ability: str) -> int:
        whole(at(self.stored, f"abilities.{ability}.value"))
        return self.number(f"abilities.{ability}.value")

    def modifier(self, ability: str) -> int:
        return modifier_of(self.score(ability))

    def lookup(self, reference: str) -> object:
        self.step()
        match reference.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["details", "level"]:
                return self.level
            case ["abilities", ability, "mod"]:
                return self.modifier(ability)
            case ["abilities", ability, "value"]:
                return self.score(ability)
            case ["classes", name, "levels"] if found := self.class_named(name):
                return whole(found.stored.get("levels"))
            case ["scale", name, scale] if found := self.class_named(name):
                return _scale_value(found, scale)
        raise Unknown(f"the file gives no value for @{shown(reference)}")

    def class_named(self, name: str) -> Item | None:
        return next((each for each in self.classes if name == (each.word("identifier") or _slug(each.name))), None)


def _slug(name: object) -> str:
    return re.sub("[^a-z0-9]+", "-", shown(name).lower()).strip("-")


def _scale_value(of_class: Item, name: str) -> object:
    """A number or a die that grows with a class's level, such as a monk's."""
    listed, level = of_class.stored.get("advancement"), whole(of_class.stored.get("levels"))
    for each in map(table, items_of(listed) or table(listed).values()):
        if name == (at(each, "configuration.identifier") or _slug(each.get("title"))):
            steps = {whole(start): table(step) for start, step in table(at(each, "configuration.scale")).items()}
            step = steps.get(max((start for start in steps if start <= level), default=0), {})
            if faces := step.get("faces") or step.get("die"):
                return f"{whole(step.get('number') or step.get('n') or 1)}d{whole(faces)}"
            return whole(step.get("value"))
    raise Unknown(f"the file gives no value for the scale {shown(name)}")
