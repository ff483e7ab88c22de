"""What an import calls the campaign that it makes, if the GM gave no name."""

import re
from itertools import count
from pathlib import Path

from application.scope import Scope
from domain.model.index_keys import request_key
from domain.patterns import regex
from domain.text import NAME_LIMIT
from infrastructure.readers.values import tidy
from infrastructure.store import catalogue
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream

_EXTENSION = regex(r"(?<=.)\.(db|jsonl?|html?|[ct]sv|tab|txt|xls[xm]|zip|log|bak)$", re.IGNORECASE)
_FOUNDRY = "Foundry campaign"
_EVERYONES = {"messages": _FOUNDRY, "chat": _FOUNDRY, "data": _FOUNDRY, "chatlog": "Fantasy Grounds campaign"}
"""These programs call every game's log the same."""


def source_name(name: str) -> str:
    return tidy(name.encode(errors="replace").decode()[:NAME_LIMIT]) or "import"


def named_after(source: str, path: Path | None) -> str:
    """The log's own name or, if that says nothing, the name of the game's folder."""
    # Only known endings go, since a folder's name may have a full stop too, as in "v0.8" or "St.Elmo".
    name = _EXTENSION.sub("", source)
    if name.casefold() not in _EVERYONES:
        return name
    folders = [each.name for each in path.resolve().parents[:2]] if path else []
    match name.casefold(), folders:
        case (("messages" | "chat"), ["data", game]) | ("data", [game, "worlds"]) | ("chatlog", [game, "campaigns"]):
            return source_name(game)
    return _EVERYONES[name.casefold()]


def numbered_if_taken(scope: Scope, name: str) -> str:
    """Only a name that all games would get. Any other that is taken more likely means a log that is here already."""
    if name not in _EVERYONES.values():
        return name
    with scope.database.connect() as sql:

        def is_free(name: str) -> bool:
            if not (listing := catalogue.find(sql, name)):
                return True
            # A repeated request must find the campaign that it made.
            stream = Stream(sql, listing.id)
            archive = StoredArchive(stream, stream.head()[0])
            return scope.request_id is not None and any(archive.about(request_key(scope.actor, scope.request_id)))

        return next(filter(is_free, (f"{name} {number}" if number > 1 else name for number in count(1))))
