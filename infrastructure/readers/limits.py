"""How large and how deep a file may be, and the refusals that all formats share."""

import codecs

from domain.hints import retry
from domain.refusals import Refusal, bad_input

MAX_BYTES = 500 * 1024 * 1024
MAX_DEPTH = 1000
MAX_GROWTH = 100
SMALL = 10 * 1024 * 1024

# Python knows these too, but no program saves a file in them. Some give text that can't be stored, or take hours.
_NOT_FOR_FILES = {"utf-7", "punycode", "idna", "unicode-escape", "raw-unicode-escape", "undefined"}


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise bad_input(
            "file_too_large",
            f"{what} holds more than {MAX_BYTES // 2**20} MB, the most that one import reads.",
            "split the log, and import the parts one after another",
        )


def room_for(file_size: int) -> int:
    """How much a file may stand for, by compression or by repeating one text."""
    return min(MAX_BYTES, max(SMALL, MAX_GROWTH * file_size))


def check_growth(size: int, file_size: int, what: str, hint: str) -> None:
    if size > max(SMALL, MAX_GROWTH * file_size):
        raise bad_input("file_swells", f"{what} is more than {MAX_GROWTH} times the size of the file.", hint)
    check_size(size, what)


def too_deep() -> Refusal:
    return bad_input(
        "nested_too_deep",
        f"the file is nested more than about {MAX_DEPTH:,} levels deep, so it is not a chat log.",
        "check that it is the right file",
    )


def cut_off(what: str, expected: str, hint: str = "copy or save it again, whole") -> Refusal:
    return bad_input("damaged_file", f"{what} is cut off or damaged: expected {expected}.", hint)


def text_of(data: bytes, encoding: str, errors: str = "strict", first_line: int = 1) -> str:
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError
        return data.decode(encoding, errors).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + first_line
        raise bad_input(
            "wrong_encoding",
            f"the file is not {codecs.lookup(encoding).name.upper()} text, from line {line}.",
            retry("for Excel's CSV on Windows, choose cp1252", encoding="cp1252"),
            retry("for its Unicode Text, choose utf-16", encoding="utf-16"),
        ) from None
    except (LookupError, ValueError):
        raise bad_input(
            "unknown_encoding",
            f"{encoding[:40]!r} is not a text encoding that files are saved in.",
            retry("try cp1252", encoding="cp1252"),
        ) from None
