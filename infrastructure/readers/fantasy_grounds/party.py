"""Who the players' characters are. The log marks nobody, so this goes by what each speaker does."""

from collections import Counter
from collections.abc import Collection, Sequence

from domain.imports.finds import Find
from domain.imports.party import is_one_of_several
from domain.patterns import regex

_OF_A_SHEET = regex(r" (?:added|applied) to '(.+)'\.|^\[\d+ XP\] -> (.+)$|^(.+): Taking (?:short|long) rest\.$")
_SESSIONS_TO_TELL_BY = 3


def sheet_named_in(said: str) -> str | None:
    """The program reports changes to a player character's sheet, and to no other."""
    found = _OF_A_SHEET.search(said) if " to '" in said or " XP] " in said or " rest." in said else None
    return next(filter(None, found.groups())) if found else None


def _foes(rolls: Sequence[Find], side: Collection[str | None]) -> set[str | None]:
    """Those who attack one of a side, or are attacked by one."""
    blows = [(find.speaker, target) for find in rolls if find.roll.kind == "attack" for target in find.targets]
    return {other for pair in blows for one, other in (pair, pair[::-1]) if one in side}


def party_in(rolls: Sequence[Find], with_sheets: Collection[str], voiced_by_the_gm: Collection[str]) -> dict[str, bool]:
    """By speaker, whether they seem to be a player character."""
    speakers = {find.speaker for find in rolls if find.speaker}
    numbered = set(filter(is_one_of_several, speakers))
    kinds = {name.rpartition(" ")[0] for name in numbered}
    likely = speakers - numbered - kinds - {"GM"} - (set(voiced_by_the_gm) - set(with_sheets))
    evenings = Counter(name for name, _ in {(find.speaker, find.session) for find in rolls} if name in likely)
    most = max(evenings.values(), default=0)
    sure = likely.intersection(with_sheets)
    if most >= _SESSIONS_TO_TELL_BY:
        # Monsters come and go, and one that comes back rolls far less than a player.
        counts = Counter(find.speaker for find in rolls if find.speaker in likely)
        regulars = {name for name in likely if evenings[name] >= min(most / 2, _SESSIONS_TO_TELL_BY)}
        party = sure | {name for name in regulars if counts[name] * 8 >= max(counts.values())}
    else:
        skilled = {find.speaker for find in rolls if find.roll.kind == "check" and not find.roll.is_initiative}
        sure |= likely & _foes(rolls, numbered)
        sure |= (likely & skilled) - _foes(rolls, sure)
        party = sure | (likely - _foes(rolls, sure))
    return {name: name in party for name in speakers}
