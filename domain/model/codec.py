"""The registry of events, and the one decoder that reads every version of each.

An event's second version is tagged "name/2", and its class gets a static method `upcast_v1_v2(state)` that changes
the stored fields in place, as in eventsourcing. An event that only loses a field which few have keeps its tag, so that
the others stay quick to read, and gets `upcast_fields(state)`.

The library's own mapper can't be what calls them: it builds events through `__dict__`, which a Struct lacks, and the
domain has to read what a reveal opens without any store.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar, Union

from msgspec import DecodeError, Struct, ValidationError, convert, json

from domain.patterns import regex

E = TypeVar("E", bound=Struct)

_UNKNOWN = regex(
    r"Object contains unknown field |Invalid enum value |Invalid value .* at `\$\.type`$"
    r"|Expected `array` of at most length |Expected `int` <= .*\.revision`$"
)
"""How msgspec words a field, value, tag or revision that this release lacks. Its errors carry only their text."""
_OPENING = b'{"type":"'
_DECODED_BY_KIND = 500
"""How many events a process decodes before it makes the one decoder of every kind."""


class Unreadable(Exception):
    """Stored bytes that are no event of this release."""


class FromLaterRelease(Unreadable):
    """Well-formed bytes that name something which this release doesn't know."""


def fault_in(error: Exception) -> Unreadable:
    """What an error of msgspec says about the bytes."""
    is_unknown = isinstance(error, ValidationError) and _UNKNOWN.match(str(error))
    return (FromLaterRelease if is_unknown else Unreadable)(str(error)[:200])


def joined(stored: bytes, words: bytes | None) -> bytes:
    """An event and the words beside it as one JSON object, so that one decoding gives the whole event."""
    return b"%b,%b" % (stored[:-1], words[1:]) if words else stored


def _kinds(base: type[E]) -> list[type[E]]:
    # A class that was given no tag has its own name for one.
    own = [] if base.__struct_config__.tag in (None, base.__qualname__) else [base]
    return own + [kind for each in base.__subclasses__() for kind in _kinds(each)]


@lru_cache(maxsize=256)
def _decoder_of(kinds: frozenset[type]) -> json.Decoder[Any]:
    return json.Decoder(Union[tuple(kinds)])  # noqa: UP007


class Codec(Generic[E]):
    """Every class below `base` that is given a tag is an event.

    They are gathered on first use, so a module that declares events can already hold the codec that will read them.
    """

    def __init__(self, base: type[E]) -> None:
        self.base = base
        self._by_kind = _DECODED_BY_KIND
        self._decode_current: Callable[[Any], Any] = self._decode_by_its_tag

    @cached_property
    def tags(self) -> dict[type[E], str]:
        """Each event's name, which stays the same through its versions."""
        return {kind: str(kind.__struct_config__.tag).partition("/")[0] for kind in _kinds(self.base)}

    @cached_property
    def earlier(self) -> dict[str, tuple[type[E], list[Any]]]:
        """By the tag of a version that may not fit its class: that class, and the upcasts that lead to it."""
        found: dict[str, tuple[type[E], list[Any]]] = {}
        for kind, name in self.tags.items():
            tag = str(kind.__struct_config__.tag)
            versions = range(1, int(tag.partition("/")[2] or 1))
            upcasts = [getattr(kind, f"upcast_v{each}_v{each + 1}") for each in versions]
            own = (getattr(kind, each, None) for each in ("upcast_fields", "put_in_stand_ins"))
            found[tag] = (kind, list(filter(None, own)))
            for done in range(len(upcasts)):
                found[f"{name}/{done + 1}" if done else name] = (kind, upcasts[done:])
        return found

    @cached_property
    def _decoder(self) -> json.Decoder[Any]:
        return _decoder_of(frozenset(self.tags))

    def _decode_by_its_tag(self, stored: bytes | str) -> Any:
        """Making the decoder of every kind would add a thirtieth to a short command, which meets only a few."""
        self._by_kind -= 1
        if self._by_kind < 0:
            self._decode_current = self._decoder.decode
        tag = stored[9 : stored.find(b'"', 9)].decode() if type(stored) is bytes and stored[:9] == _OPENING else ""
        kind, _ = self.earlier.get(tag, (None, ()))
        is_current = kind and kind.__struct_config__.tag == tag
        return (_decoder_of(frozenset([kind])) if is_current else self._decoder).decode(stored)

    def decode(self, stored: bytes | str) -> E:
        try:
            try:
                event: E = self._decode_current(stored)
            except ValidationError:
                if not (upcast := self._upcast(stored)):
                    raise
                return upcast
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise fault_in(error) from error
        return event

    def decode_all(self, stored: Iterable[bytes], kinds: frozenset[type[E]] = frozenset()) -> list[E]:
        """As `decode`, but with no Python call between events while all are current.

        Naming their `kinds` saves a short command from making the decoder of every kind.
        """
        every = list(stored)
        try:
            return list(map(_decoder_of(kinds).decode if kinds else self._decode_current, every))
        except (DecodeError, UnicodeError, RecursionError):
            return list(map(self.decode, every))

    def decode_lines(self, stored: bytes) -> list[E]:
        """As `decode_all`, for events with a line break after each. A long log is read faster so."""
        if self._by_kind < 0:
            with suppress(DecodeError, UnicodeError, RecursionError):
                return self._decoder.decode_lines(stored)
        return self.decode_all(stored.splitlines())

    def _upcast(self, stored: bytes | str) -> E | None:
        state = json.decode(stored, type=dict[str, Any])
        if not (earlier := self.earlier.get(str(state.pop("type", None)))):
            return None
        kind, upcasts = earlier
        try:
            for upcast in upcasts:
                upcast(state)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Unreadable(f"it lacks the shape of its version: {error!r}"[:200]) from error
        return convert(state, kind)
