"""Making a write safe to repeat: the same request id gets the first answer, but only for the same command."""

from hashlib import sha256
from typing import Generic, TypeVar

from msgspec import Struct, json

from application.scope import Scope
from domain.model.index_keys import request_key
from domain.refusals import Refusal, bad_input
from domain.text import NAME_LIMIT, ensure_storable
from infrastructure.db.sql import Sql
from infrastructure.store import answers

A = TypeVar("A", bound=Struct)


def check_request(scope: Scope) -> None:
    ensure_storable((scope.actor, scope.request_id))
    if scope.request_id is not None and not 0 < len(scope.request_id) <= NAME_LIMIT:
        raise bad_input(
            "bad_request_id",
            f"a request id has 1 to {NAME_LIMIT} characters.",
            "use a short unique word, such as a UUID",
        )


def reused(scope: Scope, is_certain: bool = True) -> Refusal:
    owner = "another command" if is_certain else "another command, or to one whose words have been erased"
    return bad_input(
        "request_id_reused",
        f'the request id "{scope.request_id}" belongs to {owner}, so this one was not carried out.',
        "give each command an id of its own, and use one again only to repeat that command",
        request_id=scope.request_id,
    )


class Request:
    """A request id, and what is asked under it.

    The hash of what was asked is kept in a table of its own. In the log, a player could guess a hidden DC from it.
    """

    def __init__(self, scope: Scope, sql: Sql, campaign: str, key: str, asked: object) -> None:
        self.scope = scope
        self.sql = sql
        self.campaign = campaign
        self.key = key
        try:
            text = json.encode((type(asked).__name__, asked))
        except UnicodeEncodeError:
            # The command's own checks will say what is wrong with its text.
            text = ascii(asked).encode()
        self.digest = sha256(text).digest()

    def is_known(self) -> bool:
        """Whether this very request is on record. Refuses if the id is on record with another.

        There is no record of one that came in an export or from the first release, or that an erasure has dropped.
        """
        if (digest := answers.asked(self.sql, self.campaign, self.key)) not in (None, self.digest):
            raise reused(self.scope)
        return digest is not None

    def keep(self) -> None:
        answers.keep_asked(self.sql, self.campaign, self.key, self.digest)


class Once(Generic[A]):
    """The request id of a write that records no event, such as `use`. Its answer is stored, for a repeat to get."""

    def __init__(self, scope: Scope, sql: Sql, command: str, kind: type[A], asked: object = None) -> None:
        check_request(scope)
        self.sql = sql
        self.request: Request | None = None
        self.earlier: A | None = None
        if scope.request_id:
            self.request = Request(scope, sql, "", f"{command} {request_key(scope.actor, scope.request_id)}", asked)
            sql.lock(self.request.key)
            is_known = self.request.is_known()
            if stored := answers.recall(sql, self.request.key):
                if not is_known:
                    raise reused(scope)
                self.earlier = json.decode(stored, type=kind)

    def keep(self, campaign: str, answer: A) -> A:
        if self.request:
            with self.sql.transaction():
                self.request.keep()
                answers.keep(self.sql, campaign, self.request.key, json.encode(answer))
        return answer
