"""Completing names, skills and tasks from the campaign, in the user's shell and in letitroll's own."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from domain.refusals import Refusal
from domain.text import name_key

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_PEOPLE = ("who", "name", "names", "old", "into", "target", "helper", "absent", "winner", "character", "members")
_AIMED = ("advantage_for", "disadvantage_for", "heroic_for")
_VOCABULARY = dict.fromkeys(_PEOPLE + _AIMED, "characters") | dict.fromkeys(("what", "skill", "also"), "skills")
_VOCABULARY |= {"task": "tasks", "dc": "dcs", "effect": "effects", "without": "effects"}


def complete_campaign(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from application.upkeep import campaigns

    try:
        names = [each.name for each in campaigns(ctx.obj.to_read()).campaigns]
    except Refusal:
        return []
    return [name for name in names if name_key(name).startswith(name_key(typed)) and name.isprintable()]


def _in_the_log(ctx: click.Context, field: str, typed: str) -> list[str]:
    """A filter of the log names what was rolled, by any part of its name."""
    from application.queries.history.suggestions import read_suggestions

    try:
        names = getattr(read_suggestions(ctx.obj.to_read(), **{field: typed}), field)
    except Refusal:
        return []
    return [name for name in names.fitting if name.isprintable()]


def completer(field: str) -> Callable[[click.Context, click.Parameter, str], list["CompletionItem"]] | None:
    if field not in _VOCABULARY:
        return None

    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        from application.queries.vocabulary import read_vocabulary

        if ctx.info_name == "log" and field in ("skill", "task"):
            return list(map(CompletionItem, _in_the_log(ctx, field, typed)))
        try:
            known = read_vocabulary(ctx.obj.to_read())
        except Refusal:
            return []
        kind, done = _VOCABULARY[field], ""
        if field == "name" and ctx.parent and ctx.parent.info_name == "effect":
            kind = "effects"
        # bash makes three words of Mira:climb, and replaces only what follows the colon.
        if field == "members" and ":" in (typed, *(ctx.params.get(field) or ())[-1:]):
            kind, typed = "skills", typed.removeprefix(":")
        if kind != "tasks":
            # Only the last part of Mira,Bo or Mira:climb or dex/climb is being typed.
            done = typed[: max(map(typed.rfind, ",:/")) + 1]
            kind = "skills" if done.endswith((":", "/")) else kind
        own = {"save": known.threats, "attack": known.attacks, "damage": known.attacks}.get(ctx.info_name or "", [])
        extra = [*known.abilities, *own] if kind == "skills" else []
        words = (done + word for word in dict.fromkeys(getattr(known, kind) + extra))
        return [
            CompletionItem(word) for word in words if name_key(word).startswith(name_key(typed)) and word.isprintable()
        ]

    return complete
