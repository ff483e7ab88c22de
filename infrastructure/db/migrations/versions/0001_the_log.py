"""The log, and its projections."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
REFUSAL = "letitroll events are never changed or deleted"


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, KEY, primary_key=True)


def _number(name: str, primary_key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, primary_key=primary_key, autoincrement=False)


def _table(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(name, _key("campaign"), *columns, sqlite_with_rowid=False)


def upgrade() -> None:
    _table(
        "campaigns",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", KEY, nullable=False, unique=True),
        _number("used"),
    )
    _table(
        "events",
        _number("position", True),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
        _number("audience"),
        sa.Column("link", sa.LargeBinary, nullable=False),
    )
    _table("snapshots", _key("topic"), _number("position", True), sa.Column("state", sa.LargeBinary, nullable=False))
    _table("mentions", _key("key"), _number("position", True))
    _table(
        "locks", _number("check_id", True), _number("since", True), _key("key"), _number("until"), _number("audience")
    )
    op.create_index("locks_standing", "locks", ["campaign", "until", "key"])
    _table("entries", _number("position", True), _number("check_id"), sa.Column("words", sa.Text, nullable=False))

    if op.get_bind().dialect.name == "sqlite":
        for verb in ("UPDATE", "DELETE"):
            op.execute(
                f"CREATE TRIGGER events_refuse_{verb.lower()} BEFORE {verb} ON events "
                f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
            )
    else:
        op.execute(
            "CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$"
        )
        op.execute(
            "CREATE TRIGGER events_refuse BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
            "FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()"
        )
