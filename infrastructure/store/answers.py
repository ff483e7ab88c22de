"""What was asked under each request id, and the first answers to requests that left no event."""

from infrastructure.db.sql import Sql


def asked(sql: Sql, campaign: str, request: str) -> bytes | None:
    return next((digest for (digest,) in sql.run("requests.asked", campaign=campaign, request=request)), None)


def keep_asked(sql: Sql, campaign: str, request: str, digest: bytes) -> None:
    sql.run_many("tables.insert requests", [(campaign, request, digest)])


def recall(sql: Sql, request: str) -> bytes | None:
    return next((answer for (answer,) in sql.run("requests.given", request=request)), None)


def keep(sql: Sql, campaign: str, request: str, answer: bytes) -> None:
    sql.run_many("tables.insert answers", [(campaign, request, answer)])
