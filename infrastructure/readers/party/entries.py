"""From the keys or cells that describe a character to the command that sets their sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from domain.characters.abilities import modifier_of
from domain.characters.party import ImportParty
from domain.characters.sheets import SetCharacter
from domain.dice.modifiers import as_number, read_number
from domain.hints import run
from domain.refusals import Refusal, bad_input
from domain.rulebooks.rulebook import Rulebook
from domain.text import NAME_LIMIT, letters, listed, name_key
from infrastructure.readers.party import weapons
from infrastructure.readers.spreadsheet import cells
from projections.exports.party import Meaning, Titles

LAYOUT = run("see the layout, as toml or csv", "character export", format="toml")
MAX_SKILLS = 500
"""Each new skill is held against all the others, in case it is another spelling."""
_YES = ("yes", "y", "true", "1", "x", "✓", "npc")
_NO = ("no", "n", "false", "0", "pc")
_THE_GMS = {"npc", "monster", "enemy", "villain", "boss", "gm", "dm", "gmonly", "dmonly", "secret", "hidden"}
_FIGURES = re.compile(r"\W*+\d[\d\W]*+|#[A-Z/0]+[!?]")
_FRACTION = re.compile(r"[.,]\d*[1-9]|[.,]\d{3}")
_BOTH = re.compile(r"(\d+) *\( *([-+−–]? ?\d+) *\)")
"""A score with its modifier, like 18 (+4)."""
_WITH_BONUS = re.compile(r"(?:[^,;]*[^\s,;][\s=:][-+−]?\d+ *(?:[,;]|$))++")
_ARMOUR = re.compile(r"(\d+) *\(\D*\)")
"""With what gives it, like 16 (chain mail)."""
_LISTED = re.compile(r"(.*[^\s=:])[\s=:]++([^\s=:]++)")


class Described(NamedTuple):
    """One character: where in the file, and each title with its value."""

    place: str
    entries: list[tuple[str, object]]


@dataclass
class Party:
    book: Rulebook
    """The campaign's, which says what a sheet holds."""
    rulebook: str | None = None
    pairs: dict[str, str] = field(default_factory=dict)
    characters: list[SetCharacter] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where in the file each name is."""
    unread: dict[str, None] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.book)

    def command(self) -> ImportParty:
        return ImportParty(tuple(self.characters), tuple(self.pairs.items()), tuple(self.retired), self.rulebook)

    def take(self, described: Sequence[Described]) -> None:
        if len(described) > NAME_LIMIT:
            raise bad_input(
                "too_many_characters", f"a party file holds at most {NAME_LIMIT} characters.", "split it into several"
            )
        described = [Described(place, weapons.by_name(entries)) for place, entries in described]
        texts, skills = _titles_of_text(described, self.book, self.titles), set[str]()
        for place, entries in described:
            try:
                self._add(place, entries, texts)
            except Refusal as refusal:
                raise bad_input(refusal.reason, f"{place}: {refusal.message}", *refusal.steps) from None
            skills.update(setting.rpartition("=")[0] for setting in self.characters[-1].skill)
        if len(skills) > MAX_SKILLS:
            raise bad_input(
                "too_many_skills", f"a party file holds at most {MAX_SKILLS} different skills.", "split it into several"
            )

    def _add(self, place: str, entries: list[tuple[str, object]], texts: set[str]) -> None:
        found: dict[Meaning, object] = {}
        given: dict[Meaning, str] = {}
        for title, meant, value in self._sorted(entries, texts):
            if meant in found:
                both = listed(f'"{each[:NAME_LIMIT]}"' for each in dict.fromkeys((given[meant], title)))
                raise bad_input(
                    "given_twice", f"{meant.key or meant.part} is given twice, in {both}.", "keep one of them"
                )
            found[meant], given[meant] = value, title
        # Beside "initiative bonus", a plain "initiative" is what was last rolled.
        for meant in [each for each in found if each.part == "skills" and each.form != "modifier"]:
            if meant._replace(form="modifier") in found:
                del found[meant]
                self.unread[given[meant]] = None
        facts = {meant.part: value for meant, value in found.items() if meant.key is None}
        if not (name := _words(facts, "name")):
            raise bad_input("no_name", "the character has no name.", "give one, or take the entry out")
        if earlier := self.places.get(name_key(name)):
            raise bad_input(
                "named_twice", f"{name} is in the file already, at {earlier}.", "keep one entry for each character"
            )
        self.places[name_key(name)] = place
        skills, attacks = (
            tuple(
                f"{meant.key}={self._rating(value, given[meant])}"
                for meant, value in found.items()
                if meant.part == part
            )
            for part in ("skills", "attacks")
        )
        damage = tuple(f"{meant.key}={value}" for meant, value in found.items() if meant.part == "damage")
        numbers = tuple(f"{meant.key}={_number(value)}" for meant, value in found.items() if meant.part == "numbers")
        ac = _armour(facts["ac"], given[Meaning("ac")]) if "ac" in facts else None
        named = dict.fromkeys(meant.key for meant in found if meant.part == "abilities")
        abilities = tuple(f"{key}={self._ability(name, key, found, bool(skills))}" for key in named)
        level = read_number(_number(facts["level"]), "level") if "level" in facts else None
        focus = _words(facts, "focus")
        foci = () if focus is None else tuple(re.findall(r"[^\s,;/]+", focus)) or ("none",)
        is_unseen, npc = _flag(facts, "secret"), _flag(facts, "npc")
        marks = (value for title, value in entries if title in texts and letters(str(value)) in _THE_GMS)
        if npc is None and (mark := next(marks, None)):
            npc = True
            self.notices.append(f'{name} is marked "{mark}", and so was taken for a character of the GM\'s.')
        if is_unseen and not npc:
            raise bad_input(
                "secret_player", f"only the GM's character can be secret, and {name} is not npc.", "mark it as npc too"
            )
        player = _words(facts, "player")
        met = is_unseen is False
        self.characters.append(
            SetCharacter(
                name,
                abilities,
                skills,
                level,
                foci,
                player,
                bool(npc),
                met,
                attacks,
                damage,
                ac,
                numbers,
                pc=npc is False,
            )
        )
        if _flag(facts, "retired"):
            self.retired.append(name)

    def _rating(self, value: object, title: str) -> str:
        """A number, or a rank, which a sheet may shorten as far as it fits just one."""
        fitting = [rank for rank in self.book.ranks if rank.startswith(name_key(str(value)))]
        rating = fitting[0] if len(fitting) == 1 and str(value).isalpha() else _number(value)
        ranks = self.book.ranks
        if ranks and name_key(rating) not in ranks and as_number(self.book.die_size_as_number(rating)) is None:
            raise bad_input(
                "bad_proficiency",
                f'"{rating[:NAME_LIMIT]}" in "{title[:NAME_LIMIT]}" is not a proficiency.',
                f"give a number, or {listed(ranks, 'or')}",
                "if it is no skill, take it out of the file",
            )
        return rating

    def _ability(self, name: str, key: str | None, found: dict[Meaning, object], has_skills: bool) -> str:
        """Of an ability's score and modifier, the one that the campaign's sheets hold."""
        bare, score, modifier = (found.get(Meaning("abilities", key, form)) for form in ("", "score", "modifier"))
        if both := _BOTH.fullmatch(str(bare)):
            score, modifier = both.groups()
        if bare is not None and score is None and modifier is None:
            return _number(bare)
        score, modifier = bare if score is None else score, bare if modifier is None else modifier
        if self.book.ability_scale.are != "modifiers":
            if score is None:
                raise bad_input(
                    "modifier_for_score",
                    f"{key} is a modifier, and this campaign's sheets hold {self.book.ability_scale.are}.",
                    "give the score",
                )
            return _number(score)
        # Beside a score, a skill is printed with its ability in it, and the rules would add that again.
        if score is not None and has_skills and not self.book.whole_bonus:
            raise bad_input(
                "score_for_modifier",
                f"{key} is a score, and this campaign's sheets hold modifiers.",
                "give only each ability's modifier, and each skill without its ability",
            )
        if modifier is None:
            modifier = modifier_of(read_number(_number(score), f"score for {key}"))
            self.notices.append(f"{name}'s {key} score of {_number(score)} was taken for a modifier of {modifier:+}.")
        return _number(modifier)

    def _sorted(self, entries: list[tuple[str, object]], texts: set[str]) -> Iterator[tuple[str, Meaning, object]]:
        """Each entry with its title and what it means. A blank leaves the sheet as it is."""
        for title, value in entries:
            meant = self.titles.meaning(title)
            if value == "" or (meant.part not in ("name", "player") and _is_blank(value)):
                continue
            has_no_place = meant.part in ("level", "focus") and meant.part not in self.book.sheet
            has_no_place |= meant.part == "ac" and not self.book.rolls["attack"].scheme.needs_dc
            has_no_place |= meant.part == "numbers" and not self.book.numbers
            # A list of names alone, like "rapier, dagger", gives no number to put on a sheet.
            is_bare = (
                meant in (Meaning("saves"), Meaning("attacks"), Meaning("damage"))
                and not isinstance(value, dict | list)
                and (meant.part == "damage" or not _WITH_BONUS.fullmatch(str(value)[:2000]))
            )
            if meant.part == "unread" or title in texts or has_no_place or is_bare:
                self.unread[title[:NAME_LIMIT] or "one with no header"] = None
            elif meant.part == "saves":
                yield from ((title, self.titles.meaning(f"{key} save"), each) for key, each in _listed(title, value))
            elif meant.part in ("abilities", "skills", "attacks", "damage", "numbers") and meant.key is None:
                yield from ((title, Meaning(meant.part, name_key(key)), each) for key, each in _listed(title, value))
            else:
                yield title, meant, value


def _titles_of_text(described: Sequence[Described], book: Rulebook, titles: Titles) -> set[str]:
    """The titles that would be skills, if their values weren't mostly words. A slip among numbers is still refused."""
    lead, meaning = Counter[str](), cache(titles.meaning)
    for title, value in (entry for each in described for entry in each.entries):
        if value != "" and not _is_blank(value):
            is_rating = _FIGURES.fullmatch(book.die_size_as_number(str(value))) or name_key(str(value)) in book.ranks
            is_damage = re.search(r"\d", str(value)) and meaning(title).part == "damage"
            lead[title] += -1 if is_rating or is_damage else 1
    words = (title for title, count in lead.items() if count > 0 and not titles.is_paired(title))
    rated = ("skills", "attacks", "damage")
    skills = {title: meant.key for title in words if (meant := titles.meaning(title)).part in rated}
    return {title for title, skill in skills.items() if skill and skill not in titles.skills.values()}


def _armour(value: object, title: str) -> int:
    worn = _ARMOUR.fullmatch(str(value))
    if (number := as_number(worn[1] if worn else _number(value))) is None:
        raise bad_input(
            "bad_number",
            f'"{str(value)[:NAME_LIMIT]}" in "{title[:NAME_LIMIT]}" is not one number.',
            "give the number that usually hits them, like 15",
        )
    return number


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
            raise bad_input(
                "missing_value", f'"{part.strip()[:NAME_LIMIT]}" in {title} has no value.', "write it like climb=5"
            )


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
        raise bad_input("not_text", f"the {name} is not text.", f'write it like {name} = "..."')
    return None if value is None else str(value)


def _flag(facts: dict[str, object], name: str) -> bool | None:
    if name not in facts:
        return None
    if (word := str(facts[name]).lower()) not in _YES + _NO:
        raise bad_input("not_yes_or_no", f'{name} can\'t be "{word[:NAME_LIMIT]}".', "write yes or no")
    return word in _YES
