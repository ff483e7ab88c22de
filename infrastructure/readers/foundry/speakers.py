"""One name for each Foundry actor, whose messages may carry several aliases or none."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from domain.imports.finds import Actor
from infrastructure.readers.foundry.message import Message, part

# Foundry and its modules number the tokens of one actor.
_TOKEN_NUMBER = re.compile(r" \(?\d+\)?$")

_A_PLAYERS_CAST = 4

# How well a message names its actor. Modules post what is no roll under their own name, or the GM's.
_UNSEEN, _SEEN, _ROLLED = range(3)

# A long log has many rolls of few actors.
_shared = lru_cache(maxsize=4096)(Actor)


class Speakers:
    """Learns from a whole chat or, under a watch, from a few messages at a time."""

    def __init__(self, gms: Iterable[str] = ()) -> None:
        self.gms = set(gms)
        self._aliases: dict[str, dict[str | None, tuple[int, str | None]]] = defaultdict(dict)
        """By actor and message, how well it names them, and as what."""
        self._names: dict[str, str] = {}
        self._fixed: set[str] = set()
        self._accounts: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        """Who spoke for an actor under each alias."""
        self._cast: dict[str | None, set[str]] = defaultdict(set)
        """The actors for whom each account spoke."""
        self._tokens: set[tuple[str, str]] = set()
        self._is_first = True

    def learn(self, messages: Iterable[Message], deleted: Collection[str]) -> None:
        """An actor is named by the alias that they roll under most, of those that the players saw if there are any."""
        actors = set()
        for message in messages:
            actor, alias = message.who()
            if actor and alias:
                account = message.account()
                self._accounts[actor, _unnumbered(alias)].add(account)
                self._cast[account].add(actor)
                if message.speaker.get("token"):
                    self._tokens.add((actor, alias))
            if actor and actor not in self._fixed:
                actors.add(actor)
                aliases = self._aliases[actor]
                # The table saw what was posted and deleted since the first read.
                is_removed = message.id in deleted and (self._is_first or message.id in aliases)
                rank = _ROLLED if alias and (message.rolls or message.roll) else _SEEN
                if not (is_removed and message.id in aliases):
                    aliases[message.id] = (_UNSEEN if is_removed or message.is_secret() else rank, alias)
        for actor in actors:
            self._names[actor] = _commonest(self._aliases[actor].values()) or f"Actor {actor}"
        self._is_first = False

    def fix(self, speakers: Collection[str | None]) -> None:
        """An actor keeps the name under which they rolled in the open, or their next roll would be a stranger's."""
        self._fixed.update(actor for actor, name in self._names.items() if name in speakers)

    def name(self, actor: str | None, alias: str | None) -> str | None:
        if not actor or (name := self._names.get(actor, alias)) == alias or not name:
            return alias
        if alias and (actor, alias) in self._tokens and not _are_alike(alias, name):
            # One actor stands behind every guard's token, and behind a disguise. Only a player's are surely one person.
            shared = self._accounts[actor, _unnumbered(alias)] & self._accounts[actor, _unnumbered(name)]
            if all(map(self._is_a_gms, shared)):
                return _unnumbered(alias)
        return name

    def actor(self, actor: str | None, name: str | None, message: Message) -> Actor:
        speaker, account = part(message.speaker), message.account()
        # A card names its targets by their tokens.
        is_token = bool(speaker.get("token")) or actor != speaker.get("actor")
        player = None if self._is_a_gms(account) else account or ""
        return _shared(actor or "", self._names.get(actor or "", name) == name, is_token, player)

    def _is_a_gms(self, account: str | None) -> bool:
        """A chat log alone may not say who the GM is."""
        return account in self.gms if self.gms else account is not None and len(self._cast[account]) > _A_PLAYERS_CAST


@lru_cache(maxsize=4096)
def _unnumbered(alias: str) -> str:
    return _TOKEN_NUMBER.sub("", alias)


def _commonest(ranked: Collection[tuple[int, str | None]]) -> str | None:
    best = max([rank for rank, _ in ranked])
    aliases = [alias for rank, alias in ranked if alias and rank == best]
    names = Counter(aliases if len(set(aliases)) == 1 else map(_unnumbered, aliases))
    return max(names, key=names.__getitem__, default=None)


def _are_alike(alias: str, name: str) -> bool:
    short, long = sorted((_unnumbered(alias).casefold(), name.casefold()), key=len)
    return long.startswith(short)


def joining(alias: str, name: str) -> str:
    """What the report says of an alias that went to another name. The obvious cases share one line."""
    if _are_alike(alias, name):
        return "that an actor's short, full and numbered aliases are one speaker"
    return f'that "{alias}" is "{name}", since they are one actor'
