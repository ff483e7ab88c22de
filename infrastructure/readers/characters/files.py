"""Telling the character files apart, by what they hold and not by their names."""

import re

from msgspec import DecodeError, json

from domain.refusals import bad_input
from infrastructure.readers.characters import MAX_BYTES
from infrastructure.readers.characters.found_sheet import FoundSheet, table
from infrastructure.readers.limits import text_of

_HINT = "give a filled 5e PDF, Pathbuilder's JSON or a Foundry dnd5e actor"


def read_character_file(data: bytes, encoding: str) -> FoundSheet | None:
    """None for a file that is neither a PDF nor JSON."""
    is_pdf = data.lstrip().startswith(b"%PDF-")
    # The zeros and marks are those of UTF-16 and UTF-8. TOML starts with a bracket too, but never with [{.
    if not (is_pdf or re.match(rb"[\s\x00\xef\xbb\xbf\xff\xfe]*+(?:\[[\s\x00]*+)?\{[\s\x00]*+[\"}]", data)):
        return None
    if len(data) > MAX_BYTES:
        raise bad_input(
            "file_too_large",
            f"the file is over {MAX_BYTES // 2**20} MB, which is too large for a character.",
            "export the one character again, without large pictures",
        )
    if is_pdf:
        from infrastructure.readers.characters.pdf_fields import fields_of
        from infrastructure.readers.characters.pdf_form import read_form

        return read_form(fields_of(data))
    return _from_json(text_of(data, encoding))


def _from_json(text: str) -> FoundSheet:
    from infrastructure.readers.characters.foundry.sheet import actor_in, read_actor
    from infrastructure.readers.characters.pathbuilder import is_build, read_build

    try:
        decoded = json.decode(text)
    except (DecodeError, RecursionError) as error:
        raise bad_input(
            "damaged_file", f"the JSON is cut off or damaged: {str(error)[:100]}.", "export it again, whole"
        ) from None
    document = table(decoded[0] if isinstance(decoded, list) and len(decoded) == 1 else decoded)
    if is_build(document):
        return read_build(document)
    if actor := actor_in(document):
        return read_actor(actor)
    raise bad_input("unknown_format", "this JSON is neither Pathbuilder's export nor one Foundry actor.", _HINT)
