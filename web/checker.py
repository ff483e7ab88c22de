"""The checker as one static file, made of the same scripts and styles as a seat uses."""

from base64 import b64encode
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from web.modules import STATIC, as_a_function, modules_of

_WEB = Path(__file__).resolve().parent


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _script() -> str:
    """A page that is opened from a disk may import nothing, so all its modules go into one script."""
    return "\n".join(["\nconst modules = {};\n", *map(as_a_function, modules_of("js/pages/checker.js"))])


def _allowed_by_hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def checker_page() -> bytes:
    """Its content policy lets it run its own scripts and style, and reach nothing."""
    script, browser_test = _script(), _read(STATIC / "js/core/browser.js")
    style = "".join(_read(STATIC / f"css/{sheet}.css") for sheet in ("base", "controls", "checker"))
    templates = Environment(loader=FileSystemLoader(_WEB / "templates"), autoescape=True, keep_trailing_newline=True)
    page = templates.get_template("checker.html").render(
        browser_test=browser_test,
        browser_test_hash=_allowed_by_hash(browser_test),
        script=script,
        script_hash=_allowed_by_hash(script),
        style=style,
        style_hash=_allowed_by_hash(style),
        licence=_read(STATIC / "vendor/js-sha256/LICENSE.txt"),
        version=version("letitroll"),
    )
    return page.encode()
