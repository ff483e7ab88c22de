"""eventsourcing's mappers, which turn events and snapshots into stored bytes and back."""

from collections.abc import Callable, Mapping
from typing import Any

from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import DecodeError, Struct, json

from domain.hints import Step, run
from domain.model.codec import FromLaterRelease, Unreadable, fault_in
from domain.model.events import Event, decode, decode_all
from domain.refusals import Refusal
from infrastructure.faults import BROKEN_LINK, later_event, later_snapshot, unreadable


class Storable(Struct, frozen=True, gc=False):
    """An event or a snapshot, with its place in a campaign's stream."""

    originator_id: str
    originator_version: int
    topic: str
    state: Any


class EventMapper(Mapper[str]):
    """Reads stored events of any version as today's. It writes bytes as given, since the chain has hashed them."""

    def __init__(self, is_linked: Callable[[int], bool]) -> None:
        """`is_linked` says whether an event matches its link, which tells a later release's event from damage."""
        self.is_linked = is_linked

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        each = domain_event
        return StoredEvent(each.originator_id, each.originator_version, each.topic, each.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return self.read(stored_event.originator_version, stored_event.state)

    def read(self, position: int, stored: bytes) -> Event:
        try:
            return decode(stored)
        except FromLaterRelease as error:
            is_sound = self.is_linked(position)
            raise later_event(position, error) if is_sound else unreadable(position, BROKEN_LINK) from error
        except Unreadable as error:
            raise unreadable(position, error) from error

    def read_all(self, stored: Mapping[int, bytes | None]) -> list[Event]:
        """Decode events that are given by position. None is an event that the audience may not see, and is skipped."""
        try:
            return decode_all(filter(None, stored.values()))
        except Unreadable:
            # Reading one by one finds out which event it is.
            return [self.read(position, state) for position, state in stored.items() if state]


def failure_marker(refusal: Refusal) -> bytes:
    """What is stored as a snapshot at the event where a rebuild failed.

    The projections end there, so loading any later state meets the marker, and raises its refusal.
    """
    steps = [*refusal.steps, run("once the event can be read, rebuild", "rebuild")]
    return json.encode([refusal.code, refusal.reason, refusal.message, steps])


class SnapshotMapper(Mapper[str]):
    def __init__(self, kind: type) -> None:
        self.kind = kind

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        each = domain_event
        return StoredEvent(each.originator_id, each.originator_version, each.topic, json.encode(each.state))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        try:
            # A state is a JSON object, and a `failure_marker` is an array.
            if stored_event.state[:1] == b"[":
                code, reason, message, steps = json.decode(stored_event.state, type=tuple[str, str, str, list[Step]])
                raise Refusal(code, reason, message, *steps, position=stored_event.originator_version)
            state: object = json.decode(stored_event.state, type=self.kind)
        except (DecodeError, UnicodeError) as error:
            if isinstance(fault_in(error), FromLaterRelease):
                raise later_snapshot(error) from error
            raise Refusal(
                "damaged", "damaged_snapshot", "a snapshot is damaged.", run("no event is lost, so rebuild", "rebuild")
            ) from error
        return Storable(str(stored_event.originator_id), stored_event.originator_version, stored_event.topic, state)
