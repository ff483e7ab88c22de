"""The modules that a page's script imports."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parent / "static"
IMPORT = re.compile(r"""^import (\{[^}]*\}|\w+) from ["'](.+)["'];$""", re.MULTILINE)


@cache
def imported_by(page: str) -> list[str]:
    """Their paths under /static, nearest first. A browser would otherwise find them out one round trip at a time."""
    found = [STATIC / f"js/pages/{page}.js"]
    for module in found:
        paths = ((module.parent / path).resolve() for _, path in IMPORT.findall(module.read_text(encoding="utf-8")))
        found += [path for path in dict.fromkeys(paths) if path not in found]
    return [module.relative_to(STATIC).as_posix() for module in found[1:]]
