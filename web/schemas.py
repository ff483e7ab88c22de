"""The success schemas of /openapi.json, which come from the types that the routes return."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from fastapi.routing import APIRoute
from msgspec import Struct, json

from web.answers import JsonResponse
from web.declarations import REFERENCE, Refused


class TypedRoute(APIRoute):
    """Keeps FastAPI from taking a return type for one of pydantic's models."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["response_model"] = None
        super().__init__(path, endpoint, **options)


def _answers(route: APIRoute) -> tuple[type[Struct], ...]:
    returned = route.endpoint.__annotations__["return"]
    if getattr(returned, "__origin__", None) is not JsonResponse:
        return ()
    [answer] = get_args(returned)
    return get_args(answer) or (answer,)


def add_schemas(document: dict[str, Any], routes: Iterable[APIRoute], bodies: Iterable[type[Struct]]) -> None:
    answers = [(route, kinds) for route in routes if route.include_in_schema and (kinds := _answers(route))]
    types = list(dict.fromkeys((*bodies, Refused, *(kind for _, kinds in answers for kind in kinds))))
    references, components = json.schema_components(types, ref_template=REFERENCE)
    document["components"].setdefault("schemas", {}).update(components)
    reference = dict(zip(types, references, strict=True))
    for route, kinds in answers:
        # msgspec describes no union of untagged structs.
        schema = {"anyOf": [reference[kind] for kind in kinds]} if len(kinds) > 1 else reference[kinds[0]]
        for method in route.methods or ():
            success = document["paths"][route.path_format][method.lower()]["responses"]["200"]
            success["content"] = {JsonResponse.media_type: {"schema": schema}}
