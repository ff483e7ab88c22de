"""Whether a folder may take a campaign: it keeps to one campaign and one format, and the players' to their view."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from application.scope import Scope, ViewName
from domain.hints import Blank, retry
from domain.refusals import Refusal, bad_input, not_allowed
from infrastructure.publishing.manifest import NAME, Manifest, manifest_in

_ELSEWHERE = "publish into another folder"
_FORMATS = {"html": "a website", "md": "Markdown notes"}


def _views(folders: Iterator[Path]) -> Iterator[tuple[Path, ViewName]]:
    for folder in folders:
        with suppress(Refusal, OSError):
            if manifest := manifest_in(folder):
                yield folder, manifest.view


def _ensure_apart(root: Path, new: Manifest) -> None:
    """A folder goes online with all that is in it."""
    inside = (each.parent for each in chain(root.glob(f"*/{NAME}"), root.glob(f"*/*/{NAME}")))
    for folder, view in _views(iter(root.parents) if new.view == "gm" else inside):
        if view == "players" != new.view:
            message = f"{folder} holds the players' view, so no secrets may go inside it."
            raise not_allowed("players_folder", message, "publish the GM's view into a folder outside it")
        if view == "gm" != new.view:
            message = f"{folder} holds the GM's view, and would go to the players with this folder."
            raise not_allowed("gms_folder", message, "move it out of this folder", _ELSEWHERE)


def ensure_fits(root: Path, old: Manifest | None, new: Manifest, named: ViewName | None) -> None:
    """`named` is the view that was asked for by name."""
    if root.exists() and not root.is_dir():
        raise bad_input("not_a_folder", f"{root} is a file.", "name a folder, which need not exist yet")
    if old and old.view == "players" and new.view == "gm":
        raise not_allowed(
            "players_folder",
            f"{root} holds the players' view, and the GM's would put secrets where they read.",
            "publish the GM's view into a folder of its own",
        )
    if old and old.campaign != new.campaign:
        raise not_allowed(
            "another_campaigns_folder",
            f"another campaign was published in {root}.",
            retry("to bring it up to date", campaign=Blank("NAME")),
            _ELSEWHERE,
        )
    if old and old.format != new.format:
        message = f"{root} holds {_FORMATS[old.format]}, and a folder keeps its format."
        raise not_allowed("another_format", message, retry("to bring it up to date", format=old.format), _ELSEWHERE)
    if old and old.view != new.view and not named:
        raise not_allowed(
            "gms_folder",
            f"{root} holds the GM's view, so say whom it is for now.",
            retry("to bring it up to date", view="gm"),
            retry("to take the secrets out, and make it the players' for good", view="players"),
        )
    _ensure_apart(root, new)


def warnings(scope: Scope, root: Path, new: Manifest) -> list[str]:
    database = scope.database.path
    if new.view == "players" and database and database.resolve().is_relative_to(root):
        return [f"The database {database.name} is in this folder, with all its secrets. Don't put it online."]
    return []
