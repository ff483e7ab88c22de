"""What was asked and answered under each request id."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import answers, metadata, requests
from infrastructure.db.statements.registry import statement


@statement()
def given() -> ClauseElement:
    return select(answers.c.answer).where(answers.c.request == bindparam("request"))


@statement()
def asked() -> ClauseElement:
    c = requests.c
    return select(c.digest).where(c.campaign == bindparam("campaign"), c.request == bindparam("request"))


@statement()
def all_answers() -> ClauseElement:
    return select(answers.c.campaign, answers.c.request, answers.c.answer)


@statement(("answers", "requests"))
def forget_one(name: str) -> ClauseElement:
    rows = metadata.tables[name]
    return rows.delete().where(rows.c.campaign == bindparam("campaign"), rows.c.request == bindparam("request"))
