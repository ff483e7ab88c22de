"""What was asked and answered under each request id."""

from sqlalchemy import ClauseElement, bindparam, select

from infrastructure.db.schema import answers, metadata, requests
from infrastructure.db.statements.registry import query


@query()
def answer_given() -> ClauseElement:
    return select(answers.c.answer).where(answers.c.request == bindparam("request"))


@query()
def request_digest() -> ClauseElement:
    c = requests.c
    return select(c.digest).where(c.campaign == bindparam("campaign"), c.request == bindparam("request"))


@query()
def all_answers() -> ClauseElement:
    return select(answers.c.campaign, answers.c.request, answers.c.answer)


@query(table=("answers", "requests"))
def forget_request(table: str) -> ClauseElement:
    rows = metadata.tables[table]
    return rows.delete().where(rows.c.campaign == bindparam("campaign"), rows.c.request == bindparam("request"))
