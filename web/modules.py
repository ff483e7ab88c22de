"""The modules that a page's script imports, and joining them into one script."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from posixpath import dirname, join, normpath

STATIC = Path(__file__).resolve().parent / "static"
JOINED_PAGES = ("seat",)
"""A phone on a slow link would wait a round trip for every six of their modules."""

_IMPORT = re.compile(r"""^import (\{[^}]*\}|\w+) from ["'](.+)["'];$""", re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_EXPORT = re.compile(r"^export (?:default .*|\{(?P<listed>[^}]*)\};|(?=(?:async )?\w+\*? (?P<declared>[\w$]+)))", re.M)


def _source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _named(importer: str, path: str) -> str:
    return normpath(join(dirname(importer), path))


@cache
def modules_of(name: str) -> tuple[str, ...]:
    """A module and all that it imports, by their paths under /static. Each comes after its own imports."""
    imported = (modules_of(_named(name, path)) for _, path in _IMPORT.findall(_source(name)))
    return tuple(dict.fromkeys([*(each for modules in imported for each in modules), name]))


def _is_vendored(name: str) -> bool:
    return name.startswith("vendor/")


def imported_by(page: str) -> list[str]:
    """The files that a page's script will ask for. A browser would otherwise find them one round trip at a time."""
    modules = modules_of(f"js/pages/{page}.js")[:-1]
    return [name for name in reversed(modules) if page not in JOINED_PAGES or _is_vendored(name)]


def as_a_function(name: str) -> str:
    """A module as a statement that puts its exports into `modules`, unless they are there."""

    def take(found: re.Match[str]) -> str:
        names = found[1].replace(" as ", ": ") if found[1].startswith("{") else f"{{ default: {found[1]} }}"
        return f'const {names} = modules["{_named(name, found[2])}"];'

    source = _IMPORT.sub(take, _source(name))
    exports = filter(None, (found["listed"] or found["declared"] for found in _EXPORT.finditer(source)))
    return f'modules["{name}"] ??= (() => {{\n{_EXPORT.sub("", source)}\nreturn {{ {", ".join(exports)} }};\n}})();\n'


def _for_a_page(page: str, name: str) -> str:
    """Without its comments, which are a quarter of the compressed bytes."""

    def load(found: re.Match[str]) -> str:
        return f'import("/static/joined/{page}/{_named(name, found[1])}").then((joined) => joined.default)'

    return _LATE_IMPORT.sub(load, _COMMENT_LINES.sub("", as_a_function(name)))


def joined(page: str, name: str) -> str:
    """A page's script as one file, or a module that it loads later with what the page doesn't have yet.

    All of a page's files share one table of modules, so that none runs twice. Vendored ones are imported as they are.
    """
    entry = f"js/pages/{page}.js"
    had: Collection[str] = () if name == entry else modules_of(entry)
    parts = ["const modules = (globalThis.joinedModules ??= {});\n"]
    for number, each in enumerate(each for each in modules_of(name) if each not in had):
        vendored = f'import * as vendor{number} from "/static/{each}";\nmodules["{each}"] = vendor{number};\n'
        parts.append(vendored if _is_vendored(each) else _for_a_page(page, each))
    return "".join([*parts, f'export default modules["{name}"];\n'])
