"""The rulebooks that tests play under: those that come with letitroll, and games that it has never heard of."""

from domain.rulebooks import BUNDLED, bundled_text
from tests.game import ROOT

EXAMPLES = sorted((ROOT / "docs/examples").glob("*.toml"))
INVENTED = {path.stem: path for path in (*sorted((ROOT / "tests/books").glob("*.toml")), *EXAMPLES)}
EVERY_RULEBOOK = (*BUNDLED, *INVENTED)
FILES = INVENTED | {path.stem: path for path in (ROOT / "tests/books/cases").glob("*.toml")}
"""Also those that are for a few tests each, and not for all that run under every rulebook."""


def text_of(name):
    return INVENTED[name].read_text(encoding="utf-8") if name in INVENTED else bundled_text(name)
