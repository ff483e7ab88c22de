"""Looking after a database: its campaigns, its projections and its backups."""

from pathlib import Path

from application.request_ids import Once
from application.scope import Progress, Scope, quietly
from domain.refusals import Refusal, bad_input, not_allowed
from infrastructure.db.backups import copy_database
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
        if (once := Once(scope, sql, "use")).earlier:
            return once.earlier
        sql.lock("catalogue")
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


def backup(scope: Scope, target: Path) -> Document:
    if not (source := scope.database.path):
        raise not_allowed(
            "backup copies a SQLite file, and this database is PostgreSQL.",
            "use pg_dump, or for one campaign: letitroll export --format jsonl --view gm -o FILE",
        )
    with scope.database.connect() as sql:
        if (once := Once(scope, sql, "backup")).earlier:
            return once.earlier
        if target.exists():
            raise bad_input(f"{target} exists already, and a backup overwrites nothing.", "choose a new name")
        copy_database(source, target)
        return once.keep("", {"file": str(target), "bytes": target.stat().st_size})
