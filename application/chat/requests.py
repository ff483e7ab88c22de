"""The request ids of what is done in a channel. The log keeps them, so the bot can go on from there after a crash."""

import re
from typing import Literal, NamedTuple, cast

from domain.model.events import Event

Throw = Literal["roll", "heroic"]


class ChatRequest(NamedTuple):
    channel: int = 0
    """Where the command was given, or 0."""
    throw: Throw | None = None
    """Of a player's own call: how they asked to have it rolled once it is posted."""


def chat_request(channel: int, cause: int, throw: Throw | None = None) -> str:
    """`cause` is the id of an interaction or a message."""
    return f"discord:{channel}:{cause}" + (f":{throw}" if throw else "")


def request_of(first: Event | None) -> ChatRequest:
    """From a command's first event. Anyone can send such an id, so the bot checks it before acting on it."""
    found = re.fullmatch(r"discord:([0-9]{1,19}):[0-9]+(?::(roll|heroic))?", (first and first.request) or "")
    if not found or int(found[1]) >= 2**63:
        return ChatRequest()
    return ChatRequest(int(found[1]), cast(Throw | None, found[2]))
