"""A command goes one way: lock the campaign, load, decide, append, project, commit, answer."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from application.answers import answer, could_have_recorded
from application.request_ids import Request, check_request, reused
from application.scope import Scope, StoredView
from domain.campaigns.house_rules import NewCampaign
from domain.commands import Command
from domain.decisions import decide
from domain.log.chain import GM, PLAYERS
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.codec import Unreadable
from domain.model.mentions import request_key
from domain.model.view import Draft
from domain.refusals import Refusal, bad_input, up_to_the_gm
from infrastructure.chance import Dice
from infrastructure.diagnostics import is_verbose, logger
from infrastructure.store import catalogue, projector
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream
from projections.documents.answers import Answer


class HeldCampaign:
    """A campaign that this transaction holds."""

    def __init__(self, scope: Scope, stream: Stream) -> None:
        self.scope = scope
        self.stream = stream
        stream.sql.lock(stream.campaign)
        position, self.link = stream.head()
        link, remembered = scope.database.remembered.get(stream.campaign, (None, None))
        # The link stands for the whole history, so a state that was kept with it is still right.
        self.campaign: Campaign = remembered if link == self.link else stream.load(position)
        self.request: Request | None = None
        """Kept with the first events that are recorded."""

    def draft(self) -> Draft:
        return self.scope.draft(self.campaign, StoredArchive(self.stream, self.campaign.position))

    def record(self, draft: Draft) -> None:
        """Append and project a draft's new events. A long command can do so several times as it goes."""
        events = draft.events[self.campaign.position - draft.campaign.position :]
        if draft.campaign.position == self.campaign.position:
            return
        stored = list(map(e.encode, events))
        try:
            # Constructors don't validate, and one event that can't be read back would stop the campaign for good.
            e.decode_all(stored)
        except Unreadable as error:
            raise bad_input(
                "unrecordable", f"that can't be recorded ({error}).", "check the values that you gave"
            ) from error
        self.link = self.stream.append(events, stored, self.link)
        if self.request and events[0].request:
            self.request.keep()
        projector.project(self.stream, draft, events, self.campaign.last_check)
        self.settle_on(draft.campaign.copy())
        draft.campaign.locks, draft.unfiled = {}, {}
        draft.archive = StoredArchive(self.stream, self.campaign.position)

    def settle_on(self, campaign: Campaign) -> None:
        if campaign.name != self.campaign.name:
            listing = catalogue.rename if self.campaign.position else catalogue.enter
            listing(self.stream.sql, self.stream.campaign, campaign.name)
            if self.scope.may_switch and not self.campaign.position:
                catalogue.use(self.stream.sql, self.stream.campaign)
        self.campaign = campaign

    def run(self, command: Command) -> Draft:
        draft = self.draft()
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

    def repeated(self, asked: object) -> Sequence[e.Event]:
        """The events of the first time that this was asked. Refuses a request id that something else has used."""
        if self.scope.request_id is None:
            return ()
        key = request_key(self.scope.actor, self.scope.request_id)
        self.request = Request(self.scope, self.stream.sql, self.stream.campaign, key, asked)
        if events := self.earlier():
            self.request.ensure_same()
        return events


@contextmanager
def writing(scope: Scope, new: str | None = None) -> Iterator[HeldCampaign]:
    """One transaction on the scope's campaign or, if `new` gives a name, on one that has no events yet."""
    check_request(scope)
    with scope.database.connect(create=new is not None) as sql, sql.transaction():
        held = (
            HeldCampaign(scope, scope.stream(sql)) if new is None else _unborn(scope, Stream(sql, Dice().token(8)), new)
        )
        yield held
    scope.database.remembered[held.stream.campaign] = (held.link, held.campaign)


def _unborn(scope: Scope, stream: Stream, name: str) -> HeldCampaign:
    stream.sql.lock("catalogue")
    if scope.request_id is not None and (listing := catalogue.find(stream.sql, name)):
        made = HeldCampaign(scope, Stream(stream.sql, listing.id))
        if made.earlier():
            return made
    return HeldCampaign(scope, stream)


def _run_for_a_player(held: HeldCampaign, permit: Callable[[StoredView], Command]) -> Draft:
    """Decide in the players' view first, so that a refusal is worded from nothing secret."""
    seen = StoredView(held.stream, held.campaign.position, PLAYERS)
    command = permit(seen)
    decide(replace(held.scope, chance=Dice()).draft(seen.campaign, seen.archive), command)
    draft = held.draft()
    try:
        decide(draft, command)
    except Refusal:
        raise up_to_the_gm() from None
    held.record(draft)
    return draft


def play(scope: Scope, command: Command, permit: Callable[[StoredView], Command] | None = None) -> Answer:
    """Carry out a command. For a player's, `permit` sees the players' view, and refuses or says what to run."""
    with writing(scope, command.name if isinstance(command, NewCampaign) else None) as held:
        events, draft = held.repeated(command), None
        if not events:
            draft = _run_for_a_player(held, permit) if permit else held.run(command)
            events = draft.events
        elif not could_have_recorded(command, events):
            raise reused(scope)
        end = events[-1].position if events else held.campaign.position
        view = draft if draft and scope.audience == GM else StoredView(held.stream, end, scope.audience)
        document = answer(command, view, StoredArchive(held.stream, end, scope.audience), events)
    if is_verbose():
        logger().info("command", campaign=held.stream.campaign, position=end, repeated=draft is None)
    return document
