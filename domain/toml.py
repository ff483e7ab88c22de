"""TOML from a stranger, read in time and memory that grow no faster than its size."""

import re
import tomllib
from typing import Any

from domain.hints import Step
from domain.refusals import bad_input

MAX_BYTES = 2**20
MAX_DEPTH = 12
MAX_TABLES = 20_000

# An end may be missing, so that no search runs through the rest of the file and then fails.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")


def read_toml(text: str, hint: Step | str) -> dict[str, Any]:
    """The document, or a refusal whose next step is `hint`."""
    if len(text) > MAX_BYTES:
        raise bad_input("file_too_large", "the TOML file is over 1 MB.", hint)
    # tomllib's time and memory grow with the square of a dotted key's parts, and each table costs it a kilobyte.
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    if key := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise bad_input(
            "nested_too_deep",
            f"line {line} has more than {MAX_DEPTH} parts joined by dots, which is too many for a key.",
            hint,
        )
    if sum(map(bare.count, ".[{")) > MAX_TABLES:
        raise bad_input(
            "too_many_tables", f"the TOML file has more than {MAX_TABLES:,} tables, lists and dotted keys.", hint
        )
    try:
        document = tomllib.loads(text)
        _check(document, MAX_DEPTH)
    except RecursionError:
        raise bad_input("nested_too_deep", f"the file is not TOML of at most {MAX_DEPTH} levels.", hint) from None
    except tomllib.TOMLDecodeError as error:
        from domain.toml_slips import explained

        raise explained(text, str(error), hint) from None
    except ValueError as error:
        raise bad_input("not_toml", f"the file is not TOML: {error}.", hint) from None
    return document


def _check(value: object, levels_left: int) -> None:
    """Spare every caller the values that Python can't even print."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError("a number has more than 64 bits")
    if isinstance(value, dict | list):
        if not levels_left:
            raise RecursionError
        for each in value.values() if isinstance(value, dict) else value:
            _check(each, levels_left - 1)
