"""Taking every row of a campaign out of the database."""

from typing import Final

from infrastructure.db import queries
from infrastructure.db.shapes import PROJECTIONS
from infrastructure.db.sql import Sql

# "campaigns" comes first, since a trigger refuses to delete the events of a campaign that is still listed.
# The rows of `erasures` stay, so that no backup of the campaign brings erased words back.
TABLES: Final = (
    *("campaigns", "events", "tokens", "invitations", "newcomers", "answers", "requests", "bindings", "codes", "posts"),
    "publications",
    *PROJECTIONS,
)


def remove(sql: Sql, campaign: str) -> None:
    """Inside a transaction that holds the campaign."""
    sql.lock("catalogue")
    for filed_under, request, answer in queries.all_answers(sql):
        # The answer to a restore belongs to no campaign, but names each one that was restored.
        if filed_under == campaign or campaign.encode() in answer:
            queries.forget_request(sql, table="answers", campaign=filed_under, request=request)
            queries.forget_request(sql, table="requests", campaign="", request=request)
    for table in TABLES:
        queries.clear_table(sql, table=table, campaign=campaign)
