"""From the keys or cells that describe a character to the command that sets their sheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from domain.characters.party import ImportParty
from domain.characters.sheets import SetCharacter
from domain.dice.notation import read_number
from domain.refusals import Refusal, bad_input
from domain.rulebooks import RULEBOOKS
from domain.rulebooks.rulebook import ABILITY_WORDS
from domain.text import NAME_LIMIT, letters, name_key
from infrastructure.readers.spreadsheet import cells
from projections.exports.party import FIELD_NAMED

LAYOUT = "see the layout: letitroll character export, with --format toml or csv"
_YES = ("yes", "y", "true", "1", "x", "✓", "npc")
_NO = ("no", "n", "false", "0", "pc")
_RANKS = {rank for book in RULEBOOKS.values() for rank in book.ranks}
_FRACTION = re.compile(r"[.,]\d*[1-9]|[.,]\d{3}")
_LISTED = re.compile(r"(.+?)[\s=:]+([^\s=:]+)")


@dataclass
class Party:
    rulebook: str | None = None
    pairs: dict[str, str] = field(default_factory=dict)
    characters: list[SetCharacter] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where in the file each name is."""
    unread: dict[str, None] = field(default_factory=dict)

    def command(self) -> ImportParty:
        return ImportParty(tuple(self.characters), tuple(self.pairs.items()), tuple(self.retired), self.rulebook)

    def add(self, place: str, entries: Iterable[tuple[str, object]]) -> None:
        try:
            self._add(place, entries)
        except Refusal as refusal:
            raise bad_input(f"{place}: {refusal.message}", refusal.hint) from None

    def _add(self, place: str, entries: Iterable[tuple[str, object]]) -> None:
        if len(self.characters) == NAME_LIMIT:
            raise bad_input(f"a party file holds at most {NAME_LIMIT} characters.", "split it into several")
        found: dict[str, dict[str, object]] = {"facts": {}, "abilities": {}, "skills": {}}
        for part, key, value in self._sorted(entries):
            if key in found[part]:
                raise bad_input(f"{key} is given twice.", "keep one of them")
            found[part][key] = value
        facts = found["facts"]
        if not (name := _words(facts, "name")):
            raise bad_input("the character has no name.", "give one, or take the entry out")
        if earlier := self.places.get(name_key(name)):
            raise bad_input(f"{name} is in the file already, at {earlier}.", "keep one entry for each character")
        self.places[name_key(name)] = place
        abilities, skills = (tuple(f"{k}={_number(v)}" for k, v in found[p].items()) for p in ("abilities", "skills"))
        level = read_number(_number(facts["level"]), "level") if "level" in facts else None
        focus = _words(facts, "focus")
        foci = () if focus is None else tuple(re.findall(r"[^\s,;/]+", focus)) or ("none",)
        is_unseen, npc = _flag(facts, "secret"), _flag(facts, "npc")
        if is_unseen and not npc:
            raise bad_input(f"only the GM's character can be secret, and {name} is not npc.", "mark it as npc too")
        player = _words(facts, "player")
        self.characters.append(
            SetCharacter(name, abilities, skills, level, foci, player, bool(npc), is_unseen is False, pc=npc is False)
        )
        self.retired += [name] * bool(_flag(facts, "retired"))

    def _sorted(self, entries: Iterable[tuple[str, object]]) -> Iterator[tuple[str, str, object]]:
        """Each entry as a fact, an ability or a skill. A blank leaves the sheet as it is."""
        for title, value in entries:
            word = "" if "/" in title else letters(title)
            named = FIELD_NAMED.get(word)
            if value == "" or (named not in ("name", "player") and _is_blank(value)):
                continue
            if named == "unread" or not letters(title):
                self.unread[title or "one with no header"] = None
            elif named in ("abilities", "skills"):
                yield from ((named, name_key(key), each) for key, each in _listed(title, value))
            elif named:
                yield "facts", named, value
            elif (ability := re.sub("(modifier|mod|score|bonus)$", "", word)) in ABILITY_WORDS:
                yield "abilities", ABILITY_WORDS[ability], value
            elif re.search(r"\d", str(value)) or name_key(str(value)) in _RANKS:
                yield "skills", name_key(title), value
            else:
                raise bad_input(
                    f'"{str(value)[:NAME_LIMIT]}" is not a number for the skill {title[:NAME_LIMIT]}.',
                    f"give a number or a rank; if {title[:NAME_LIMIT]} is no skill, take it out or call it Notes",
                )


def _is_blank(value: object) -> bool:
    """A dash is, and a spreadsheet's #REF! isn't."""
    return isinstance(value, str) and not cells.known(value) and not value.startswith("#")


def _listed(title: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from value.items()
        return
    for part in map(str, value) if isinstance(value, list) else re.split("[,;]", str(value)):
        if found := _LISTED.fullmatch(part.strip()[: 2 * NAME_LIMIT]):
            yield found[1], found[2]
        elif part.strip():
            raise bad_input(f'"{part.strip()[:NAME_LIMIT]}" in {title} has no value.', "write it like climb=5")


def _number(value: object) -> str:
    """A whole number however it is spelled. Anything else is left for the rules to take as a rank, or refuse."""
    words = str(value).replace("=", " ")
    number = None if _FRACTION.search(words) or re.search("[a-df-zA-DF-Z]", words) else cells.number(words)
    return words if number is None else str(number)


def _words(facts: dict[str, object], name: str) -> str | None:
    value = facts.get(name)
    if name == "focus" and isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, dict | list | bool):
        raise bad_input(f"the {name} is not text.", f'write it like {name} = "..."')
    return None if value is None else str(value)


def _flag(facts: dict[str, object], name: str) -> bool | None:
    if name not in facts:
        return None
    if (word := str(facts[name]).lower()) not in _YES + _NO:
        raise bad_input(f'{name} can\'t be "{word[:NAME_LIMIT]}".', "write yes or no")
    return word in _YES
