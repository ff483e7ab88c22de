"""The part of a campaign that stays small: its rules, characters, session and scene."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from domain.hints import run
from domain.model.events import Ask
from domain.model.fight import Fight
from domain.refusals import Refusal, not_allowed
from domain.rulebooks import BUNDLED, bundled_text, newer_version, rulebook_of
from domain.rulebooks.rulebook import Points, Rulebook
from domain.terms import Call, Effect, Sheet
from domain.text import has_words, listed, name_key, unknown

_MOST_SUGGESTED = 10


class Character(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    npc: bool = False
    player: str | None = None
    retired: bool = False
    unseen: bool = False
    """So far only the GM knows that this character exists."""
    sheet: Sheet = Sheet()
    points: int = 0
    earned_in: int = 0
    deals: int = 0
    last_deal: tuple[int, int] = (0, 0)
    """The debt and the session of the latest deal that stands."""
    merged_into: int = 0
    merged_at: int = 0
    """The position of that merge, while it can be undone."""
    played_at: int = 0
    """The position of their latest imported roll, spent point or deal. It is noted only once there is a merge."""
    effects: tuple[Effect, ...] = ()
    effects_since: dict[str, int] = {}
    """The position at which each effect was added, by its name. It is 0 for one that an undo gave back."""

    def effect(self, name: str) -> Effect | None:
        return next((each for each in self.effects if each.name == name), None)


class Campaign(Struct):
    position: int = 0
    name: str = ""
    rules: str = ""
    """The file of its rulebook."""
    rules_since: int = 0
    former_points: tuple[tuple[int, str, str], ...] = ()
    """For each rulebook that it has left: the position at which it did, and the name and plural of the points."""
    switches: dict[str, str] = {}
    pairs: dict[str, str] = {}
    unseen_pairs: dict[str, str] = {}
    characters: dict[int, Character] = {}
    merged: dict[int, Character] = {}
    """The characters who were merged into another, as they were. Old events still hold their ids."""
    ids: dict[str, int] = {}
    """Each character by the key of their name."""
    last_dropped: int = 0
    """The highest id of a character who went with an undone import. No id is given twice, since a seat may hold it."""
    sheet_skills: dict[str, int] = {}
    """On how many sheets each skill is."""
    sessions: int = 0
    erased_sessions: dict[int, int] = {}
    """By session number, the position at which undoing an import removed it. Later sessions may reuse the number."""
    session: int | None = None
    imported_session: bool = False
    played: int = 0
    """The time of the session's start, or of its latest roll."""
    played_before: int = 0
    absent: tuple[int, ...] = ()
    scene: str | None = None
    scene_key: str = ""
    last_check: int = 0
    last_debt: int = 0
    debts: dict[int, int] = {}
    """Who owes each debt."""
    calls: dict[int, Call] = {}
    """The checks that wait for a roll, or for the GM to settle a tie."""
    asks: tuple[Ask, ...] = ()
    """What the players have put to the GM, and is not answered yet. It is the same in both views."""
    attacks: tuple[tuple[tuple[int, int], ...], tuple[tuple[int, int], ...]] = ((), ())
    """The latest public attacks and the latest secret ones, each as its position and its id."""
    lapsed_at: int | None = None
    """The position of the latest end of a fight, scene or session. None until the campaign has had an effect."""
    lapsed: tuple[tuple[int, Effect], ...] = ()
    """The temporary effects that ended at `lapsed_at`, each with its character's id."""
    fight: Fight | None = None
    past_fights: tuple[Fight, ...] = ()
    """The latest few, oldest first, each as it was at its end. Undoing that end brings it back."""

    def copy(self) -> "Campaign":
        """A state to evolve apart from this one. The other fields are replaced, never changed in place."""
        return replace(
            self,
            characters=self.characters.copy(),
            ids=self.ids.copy(),
            sheet_skills=self.sheet_skills.copy(),
            debts=self.debts.copy(),
            calls=self.calls.copy(),
        )

    def update(self, who: int, **changes: object) -> None:
        """Change the character who has this very id, even if they were merged since."""
        if who in self.merged:
            self.merged = self.merged | {who: replace(self.merged[who], **changes)}
        else:
            self.characters[who] = replace(self.characters[who], **changes)

    @property
    def book(self) -> Rulebook:
        return rulebook_of(self.rules or bundled_text(BUNDLED[0]))

    def points_at(self, position: int) -> Points:
        """The points, by the name that they had at an event."""
        for until, name, plural in self.former_points:
            if position < until:
                return Points(name=name, plural=plural, session=None)
        return self.book.points

    @property
    def rulebook(self) -> str:
        return self.book.name

    @property
    def size(self) -> int:
        """How many things it holds, of those that can pile up."""
        return (
            len(self.characters)
            + len(self.merged)
            + len(self.calls)
            + len(self.debts)
            + len(self.asks)
            + len(self.pairs)
        )

    @property
    def last_fight(self) -> Fight | None:
        return self.past_fights[-1] if self.past_fights else None

    @property
    def last_character(self) -> int:
        return max((self.last_dropped, *self.characters, *self.merged))

    def lost_session(self, session: int, position: int) -> bool:
        """Whether the session that had this number at a position has since gone with an undone import."""
        return position < self.erased_sessions.get(session, 0)

    def is_on(self, switch: str) -> bool:
        return self.switches.get(switch, "off") != "off"

    def who(self, character: int) -> int:
        """The id that someone has now, after any merges."""
        while character in self.merged and character not in self.characters:
            character = self.merged[character].merged_into
        return character

    def character(self, character: int) -> Character:
        """Who an id from any event is now."""
        return self.characters.get(character) or self.characters[self.who(character)]

    def own(self, character: int) -> Character:
        """The one who had this very id, even if they were merged since."""
        return self.characters.get(character) or self.merged[character]

    def ids_of(self, character: int) -> list[int]:
        """Every id under which someone appears in the log."""
        who = self.who(character)
        return [who, *(each for each in self.merged if self.who(each) == who)]

    def seated(self, characters: Sequence[int]) -> list[int]:
        """Whom a seat for these characters plays now. It follows a merge only into a player character."""
        following = (each for each in characters if each not in self.merged or not self.character(each).npc)
        return list(dict.fromkeys(map(self.who, following)))

    def seated_ids(self, characters: Sequence[int]) -> list[int]:
        """Every id under which those whom such a seat plays appear in the log."""
        return [who for each in self.seated(characters) for who in self.ids_of(each)]

    def find(self, name: str) -> Character | None:
        return self.characters.get(self.who(self.ids.get(name_key(name), 0)))

    def named(self, name: str) -> Character:
        """By the whole name or, for a player character, by whole words of it that fit nobody else who is known."""
        if character := self.find(name):
            return character
        fitting = [each for each in self.characters.values() if not each.unseen and has_words(each.name, name)]
        if len(fitting) > 1:
            names = [each.name for each in fitting[:_MOST_SUGGESTED]]
            message, step = f'"{name}" fits more than one character.', f"did you mean {listed(names, 'or')}?"
            raise Refusal("unknown_name", "ambiguous_name", message, step, nearest=names)
        return fitting[0] if fitting and not fitting[0].npc else self.exactly(name)

    def each_named(self, names: Iterable[str]) -> list[Character]:
        """Two names for one character are refused, since the second was probably meant for somebody else."""
        found: dict[int, str] = {}
        for name in names:
            if (who := self.named(name).id) in found:
                message = f'"{found[who].strip()}" and "{name.strip()}" are both {self.name_of(who)}.'
                raise not_allowed("named_twice", message, "name each character once")
            found[who] = name
        return [self.characters[who] for who in found]

    def exactly(self, name: str) -> Character:
        if character := self.find(name):
            if self.ids[name_key(name)] == character.id:
                return character
            message, step = f'"{name}" was merged into {character.name}.', f"did you mean {character.name}?"
            raise Refusal("unknown_name", "merged_name", message, step, nearest=[character.name])
        known = [each.name for each in self.characters.values()]
        raise unknown("unknown_character", "character", name, known, run("see who there is", "character list"))

    def name_of(self, character: int) -> str:
        found = self.characters.get(character) or self.characters.get(self.who(character))
        return found.name if found else "someone"

    def own_name(self, character: int) -> str:
        """The name that this very id had, even if it was merged since. A line about its sheet or points uses that."""
        return (character in self.merged and self.merged[character].name) or self.name_of(character)

    def party(self) -> list[Character]:
        """The player characters who are present, in the order in which they were added."""
        return [c for c in self.characters.values() if not (c.npc or c.retired or c.id in self.absent)]

    def played_with(self, character: Character) -> list[Character]:
        """The characters who share a player, and so a deal and its debts."""
        if not character.player:
            return [character]
        player = name_key(character.player)
        return [c for c in self.characters.values() if c.player and name_key(c.player) == player]

    def debts_of(self, character: Character) -> list[int]:
        if not self.debts:
            return []
        sharers = {each.id for each in self.played_with(character)}
        return sorted(debt for debt, debtor in self.debts.items() if self.who(debtor) in sharers)

    def pairing(self, skill: str) -> str | None:
        return self.pairs.get(skill) or self.unseen_pairs.get(skill) or self._by_its_family(skill)

    def _by_its_family(self, skill: str) -> str | None:
        words = skill.replace(":", " ").replace("(", " ").replace("-", " ").replace(",", " ")
        return next((ability for word, ability in self.book.families.items() if has_words(words, word)), None)

    def with_public_skills(self) -> "Campaign":
        """A copy without the skills of the GM's characters, which must not respell or refuse what a player types."""
        sheets = (each.sheet for each in (*self.characters.values(), *self.merged.values()) if not each.npc)
        return replace(self, unseen_pairs={}, sheet_skills={skill: 1 for sheet in sheets for skill in sheet.skills})

    def skills(self) -> set[str]:
        return {*self.pairs, *self.unseen_pairs, *self.sheet_skills, *self.book.skills, *self.book.skill_defaults}


@contextmanager
def suggesting_an_update(campaign: Campaign) -> Iterator[None]:
    """For looking up a name that the campaign's copy of a built-in rulebook may be too old to have."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unknown_name" and (newer := newer_version(campaign.rules)):
            step = run(f"the newer {newer} rulebook may have it", "rules load", rules=newer)
            raise refusal.reworded(refusal.message, step) from None
        raise
