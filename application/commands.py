"""A command goes one way: lock the campaign, load, decide, append, project, commit, answer."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from application.answers import answer
from application.in_use import first_roll_notices
from application.scope import Scope, StoredView
from application.writing import UnitOfWork, writing
from domain.commands import Command
from domain.decisions import decide
from domain.log.chain import GM, PLAYERS
from domain.model.events import Event, WordsErased
from domain.model.view import Draft
from domain.refusals import Refusal, up_to_the_gm
from domain.text import listed
from infrastructure.chance import Dice
from infrastructure.diagnostics import is_verbose, logger
from infrastructure.store import catalogue
from infrastructure.store.archive import StoredArchive
from infrastructure.store.stream import Stream
from projections.documents.answers import Answer


def _run_for_a_player(unit: UnitOfWork, permit: Callable[[StoredView], Command]) -> Draft:
    """Decide in the players' view first, so that a refusal is worded from nothing secret."""
    seen = StoredView(unit.stream, unit.campaign.position, PLAYERS)
    command = permit(seen)
    rehearse(unit.scope, seen, command)
    draft = unit.draft()
    try:
        decide(draft, command)
    except Refusal:
        raise up_to_the_gm() from None
    unit.record(draft)
    return draft


def rehearse(scope: Scope, view: StoredView, command: Command) -> Draft:
    """Decide a command on a view, and record nothing. It is refused as `play` would refuse it."""
    draft = replace(scope, chance=Dice()).draft(view.campaign, view.archive)
    decide(draft, command)
    return draft


def _tell_of_other_copies(scope: Scope, stream: Stream, document: Answer) -> None:
    """An erasure reaches neither the backups nor what was published."""
    from application.publishing.reminders import to_publish_again
    from infrastructure.db.traces import copies_of

    if scope.database.path and (copies := listed(each.name for each in copies_of(scope.database.path))):
        document.notices.append(f"Backups beside the database may still hold the words: {copies}.")
    notices, steps = to_publish_again(scope, stream)
    document.notices += notices
    document.steps += steps


def play(
    scope: Scope, command: Command, permit: Callable[[StoredView], Command] | None = None, first: Command | None = None
) -> Answer:
    """Carry out a command, after any that goes `first`: both or neither.

    For a player's, `permit` sees the players' view, and refuses or says what to run.
    """
    try:
        with writing(scope, command.campaign_to_make()) as unit:

            def is_same(recorded: Sequence[Event]) -> bool:
                # Few commands get here, and the others start sooner without it.
                from application.repeats import is_a_repeat

                return is_a_repeat(scope, unit.stream, recorded, command, permit, first)

            events, draft = unit.repeated((first, command) if first else command, is_same), None
            if not events:
                if first:
                    unit.run(first, takes_the_id=False)
                draft = _run_for_a_player(unit, permit) if permit else unit.run(command)
                events = draft.events
            end = events[-1].position if events else unit.campaign.position
            view = draft if draft and scope.audience == GM else StoredView(unit.stream, end, scope.audience)
            view.campaign.name = catalogue.shown_name(unit.stream, view.campaign)
            document = answer(command, view, StoredArchive(unit.stream, end, scope.audience), events)
            if scope.may_switch:
                document.notices += first_roll_notices(unit.stream, view, events)
            if draft and scope.audience == GM:
                document.notices += draft.notices
                document.steps += draft.steps
                if any(isinstance(event, WordsErased) for event in events):
                    _tell_of_other_copies(scope, unit.stream, document)
    except Refusal as refusal:
        if refusal.reason != "erased_but_not_wiped":
            raise
        # The erasure is committed by now, so its notices are the GM's last chance to get an erased note's text.
        raise refusal.reworded(" ".join([refusal.message, *document.notices]), *document.steps) from refusal
    if is_verbose():
        logger().info("command", campaign=unit.stream.campaign, position=end, repeated=draft is None)
    return document
