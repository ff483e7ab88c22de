"""Writing the rolls as CSV. No row depends on another, so a second process words the end of a long log."""

from functools import partial
from typing import BinaryIO

from msgspec.structs import replace

from application.scope import StoredView
from application.transfer.excerpts import excerpt_of
from infrastructure.db.database import Database
from infrastructure.processes import beside, is_worth_sharing
from infrastructure.store.stream import Stream
from projections.exports import csv_file
from projections.exports.excerpt import Excerpt

_FIRST_PART = 0.55
"""Over a half, since the second process has to start first."""


def _last_part(location: str, campaign: str, position: int, audience: int, after: int, upto: int) -> list[bytes]:
    with Database(location).connect() as sql:
        whole = excerpt_of(StoredView(Stream(sql, campaign), position, audience), None)
        return list(csv_file.pages(replace(whole, after=after, upto=upto)))


def write_csv(location: str, view: StoredView, excerpt: Excerpt, out: BinaryIO) -> None:
    out.write(csv_file.HEADING)
    if not is_worth_sharing(events := excerpt.upto - excerpt.after):
        out.writelines(csv_file.pages(excerpt))
        return
    split = excerpt.after + int(events * _FIRST_PART)
    work = partial(_last_part, location, view.stream.campaign, view.position, view.audience, split, excerpt.upto)
    with beside(work) as wait:
        out.writelines(csv_file.pages(replace(excerpt, upto=split)))
        # If the second process failed, doing its work here gives the reason.
        out.writelines(wait() or csv_file.pages(replace(excerpt, after=split)))
