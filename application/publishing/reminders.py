"""What an erasure says of the published copies, which it doesn't reach."""

from contextlib import suppress
from pathlib import Path

from application.scope import Scope
from domain.hints import Step, run
from domain.refusals import Refusal
from infrastructure.publishing import places
from infrastructure.publishing.manifest import manifest_in
from infrastructure.store.stream import Stream

_STALE = (
    "This campaign has been published, and those copies may still hold the words. "
    "Publish it again, and replace any copy that is online."
)


def to_publish_again(scope: Scope, stream: Stream) -> tuple[list[str], list[Step]]:
    """The notices and the next steps. Only the command line can reach a folder, so only there is one named."""
    published, steps = places.places(stream.sql, stream.campaign), []
    for place in filter(None, published if scope.may_switch else ()):
        with suppress(Refusal, OSError):
            if (manifest := manifest_in(Path(place))) and manifest.campaign == stream.campaign:
                view = {"view": "gm"} if manifest.view == "gm" else {}
                steps.append(run("publish again", "publish", folder=place, **view))
    return [_STALE] if published else [], steps
