"""Everything that can happen in a campaign. This is the storage format: docs/reference/log-format.md.

An event is declared in one of this package's modules, and used from here.
"""

from msgspec import json

from domain.model.events.asks import *
from domain.model.events.base import *
from domain.model.events.campaigns import *
from domain.model.events.characters import *
from domain.model.events.fights import *
from domain.model.events.imports import *
from domain.model.events.locks import *
from domain.model.events.record import *
from domain.model.events.rolls import *

TAGS, decode, decode_all, decode_lines = CODEC.tags, CODEC.decode, CODEC.decode_all, CODEC.decode_lines
encode = json.Encoder().encode


def kinds_of(base: type[Event]) -> frozenset[type[Event]]:
    """For a loop over a whole log, where `isinstance` would take three times as long as a look into a set."""
    return frozenset(kind for kind in TAGS if issubclass(kind, base))


ABOUT_A_CHECK, WITH_A_ROLL = kinds_of(CheckEvent), kinds_of(RollEvent)
ERASABLE = tuple(kind for kind in TAGS if kind.erasable)
CHANGE_A_ROLL = frozenset(kind for kind in TAGS if kind.changes_a_roll)
Remark = NoteAdded | Appealed | AppealRuled
"""The events whose `text` is erased as a note's is."""
Brought = RollImported | ChatImported
"""The lines of the log that an import brings."""
WRITTEN = frozenset({NoteAdded, SummaryWritten})
"""The notes that the GM writes, which may have several versions."""

_KINDS: dict[type, str] = {
    SummaryWritten: "summary",
    ChatImported: "line of chat",
    ChatRetold: "line of chat",
    Appealed: "appeal",
    AppealRuled: "ruling",
}


def name_of_remark(note: Event) -> str:
    """What a message calls a remark."""
    return _KINDS.get(type(note), "note")
