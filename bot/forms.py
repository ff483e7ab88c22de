"""The forms that some buttons open."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import discord


class Box(NamedTuple):
    name: str
    label: str
    required: bool = False
    default: str | None = None


def form(title: str, form_id: str, *boxes: Box) -> discord.ui.Modal:
    made = discord.ui.Modal(title=title, custom_id=form_id)
    for name, label, required, default in boxes:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=name, required=required, default=default, max_length=1_000
        )
        made.add_item(discord.ui.Label(text=label, component=box))
    made.stop()
    return made


def filled_in(part: Any) -> Iterator[tuple[str, str]]:
    """Each box of a form that has come back, with its text."""
    if "value" in part:
        yield part["custom_id"], (part["value"] or "").strip()
    for inner in [part["component"]] if "component" in part else part.get("components", ()):
        yield from filled_in(inner)
