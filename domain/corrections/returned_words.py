"""Erasing again the words that a backup brings back.

An event's words are known by their salted hash, which is the same in every copy of the event and confirms no guess.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from domain.characters.sheets import recast
from domain.erasure.names import erase_namings, naming_any, namings_of, own_names, players_in
from domain.erasure.notes import versions
from domain.erasure.record import record_erasure
from domain.erasure.unseen import withdraw_names
from domain.imports.finds import Find, GmOnly
from domain.imports.reimport import Imported, imported_in
from domain.imports.secrets import make_private, retell, still_shown
from domain.model import events as e
from domain.model.index_keys import check_key
from domain.model.view import Archive, Draft
from domain.text import name_key

WHY = "erased before, and brought back by a backup"


class ErasedWords(Struct, frozen=True, omit_defaults=True):
    """What is remembered of one event's erased words. It holds none of them."""

    position: int
    what: e.Erased
    every_version: bool = False
    """Of a note: none of its versions was left."""
    name_stays: bool = False
    """Of a rename: it was erased for its old name, and the character was given the new one again."""
    shown: tuple[str, ...] | None = None
    """Of an imported roll: the fields that the players kept, or None if they lost it whole."""
    mark: str = ""
    """Of a line of chat: what an import knows it by."""


class ErasedAgain(Struct):
    """How many of each a backup had brought back."""

    notes: int
    names: int
    rolls: int


def _remembered(archive: Archive, erasure: e.WordsErased, event: e.Event) -> ErasedWords:
    words = ErasedWords(event.position, erasure.what)
    if isinstance(event, e.ChatImported):
        is_gone = all(each.is_erased for each in versions(archive, event))
        return replace(words, every_version=is_gone, mark=event.mark if is_gone else "")
    if isinstance(event, e.Remark):
        return replace(words, every_version=all(each.is_erased for each in versions(archive, event)))
    if isinstance(event, e.CheckEvent):
        retold = [each for each in archive.about(check_key(event.check)) if isinstance(each, e.RollRetold)]
        return replace(words, shown=tuple(to_builtins(retold[-1].found))) if retold and retold[-1].words_salt else words
    if isinstance(event, e.CharacterRenamed):
        renames = [each for each in archive.command(erasure.position) if isinstance(each, e.CharacterRenamed)]
        if any(each.character == event.character and each.words_salt for each in renames):
            later = (archive.event(position) for position in erasure.events if position > event.position)
            is_last = not any(
                isinstance(each, e.CharacterRenamed) and each.character == event.character for each in later
            )
            return replace(words, name_stays=is_last)
    return words


def erased_words(archive: Archive, erasures: Sequence[e.WordsErased]) -> Iterator[tuple[str, ErasedWords]]:
    """By their hashes, the words that must stay erased. An undone import may come back: backups are made for that."""
    for erasure in (each for each in erasures if each.what != "import"):
        for event in map(archive.event, erasure.events):
            if event and event.words_hash:
                yield event.words_hash, _remembered(archive, erasure, event)


_Found = Sequence[tuple[e.Event, ErasedWords]]


def _erase_notes(draft: Draft, found: _Found) -> int:
    by_first_version: dict[int, dict[int, e.Remark]] = {}
    for note, words in found:
        if isinstance(note, e.ChatImported) and note.words_salt and not words.every_version:
            retell(draft, note, secret=True)
        if isinstance(note, e.Remark) and note.words_salt:
            # A backup that has gone its own way may hold a version that was never erased, with much the same text.
            notes = versions(draft.archive, note) if words.every_version else [note]
            first = note.first if isinstance(note, e.NoteAdded) else note.position
            by_first_version.setdefault(first, {}).update({each.position: each for each in notes})
    for by_position in by_first_version.values():
        record_erasure(draft, "note", (note for _, note in sorted(by_position.items()) if note.words_salt), WHY)
    return len(by_first_version)


def _erase_names(draft: Draft, found: _Found) -> int:
    returned = [(each, words) for each, words in found if isinstance(each, e.CharacterEvent) and each.words_salt]
    returned = [(each, words) for each, words in returned if words.what != "private"]
    if not returned:
        return 0
    namings = namings_of(draft)
    players = {name_key(name) for each, _ in returned for name in players_in(each)}
    cast = {each.character for each, _ in returned if own_names(each)}
    nameless = {each.character for each, words in returned if own_names(each) and words.what == "character"}
    gone = {name_key(own_names(each)[0]) for each, words in returned if own_names(each) and not words.name_stays}
    # As at first, a character who was once called after their player keeps the name that they have had since.
    spared = [
        character
        for who in sorted(cast - nameless)
        if (character := draft.campaign.characters.get(who)) and name_key(character.name) not in gone
    ]
    events = naming_any(namings, cast, players)
    erase_namings(draft, "character" if nameless else "player", events, spared, WHY)
    return len(gone | players)


def _as_now_hidden(roll: e.RollImported, shown: Sequence[str] | None) -> Find:
    """The roll as a later save of its source would give it, with all but the fields in `shown` kept for the GM."""
    told = roll.found
    if shown is None:
        return Find(roll.mark, told, secret=True)
    hidden = to_builtins(told).keys() - shown
    # The note on hidden dice is kept along with them.
    words = [told.task if "task" in hidden else None, told.note if hidden & {"note", "dice"} == {"note"} else None]
    withheld = GmOnly(
        dc=told.dc if "dc" in hidden else None,
        outcome=told.outcome if "outcome" in hidden else None,
        note="; ".join(filter(None, words)) or None,
        roll=told if "dice" in hidden else None,
    )
    return Find(roll.mark, type(told)(**{field: getattr(told, field) for field in shown}), withheld=withheld)


def _make_private(draft: Draft, found: _Found) -> int:
    shown = {each.check: words.shown for each, words in found if isinstance(each, e.RollImported | e.RollRetold)}
    rolls = (
        roll for check in sorted(shown) for roll in imported_in(draft.archive.about(check_key(check))).rolls.values()
    )
    pairs = [(roll, _as_now_hidden(roll, shown[roll.check])) for roll in rolls if roll.words_salt]
    if pairs := [(roll, find) for roll, find in pairs if still_shown(roll.found, find) != roll.found]:
        make_private(draft, pairs)
    return len(pairs)


def _withdraw_names(draft: Draft, found: _Found) -> int:
    cast = {each.character for each, words in found if isinstance(each, e.CharacterAdded) and words.what == "private"}
    for character in filter(None, map(draft.campaign.characters.get, sorted(cast))):
        if not character.npc:
            recast(draft, character.id, True, character.player)
    return len(withdraw_names(draft, cast, WHY))


def _leave_out(draft: Draft, marks: Collection[str]) -> None:
    """A backup from before a line's import has no word of its erasure, so the next import would bring it back."""
    known = imported_in(draft.archive.all_after(0)) if marks else Imported()
    if known.key and (lacking := tuple(sorted(each for each in marks if each not in known.said))):
        draft.emit(e.ImportChoices(known.show, left_out=lacking))


def erase_again(draft: Draft, erased: Mapping[str, ErasedWords]) -> ErasedAgain:
    """Erase those of these words that the campaign holds."""
    found = [
        (event, words)
        for words_hash, words in sorted(erased.items(), key=lambda pair: pair[1].position)
        if words.position <= draft.campaign.position
        and (event := draft.archive.event(words.position))
        and event.words_hash == words_hash
    ]
    again = ErasedAgain(_erase_notes(draft, found), _erase_names(draft, found), _make_private(draft, found))
    again.names += _withdraw_names(draft, found)
    _leave_out(draft, {words.mark for words in erased.values() if words.mark})
    return again
