"""What became of a write whose answer was lost."""

from application.request_ids import check_request
from application.scope import Scope
from domain.model.index_keys import request_key
from infrastructure.store.archive import StoredArchive


def was_recorded(scope: Scope) -> bool:
    """Whether the log has a command that this actor sent under this request id."""
    if scope.request_id is None:
        return False
    check_request(scope)
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        events = StoredArchive(stream, stream.head()[0]).about(request_key(scope.actor, scope.request_id))
        return next(events, None) is not None
