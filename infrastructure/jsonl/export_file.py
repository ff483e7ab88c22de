"""A campaign's whole log as a file: a header, then one event to a line with its stored bytes verbatim."""

from array import array
from binascii import hexlify, unhexlify
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from msgspec import DecodeError, Meta, Raw, Struct, json

from domain.hints import FILE, retry, run
from domain.log.chain import GM, digest, fingerprint
from domain.model.codec import FromLaterRelease, fault_in
from domain.model.events import WordsErased
from domain.refusals import Refusal, bad_input
from infrastructure.store.catalogue import shown_name
from infrastructure.store.erasures import erasures_after
from infrastructure.store.stream import PAGE, Line, Stream, spans

FORMAT = 2
LONGEST_LINE = 2**24
_Hash = Annotated[str, Meta(min_length=64, max_length=64)]


class Header(Struct, frozen=True):
    letitroll: Annotated[int, Meta(ge=1)]
    campaign: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    name: str
    view: Literal["gm", "players"]
    events: Annotated[int, Meta(ge=1)]
    fingerprint: str


class _Version(Struct):
    letitroll: Annotated[int, Meta(ge=1)]


class _Line(Struct, frozen=True, gc=False):
    position: int
    audience: Literal[0, 1]
    link: _Hash
    event: Raw = Raw()
    words: Raw = Raw()
    withheld: _Hash | None = None


_decode = json.Decoder(_Line).decode


class Withheld(bytes):
    """The hash that stands in a players' export where a GM event was."""


class Garbled(bytes):
    """A line that can't be read."""


def holds_secrets(stream: Stream, upto: int) -> bool:
    return any(audience == GM for span in spans(0, upto) for _, audience, _, _, _ in stream.lines(*span))


def _far_enough(stream: Stream, upto: int, erasures: list[WordsErased]) -> int:
    """Where a file must end to verify: it has to include the erasure of each erased event that it holds."""
    upto = stream.whole_command(upto)
    for erasure in erasures:
        if any(position <= upto < erasure.position for position in erasure.events):
            upto = stream.whole_command(erasure.position)
    return upto


def _text(line: Line, audience: int) -> bytes:
    position, of, link, stored, words = line
    if of > audience:
        body = b'"withheld":"%b"' % hexlify(digest(stored))
        return b'{"position":%d,"audience":1,"link":"%b",%b}\n' % (position, hexlify(link), body)
    beside = b',"words":%b' % words if words else b""
    return b'{"position":%d,"audience":%d,"link":"%b","event":%b%b}\n' % (position, of, hexlify(link), stored, beside)


def write_log(stream: Stream, upto: int, audience: int, out: BinaryIO, progress: Callable[[int, int], None]) -> int:
    """Gives the position at which the file ends."""
    upto = _far_enough(stream, upto, erasures_after(stream, upto, audience))
    # With nothing to withhold, the players' file is the whole log, and can be imported.
    view: Literal["gm", "players"] = "gm" if audience == GM or not holds_secrets(stream, upto) else "players"
    name = shown_name(stream, stream.load(upto))
    header = Header(FORMAT, stream.campaign, name, view, upto, fingerprint(upto, stream.line(upto).link))
    out.write(json.encode(header) + b"\n")
    for after, end in spans(0, upto):
        out.write(b"".join([_text(line, audience) for line in stream.lines(after, end)]))
        progress(end, upto)
    if any(min(each.events, default=each.position) <= upto for each in erasures_after(stream, upto, audience)):
        raise Refusal("busy", "erased_meanwhile", "words were erased while the log was written out.", "export it again")
    return upto


def _whole(text: bytes, file: BinaryIO) -> bytes:
    """Read the rest of an overlong line if it is an event. A reveal repeats its roll's notes, so it has no limit."""
    is_cut = not text.endswith(b"\n") and text.startswith(b'{"position":')
    return text + file.readline() if is_cut else text


class LogFile:
    def __init__(self, file: BinaryIO, again: BinaryIO, name: str) -> None:
        self.file = file
        self.again = again
        self.offsets = array("q")
        lines = iter(lambda: file.readline(LONGEST_LINE), b"")
        first = next((line for line in lines if line.removeprefix(BOM_UTF8).strip()), b"").removeprefix(BOM_UTF8)
        later = bad_input("newer_export", f"{name} is an export of a newer letitroll.", "upgrade letitroll")
        try:
            if json.decode(first, type=_Version).letitroll > FORMAT:
                raise later
            self.header = json.decode(first, type=Header)
        except (DecodeError, UnicodeError, RecursionError) as error:
            if isinstance(fault_in(error), FromLaterRelease):
                raise later from error
            raise bad_input(
                "not_an_export",
                f"{name} doesn't start like a letitroll export in UTF-8.",
                run("make one", "export", format="jsonl", output=FILE),
                retry("name a database as one", db=FILE),
            ) from error
        self.start = file.tell()

    def _lines(self) -> Iterator[Line]:
        self.offsets = array("q", [0])
        file, offsets, read, offset = self.file, self.offsets, self._read, self.file.seek(self.start)
        while text := file.readline(LONGEST_LINE):
            if len(text) == LONGEST_LINE:
                text = _whole(text, file)
            if not text.isspace():
                offsets.append(offset)
                yield read(text, len(offsets) - 1)
            offset += len(text)

    @staticmethod
    def _read(text: bytes, place: int) -> Line:
        try:
            line = _decode(text)
            stored = Withheld.fromhex(line.withheld) if line.withheld and not line.event else bytes(line.event)
            return line.position, line.audience, unhexlify(line.link), stored, bytes(line.words) or None
        except (DecodeError, ValueError, RecursionError):
            return place, 0, b"", Garbled(), None

    def pages(self, size: int = PAGE) -> Iterator[list[Line]]:
        lines = self._lines()
        return iter(lambda: list(islice(lines, size)), [])

    def line(self, position: int) -> Line:
        """Read again a line that `pages` has already given."""
        self.again.seek(self.offsets[position])
        return self._read(_whole(self.again.readline(LONGEST_LINE), self.again), position)


@contextmanager
def opened(path: Path) -> Iterator[LogFile]:
    if not path.is_file():
        raise bad_input("no_file", f"there is no file {path}.", "name a jsonl export")
    with path.open("rb", buffering=2**18) as file, path.open("rb") as again:
        yield LogFile(file, again, str(path))
