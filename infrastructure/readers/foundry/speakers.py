"""One name for each Foundry actor, whose messages may carry several aliases or none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from infrastructure.readers.foundry.message import Message

_Aliases = dict[str, list[str | None]]

# Foundry and its modules number the tokens of one actor.
_TOKEN_NUMBER = re.compile(r" \(?\d+\)?$")


def actors_names(standing: Iterable[Message], removed: Iterable[Message] = ()) -> dict[str, str]:
    """The alias that each actor rolls under most. Once the players have seen an actor, only an alias that they saw."""
    rolled: _Aliases = defaultdict(list)
    seen: _Aliases = defaultdict(list)
    unseen: _Aliases = defaultdict(list)
    for messages, is_standing in ((standing, True), (removed, False)):
        for message in messages:
            actor, alias = message.who()
            if actor:
                is_public = is_standing and not message.is_secret()
                (seen if is_public else unseen)[actor].append(alias)
                # Modules post other messages for an actor under their own name, or the GM's.
                if is_public and alias and (message.rolls or message.roll):
                    rolled[actor].append(alias)
    return {actor: _commonest(aliases) or f"Actor {actor}" for actor, aliases in (unseen | seen | rolled).items()}


def _commonest(aliases: list[str | None]) -> str | None:
    names = Counter(filter(None, aliases))
    if len(names) > 1:
        names = Counter(_TOKEN_NUMBER.sub("", alias) for alias in aliases if alias)
    return max(names, key=names.__getitem__, default=None)


def joining(alias: str, name: str) -> str:
    """What the report says of an alias that went to another name. The obvious cases share one line."""
    short, long = sorted((_TOKEN_NUMBER.sub("", alias).casefold(), name.casefold()), key=len)
    if long.startswith(short):
        return "that an actor's short, full and numbered aliases are one speaker"
    return f'that "{alias}" is "{name}", since they are one actor'
