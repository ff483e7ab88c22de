"""Taking every row of a campaign out of the database."""

from infrastructure.db.shapes import PROJECTIONS
from infrastructure.db.sql import Sql

# The trigger lets an event be deleted only once its campaign is no longer listed.
# The rows of `erasures` stay, so that no backup of the campaign brings erased words back.
TABLES = ("campaigns", "events", "tokens", "answers", "requests", "bindings", "codes", "posts", *PROJECTIONS)


def remove(sql: Sql, campaign: str) -> None:
    """Inside a transaction that holds the campaign."""
    sql.lock("catalogue")
    for filed_under, request, answer in sql.run("requests.all_answers"):
        # The answer to a restore is filed under no campaign, and lists them all.
        if filed_under == campaign or campaign.encode() in answer:
            sql.run("requests.forget_one answers", campaign=filed_under, request=request)
            sql.run("requests.forget_one requests", campaign="", request=request)
    for table in TABLES:
        sql.run(f"tables.clear {table}", campaign=campaign)
