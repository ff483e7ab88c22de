"""Writing the page with which a player checks a log."""

from collections.abc import Iterator
from typing import BinaryIO

from msgspec import UNSET, Struct, UnsetType

from cli.builder import command
from cli.destinations import destination, output_option, print_export
from cli.output import show
from cli.settings import Settings
from infrastructure.files import writing_file
from web.checker import checker_page


class Written(Struct):
    bytes: int
    file: str | UnsetType = UNSET


def _write(out: BinaryIO) -> Written:
    return Written(out.write(checker_page()))


def _told(document: Written) -> Iterator[str]:
    yield f"Wrote {document.file} ({document.bytes:,} bytes). Open it in a browser, and give it a jsonl export."


@command("checker", "checker -o checker.html", reads=False)
@output_option
def checker(settings: Settings, output: str | None) -> None:
    """Write one web page that checks a jsonl export against a player's receipts and fingerprints.

    It works offline, from a disk or any static host, and holds nothing of any campaign. It doesn't judge the rules.
    """
    if not (path := destination(output)):
        print_export(settings, _write)
        return
    with writing_file(path, private=False) as out:
        document = Written(_write(out).bytes, str(path))
    show(settings, document, _told)
