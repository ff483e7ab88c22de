"""The checker as one static file, made of the same scripts and styles as a seat uses."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from web.modules import IMPORT, STATIC

_WEB = Path(__file__).resolve().parent
_EXPORT = re.compile(r"^export (?:default .*|\{(?P<listed>[^}]*)\};|(?=(?:async )?\w+\*? (?P<declared>[\w$]+)))", re.M)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _gather(path: Path, modules: dict[str, str]) -> str:
    """Add a module after those that it imports, as a function that returns its exports. Gives its name."""

    def take_from_module(found: re.Match[str]) -> str:
        return f'const {found[1]} = modules["{_gather((path.parent / found[2]).resolve(), modules)}"];'

    name = path.relative_to(STATIC).as_posix()
    if name not in modules:
        source = IMPORT.sub(take_from_module, _read(path))
        exports = filter(None, (found["listed"] or found["declared"] for found in _EXPORT.finditer(source)))
        body = f"{_EXPORT.sub('', source)}\nreturn {{ {', '.join(exports)} }};"
        modules[name] = f'modules["{name}"] = (() => {{\n{body}\n}})();\n'
    return name


def _script() -> str:
    """A page that is opened from a disk may import nothing, so all its modules go into one script."""
    modules: dict[str, str] = {}
    _gather(STATIC / "js/pages/checker.js", modules)
    return "\n".join(["\nconst modules = {};\n", *modules.values()])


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
