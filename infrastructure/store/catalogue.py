"""Which campaigns a database holds, and which one is in use."""

import re
from contextlib import suppress

from msgspec import Struct

from domain.hints import FILE, Blank, run
from domain.model.campaign import Campaign
from domain.refusals import Refusal, not_allowed
from domain.text import ensure_storable, name_key, unknown
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.faults import no_campaign
from infrastructure.store.stream import Stream

SAMPLE = "The Drowned Bell"
"""The sample campaign's name. Further samples add a number, and one that the host has renamed is the host's own."""


class Listing(Struct, frozen=True):
    id: str
    name: str


def listings(sql: Sql) -> list[Listing]:
    """The one in use comes first."""
    return [Listing(*row) for row in queries.listed_campaigns(sql)]


def find(sql: Sql, name: str) -> Listing | None:
    """A campaign by its name or its id."""
    ensure_storable(name)
    found = [Listing(*row) for row in queries.campaigns_named(sql, key=name_key(name))]
    # An id comes first, so that no campaign can take another's place by its choice of name.
    return min(found, key=lambda each: each.id != name_key(name), default=None)


def shown_name(stream: Stream, campaign: Campaign) -> str:
    """What to call a campaign as of some position: by its listed name, unless a later event renames it.

    An export that was imported under a new name is listed by that name, though none of its events holds it.
    """
    listing = find(stream.sql, stream.campaign)
    if listing and listing.name != campaign.name:
        # Damage later in the log must not keep its sound part from being read.
        with suppress(Refusal):
            if stream.load(stream.head()[0]).name == campaign.name:
                return listing.name
    return campaign.name


def choose(sql: Sql, name: str | None, database: str) -> Listing:
    if name is None:
        for row in queries.campaign_in_use(sql):
            return Listing(*row)
        raise no_campaign(database)
    if found := find(sql, name):
        return found
    raise unknown(
        "unknown_campaign", "campaign", name, [each.name for each in listings(sql)], run("see them", "campaigns")
    )


def use(sql: Sql, campaign: str) -> None:
    sql.lock("catalogue")
    queries.use_campaign(sql, id=campaign)


def ensure_free(sql: Sql, campaign: str, name: str) -> None:
    if (taken := find(sql, name)) and taken.id != campaign:
        raise not_allowed(
            "name_taken",
            f"there is a campaign called {taken.name} already.",
            "choose another name",
            run("for an import, give it as the new name", "import", path=FILE, new=Blank("NAME")),
            run("carry on with that one", "use", name=taken.name),
        )


def _is_a_sample(name: str) -> bool:
    return bool(re.fullmatch(rf"{SAMPLE}( \d+)?", name))


def enter(sql: Sql, campaign: str, name: str) -> None:
    """List a campaign last, so that it is in use only if it is the first, or the first beside the sample."""
    sql.lock("catalogue")
    ensure_free(sql, campaign, name)
    is_first_real = not _is_a_sample(name) and all(_is_a_sample(each.name) for each in listings(sql))
    [(last,)] = queries.least_used(sql)
    queries.insert_campaigns(sql, [(campaign, name, name_key(name), (last or 0) - 1)])
    if is_first_real:
        use(sql, campaign)


def rename(sql: Sql, campaign: str, name: str) -> None:
    sql.lock("catalogue")
    ensure_free(sql, campaign, name)
    queries.rename_campaign(sql, id=campaign, new=name, key=name_key(name))
