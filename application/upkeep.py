"""Looking after a database: its campaigns and its projections."""

from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.refusals import Refusal
from domain.text import name_key
from infrastructure.store import catalogue, rebuilds
from infrastructure.store.stream import Stream
from projections.documents.state import Document


def campaigns(scope: Scope) -> Document:
    try:
        with scope.database.connect() as sql:
            found = [
                {"id": each.id, "name": each.name, "events": Stream(sql, each.id).head()[0], "in_use": not number}
                for number, each in enumerate(catalogue.listings(sql))
            ]
    except Refusal as refusal:
        if refusal.code != "no_campaign":
            raise
        found = []
    return {"campaigns": found, "database": scope.database.name}


def use(scope: Scope, name: str) -> Document:
    with scope.database.connect() as sql, sql.transaction():
        if (once := Once(scope, sql, "use", name_key(name))).earlier:
            return once.earlier
        listing = catalogue.choose(sql, name, scope.database.name)
        catalogue.use(sql, listing.id)
        return once.keep(listing.id, {"campaign": listing.name})


def rebuild(scope: Scope, progress: Progress = quietly) -> Document:
    with scope.database.connect() as sql, sql.transaction():
        stream = scope.stream(sql)
        if (once := Once(scope, sql, f"rebuild {stream.campaign}")).earlier:
            return once.earlier
        sql.lock(stream.campaign)
        campaign = rebuilds.rebuild(stream, progress)
        scope.database.remembered.pop(stream.campaign, None)
        return once.keep(stream.campaign, {"campaign": campaign.name, "events": campaign.position})
