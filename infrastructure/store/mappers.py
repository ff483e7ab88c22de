"""Between events or snapshots and what eventsourcing stores of them."""

from typing import Any

from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import DecodeError, Struct, json

from domain.model.events import Event, decode
from domain.refusals import Refusal
from infrastructure.faults import unreadable


class Storable(Struct, frozen=True, gc=False):
    """An event or a snapshot, with its place in a campaign's stream."""

    originator_id: str
    originator_version: int
    topic: str
    state: Any


def decoded(position: int, stored: bytes) -> Event:
    try:
        return decode(stored)
    except (DecodeError, UnicodeError) as error:
        raise unreadable(position, error) from error


def decoded_all(stored: dict[int, bytes | None]) -> list[Event]:
    """The events that are there, given by position."""
    try:
        return list(map(decode, filter(None, stored.values())))
    except (DecodeError, UnicodeError):
        # Reading one by one finds out which event it is.
        return [decoded(position, state) for position, state in stored.items() if state]


class EventMapper(Mapper[str]):
    """Passes bytes through on the way in, because the chain has hashed them already."""

    def __init__(self) -> None:
        """The library's transcoder, cipher and compressor have no part here."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        each = domain_event
        return StoredEvent(each.originator_id, each.originator_version, each.topic, each.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return decoded(stored_event.originator_version, stored_event.state)


def barrier(refusal: Refusal) -> bytes:
    """Stands in for a snapshot where the projections end early, so that no later state is ever loaded without them."""
    hint = f"{refusal.hint}\nonce the event can be read, run letitroll rebuild"
    return json.encode([refusal.code, refusal.message, hint])


class SnapshotMapper(Mapper[str]):
    def __init__(self, kind: type) -> None:
        self.kind = kind

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        each = domain_event
        return StoredEvent(each.originator_id, each.originator_version, each.topic, json.encode(each.state))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        try:
            if stored_event.state[:1] == b"[":
                code, message, hint = json.decode(stored_event.state, type=tuple[str, str, str])
                raise Refusal(code, message, hint, position=stored_event.originator_version)
            state: object = json.decode(stored_event.state, type=self.kind)
        except (DecodeError, UnicodeError) as error:
            raise Refusal("damaged", "a snapshot is damaged.", "no event is lost: run letitroll rebuild") from error
        return Storable(str(stored_event.originator_id), stored_event.originator_version, stored_event.topic, state)
