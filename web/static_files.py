"""The files under /static: those of web/static as they are, and under joined/ the scripts that are made of several."""

import gzip
from functools import cache
from hashlib import sha256
from pathlib import PurePath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from web.modules import JOINED_PAGES, STATIC, joined


@cache
def _own_modules() -> frozenset[str]:
    return frozenset(path.relative_to(STATIC).as_posix() for path in (STATIC / "js").rglob("*.js"))


@cache
def _script(page: str, name: str) -> tuple[bytes, bytes, str]:
    """As it is, compressed, and its tag."""
    script = joined(page, name).encode()
    return script, gzip.compress(script, 6), f'W/"{sha256(script).hexdigest()[:32]}"'


def _answer(page: str, name: str, asked: Headers) -> Response:
    script, compressed, tag = _script(page, name)
    headers = {"etag": tag, "vary": "accept-encoding"}
    if asked.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in asked.get("accept-encoding", ""):
        return Response(compressed, headers=headers | {"content-encoding": "gzip"}, media_type="text/javascript")
    return Response(script, headers=headers, media_type="text/javascript")


class Static(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    async def get_response(self, path: str, scope: Scope) -> Response:
        match PurePath(path).parts:
            case ("joined", page, *rest) if page in JOINED_PAGES and "/".join(rest) in _own_modules():
                return await run_in_threadpool(_answer, page, "/".join(rest), Headers(scope=scope))
        return await super().get_response(path, scope)
