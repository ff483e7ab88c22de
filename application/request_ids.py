"""Making a write safe to repeat where it records no event that could hold its request id."""

from application.scope import Scope
from domain.model.mentions import request_key
from domain.refusals import bad_input
from domain.text import NAME_LIMIT, ensure_storable
from infrastructure.db.sql import Sql
from infrastructure.store import answers
from projections.documents.state import Document


def check_request(scope: Scope) -> None:
    ensure_storable((scope.actor, scope.request_id))
    if scope.request_id is not None and not 0 < len(scope.request_id) <= NAME_LIMIT:
        raise bad_input(f"a request id has 1 to {NAME_LIMIT} characters.", "use a short unique word, such as a UUID")


class Once:
    """One request, inside the transaction that carries it out."""

    def __init__(self, scope: Scope, sql: Sql, command: str) -> None:
        check_request(scope)
        self.sql = sql
        self.request = scope.request_id and f"{command} {request_key(scope.actor, scope.request_id)}"
        self.earlier: Document | None = None
        if self.request:
            sql.lock(self.request)
            self.earlier = answers.recall(sql, self.request)

    def keep(self, campaign: str, answer: Document) -> Document:
        if self.request:
            answers.keep(self.sql, campaign, self.request, answer)
        return answer
