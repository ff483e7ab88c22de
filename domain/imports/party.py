"""Which of a log's speakers are the players' characters. What the players saw depends on it."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import filterfalse

from msgspec import Struct

from domain.hints import without
from domain.imports.cast import Roster, nameable
from domain.imports.finds import Find
from domain.imports.reimport import Imported
from domain.imports.secrets import is_secret
from domain.imports.speakers import UNNAMED
from domain.model.campaign import Campaign, Character
from domain.patterns import regex
from domain.terms import Sheet
from domain.text import name_key, unknown

_ONE_OF_SEVERAL = regex(r"(?!(?:player|pc|character) )\D+ [(#]?\d{1,3}\)?", re.IGNORECASE)


def is_one_of_several(name: str) -> bool:
    """Like "Bandit 3". "Player 3" is not."""
    return bool(_ONE_OF_SEVERAL.fullmatch(name))


class Signs(Struct, frozen=True):
    """What a log shows of whose its speakers are."""

    gms: Collection[str | None] = ()
    """Those for whom only a GM's account rolled."""
    marked: Mapping[str, bool] = {}
    """By speaker, whether the log's own marks make them a player character."""

    def suggest_a_player(self, speaker: str | None) -> bool:
        return bool(speaker and speaker not in self.gms and self.marked.get(speaker, not is_one_of_several(speaker)))


class Party:
    """The speakers who are the players': those whom the GM `named`, or else a guess."""

    def __init__(
        self,
        campaign: Campaign,
        known: Imported,
        roster: Roster,
        finds: Sequence[Find],
        signs: Signs,
        named: Sequence[str],
    ) -> None:
        self._characters, self._signs, self._is_named = roster.characters, signs, bool(named)
        self._doubtful = {find.speaker for find in finds if find.unseen_if_gms}
        if named:
            self.speakers = named_party(campaign, roster, named)
        else:
            self.speakers = guessed_party(known, roster.characters, signs, self._doubtful)

    def among(
        self, new: Sequence[Find], cast: Mapping[str | None, int], is_a_sheet: bool
    ) -> tuple[set[int], frozenset[int]]:
        """Of the characters in the `new` rolls: the party's members, and those for whom a player rolled in the open."""
        shown = filterfalse(is_secret, new)
        in_the_open = {find.speaker for find in shown if not (find.said or (find.withheld and find.withheld.roll))}
        # A player character's name is public, so a guess puts nobody into the party who rolled only in secret.
        members = {cast[each] for each in self.speakers if each in cast and (self._is_named or each in in_the_open)}
        if is_a_sheet and None in in_the_open and len(self._characters) == 1:
            # A sheet that names nobody is one player's own tally.
            members.add(cast[None])
        likely = () if self._is_named else filter(self._signs.suggest_a_player, in_the_open)
        return members, frozenset(cast[each] for each in (in_the_open & self.speakers).union(likely))

    def recast(self) -> dict[int, bool]:
        """The characters who are on the wrong side, each with whether they become the GM's.

        One with a player or a sheet stays in the party.
        """
        members = {each.id for speaker in self.speakers if (each := self._characters[speaker])}
        judged = map(self._characters.get, self._characters if self._is_named else self._doubtful)
        wrong = (each for each in judged if each and each.npc == (each.id in members))
        return {each.id: not each.npc for each in wrong if each.npc or not (each.player or each.sheet != Sheet())}


def _only_guessed(known: Imported) -> set[int]:
    """Earlier releases put nearly every speaker into the party. That is no word of the GM's."""
    rolls = () if known.has_a_chosen_party else known.rolls.values()
    return {roll.character for roll in rolls if known.has_no_key(roll)}


def guessed_party(
    known: Imported, characters: Mapping[str | None, Character | None], signs: Signs, doubtful: Collection[str | None]
) -> set[str | None]:
    """`characters` has each speaker's, if there is one yet. A wrong guess would leak the rolls of the `doubtful`."""
    guessed = _only_guessed(known) if doubtful else set()

    def is_in(speaker: str | None, character: Character | None) -> bool:
        if not character:
            return signs.suggest_a_player(speaker) and not (speaker in doubtful and known.has_a_chosen_party)
        if speaker in doubtful and character.id in guessed and character.sheet == Sheet() and not character.player:
            return not character.npc and signs.suggest_a_player(speaker)
        return not character.npc

    return {speaker for speaker, character in characters.items() if is_in(speaker, character)}


def named_party(campaign: Campaign, roster: Roster, names: Collection[str]) -> set[str | None]:
    """The speakers whom the GM named, as the log or the campaign calls them."""
    called = {
        speaker: {
            name_key(nameable(name)) for name in (said, roster.chosen.get(name_key(said)), now and now.name) if name
        }
        for speaker, now in roster.characters.items()
        if (said := speaker or UNNAMED)
    }
    for name in names if roster.is_whole_log else ():
        if not campaign.find(name) and all(name_key(name) not in each for each in called.values()):
            step = without("party", words="to see the speakers, preview the import without naming the party")
            raise unknown("unknown_speaker", "speaker in the log called", name, filter(None, called), step)
    keys = set(map(name_key, names))
    return {speaker for speaker, each in called.items() if each & keys}
