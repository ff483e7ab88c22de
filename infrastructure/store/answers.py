"""What was asked under each request id, and the first answers to requests that left no event."""

from infrastructure.db import queries
from infrastructure.db.sql import Sql


def asked(sql: Sql, campaign: str, request: str) -> bytes | None:
    return next((digest for (digest,) in queries.request_digest(sql, campaign=campaign, request=request)), None)


def keep_asked(sql: Sql, campaign: str, request: str, digest: bytes) -> None:
    queries.insert_requests(sql, [(campaign, request, digest)])


def recall(sql: Sql, request: str) -> bytes | None:
    return next((answer for (answer,) in queries.answer_given(sql, request=request)), None)


def keep(sql: Sql, campaign: str, request: str, answer: bytes) -> None:
    queries.insert_answers(sql, [(campaign, request, answer)])
