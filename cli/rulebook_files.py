"""A rulebook on the command line: the name of one that comes with letitroll, or a file."""

from domain.refusals import bad_input
from domain.rulebooks import BUNDLED
from domain.text import TEXT_LIMIT
from infrastructure.paths import with_home


def rules_from(given: str) -> str:
    """What a command's `rules` takes: a name, or a file's text."""
    path = with_home(given)
    if given.strip().lower() in BUNDLED or not (path.suffix or path.parent.name or path.exists()):
        return given
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(TEXT_LIMIT + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not text in UTF-8"
        raise bad_input("unreadable_file", f"can't read {given}: {cause}.", "name a rulebook's TOML file") from None
    if len(text) > TEXT_LIMIT or "=" not in text:
        message = f"{given} is not a rulebook, which is TOML of at most {TEXT_LIMIT:,} characters."
        raise bad_input("not_a_rulebook", message, "name a rulebook's TOML file")
    return text
