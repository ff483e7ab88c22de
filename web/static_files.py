"""The files under /static: those of web/static, the story's stylesheet, and under joined/ scripts made of several."""

import gzip
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path, PurePath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from web.modules import JOINED_PAGES, STATIC, joined

_TEXTS = (".css", ".js", ".mjs")
_COMPRESSED = {"content-encoding": "gzip", "vary": "accept-encoding"}


def _takes_gzip(asked: Headers) -> bool:
    return "gzip" in asked.get("accept-encoding", "")


def compressed(page: Response, asked: Headers) -> Response:
    """Only for a page that holds no secret, since its compressed length tells something of its words."""
    if not _takes_gzip(asked):
        return page
    return Response(gzip.compress(page.body, 6), headers=_COMPRESSED, media_type=page.media_type)


@cache
def _own_modules() -> frozenset[str]:
    return frozenset(path.relative_to(STATIC).as_posix() for path in (STATIC / "js").rglob("*.js"))


@cache
def _script(page: str, name: str) -> tuple[bytes, bytes, str]:
    """As it is, compressed, and its tag."""
    script = joined(page, name).encode()
    return script, gzip.compress(script, 6), f'W/"{sha256(script).hexdigest()[:32]}"'


def _joined(page: str, name: str, asked: Headers) -> Response:
    script, packed, tag = _script(page, name)
    if asked.get("if-none-match") == tag:
        return Response(status_code=304, headers={"etag": tag})
    body, headers = (packed, _COMPRESSED) if _takes_gzip(asked) else (script, {})
    return Response(body, headers={"etag": tag, **headers}, media_type="text/javascript")


@lru_cache(maxsize=512)
def _packed(path: str, _tag: str) -> bytes:
    """A file that has changed has another tag, and so is read again."""
    return gzip.compress(Path(path).read_bytes(), 6)


class Static(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC, packages=[("projections.site", "static")])

    async def get_response(self, path: str, scope: Scope) -> Response:
        asked = Headers(scope=scope)
        match PurePath(path).parts:
            case ("joined", page, *rest) if page in JOINED_PAGES and "/".join(rest) in _own_modules():
                return await run_in_threadpool(_joined, page, "/".join(rest), asked)
        found = await super().get_response(path, scope)
        if not (isinstance(found, FileResponse) and path.endswith(_TEXTS) and _takes_gzip(asked)):
            return found
        tag = found.headers["etag"]
        body = _packed(str(found.path), tag)
        return Response(body, headers={"etag": f"W/{tag}", **_COMPRESSED}, media_type=found.media_type)
