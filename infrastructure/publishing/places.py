"""Where a campaign has been published, so that an erasure can name the copies that it doesn't reach."""

from infrastructure.db import queries
from infrastructure.db.sql import Sql

A_ZIP = ""
"""Stands for the place of a download, which nobody knows."""


def places(sql: Sql, campaign: str) -> list[str]:
    return [place for (place,) in queries.published_places(sql, campaign=campaign)]


def note(sql: Sql, campaign: str, place: str) -> None:
    if place not in places(sql, campaign):
        with sql.transaction():
            sql.lock(campaign)
            if queries.last_event(sql, campaign=campaign) and place not in places(sql, campaign):
                queries.insert_publications(sql, [(campaign, place)])
