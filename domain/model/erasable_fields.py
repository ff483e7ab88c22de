"""Words that can be erased. They are kept beside their event, whose hashed bytes hold only their salted hash."""

from collections.abc import Iterator
from hashlib import sha256

from msgspec import UNSET, DecodeError, Raw, json
from msgspec.structs import replace

from domain.model import events as e
from domain.model.codec import joined

_fields = json.Decoder(dict[str, Raw]).decode
_ALLOWED = {kind: {"words_salt", *kind.erasable} for kind in e.ERASABLE}
_LEFT_OUT = {kind: dict.fromkeys(kind.erasable, UNSET) for kind in e.ERASABLE}


def words_hash(words: bytes) -> str:
    return sha256(words).hexdigest()[:32]


def apart(event: e.Event, salt: str) -> tuple[bytes, bytes | None]:
    """An event's stored bytes, and the words that go beside them."""
    if left_out := _LEFT_OUT.get(type(event)):
        said, has_words = {"words_salt": salt}, False
        for field in left_out:
            said[field] = value = getattr(event, field)
            has_words = has_words or bool(value)
        if has_words:
            words = e.encode(said)
            return e.encode(replace(event, words_hash=words_hash(words), words_salt=None, **left_out)), words
    elif type(event) is e.CheckRevealed and event.copies:
        return e.encode(replace(event, copies={})), _beside_a_reveal(event.copies)
    return e.encode(event), None


def _beside_a_reveal(copies: dict[int, str]) -> bytes | None:
    """A reveal's copy of erasable fields needs no hash, since each event that the reveal opens has one."""
    return e.encode({"copies": copies}) if copies else None


def copies_left(reveal: e.CheckRevealed, erased: set[int]) -> bytes | None:
    return _beside_a_reveal({position: words for position, words in reveal.copies.items() if position not in erased})


def missing_from(event: e.Event) -> Iterator[int]:
    """The positions whose words this event lacks, and which a later erasure must name."""
    if type(event) is e.CheckRevealed:
        yield from (each.position for each in e.opened(event) if each.is_erased and each.position not in event.erased)
    elif event.is_erased:
        yield event.position


def belong_together(event: e.Event, stored: bytes, words: bytes | None) -> bool:
    """Whether these are the words that were recorded, and hold nothing that erasing them would take from play."""
    try:
        if type(event) is e.CheckRevealed:
            texts = {position: text.encode() for position, text in event.opened}
            copies = {position: text.encode() for position, text in event.copies.items()}
            return (
                not event.words_hash
                and (not words or _fields(words).keys() == {"copies"})
                and copies.keys() <= texts.keys()
                and all(_opened_whole(text, copies.get(position)) for position, text in texts.items())
            )
        if not (allowed := _ALLOWED.get(type(event))) or not event.words_hash:
            return not (words or event.words_hash or event.words_salt)
        if not words:
            return allowed.isdisjoint(_fields(stored))
        return bool(event.words_salt) and event.words_hash == words_hash(words) and _fields(words).keys() == allowed
    except DecodeError:
        return False


def _opened_whole(stored: bytes, words: bytes | None) -> bool:
    return belong_together(e.decode(joined(stored, words)), stored, words)
