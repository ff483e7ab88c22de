"""Publishing a campaign into a folder, or as a zip."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from application.publishing import destinations
from application.publishing.contents import Checker, Format, files_of, manifest_of
from application.publishing.erased_words import finder
from application.publishing.versions import Edited, earlier_versions
from application.scope import Progress, Scope, StoredView, ViewName, quietly, reading
from application.transfer.export_report import Exported
from domain.hints import Step, run
from domain.refusals import Refusal
from infrastructure.faults import explain
from infrastructure.publishing import places
from infrastructure.publishing.folder import Folder, Left
from infrastructure.publishing.manifest import manifest_in

WHY_EARLIER = "before publishing"


class Publish(Struct, frozen=True):
    format: Format | None = None
    """Without one, a folder keeps the format that it has, and anything new is a website."""
    view: ViewName | None = None
    """The view that was asked for by name. Without one it is the players'."""


class Published(Struct, kw_only=True):
    campaign: str
    folder: str
    format: Format
    view: ViewName
    fingerprint: str
    written: list[str]
    removed: list[str]
    unchanged: int
    left: list[Left]
    earlier_versions: list[Edited]
    notices: list[str]
    steps: list[Step]


def _in_its_view(scope: Scope, asked: Publish) -> Scope:
    """The scope's view is the most that the caller may see."""
    return scope if asked.view == "gm" else replace(scope, view="players")


def _remember(scope: Scope, campaign: str, place: str) -> None:
    # A database that can't be written can still be published, and nothing can be erased from it.
    with suppress(Refusal, UnicodeError), scope.database.connect() as sql:
        places.note(sql, campaign, place)


def _told(left: Left) -> str:
    if left.why == "edited":
        told = f"{left.file} has been edited, so it is left as it is. Delete it, and publish again."
    else:
        told = f"{left.file} is left as it is: letitroll didn't write what is there. Move that, and publish again."
    return f"{told} It holds erased words: don't put it online." if left.erased_words else told


def _into(
    root: Path, scope: Scope, view: StoredView, asked: Publish, checker: Checker, progress: Progress
) -> Published:
    old = manifest_in(root)
    new = manifest_of(view, asked.format or (old.format if old else "html"))
    destinations.ensure_fits(root, old, new, asked.view)
    changes = Folder(root, old, new).update(
        files_of(view, new, checker, progress), finder(view.stream, view.audience, old, new)
    )
    return Published(
        campaign=view.campaign.name,
        folder=str(root),
        format=new.format,
        view=new.view,
        fingerprint=view.archive.fingerprint(view.position),
        written=changes.written,
        removed=changes.removed,
        unchanged=changes.unchanged,
        left=changes.left,
        earlier_versions=[],
        notices=[*map(_told, changes.left), *destinations.warnings(scope, root, new)],
        steps=[],
    )


def publish(scope: Scope, asked: Publish, folder: Path, checker: Checker, progress: Progress = quietly) -> Published:
    scope = _in_its_view(scope, asked)
    with reading(scope) as view:
        try:
            done = _into(folder.resolve(), scope, view, asked, checker, progress)
        except OSError as error:
            raise explain(error, str(folder)).with_steps(
                "see that the folder can be written and has room, then publish again"
            ) from error
    _remember(scope, view.stream.campaign, done.folder)
    if done.view == "players" and (edited := earlier_versions(scope)):
        step = run("erase the earlier versions, then publish again", "erase", earlier=True, why=WHY_EARLIER)
        return replace(done, earlier_versions=edited, steps=[step])
    return done


def publish_zip(scope: Scope, asked: Publish, out: BinaryIO, checker: Checker) -> Exported:
    from infrastructure.publishing.archive import write_zip

    scope = _in_its_view(scope, asked)
    with reading(scope) as view:
        manifest = manifest_of(view, asked.format or "html")
        write_zip(files_of(view, manifest, checker), manifest, out)
    _remember(scope, view.stream.campaign, places.A_ZIP)
    return Exported(view.campaign.name, manifest.format, scope.view)
