"""Matching a Foundry message with DF Chat Archive's copy of it, whose id starts with "DFCA" in place of four letters.

The reader knows a copy by its original id. A campaign may still hold a roll under the copy's id: earlier releases
stored all of them so, and so is one whose original was first seen when archiving had already deleted it.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from domain.found_rolls import FoundDie, FoundRoll
from domain.imports.finds import Find, Unread
from domain.imports.reimport import A_COPY, Imported


def _place_of_the_copy(where: str) -> str:
    return A_COPY + where[len(A_COPY) :]


def _likeness(roll: FoundRoll) -> tuple[str, tuple[FoundDie, ...]]:
    return _place_of_the_copy(roll.where), roll.dice


def matched_with_copies(known: Imported, finds: Sequence[Find]) -> list[Find]:
    """Give each roll the mark under which the campaign holds its copy. The finds' keys must be marks already."""
    copies = defaultdict(list)
    for mark, roll in known.rolls.items() if known.has_copies else ():
        if roll.found.where.startswith(A_COPY):
            copies[_likeness(known.hidden.get(mark, roll.found))].append(mark)

    def matched(find: Find) -> Find:
        original = known.rolls.get(find.key)
        # Such a roll doesn't count and is the GM's alone, though the table saw it and the archive keeps it.
        was_archived_away = find.is_archived and original and original.found.fate == "deleted"
        if find.said or (original and not was_archived_away):
            return find
        if marks := copies.get(_likeness(find.whole)):
            return replace(find, key=marks.pop(0))
        if was_archived_away:
            roll = replace(find.roll, where=_place_of_the_copy(find.roll.where))
            withheld = find.withheld
            if withheld and withheld.roll:
                withheld = replace(withheld, roll=replace(withheld.roll, where=roll.where))
            return replace(find, key=f"{find.key}-archived", roll=roll, withheld=withheld)
        return find

    return [matched(find) if copies or find.is_archived else find for find in finds]


def unread_with_copies(known: Imported, unread: Sequence[Unread]) -> list[Unread]:
    """Give each unreadable message the place under which the campaign has noted its copy."""
    noted = {each.where for each in known.unread}
    return [replace(each, where=at) if (at := _place_of_the_copy(each.where)) in noted else each for each in unread]
