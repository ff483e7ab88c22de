"""The recap as one Markdown file."""

from collections.abc import Iterable, Iterator
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import BinaryIO

from projections.exports import brief
from projections.exports.excerpt import Excerpt
from projections.exports.recap import GMS_COPY
from projections.exports.vault.chapters import Block, Writer, heading
from projections.exports.vault.dialects import Plain
from projections.exports.vault.record import check_the_record
from projections.exports.vault.text import text
from projections.story.telling import Telling

_MOST_BYTES_HELD = 32 * 2**20


def _encoded(blocks: Iterable[Block]) -> Iterator[bytes]:
    return ("\n".join(["", *block, ""]).encode() for block in blocks if block)


def _rest(excerpt: Excerpt, telling: Telling) -> Iterator[Block]:
    writer, is_alone = Writer(Plain(), level=2), excerpt.session or excerpt.view.campaign.sessions < 2
    seals = {}
    for chapter in telling.chapters():
        yield from writer.opening(chapter)
        yield from writer.scenes(chapter, telling.scenes(chapter))
        if not is_alone:
            yield from writer.numbers(chapter.numbers, 3, with_whole_cards=False)
        seals[chapter.number] = chapter.fingerprint
    yield from writer.numbers(telling.numbers(), 2, with_whole_cards=True)
    yield ["---"]
    yield check_the_record(writer.dialect, excerpt.fingerprint, seals)


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    if excerpt.is_brief:
        out.write(brief.message(excerpt).encode())
        return
    telling = Telling(excerpt)
    # The contents are known only once the chapters have been told, so the rest is set first, and waits.
    with SpooledTemporaryFile(_MOST_BYTES_HELD) as waiting:
        for part in _encoded(_rest(excerpt, telling)):
            waiting.write(part)
        contents = telling.contents()
        opening = [heading(1, contents.name), [text(contents.about)], [f"**{GMS_COPY}**"] * excerpt.is_gms]
        out.write(b"".join(_encoded(opening)).lstrip())
        waiting.seek(0)
        copyfileobj(waiting, out)
