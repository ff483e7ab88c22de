"""Next steps as requests, and only those that the caller can make."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from application.access.seats import SEAT_COMMANDS
from domain.decisions import COMMANDS
from domain.hints import ASK_THE_GM, Step

READS = {
    "audit": "audit/{check}",
    "campaigns": "/api/campaigns",
    "character export": "party/export",
    "character list": "characters",
    "character show": "characters/{name}",
    "export": "export",
    "log": "log",
    "replay": "replay",
    "rules": "rules",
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


def _is_served(step: Step) -> bool:
    has_a_route = step.command is None or step.command in READS or step.command in WRITES
    return has_a_route and _ON_THE_HOST.isdisjoint([*step.arguments, *step.without])


def _is_for_a_seat(step: Step) -> bool:
    may_send = step.command is None or step.command in READS or COMMANDS.get(step.command) in SEAT_COMMANDS
    return may_send and step.arguments.get("view") != "gm"


def _in_fields(step: Step) -> Step:
    arguments = {field: value for name, value in step.arguments.items() if (field := _FIELDS.get(name, name))}
    return step._replace(arguments=arguments, without=tuple(_FIELDS.get(name) or name for name in step.without))


def open_to(steps: Sequence[Step], is_a_seat: bool) -> list[Step]:
    """The steps that the caller can take. In place of the others, whom to ask."""
    served = [_in_fields(step) for step in steps if _is_served(step)]
    if not is_a_seat:
        return served or [_ASK_THE_HOST]
    own = list(filter(_is_for_a_seat, served))
    return own if own and len(own) == len(steps) else [*own, ASK_THE_GM]


def _request(step: Step) -> tuple[str, str] | None:
    if step.command in READS:
        return "GET", READS[step.command].format_map({key: quote(str(each)) for key, each in step.arguments.items()})
    return ("POST", WRITES[step.command]) if step.command else None


def step_document(step: Step) -> dict[str, object]:
    method, path = _request(step) or (None, None)
    return step.document() | {"method": method, "path": path}


def _line(step: Step) -> str:
    in_the_path = READS.get(step.command or "", "")
    fields = {name: value for name, value in step.arguments.items() if f"{{{name}}}" not in in_the_path}
    given = f" with {json.dumps(fields, ensure_ascii=False)}" if fields else ""
    if request := _request(step):
        how = " ".join(request) + given
    elif step.without:
        how = "leave out " + " and ".join(f'"{name}"' for name in step.without)
    else:
        how = given and f"the same request{given}"
    return ": ".join(filter(None, (step.words, how)))


def hint_for(steps: Sequence[Step]) -> str:
    return "\n".join(map(_line, steps))
