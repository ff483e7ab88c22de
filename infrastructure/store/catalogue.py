"""Which campaigns a database holds, and which one is in use."""

from msgspec import Struct

from domain.hints import FILE, Blank, run
from domain.refusals import not_allowed
from domain.text import ensure_storable, name_key, unknown
from infrastructure.db.sql import Sql
from infrastructure.faults import no_campaign


class Listing(Struct, frozen=True):
    id: str
    name: str


def listings(sql: Sql) -> list[Listing]:
    """The one in use comes first."""
    return [Listing(*row) for row in sql.run("campaigns.listed")]


def find(sql: Sql, name: str) -> Listing | None:
    """A campaign by its name or its id."""
    ensure_storable(name)
    found = [Listing(*row) for row in sql.run("campaigns.named", key=name_key(name))]
    # An id comes first, so that no campaign can take another's place by its choice of name.
    return min(found, key=lambda each: each.id != name_key(name), default=None)


def choose(sql: Sql, name: str | None, database: str) -> Listing:
    if name is None:
        for row in sql.run("campaigns.latest"):
            return Listing(*row)
        raise no_campaign(database)
    if found := find(sql, name):
        return found
    raise unknown(
        "unknown_campaign", "campaign", name, [each.name for each in listings(sql)], run("see them", "campaigns")
    )


def use(sql: Sql, campaign: str) -> None:
    sql.lock("catalogue")
    sql.run("campaigns.use", id=campaign)


def ensure_free(sql: Sql, campaign: str, name: str) -> None:
    if (taken := find(sql, name)) and taken.id != campaign:
        raise not_allowed(
            "name_taken",
            f"there is a campaign called {taken.name} already.",
            "choose another name",
            run("for an import, give it as the new name", "import", path=FILE, new=Blank("NAME")),
            run("carry on with that one", "use", name=taken.name),
        )


def enter(sql: Sql, campaign: str, name: str) -> None:
    """List a campaign last, so that it is in use only if there is no other."""
    sql.lock("catalogue")
    ensure_free(sql, campaign, name)
    [(last,)] = sql.run("campaigns.least_used")
    sql.run_many("tables.insert campaigns", [(campaign, name, name_key(name), (last or 0) - 1)])


def rename(sql: Sql, campaign: str, name: str) -> None:
    sql.lock("catalogue")
    ensure_free(sql, campaign, name)
    sql.run("campaigns.rename", id=campaign, new=name, key=name_key(name))
