"""Next steps as requests, and only those that the caller can make."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar
from urllib.parse import quote

from domain.catalogue import COMMANDS, is_for_seats
from domain.hints import ASK_THE_GM, Step, only_leaves_out

T = TypeVar("T")

READS = {
    "audit": "audit/{check}",
    "campaigns": "/api/campaigns",
    "character export": "party/export",
    "character list": "characters",
    "character show": "characters/{name}",
    "export": "export",
    "fight": "fight",
    "fight list": "fights",
    "log": "log",
    "replay": "replay",
    "rules": "rules",
    "rules export": "rules/export",
    "session list": "sessions",
    "state": "state",
    "verify": "verify",
}
WRITES = {name: name.replace(" ", "/") for name in (*COMMANDS, "import", "rebuild")} | {"new": "/api/campaigns"}
"""Each command's path, which is the campaign's own unless it starts with a slash."""

_ON_THE_HOST = {"db", "file", "watch"}
"""Options that name something on the server's own disk."""
_FIELDS = {"new": "name", "request_id": "Idempotency-Key", "path": "file", "output": None}
"""Options that a request knows by another name, or has no need of."""
_ASK_THE_HOST = Step("ask whoever runs this server")


@dataclass(frozen=True)
class ServedStep(Step):
    """A next step, with the route of its command."""

    method: Literal["GET", "POST"] | None = None
    path: str | None = None


def _is_served(step: Step) -> bool:
    has_a_route = step.command is None or step.command in READS or step.command in WRITES
    return has_a_route and _ON_THE_HOST.isdisjoint([*step.arguments, *step.blanks, *step.without])


def _is_for_a_seat(step: Step) -> bool:
    may_send = step.command is None or step.command in READS or is_for_seats(step.command)
    return may_send and step.arguments.get("view") != "gm"


def _renamed(options: dict[str, T]) -> dict[str, T]:
    return {field: value for name, value in options.items() if (field := _FIELDS.get(name, name))}


def _in_fields(step: Step) -> Step:
    left_out = tuple(_renamed(dict.fromkeys(step.without)))
    return replace(step, arguments=_renamed(step.arguments), blanks=_renamed(step.blanks), without=left_out)


def open_to(steps: Sequence[Step], is_a_seat: bool) -> list[Step]:
    """The steps that the caller can take. In place of the others, whom to ask."""
    served = [_in_fields(step) for step in steps if _is_served(step)]
    if not is_a_seat:
        return served or [_ASK_THE_HOST]
    own = list(filter(_is_for_a_seat, served))
    return own if own and len(own) == len(steps) else [*own, ASK_THE_GM]


def _served(step: Step) -> ServedStep:
    if step.command in READS:
        parts = {name: quote(str(value), safe="") for name, value in (step.arguments | step.blanks).items()}
        return ServedStep(**vars(step), method="GET", path=READS[step.command].format_map(parts))
    if step.command:
        return ServedStep(**vars(step), method="POST", path=WRITES[step.command])
    return ServedStep(**vars(step))


def with_routes(steps: Sequence[Step]) -> list[ServedStep]:
    return list(map(_served, steps))


def _line(step: Step) -> str:
    in_the_path = READS.get(step.command or "", "")
    fields = {name: value for name, value in (step.arguments | step.blanks).items() if f"{{{name}}}" not in in_the_path}
    given = f" with {json.dumps(fields, ensure_ascii=False)}" if fields else ""
    if step.command:
        served = _served(step)
        return f"{step.words}: {served.method} {served.path}{given}"
    if step.without:
        how = "leave out " + " and ".join(f'"{name}"' for name in step.without)
        return how if only_leaves_out(step) else f"{step.words}: {how}"
    return f"{step.words}: the same request{given}" if given else step.words


def hint_for(steps: Sequence[Step]) -> str:
    return "\n".join(map(_line, steps))
