"""Writing the rolls as CSV. No row depends on another, so a subprocess writes the last rows of a long log."""

from functools import partial
from typing import BinaryIO

from msgspec.structs import replace

from application.scope import StoredView
from application.transfer.excerpts import excerpt_of
from infrastructure.collector import without_collecting
from infrastructure.db.database import Database
from infrastructure.processes import shared_pass
from infrastructure.store.stream import Stream
from projections.exports import csv_file
from projections.exports.excerpt import Excerpt


def _last_part(location: str, campaign: str, position: int, audience: int, upto: int, after: int) -> list[bytes]:
    with Database(location).connect() as sql:
        whole = excerpt_of(StoredView(Stream(sql, campaign), position, audience), None)
        return list(csv_file.pages(replace(whole, after=after, upto=upto)))


@without_collecting()
def write_csv(location: str, view: StoredView, excerpt: Excerpt, out: BinaryIO) -> None:
    out.write(csv_file.HEADING)
    work = partial(_last_part, location, view.stream.campaign, view.position, view.audience, excerpt.upto)
    with shared_pass(excerpt.after, excerpt.upto, work) as share:
        out.writelines(csv_file.pages(replace(excerpt, upto=share.split) if share else excerpt))
        if share:
            # If the subprocess failed, doing its work here gives the reason.
            out.writelines(share.wait() or csv_file.pages(replace(excerpt, after=share.split)))
