"""What was asked under each request id, words that can be erased, and campaigns that can be deleted.

The projections change too, and every upgrade makes them again: see env.py.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
REFUSAL = "letitroll events are never changed or deleted"
FIXED = ("campaign", "position", "topic", "state", "audience", "link")
# A reveal holds copies of several events' words, and loses them one by one.
ERASES = (
    "NEW.words IS NULL OR "
    "(OLD.topic = 'check.revealed' AND OLD.words IS NOT NULL AND length(NEW.words) < length(OLD.words))"
)


def _let_words_be_erased() -> None:
    op.add_column("events", sa.Column("words", sa.LargeBinary))
    if op.get_bind().dialect.name == "sqlite":
        same = " AND ".join(f"NEW.{column} IS OLD.{column}" for column in FIXED)
        op.execute("DROP TRIGGER IF EXISTS events_refuse_update")
        op.execute(
            "CREATE TRIGGER events_refuse_update BEFORE UPDATE ON events "
            f"WHEN NOT ({same} AND OLD.words IS NOT NULL AND ({ERASES})) BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        )
    else:
        op.execute("DROP TRIGGER IF EXISTS events_refuse ON events")
        op.execute(
            f"CREATE TRIGGER events_refuse BEFORE UPDATE OF {', '.join(FIXED)} OR TRUNCATE ON events "
            "FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()"
        )
        op.execute(
            "CREATE TRIGGER events_refuse_words BEFORE UPDATE OF words ON events "
            f"FOR EACH ROW WHEN (NOT ({ERASES})) EXECUTE FUNCTION events_refuse()"
        )


def _let_campaigns_be_deleted() -> None:
    """An event can go only with its whole campaign, which is first taken off the list."""
    is_listed = "EXISTS (SELECT 1 FROM campaigns WHERE campaigns.campaign = OLD.campaign)"
    if op.get_bind().dialect.name == "sqlite":
        op.execute("DROP TRIGGER IF EXISTS events_refuse_delete")
        op.execute(
            "CREATE TRIGGER events_refuse_delete BEFORE DELETE ON events "
            f"WHEN {is_listed} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        )
    else:
        op.execute(
            "CREATE FUNCTION events_refuse_delete() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN IF {is_listed} THEN RAISE EXCEPTION '{REFUSAL}'; END IF; RETURN OLD; END $$"
        )
        op.execute(
            "CREATE TRIGGER events_refuse_delete BEFORE DELETE ON events "
            "FOR EACH ROW EXECUTE FUNCTION events_refuse_delete()"
        )


def _take_names_off_seats() -> None:
    """A seat's actor goes into each of its events, where it can't be erased."""
    tokens = sa.table("tokens", sa.column("digest"), sa.column("rights", sa.LargeBinary))
    for digest, rights in op.get_bind().execute(sa.select(tokens)).all():
        if (grant := json.loads(rights))["role"] == "seat":
            renamed = json.dumps(grant | {"actor": f"seat {grant['id']}"}).encode()
            op.execute(tokens.update().where(tokens.c.digest == digest).values(rights=renamed))


def _add_the_bots_tables() -> None:
    def number(name: str, primary_key: bool = False) -> sa.Column[int]:
        return sa.Column(name, sa.BigInteger, nullable=False, primary_key=primary_key, autoincrement=False)

    tables: dict[str, list[sa.Column[Any]]] = {
        "bindings": [number("channel"), sa.Column("state", sa.LargeBinary, nullable=False)],
        "codes": [sa.Column("digest", KEY, primary_key=True), number("expires")],
        "posts": [
            number("message", True),
            *map(number, ("channel", "since", "upto")),
            sa.Column("kind", sa.Text, nullable=False),
            number("check_id"),
        ],
    }
    for name, columns in tables.items():
        op.create_table(name, sa.Column("campaign", KEY, primary_key=True), *columns, sqlite_with_rowid=False)


def upgrade() -> None:
    _add_the_bots_tables()
    _let_words_be_erased()
    _let_campaigns_be_deleted()
    _take_names_off_seats()
    op.add_column("entries", sa.Column("time", sa.BigInteger))
    op.create_table(
        "requests",
        sa.Column("campaign", KEY, primary_key=True),
        sa.Column("request", KEY, primary_key=True),
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
