"""Keeping erased words erased when a backup, or an older export, brings them back.

A campaign's log says what was erased. Before a restore or a deletion takes that log away, the `erasures` table is told.
"""

from msgspec import json
from msgspec.structs import replace

from application.scope import Scope
from application.writing import UnitOfWork
from domain.corrections.returned_words import ErasedWords, erase_again, erased_words
from domain.log.chain import GM
from domain.text import counted, listed
from infrastructure.db import queries
from infrastructure.db.sql import Sql
from infrastructure.store.archive import StoredArchive
from infrastructure.store.erasures import erasures_after
from infrastructure.store.stream import Stream


def _recalled(sql: Sql, campaign: str) -> dict[str, ErasedWords]:
    rows = queries.erasures_of_campaign(sql, campaign=campaign)
    return {words_hash: json.decode(state, type=ErasedWords) for words_hash, state in rows}


def _add(sql: Sql, campaign: str, erased: dict[str, ErasedWords]) -> None:
    if erased:
        rows = [(campaign, key, json.encode(words)) for key, words in (_recalled(sql, campaign) | erased).items()]
        queries.clear_table(sql, table="erasures", campaign=campaign)
        queries.insert_erasures(sql, rows)


def remember(stream: Stream, target: Sql) -> None:
    """Tell a database what a campaign's log has erased."""
    archive = StoredArchive(stream, stream.head()[0])
    _add(target, stream.campaign, dict(erased_words(archive, erasures_after(stream, 0, GM))))


def pass_on(source: Sql, target: Sql) -> None:
    """Tell a database all that another has been told."""
    for (campaign,) in queries.campaigns_with_erasures(source):
        _add(target, campaign, _recalled(source, campaign))


def erase_returned(scope: Scope, stream: Stream, name: str) -> list[str]:
    """Inside a transaction, erase what has come back into a campaign. Gives a notice of it, if there was any."""
    if not (erased := _recalled(stream.sql, stream.campaign)):
        return []
    unit = UnitOfWork(replace(scope, request_id=None), stream)
    draft = unit.draft()
    again = erase_again(draft, erased)
    unit.record(draft)
    counts = {"note": again.notes, "name": again.names, "private roll": again.rolls}
    parts = listed(counted(number, noun) for noun, number in counts.items() if number)
    return [f"Erased again in {name}, since the backup is from before their erasure: {parts}."] if parts else []
