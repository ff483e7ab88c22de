"""What was asked under each request id, and the first answers to requests that left no event."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import answers, requests
from infrastructure.db.sql import Sql


def _given() -> ClauseElement:
    return select(answers.c.answer).where(answers.c.request == bindparam("request"))


def _asked() -> ClauseElement:
    c = requests.c
    return select(c.digest).where(c.campaign == bindparam("campaign"), c.request == bindparam("request"))


def asked(sql: Sql, campaign: str, request: str) -> bytes | None:
    return next((digest for (digest,) in sql.run(_asked, campaign=campaign, request=request)), None)


def keep_asked(sql: Sql, campaign: str, request: str, digest: bytes) -> None:
    sql.run_many(requests, [(campaign, request, digest)])


def recall(sql: Sql, request: str) -> bytes | None:
    return next((answer for (answer,) in sql.run(_given, request=request)), None)


def keep(sql: Sql, campaign: str, request: str, answer: bytes) -> None:
    sql.run_many(answers, [(campaign, request, answer)])
