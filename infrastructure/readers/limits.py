"""How large and how deep a file may be, and the refusals that all formats share."""

import codecs

from domain.refusals import Refusal, bad_input

MAX_BYTES = 500 * 1024 * 1024
MAX_DEPTH = 1000


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise bad_input(
            f"{what} holds more than {MAX_BYTES // 2**20} MB, the most that one import reads.",
            "split the log, and import the parts one after another",
        )


def too_deep() -> Refusal:
    return bad_input(
        f"the file is nested more than about {MAX_DEPTH:,} levels deep, which no chat log is.",
        "check that it is the right file",
    )


def cut_off(what: str, expected: str, hint: str = "copy or save it again, whole") -> Refusal:
    return bad_input(f"{what} is cut off or damaged: expected {expected}.", hint)


def text_of(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise bad_input(f'"{encoding}" is not a text encoding.', "try --encoding cp1252") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise bad_input(
            f"the file is not {codecs.lookup(encoding).name.upper()} text, from line {line}.",
            "add --encoding cp1252 for Excel's CSV on Windows, or --encoding utf-16 for its Unicode Text",
        ) from None
