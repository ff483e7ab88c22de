"""Characters as lines of text."""

from collections.abc import Iterable, Iterator

from cli.output import bold, columns, dim
from projections.documents.character import CharacterDocument


def character_rows(characters: Iterable[CharacterDocument]) -> Iterator[str]:
    rows = []
    for each in characters:
        standing = [each.purse, "GM's" if each.npc else "", *each.remarks]
        name = bold(each.name) + (f" ({each.player})" if each.player else "")
        rows.append((name, ", ".join(filter(None, standing)), dim(each.sheet)))
    return columns(rows, "  ")
