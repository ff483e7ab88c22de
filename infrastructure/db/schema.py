"""The tables. Each is keyed by campaign first, so that a database can be sharded by campaign."""

from sqlalchemy import BigInteger, Column, Index, LargeBinary, MetaData, Table, Text
from sqlalchemy.schema import SchemaItem

metadata = MetaData()
# Keys are searched by range, so they must sort by their bytes, whatever the database's locale.
KEY = Text().with_variant(Text(collation="C"), "postgresql")


def _key(name: str) -> Column[str]:
    return Column(name, KEY, primary_key=True)


def _number(name: str, primary_key: bool = False) -> Column[int]:
    return Column(name, BigInteger, nullable=False, primary_key=primary_key, autoincrement=False)


def _table(name: str, *columns: SchemaItem) -> Table:
    return Table(name, metadata, _key("campaign"), *columns, sqlite_with_rowid=False)


campaigns = _table(
    "campaigns",
    Column("name", Text, nullable=False),
    Column("name_key", KEY, nullable=False, unique=True),
    _number("used"),
)
events = _table(
    "events",
    _number("position", True),
    Column("topic", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    _number("audience"),
    Column("link", LargeBinary, nullable=False),
    Column("words", LargeBinary),
)
tokens = _table(
    "tokens", _key("digest"), Column("id", Text, nullable=False), Column("rights", LargeBinary, nullable=False)
)
invitations = _table("invitations", _key("digest"), Column("state", LargeBinary, nullable=False))
newcomers = _table("newcomers", _key("digest"), Column("state", LargeBinary, nullable=False))
answers = _table("answers", _key("request"), Column("answer", LargeBinary, nullable=False))
requests = _table("requests", _key("request"), Column("digest", LargeBinary, nullable=False))
erasures = _table("erasures", _key("words_hash"), Column("state", LargeBinary, nullable=False))
publications = _table("publications", _key("place"))
bindings = _table("bindings", _number("channel"), Column("state", LargeBinary, nullable=False))
codes = _table("codes", _key("digest"), _number("expires"))
posts = _table(
    "posts",
    _number("message", True),
    _number("channel"),
    _number("since"),
    _number("upto"),
    Column("kind", Text, nullable=False),
    _number("check_id"),
)

snapshots = _table("snapshots", _key("topic"), _number("position", True), Column("state", LargeBinary, nullable=False))
mentions = _table("mentions", _key("key"), _number("position", True))
# A row holds from the position of its lock.set event until the position that replaced or released it.
locks = _table(
    "locks",
    _number("check_id", True),
    _number("since", True),
    _key("key"),
    _number("until"),
    _number("audience"),
    Index("locks_standing", "campaign", "until", "key"),
)
# The search index. Its `words` are search tokens, unlike those of `events`, which are an event's erasable fields.
entries = _table(
    "entries",
    _number("position", True),
    _number("check_id"),
    Column("words", Text, nullable=False),
    Column("time", BigInteger),
)
