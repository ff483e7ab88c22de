"""Whose rolls they are, where a log names nobody or spells a name two ways."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from unicodedata import normalize

from msgspec.structs import replace

from domain.imports.finds import Find
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.text import name_key

UNNAMED = "Unnamed"
"""The character who gets the rolls for which the log names no one."""

_STRAY = " .,:;!?*…'’"


def usual_spellings(campaign: Campaign, speakers: Collection[str]) -> dict[str, str]:
    """From each name with stray punctuation, such as "Orla.", to the same name without it, if that is in use too."""
    stray = {each: bare for each in speakers if (bare := each.strip(_STRAY)) != each}
    if not stray:
        return {}
    characters = set(campaign.ids)
    in_use = characters | set(map(name_key, speakers))
    return {each: bare for each, bare in stray.items() if name_key(bare) in in_use and name_key(each) not in characters}


def near_matches(campaign: Campaign, newcomers: Collection[str]) -> list[tuple[str, str]]:
    """Each new name that looks like a slip for an earlier one, with that one."""
    earlier = {_outline(each.name): each.name for each in campaign.characters.values()} if newcomers else {}
    return [(name, first) for name in newcomers if (first := earlier.setdefault(_outline(name), name)) != name]


def _outline(name: str) -> str:
    """What is left the same by an accent, a mark, a doubled letter or two that are swapped."""
    signs = [each for each in normalize("NFKD", name.casefold()) if each.isalnum()]
    letters = [letter for letter, _ in groupby(signs) if not letter.isdigit()]
    return "".join([*letters[:1], *sorted(letters[1:]), *filter(str.isdigit, signs)]) or name


def apart_from_other_tallies(
    campaign: Campaign, known: Mapping[str, e.RollImported], finds: Sequence[Find], owner: str | None, source: str
) -> Sequence[Find]:
    """Give a key of its own to each nameless row that only looks like a row of another player's tally.

    `owner` is the character whom the GM named for these rows.
    """
    keys = {find.key for find in finds if find.is_nameless_row} if known else set()
    if not keys:
        return finds
    alike: dict[str, list[e.RollImported]] = defaultdict(list)
    for mark, roll in known.items():
        if (key := mark.partition("+")[0]) in keys:
            alike[key].append(roll)
    matched = [roll for rolls in alike.values() for roll in rolls]
    names = {roll.character: name_key(campaign.own_name(roll.character)) for roll in matched}
    # These are the characters whose rolls came from an earlier save of this very sheet.
    ours = {roll.character for roll in matched if roll.source == source}
    if owner is not None:
        # Two players' files may have one name, so that alone is not enough.
        rows = Counter(roll.character for roll in matched)
        ours = {each for each in ours if rows[each] == len(keys) or names[each] == name_key(UNNAMED)}
        ours |= {each for each, name in names.items() if name_key(owner) in (name, name_key(campaign.name_of(each)))}
    elif not ours:
        ours = set(names)
    unclaimed = {(roll.character, roll.source) for roll in matched if names[roll.character] == name_key(UNNAMED)}
    if all(mark in keys for mark, roll in known.items() if (roll.character, roll.source) in unclaimed):
        ours |= {character for character, _ in unclaimed}

    def own_key(key: str) -> str:
        return next((roll.mark for roll in alike[key] if roll.character in ours), f"{key}+{len(alike[key])}")

    return [replace(find, key=own_key(find.key)) if find.key in alike else find for find in finds]
