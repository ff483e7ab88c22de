"""Giving each name in a log its character."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import filterfalse

from msgspec import Struct

from domain.characters.sheets import is_anothers_stand_in
from domain.hints import retry
from domain.imports.finds import Find, others_in
from domain.imports.known_speakers import Speaker, remembered_cast, speakers_in
from domain.imports.reimport import Imported
from domain.imports.secrets import is_secret
from domain.imports.speakers import UNNAMED, usual_spellings
from domain.model import events as e
from domain.model.campaign import Campaign, Character
from domain.text import NAME_LIMIT, name_key, tidy_name, unknown


class Roster(Struct, frozen=True):
    """The names in a log, and what the campaign knows of them."""

    voices: list[Speaker]
    characters: dict[str | None, Character | None]
    """Each name, with the character that it has already, if any."""
    chosen: dict[str, str]
    """From the `name_key` of each speaker whom the GM gave a character to that character's name."""
    earlier: dict[str | None, int]
    """The speakers' characters, going by their rolls that are here already."""
    before: dict[str | None, int]
    """Those, and the characters that the campaign remembers for other speakers."""
    is_whole_log: bool

    def known_but(self, names: Collection[str | None], cast: Mapping[str | None, int]) -> frozenset[int]:
        """The characters that none of these names stands for, so far or in the new `cast`."""
        ids = {name: each.id for name, each in self.characters.items() if each}
        return frozenset(ids.values()) - {each.get(name) for name in names for each in (ids, cast)}


def roster_of(
    campaign: Campaign,
    known: Imported,
    finds: Sequence[Find],
    aliases: Mapping[str, str],
    settled: Mapping[str | None, int] | None,
) -> Roster:
    voices, names = speakers_in(finds), names_in(finds)
    earlier = {**(settled or {}), **earlier_cast(campaign, known, finds)}
    before = remembered_cast(campaign, known.speakers, voices) | earlier
    chosen = _chosen_names(aliases, names)
    return Roster(voices, _characters_now(campaign, before, names, chosen), chosen, earlier, before, settled is None)


def earlier_cast(campaign: Campaign, known: Imported, finds: Sequence[Find]) -> dict[str | None, int]:
    """Each speaker's character, going by their rolls that are here already. So a rename or `--as` lasts."""
    if not (rolls := known.rolls):
        return {}
    pairs = [(find.speaker, roll.character) for find in finds if (roll := rolls.get(find.key))]
    earlier = reversed(dict.fromkeys(reversed(pairs)))
    # A roll that an earlier import gave to Unnamed doesn't tell which character its speaker is.
    nobody = campaign.find(UNNAMED)
    named = [(speaker, who) for speaker, who in earlier if not (speaker and nobody and who == nobody.id)]
    return dict(named) | {speaker: who for speaker, who in named if not campaign.character(who).unseen}


def names_in(finds: Sequence[Find]) -> list[str | None]:
    """The speakers, and then those who are only targets. None stands for rolls that name nobody."""
    speakers = [find.speaker for find in finds if find.speaker or not find.said]
    return list(dict.fromkeys([*speakers, *others_in(finds)]))


def public_names(finds: Iterable[Find]) -> set[str | None]:
    shown = list(filterfalse(is_secret, finds))
    others = {name for find in shown if find.targets or find.fell for name in find.targets + find.fell}
    return {find.speaker for find in shown if find.speaker or not find.said} | others


def _chosen_names(aliases: Mapping[str, str], names: Iterable[str | None]) -> dict[str, str]:
    speakers = {name_key(each or UNNAMED): each or UNNAMED for each in names}
    for old in aliases:
        if name_key(old) not in speakers:
            step = retry("preview the import, to see them all", dry_run=True)
            raise unknown("unknown_speaker", "speaker in the log called", old, speakers.values(), step)
    return {name_key(old): tidy_name(name, "character's name") for old, name in aliases.items()}


def _characters_now(
    campaign: Campaign, before: Mapping[str | None, int], names: Iterable[str | None], chosen: Mapping[str, str]
) -> dict[str | None, Character | None]:
    def character(name: str | None) -> Character | None:
        alias = chosen.get(name_key(name or UNNAMED))
        if name in before and not alias:
            return campaign.character(before[name])
        return campaign.find(nameable(alias or name or UNNAMED))

    return {name: character(name) for name in names}


def cast_of(campaign: Campaign, roster: Roster, new: Sequence[Find]) -> tuple[dict[str | None, int], dict[int, str]]:
    """The character for each name in the `new` rolls, and the names of the characters that must be added."""
    before, chosen = roster.before, roster.chosen
    usual = usual_spellings(campaign, [each or UNNAMED for each in roster.characters])
    ids = {key: campaign.who(who) for key, who in campaign.ids.items()}
    last = campaign.last_character
    cast: dict[str | None, int] = {}
    newcomers: dict[int, str] = {}
    # A public roll must not join a character whom only the GM has seen, since that would show the players its name.
    public = public_names(new) if before else set()
    before = {each: campaign.who(who) for each, who in before.items()}
    before = {each: who for each, who in before.items() if not (each in public and _has_a_secret_name(campaign, who))}
    for speaker in names_in(new):
        spelled = usual.get(speaker or "", speaker) or UNNAMED
        alias = chosen.get(name_key(speaker or UNNAMED)) or chosen.get(name_key(spelled))
        if speaker in before and not alias:
            cast[speaker] = before[speaker]
            continue
        name = nameable(alias or spelled)
        if name_key(name) not in ids and is_anothers_stand_in(name):
            name += " (imported)"
        if name_key(name) not in ids:
            ids[name_key(name)] = last = last + 1
            newcomers[last] = name
        cast[speaker] = ids[name_key(name)]
    return cast, newcomers


def _has_a_secret_name(campaign: Campaign, who: int) -> bool:
    """A name like "Erased character 3" is no secret. Casting that speaker anew would bring the erased name back."""
    character = campaign.characters[who]
    return character.unseen and character.name != e.STAND_IN.format(character=who)


def nameable(speaker: str) -> str:
    """A name that can be typed. On the command line a comma, or the word party, means several characters."""
    name = " ".join(speaker[:NAME_LIMIT].replace(",", " ").split()) or UNNAMED
    return "The party" if name_key(name) == "party" else name
