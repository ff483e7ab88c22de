"""Taking back a session that a roll started after another's end, once no roll of it counts."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.characters.points import within_the_cap
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.index_keys import session_key
from domain.model.view import CampaignView, Draft
from domain.sessions import standing


class StraySession(NamedTuple):
    undone: e.SessionUndone
    earned: list[e.PointEarned]
    by_a_roll: bool
    """The players can't tell this of a session that a secret roll started."""


def _keeps_it(view: CampaignView, event: e.Event, session: int) -> bool:
    if isinstance(event, e.CheckRolled | e.RollImported):
        return event.session == session and not (event.is_erased or view.check(event.check).void)
    if isinstance(event, e.CheckRerolled | e.CheckBoosted):
        # Under some rules the session's points can go on an earlier session's roll.
        check = view.check(event.check)
        return not check.void and event in (*(each.event for each in check.rerolls), *check.boosts)
    # A secret note can't keep it, since the players would then learn that there is one.
    is_written_up = isinstance(event, e.NoteAdded) and type(event) in e.WRITTEN and not event.is_secret
    return (is_written_up or isinstance(event, e.SessionTitled)) and getattr(event, "session", 0) == session


def stray_session(view: CampaignView, started: int, upto: int) -> StraySession | None:
    """The latest session, given the position of its start, unless a roll in it counts or the GM wrote of it."""
    campaign, session, first = view.campaign, view.campaign.sessions, view.archive.command(started)
    start = next((event for event in first if event.position == started), None)
    if not isinstance(start, e.SessionStarted) or (start.session, start.imported) != (session, False):
        return None
    earned: list[e.PointEarned] = []
    command: Sequence[e.Event] = first
    while command:
        for event in command:
            if _keeps_it(view, event, session) or (isinstance(event, e.SessionUndone) and event.started == started):
                return None
            if isinstance(event, e.PointEarned):
                earned.append(event)
            elif isinstance(event, e.PointTakenBack):
                # This point was earned in a later session, and was taken back with that one.
                earned.remove(next(each for each in reversed(earned) if each.character == event.character))
        command = view.archive.command(command[-1].position + 1) if command[-1].position < upto else ()
    # A roll ends no session but one that an import left open.
    ended_another = any(isinstance(event, e.SessionEnded) for event in first)
    reopens = ended_another and not campaign.lost_session(session - 1, started)
    # Someone may have gone with an undone import since.
    earned = [each for each in earned if campaign.who(each.character) in campaign.characters]
    by_a_roll = any(isinstance(event, e.CheckRolled) for event in first)
    return StraySession(e.SessionUndone(session, started, reopens), earned, by_a_roll)


def taken_back(campaign: Campaign, earned: e.PointEarned) -> e.PointTakenBack:
    points = campaign.own(earned.character).points
    balance = within_the_cap(campaign, points - earned.amount)
    return e.PointTakenBack(earned.character, balance, balance - points)


def undo_stray_session(draft: Draft, session: int) -> None:
    """After a roll of this session was undone. A campaign's first roll is no stray one, so its session stays."""
    if session < 2 or session != draft.campaign.sessions:
        return
    events = standing(draft.archive.about(session_key(session)))
    if events and (stray := stray_session(draft, events[0].position, draft.first - 1)) and stray.by_a_roll:
        draft.emit(stray.undone)
        for each in stray.earned:
            draft.emit(taken_back(draft.campaign, each))
