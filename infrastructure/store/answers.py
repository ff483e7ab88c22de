"""The first answers to requests whose id no event holds, such as choosing a campaign or restoring one."""

from typing import Any

from msgspec import json
from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import answers
from infrastructure.db.sql import Sql


def _given() -> ClauseElement:
    return select(answers.c.answer).where(answers.c.request == bindparam("request"))


def recall(sql: Sql, request: str) -> dict[str, Any] | None:
    return next((json.decode(answer, type=dict[str, Any]) for (answer,) in sql.run(_given, request=request)), None)


def keep(sql: Sql, campaign: str, request: str, answer: dict[str, Any]) -> None:
    sql.run_many(answers, [(campaign, request, json.encode(answer))])
