"""The tokens that open the service. Only their hashes are stored."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from msgspec import Struct, json

from infrastructure.db import queries
from infrastructure.db.sql import Sql

Role = Literal["host", "gm", "seat"]
EVERY_CAMPAIGN = "host"
"""What the host's tokens are filed under. A campaign's id is hexadecimal, so none can be called this."""
REVOKED, DISPLACED = "revoked", "displaced"
"""What the ids of revoked links are filed under, and those of links that a restore took away without revoking them.

Those rows hold no token's hash, and no rights.
"""

_TOKEN = re.compile(r"([0-9a-z]{1,64})_[0-9a-f]{40}")


class Grant(Struct, frozen=True):
    """What one token allows."""

    id: str
    role: Role
    campaign: str
    actor: str
    created: int
    characters: tuple[int, ...] = ()
    may_type_dice: bool = False
    member: int = 0
    """The Discord user who holds it. Nobody is given the token of such a grant."""
    invited: bool = False
    """A player took this seat by an invitation."""


def digest(token: str) -> str:
    # A token is 160 random bits, so a slow hash would add nothing.
    return sha256(token.encode()).hexdigest()


def filed_under(token: str) -> str | None:
    """A token starts with its campaign's id, so that looking it up needs one shard."""
    found = _TOKEN.fullmatch(token)
    return found[1] if found else None


def fresh(campaign: str) -> str:
    return f"{campaign}_{secrets.token_hex(20)}"


def derived(campaign: str, secret: str) -> str:
    """A token that whoever knows the secret can be given again."""
    return f"{campaign}_{digest(secret)[:40]}"


def keep(sql: Sql, grant: Grant, token_digest: str) -> None:
    with sql.transaction():
        queries.insert_tokens(sql, [(grant.campaign, token_digest, grant.id, json.encode(grant))])


def add(sql: Sql, grant: Grant) -> str:
    keep(sql, grant, digest(token := fresh(grant.campaign)))
    return token


def find(sql: Sql, token: str) -> Grant | None:
    campaign = filed_under(token)
    rows = queries.token_rights(sql, campaign=campaign, digest=digest(token)) if campaign else []
    return json.decode(rows[0][0], type=Grant) if rows else None


def grants(sql: Sql, campaign: str) -> list[Grant]:
    found = (json.decode(rights, type=Grant) for (rights,) in queries.campaign_rights(sql, campaign=campaign))
    return sorted(found, key=lambda grant: (grant.created, grant.id))


def remove(sql: Sql, grant: Grant) -> None:
    with sql.transaction():
        queries.remove_token(sql, campaign=grant.campaign, id=grant.id)


def revoke(sql: Sql, grant: Grant) -> None:
    """Remove a link, and remember its id, so that restoring a backup doesn't bring it back."""
    with sql.transaction():
        remove(sql, grant)
        mark(sql, REVOKED, [grant.id])


def mark(sql: Sql, fate: str, ids: Iterable[str]) -> None:
    for each in ids:
        queries.remove_token(sql, campaign=fate, id=each)
        queries.insert_tokens(sql, [(fate, each, each, b"")])


def marked(sql: Sql, fate: str) -> set[str]:
    return {link for _, _, link, _ in queries.token_rows(sql, campaign=fate)}


def copy_all(source: Sql, target: Sql, campaign: str) -> None:
    """Replace a campaign's tokens in `target` with those in `source`."""
    for grant in grants(target, campaign):
        remove(target, grant)
    queries.insert_tokens(target, queries.token_rows(source, campaign=campaign))
