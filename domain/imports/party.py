"""Which of a log's speakers are the players' characters. What the players saw depends on it."""

import re
from collections.abc import Collection, Mapping

from msgspec import Struct

from domain.hints import without
from domain.imports.cast import nameable
from domain.imports.reimport import Imported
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


def named_party(
    campaign: Campaign,
    characters: Mapping[str | None, Character | None],
    aliases: Mapping[str, str],
    names: Collection[str],
    is_whole_log: bool,
) -> set[str | None]:
    """The speakers whom the GM named, as the log or the campaign calls them. `aliases` is by `name_key`."""
    called = {
        speaker: {name_key(nameable(name)) for name in (said, aliases.get(name_key(said)), now and now.name) if name}
        for speaker, now in characters.items()
        if (said := speaker or UNNAMED)
    }
    for name in names if is_whole_log else ():
        if not campaign.find(name) and all(name_key(name) not in each for each in called.values()):
            step = without("party", words="to see the speakers, preview the import without naming the party")
            raise unknown("unknown_speaker", "speaker in the log called", name, filter(None, called), step)
    keys = set(map(name_key, names))
    return {speaker for speaker, each in called.items() if each & keys}
