"""The marks of a sheet's rows, and the usual case that needs no comparison: the campaign's one sheet has only grown."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from domain.imports.finds import Find
from domain.imports.marks import Marker
from domain.imports.spreadsheets.terms import Importer, Save

_A_FEW = 3
"""So few rows could start another sheet too."""


def stems_of(finds: Sequence[Find], marker: Marker) -> list[str]:
    """A row's key is its number among like rows, a space, and its cells."""
    return marker.marks([find.key.partition(" ")[2] for find in finds])


def as_only_grown(
    importer: Importer, finds: Sequence[Find], columns: Mapping[str, str]
) -> tuple[list[Find], Save] | None:
    """The rows with their marks, if they start with every imported roll of the campaign, each read as it was."""
    known, saves = importer.known, list(importer.known.spreadsheets.values())
    rolls = list(known.rolls.values())
    if importer.answer or len(rolls) > len(finds):
        return None
    if rolls or saves:
        is_one_sheet = saves and all(each.continues == (saves[0].command,) for each in saves[1:])
        is_unmended = not any(each.mended or each.dropped for each in saves)
        if not (is_one_sheet and is_unmended and saves[-1].columns == columns) or importer.aliases:
            return None
        throw = attrgetter("total", "dice")
        is_read_so = all(throw(roll.found) == throw(find.roll) for roll, find in zip(rolls, finds, strict=False))
        if len(rolls) <= _A_FEW or not is_read_so or any(map(attrgetter("exported_as"), finds)):
            return None
    marks, numbers = [], dict[str, int]()
    for stem in stems_of(finds, importer.marker):
        number = numbers[stem] = numbers.get(stem, 0) + 1
        marks.append(f"{stem}+{number}")
    if marks[: len(rolls)] != list(known.rolls):
        return None
    save = Save(
        dict(columns), tuple(each.command for each in saves[:1]), False, frozenset(map(attrgetter("session"), rolls))
    )
    return [replace(find, key=mark) for find, mark in zip(finds, marks, strict=True)], save
