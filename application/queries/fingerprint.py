"""The fingerprint of the history so far."""

from msgspec import Struct

from application.scope import Scope, position_at
from domain.log.chain import fingerprint


class Fingerprint(Struct):
    """A hash of all events up to a position."""

    fingerprint: str
    position: int


def read_fingerprint(scope: Scope) -> Fingerprint:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        position = position_at(stream, scope.at, scope.audience)
        return Fingerprint(fingerprint(position, stream.line(position).link), position)
