"""What an import gives to the comparison of a spreadsheet's saves, and what it gets back."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from domain.imports.finds import Find, SheetAnswer
from domain.imports.marks import Marker
from domain.imports.reimport import Imported
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check


class Importer(Struct, frozen=True):
    """The campaign's side of a comparison, and what the GM has said."""

    campaign: Campaign
    known: Imported
    look_up: Callable[[int], Check | None]
    marker: Marker
    source: str
    aliases: Mapping[str, str]
    answer: SheetAnswer | None
    following: bool
    """A watch has read this file before."""


class Save(Struct, frozen=True):
    """What an import of a spreadsheet records besides its new rolls."""

    columns: dict[str, str]
    continues: tuple[int, ...] = ()
    has_new_columns: bool = False
    sessions: frozenset[int] = frozenset()
    """Those that hold the sheet's earlier rolls."""
    mended: Mapping[str, e.RollImported] = {}
    """By the mark of a row's new version, the roll that it replaces."""
    dropped: tuple[int, ...] = ()
    outdated: Sequence[tuple[e.RollImported, Find]] = ()
    """Each earlier version of a row that now keeps something from the players, with that row."""
