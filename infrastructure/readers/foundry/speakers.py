"""One name for each Foundry actor, whose messages may carry several aliases or none."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from domain.imports.finds import Actor
from domain.patterns import regex
from infrastructure.readers.foundry.message import Message
from infrastructure.readers.foundry.settings import World
from infrastructure.readers.values import tidy

# Foundry and its modules number the tokens of one actor.
_TOKEN_NUMBER = regex(r" \(?\d+\)?$")

_A_PLAYERS_CAST = 4
_CUT_AT = 20
"""midi-qol's cards cut a target's name to this length."""

# How far a message's alias can be trusted. A roll's is best: modules post other messages under their own name.
_UNSEEN, _SEEN, _ROLLED = range(3)


class Speakers:
    """Learns from a whole chat or, under a watch, from a few messages at a time."""

    def __init__(self, world: World) -> None:
        self.world, self.gms = world, set(world.gms)
        self.party: dict[str, bool] = {}
        """By speaker, whether they are a player's, where the world tells."""
        self._public: dict[str, set[str]] = defaultdict(set)
        """The actors that spoke under each alias where the players saw it."""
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
        self._actors: dict[tuple[object, ...], Actor] = {}
        """The answers of `actor` since the last `learn`. A long log has many rolls of few actors."""

    def learn(self, messages: Iterable[Message], deleted: Collection[str]) -> None:
        """An actor is named by the alias that they roll under most, of those that the players saw if there are any."""
        actors = set()
        for message in messages:
            actor, alias = message.speaking
            if actor and alias:
                account = message.account()
                self._accounts[actor, _unnumbered(alias)].add(account)
                self._cast[account].add(actor)
                if not message.is_secret() and message.id not in deleted:
                    self._public[alias].add(actor)
                if message.speaker.get("token"):
                    self._tokens.add((actor, alias))
            if actor and actor not in self._fixed:
                actors.add(actor)
                aliases = self._aliases[actor]
                # A message that came and went while a watch ran was seen by the players, so its alias is no secret.
                is_removed = message.id in deleted and (self._is_first or message.id in aliases)
                rank = _ROLLED if alias and (message.rolls or message.roll) else _SEEN
                if not (is_removed and message.id in aliases):
                    aliases[message.id] = (_UNSEEN if is_removed or message.is_secret() else rank, alias)
        for actor in actors:
            self._names[actor] = _commonest(self._aliases[actor].values()) or f"Actor {actor}"
        self._is_first, self._actors = False, {}

    def fix(self, speakers: Collection[str | None]) -> None:
        """Keep these names for their actors. A new commonest alias would otherwise start a second character."""
        self._fixed.update(actor for actor, name in self._names.items() if name in speakers)

    def name(self, actor: str | None, alias: str | None) -> str | None:
        if not actor or (name := self._names.get(actor, alias)) == alias or not name:
            return alias
        if alias and (actor, alias) in self._tokens and not _are_alike(alias, name):
            # A GM uses one actor for many guards, or for a disguise. Only a player's tokens are surely one person.
            shared = self._accounts[actor, _unnumbered(alias)] & self._accounts[actor, _unnumbered(name)]
            if all(map(self._is_a_gms, shared)):
                return _unnumbered(alias)
        return name

    def called(self, alias: str, actor: str | None) -> str:
        """A target's name, as they are called when they speak. That must not give away a name that is secret."""
        if len(alias) == _CUT_AT and alias not in self._public:
            whole = {_unnumbered(each) for each in self._public if each.startswith(alias)}
            alias = whole.pop() if len(whole) == 1 else alias
        actors = self._public.get(alias) or self._public.get(_unnumbered(alias)) or set()
        actor = actor or (next(iter(actors)) if len(actors) == 1 else None)
        name = self._names.get(actor or "", alias)
        if _unnumbered(alias) == name:
            return name
        if actor in actors:
            return self.name(actor, alias) or alias
        is_known = actor in self._public.get(name, ())
        return name if is_known and (_are_alike(alias, name) or self.world.characters.get(actor or "")) else alias

    def name_of_account(self, account: str | None) -> str | None:
        """For a message with no speaker, which Foundry shows under the name of its author."""
        if not (account := tidy(account)):
            return None
        is_a_gms = self._is_a_gms(account)
        name = self.world.users.get(account) or f"{'GM' if is_a_gms else 'Player'} {account}"
        self.party.setdefault(name, not is_a_gms)
        return name

    def may_be_a_gms(self, account: str | None) -> bool:
        return account in self.gms or not self.gms

    def actor(self, actor: str | None, name: str | None, message: Message) -> Actor:
        speaker = message.speaker if isinstance(message.speaker, dict) else {}
        account = message.account()
        # A card names its targets by their tokens.
        is_token = bool(speaker.get("token")) or actor != speaker.get("actor")
        if not (found := self._actors.get(key := (actor, name, is_token, account))):
            player = None if self._is_a_gms(account) else account or ""
            is_usual_name = self._names.get(actor or "", name) == name
            found = self._actors[key] = Actor(actor or "", is_usual_name, is_token, player)
            if name and actor and actor in self.world.characters:
                self.party[name] = self.party.get(name) or self.world.characters[actor]
        return found

    def _is_a_gms(self, account: str | None) -> bool:
        """Where the log doesn't say who the GMs are, an account that speaks for many actors is taken for one."""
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
