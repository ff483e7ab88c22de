"""One transaction on a campaign: lock it, load it, append and project its new events, and commit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from os import urandom

from application.request_ids import Request, check_request, reused
from application.scope import Scope
from domain.commands import Command
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.codec import Unreadable, joined
from domain.model.erasable_fields import apart
from domain.model.index_keys import request_key
from domain.model.view import Draft
from domain.refusals import bad_input
from infrastructure.chance import Dice
from infrastructure.faults import campaign_deleted
from infrastructure.store import catalogue, projector
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream

_SALT_BYTES = 16


class UnitOfWork:
    """One campaign, locked and loaded until the transaction ends."""

    def __init__(self, scope: Scope, stream: Stream) -> None:
        self.scope = scope
        self.stream = stream
        stream.sql.lock(stream.campaign)
        position, self.link = stream.head()
        link, remembered = scope.database.remembered.get(stream.campaign, (None, None))
        # The last link is a hash of the whole history, so a state that was kept under the same link is still right.
        self.campaign: Campaign = remembered if link == self.link else stream.load(position)
        self.request: Request | None = None
        """What was asked under the request id. Its hash is stored along with the event that carries the id."""

    def draft(self) -> Draft:
        return self.scope.draft(self.campaign, StoredArchive(self.stream, self.campaign.position))

    def record(self, draft: Draft) -> None:
        """Append and project a draft's new events. A long command can do so several times as it goes."""
        events = draft.events[self.campaign.position - draft.campaign.position :]
        if draft.campaign.position == self.campaign.position:
            return
        # The salts are drawn at once, since asking the system for each would slow an import.
        drawn = urandom(_SALT_BYTES * sum([bool(event.erasable) for event in events]))
        salts = iter(drawn.hex(" ", _SALT_BYTES).split())
        stored = [apart(event, next(salts) if event.erasable else "") for event in events]
        try:
            # Constructors don't validate, and one event that can't be read back would stop the campaign for good.
            e.decode_all(starmap(joined, stored), frozenset(map(type, events)))
        except Unreadable as error:
            raise bad_input(
                "unrecordable", f"that can't be recorded ({error}).", "check the values that you gave"
            ) from error
        self.link = self.stream.append(events, stored, self.link)
        if self.request and events[0].request:
            self.request.keep()
        projector.project(self.stream, draft, events, self.campaign.last_check)
        if erased := [event for event in events if type(event) is e.WordsErased]:
            # Other commands start sooner without it.
            from infrastructure.store import erasures

            if erasures.carry_out(self.stream, erased):
                # The draft's state still holds the erased words, so it is loaded again.
                draft.campaign = self.stream.load(draft.campaign.position)
                draft.checks.clear()
        self._list(draft.campaign.name, events)
        self.campaign = draft.campaign.copy()
        draft.mark_filed()
        draft.archive = StoredArchive(self.stream, self.campaign.position)

    def _list(self, name: str, events: Sequence[e.Event]) -> None:
        """Keep the list of campaigns up with events that make or rename this one."""
        sql, campaign = self.stream.sql, self.stream.campaign
        if not self.campaign.position:
            catalogue.enter(sql, campaign, name)
            if self.scope.may_switch:
                catalogue.use(sql, campaign)
        elif any(type(event) is e.CampaignRenamed for event in events):
            catalogue.rename(sql, campaign, name)

    def run(self, command: Command, takes_the_id: bool = True) -> Draft:
        """Of several commands under one request id, it is taken by the one whose answer a repeat should get."""
        # An import needs none of the rules of play, and starts sooner without them.
        from domain.decisions import decide

        draft = self.draft()
        if not takes_the_id:
            draft.request = None
        decide(draft, command)
        self.record(draft)
        return draft

    def earlier(self) -> Sequence[e.Event]:
        """The events of the command that already had this request id, if there was one."""
        if self.scope.request_id is None:
            return ()
        archive = StoredArchive(self.stream, self.campaign.position)
        first = next(archive.about(request_key(self.scope.actor, self.scope.request_id)), None)
        return archive.command(first.position) if first else ()

    def repeated(self, asked: object, is_same: Callable[[Sequence[e.Event]], bool]) -> Sequence[e.Event]:
        """The events of the first time that this was asked. Refuses a request id that something else has used.

        Where the hash of what the id first asked is unknown, `is_same` judges by the events that it recorded.
        """
        if self.scope.request_id is None:
            return ()
        key = request_key(self.scope.actor, self.scope.request_id)
        self.request = Request(self.scope, self.stream.sql, self.stream.campaign, key, asked)
        if (events := self.earlier()) and not (self.request.is_known() or is_same(events)):
            raise reused(self.scope, is_certain=False)
        return events


@contextmanager
def writing(scope: Scope, new: str | None = None) -> Iterator[UnitOfWork]:
    """One transaction on the scope's campaign or, if `new` gives a name, on one that has no events yet."""
    check_request(scope)
    with scope.database.connect(create=new is not None) as sql, sql.transaction():
        unit = (
            UnitOfWork(scope, scope.stream(sql)) if new is None else _unborn(scope, Stream(sql, Dice().token(8)), new)
        )
        # On PostgreSQL a command can find its campaign, and then wait for the one that deletes it.
        if new is None and not unit.campaign.position:
            raise campaign_deleted()
        yield unit
    scope.database.remembered[unit.stream.campaign] = (unit.link, unit.campaign)


def _unborn(scope: Scope, stream: Stream, name: str) -> UnitOfWork:
    stream.sql.lock("catalogue")
    if scope.request_id is not None and (listing := catalogue.find(stream.sql, name)):
        made = UnitOfWork(scope, Stream(stream.sql, listing.id))
        if made.earlier():
            return made
    return UnitOfWork(scope, stream)
