"""What is still to be posted, and which posts are out of date."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from application.access.seats import within_reach
from application.chat.bulletins import Bulletin, bulletins, commands
from application.chat.moves import RESULTS, latest_result, posted_moves
from application.chat.orders import Order, order_in, turn_at
from application.chat.requests import request_of
from application.scope import Scope, StoredView, reading
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import roller_key, session_key
from domain.story.filing import home_of, start_of
from infrastructure.db.database import Database
from infrastructure.store import channels, tokens
from infrastructure.store.channels import Binding, Post
from infrastructure.store.erasures import erasures_after
from infrastructure.store.heads import heads

_BATCH = 2_000
"""About how many events are read at a time."""
_LATEST_ROLLS = 10
"""How many of a character's rolls have their buttons follow a change to that character."""


class Telling(Struct, kw_only=True):
    """Some bulletins, with what it takes to show them."""

    bulletins: list[Bulletin]
    point: str
    players: dict[int, list[int]]
    """The members who play each character."""
    gms: list[int]
    order: Order | None = None


class Backlog(Struct, kw_only=True):
    telling: Telling
    upto: int
    erased: list[Post]
    """Earlier posts that hold words which have been erased since."""
    stale: list[Post]
    """Earlier posts whose buttons have changed."""


def _telling(view: StoredView, told: list[Bulletin]) -> Telling:
    players: dict[int, list[int]] = {}
    grants = [each for each in tokens.grants(view.stream.sql, view.stream.campaign) if each.member]
    for grant in grants:
        for who in view.campaign.seated(grant.characters):
            players.setdefault(who, []).append(grant.member)
    points, gms = view.campaign.book.points, [each.member for each in grants if each.role == "gm"]
    return Telling(bulletins=told, point=points.one, players=players, gms=gms)


def _told_in(view: StoredView, post: Post) -> list[Bulletin]:
    return bulletins(view, list(commands(view, post.since, post.upto)))


def _covering(view: StoredView, positions: set[int]) -> list[Post]:
    found = channels.posts_from(view.stream.sql, view.stream.campaign, min(positions)) if positions else []
    return [post for post in found if any(post.since < each <= post.upto for each in positions)]


def _first_log_to_reach(view: StoredView, position: int) -> int:
    """The position from which a recap's attached log may hold the event at `position`.

    A session's log runs past the session's end to each command that erased its words, so it can hold later events.
    """
    for erasure in reversed(erasures_after(view.stream, 0, view.audience)):
        if erasure.command >= view.archive.event(position).command:
            position = min([position, *erasure.events])
    return position


def _told_earlier(view: StoredView, erasures: list[e.WordsErased]) -> Iterator[int]:
    """A session's recap may hold a summary or a starred note that was written after that session's end."""
    for note in (view.archive.event(position) for each in erasures if each.what == "note" for position in each.events):
        if isinstance(note, e.NoteAdded) and (check := view.find(note.check)):
            yield check.events[0].position
        elif session := home_of(view, note):
            yield start_of(view, session)


def _first_end(view: StoredView, position: int) -> int:
    """An undo can open a session again. The recap of its first end may then hold later events, if it was made late."""
    session = view.archive.past(position).session
    events = view.archive.about(session_key(session)) if session else ()
    return min([position, *(each.position for each in events if isinstance(each, e.SessionEnded))])


def _with_erased_words(view: StoredView, erasures: list[e.WordsErased]) -> Iterator[Post]:
    gone = {position for each in erasures for position in each.events}
    if not gone:
        return
    namings = (view.archive.event(position) for each in erasures if not each.undone for position in each.events)
    cast = {each.character for each in namings if isinstance(each, e.CharacterAdded | e.CharacterRenamed)}
    # These are the characters' present names. A post that would show one today was sent with the erased name.
    names = list(map(view.campaign.name_of, cast))
    # A post that was sent late may show a name from after its own events, so for a name every post is searched.
    earliest = 0 if names else min([_first_log_to_reach(view, min(gone)), *_told_earlier(view, erasures)])
    for post in channels.posts_from(view.stream.sql, view.stream.campaign, _first_end(view, earliest)):
        # A recap has the log attached.
        if post.kind == "recap" or not gone.isdisjoint(range(post.since + 1, post.upto + 1)):
            yield post
        elif names:
            told = _told_in(view, post)
            said = " ".join([*(each.text for each in told), *(roll.title for each in told for roll in each.rolls)])
            if post.kind in ("reply", "order") or any(name in said for name in names):
                yield post


def _offering(view: StoredView, characters: set[int]) -> Iterator[Check]:
    """These characters' open calls and latest rolls, whose buttons depend on their points, effects and sheets."""
    for character in characters:
        ids = view.campaign.ids_of(character)
        events = (each for who in ids for each in view.archive.about(roller_key(who), within_reach(view)))
        latest = sorted({each.check for each in events if isinstance(each, e.CheckEvent)})[-_LATEST_ROLLS:]
        calls = [each for each, call in view.campaign.calls.items() if call.who in ids]
        yield from (check for check in map(view.find, {*latest, *calls}) if check and not check.found)


def _has_buttons(view: StoredView, event: e.Event) -> bool:
    """Whether the post of this event may have had buttons for its roll. Discord limits the rate of edits."""
    if isinstance(event, e.CheckCalled):
        return not request_of(view.archive.event(event.command)).throw
    return isinstance(event, RESULTS)


def _with_stale_buttons(view: StoredView, events: list[e.Event], since: int) -> list[Post]:
    before, now = StoredView(view.stream, since, view.audience), view.campaign
    # An ask has buttons while it waits, and an appeal waits again if its ruling is undone.
    positions = {ask.position for ask in before.campaign.asks} ^ {ask.position for ask in now.asks}
    positions = {each for each in positions if each <= since}
    touched = list(filter(None, map(view.find, {each.check for each in events if isinstance(each, e.CheckEvent)})))
    # An attack has a button for its damage until that is rolled, and again if that is voided.
    touched += [attack for check in touched if check.call.attack and (attack := view.find(check.call.attack))]
    for check in touched:
        positions |= {each.position for each in check.events if each.position <= since and _has_buttons(view, each)}
    characters = {now.who(each.character) for each in events if isinstance(each, e.CharacterEvent)}
    for check in _offering(before, characters & before.campaign.characters.keys()):
        if (changed := view.find(check.id)) and posted_moves(before, check) != posted_moves(view, changed):
            positions |= {latest_result(check), *([] if check.roll else [check.events[0].position])}
    # Calls are safe to include: Discord marks a message "(edited)" for a new text, but not for new buttons.
    return [post for post in _covering(view, positions) if post.kind in ("lines", "call")]


class Outbox(Struct, frozen=True):
    database: Database
    campaign: str

    @property
    def scope(self) -> Scope:
        return Scope(self.database, self.campaign, "players")

    def binding(self) -> Binding | None:
        with self.database.connect() as sql:
            return channels.binding(sql, self.campaign)

    def backlog(self, binding: Binding) -> Backlog | None:
        with reading(self.scope) as view:
            if view.position <= binding.posted:
                return None
            batch, upto = [], view.position
            for command in commands(view, binding.posted, view.position):
                if command[0].command - binding.posted > _BATCH:
                    upto = command[0].command - 1
                    break
                batch.append(command)
            events = [event for command in batch for event in command]
            erasures = [each for each in events if isinstance(each, e.WordsErased) and each.position > binding.mended]
            return Backlog(
                telling=_telling(view, bulletins(view, batch) if binding.channel else []),
                upto=upto,
                erased=list(_with_erased_words(view, erasures)),
                stale=_with_stale_buttons(view, events, binding.posted) if events and binding.channel else [],
            )

    def telling(self, post: Post) -> Telling:
        """What a post would say now."""
        with reading(self.scope) as view:
            telling = _telling(view, _told_in(view, post))
            if post.kind == "order":
                telling.order = order_in(view, post.upto)
            return telling

    def order(self, binding: Binding) -> tuple[Post, bool] | None:
        """The post that should show a fight's order, and whether it is a new one, as it is for each turn."""
        with reading(replace(self.scope, at=str(binding.posted))) as view:
            if not (binding.channel and (order := order_in(view))):
                return None
            if (shown := binding.order) and turn_at(view, shown.upto) == order.turn:
                return shown, False
        return Post(0, order.origin or binding.channel, binding.posted, binding.posted, "order", 0), True

    def post(self, message: int) -> Post | None:
        with self.database.connect() as sql:
            return channels.post(sql, self.campaign, message)

    @contextmanager
    def _changing(self) -> Iterator[Binding]:
        with self.database.connect() as sql, channels.changing(sql, self.campaign) as binding:
            yield binding or Binding(campaign=self.campaign, channel=0, posted=0, mended=0)

    def begin(self, post: Post) -> bool:
        """Record the post that is about to be sent. False if another bot on this database has sent it already."""
        with self._changing() as binding:
            is_next = bool(binding.channel) and binding.posted == post.since
            binding.sending = post if is_next else binding.sending
        return is_next

    def sent(self, post: Post) -> None:
        with self.database.connect() as sql, channels.changing(sql, self.campaign) as binding:
            if not binding:
                return
            channels.add_post(sql, self.campaign, post)
            if post.kind == "order":
                binding.order = post
            if post.kind != "reply":
                binding.posted, binding.sending, binding.latest = max(binding.posted, post.upto), None, post.message
                binding.heard.setdefault(post.channel, post.message)

    def forget(self, post: Post) -> None:
        with self.database.connect() as sql, channels.changing(sql, self.campaign) as binding:
            channels.forget_post(sql, self.campaign, post.message)
            if binding and binding.order == post:
                binding.order = None

    def passed(self, position: int) -> None:
        """Record that nothing up to this position remains to be posted."""
        with self._changing() as binding:
            binding.posted, binding.sending = max(binding.posted, position), None

    def mended(self, position: int) -> None:
        with self._changing() as binding:
            binding.mended = position

    def heard(self, channel: int, message: int | None) -> None:
        """Record the last message that was searched for replies. None drops a channel that is gone."""
        with self._changing() as binding:
            if message:
                binding.heard[channel] = message
            else:
                binding.heard.pop(channel, None)


def behind(database: Database) -> dict[str, bool]:
    """For each campaign that has been bound, whether it has events that its channel has not had."""
    with database.connect() as sql:
        bound = channels.every_binding(sql)
        ends = heads(sql, [each.campaign for each in bound])
    return {each.campaign: ends.get(each.campaign, (0, b""))[0] > each.posted for each in bound}
