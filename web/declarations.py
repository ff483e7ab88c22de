"""From a msgspec declaration to a request's body or query, and to its OpenAPI schema."""

from collections.abc import Callable
from inspect import Parameter, Signature, cleandoc
from typing import Annotated, Any, TypeVar, get_args

from fastapi import Path, Query, Request
from msgspec import DecodeError, Struct, json
from msgspec.structs import fields

from domain.refusals import Refusal, bad_input
from web.hints import ServedStep
from web.limits import capped

S = TypeVar("S", bound=Struct)

BODY_MB = 1
LARGEST = 10**15
"""As on the command line: a number that any database can hold."""

CAMPAIGN = "/api/campaigns/{campaign}"
Number = Annotated[int | None, Query(ge=0, le=LARGEST)]
Id = Annotated[int, Path(ge=0, le=LARGEST)]
REFERENCE = "#/components/schemas/{name}"


class Problem(Struct):
    code: str
    reason: str
    message: str
    hint: str
    steps: list[ServedStep]


class Refused(Struct):
    """A request that changed nothing, with the reason and a next step."""

    error: Problem


def _json_of(declared: type[Struct]) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": REFERENCE.format(name=declared.__name__)}}}


REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"description": "Refused.", "content": _json_of(Refused)}}


def taking(declared: type[Struct], description: str | None = None) -> dict[str, Any]:
    """The options of a route whose body is this declaration."""
    required = any(field.required for field in fields(declared))
    return {
        "description": description or cleandoc(declared.__doc__ or ""),
        "openapi_extra": {"requestBody": {"required": required, "content": _json_of(declared)}},
    }


def unreadable(error: Exception, declared: type[Struct]) -> Refusal:
    hint = f"send JSON as {declared.__name__} in /openapi.json describes it"
    return bad_input("bad_body", f"the body can't be read: {str(error)[:300]}.", hint)


async def body(request: Request, declared: type[S]) -> S:
    data = await capped(request, BODY_MB, "send less at a time").body()
    try:
        return json.decode(data or b"{}", type=declared)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise unreadable(error, declared) from None


def from_query(declared: type[Struct]) -> Callable[..., Any]:
    """A dependency that builds a declaration from the query's parameters."""

    async def build(**values: Any) -> Struct:
        return declared(**values)

    parameters = []
    for field in fields(declared):
        kind, meta = get_args(field.type)
        query = Query(field.default, description=meta.description)
        parameters.append(Parameter(field.name, Parameter.KEYWORD_ONLY, default=query, annotation=kind))
    build.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return build
