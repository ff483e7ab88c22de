"""The rulebooks that tests play under: those that come with letitroll, and games that it has never heard of."""

from domain.rulebooks import BUNDLED, bundled_text
from tests.game import ROOT

INVENTED = {path.stem: path for path in sorted((ROOT / "tests/books").glob("*.toml"))}
EVERY_RULEBOOK = (*BUNDLED, *INVENTED)


def text_of(name):
    return INVENTED[name].read_text(encoding="utf-8") if name in INVENTED else bundled_text(name)
