"""Looking after a database: its campaigns and its projections."""

from msgspec import Struct

from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.refusals import Refusal
from domain.text import name_key
from infrastructure.store import catalogue, rebuilds
from infrastructure.store.stream import Stream


class ListedCampaign(Struct):
    id: str
    name: str
    events: int
    in_use: bool


class Campaigns(Struct):
    campaigns: list[ListedCampaign]
    database: str


class InUse(Struct):
    campaign: str


class Rebuilt(Struct):
    """The campaign whose projections were made again, and from how many events."""

    campaign: str
    events: int


def campaigns(scope: Scope) -> Campaigns:
    try:
        with scope.database.connect() as sql:
            found = [
                ListedCampaign(each.id, each.name, Stream(sql, each.id).head()[0], in_use=number == 0)
                for number, each in enumerate(catalogue.listings(sql))
            ]
    except Refusal as refusal:
        if refusal.code != "no_campaign":
            raise
        found = []
    return Campaigns(found, scope.database.name)


def use(scope: Scope, name: str) -> InUse:
    with scope.database.connect() as sql, sql.transaction():
        if (once := Once(scope, sql, "use", InUse, name_key(name))).earlier:
            return once.earlier
        listing = catalogue.choose(sql, name, scope.database.name)
        catalogue.use(sql, listing.id)
        return once.keep(listing.id, InUse(listing.name))


def rebuild(scope: Scope, progress: Progress = quietly) -> Rebuilt:
    with scope.database.connect() as sql, sql.transaction():
        stream = scope.stream(sql)
        if (once := Once(scope, sql, f"rebuild {stream.campaign}", Rebuilt)).earlier:
            return once.earlier
        sql.lock(stream.campaign)
        campaign = rebuilds.rebuild(stream, progress)
        scope.database.remembered.pop(stream.campaign, None)
        return once.keep(stream.campaign, Rebuilt(catalogue.shown_name(stream, campaign), campaign.position))
