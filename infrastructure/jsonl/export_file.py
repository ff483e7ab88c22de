"""A campaign's whole log as a file: a header, then one event to a line with its stored bytes verbatim."""

from array import array
from binascii import hexlify, unhexlify
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from msgspec import DecodeError, Meta, Raw, Struct, json

from domain.hints import FILE, retry, run
from domain.log.chain import GM, digest, fingerprint
from domain.model.codec import FromLaterRelease, fault_in
from domain.refusals import bad_input
from infrastructure.store.stream import PAGE, Line, Stream, spans

FORMAT = 1
LONGEST_LINE = 2**24
_BOM = b"\xef\xbb\xbf"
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
    withheld: _Hash | None = None


_decode = json.Decoder(_Line).decode


class Withheld(bytes):
    """The hash that stands in a players' export where a GM event was."""


class Garbled(bytes):
    """A line that can't be read."""


def holds_secrets(stream: Stream, upto: int) -> bool:
    return any(line[1] == GM for span in spans(0, upto) for line in stream.lines(*span))


def write_log(stream: Stream, upto: int, audience: int, out: BinaryIO, progress: Callable[[int, int], None]) -> None:
    upto = stream.whole_command(upto)
    # With nothing to withhold, the players' file is the whole log, and can be imported.
    view: Literal["gm", "players"] = "gm" if audience == GM or not holds_secrets(stream, upto) else "players"
    name = stream.load(upto).name
    header = Header(FORMAT, stream.campaign, name, view, upto, fingerprint(upto, stream.line(upto)[2]))
    out.write(json.encode(header) + b"\n")
    for after, end in spans(0, upto):
        page = [
            b'{"position":%d,"audience":%d,"link":"%b","event":%b}\n' % (position, of, hexlify(link), stored)
            if of <= audience
            else b'{"position":%d,"audience":1,"link":"%b","withheld":"%b"}\n'
            % (position, hexlify(link), hexlify(digest(stored)))
            for position, of, link, stored in stream.lines(after, end)
        ]
        out.write(b"".join(page))
        progress(end, upto)


def is_log(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(64).removeprefix(_BOM).lstrip().startswith(b'{"letitroll":')


def _whole(text: bytes, file: BinaryIO) -> bytes:
    """An event is read whole however long it is, since a reveal holds all of its roll's notes. Nothing else is."""
    is_cut = not text.endswith(b"\n") and text.startswith(b'{"position":')
    return text + file.readline() if is_cut else text


class LogFile:
    def __init__(self, file: BinaryIO, again: BinaryIO, name: str) -> None:
        self.file = file
        self.again = again
        self.offsets = array("q", [0])
        lines = iter(lambda: file.readline(LONGEST_LINE), b"")
        first = next((line for line in lines if line.removeprefix(_BOM).strip()), b"").removeprefix(_BOM)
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

    def _lines(self) -> Iterator[Line]:
        file, offsets, read, offset = self.file, self.offsets, self._read, self.file.tell()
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
            return line.position, line.audience, unhexlify(line.link), stored
        except (DecodeError, ValueError, RecursionError):
            return place, 0, b"", Garbled()

    def pages(self) -> Iterator[list[Line]]:
        lines = self._lines()
        return iter(lambda: list(islice(lines, PAGE)), [])

    def line(self, position: int) -> Line:
        """A line that `pages` has been past."""
        self.again.seek(self.offsets[position])
        return self._read(_whole(self.again.readline(LONGEST_LINE), self.again), position)


@contextmanager
def opened(path: Path) -> Iterator[LogFile]:
    if not path.is_file():
        raise bad_input("no_file", f"there is no file {path}.", "name a jsonl export")
    with path.open("rb") as file, path.open("rb") as again:
        yield LogFile(file, again, str(path))
