"""The registry of events, and the one decoder that reads every version of each.

An event's second version is tagged "name/2", and its class gets a static method `upcast_v1_v2(state)` that changes
the stored fields in place, as in eventsourcing. An event that only loses a field which few have keeps its tag, so that
the others stay quick to read, and gets `upcast_fields(state)`.

The library's own mapper can't be what calls them: it builds events through `__dict__`, which a Struct lacks, and the
domain has to read what a reveal opens without any store.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar, Union

from msgspec import DecodeError, Struct, ValidationError, convert, json

E = TypeVar("E", bound=Struct)

_UNKNOWN = re.compile(
    r"Object contains unknown field |Invalid enum value |Invalid value .* at `\$\.type`$"
    r"|Expected `array` of at most length |Expected `int` <= .*\.revision`$"
)
"""How msgspec words a field, value, tag or revision that this release lacks. Its errors carry only their text."""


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
    below = base.__subclasses__()
    return [kind for each in below for kind in _kinds(each)] if below else [base]


class Codec(Generic[E]):
    def __init__(self, base: type[E], stand_ins: Mapping[type[E], Callable[[dict[str, Any]], None]] = {}) -> None:
        """Every class at the end of a branch below `base` is an event. `stand_ins` fill in for erased words."""
        self.tags: dict[type[E], str] = {}
        """Each event's name, which stays the same through its versions."""
        self.earlier: dict[str, tuple[type[E], list[Any]]] = {}
        """By the tag of an earlier version: today's class, and the upcasts that lead to it."""
        for kind in _kinds(base):
            name, _, version = str(kind.__struct_config__.tag).partition("/")
            self.tags[kind] = name
            upcasts = [getattr(kind, f"upcast_v{each}_v{each + 1}") for each in range(1, int(version or 1))]
            if own := getattr(kind, "upcast_fields", None):
                self.earlier[str(kind.__struct_config__.tag)] = (kind, [own])
            if kind in stand_ins:
                self.earlier[str(kind.__struct_config__.tag)] = (kind, [stand_ins[kind]])
            for done in range(len(upcasts)):
                self.earlier[f"{name}/{done + 1}" if done else name] = (kind, upcasts[done:])
        self._decode_current = json.Decoder(Union[tuple(self.tags)]).decode  # noqa: UP007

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

    def decode_all(self, stored: Iterable[bytes]) -> list[E]:
        """As `decode`, but with no Python call between events while all are current."""
        every = list(stored)
        try:
            return list(map(self._decode_current, every))
        except (DecodeError, UnicodeError, RecursionError):
            return list(map(self.decode, every))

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
