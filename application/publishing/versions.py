"""The earlier versions of edited notes and summaries, which the players' log holds though no page shows them."""

from msgspec import Struct
from msgspec.structs import replace

from application.scope import Scope, reading
from domain.erasure.notes import edited_notes, standing_versions
from domain.erasure.record import is_seen
from domain.model import events as e


class Version(Struct):
    event: int
    text: str


class Edited(Struct):
    """A note or a summary, as it stands and as it was."""

    what: str
    """Such as "the summary of session 2"."""
    latest: Version
    earlier: list[Version]


def _what(note: e.NoteAdded) -> str:
    if isinstance(note, e.SummaryWritten):
        return f"the summary of session {note.session}"
    return f"the note on #{note.check}" if note.check else f"the note at event {note.first}"


def earlier_versions(scope: Scope) -> list[Edited]:
    """What `erase --earlier` would erase. It is for the GM, and as of now, whatever is being published."""
    with reading(replace(scope, view="gm", at=None)) as view:
        return [
            Edited(
                _what(note),
                Version(note.position, note.text),
                [
                    Version(each.position, each.text)
                    for each in standing_versions(view, note)[:-1]
                    if each.words_salt and is_seen(view, each)
                ],
            )
            for note in edited_notes(view)
        ]
