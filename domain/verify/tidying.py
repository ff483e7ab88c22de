"""Whether a merge, its undo, or the undo of a session was allowed when it was recorded."""

from collections.abc import Callable
from typing import Any

from domain.characters.merges import ensure_mergeable
from domain.corrections.stray_sessions import stray_session, taken_back
from domain.model import events as e
from domain.model.view import CampaignView
from domain.verify.arithmetic import require
from domain.verify.obligations import Obligations


def _merged(view: CampaignView, due: Obligations, event: e.CharacterMerged) -> None:
    campaign = view.campaign
    if event.shown:
        was = campaign.merged.get(event.character)
        is_so = was.unseen and was.merged_into == event.into if was else not due.sees_secrets
        is_new = event.character not in campaign.characters and not campaign.own(event.into).unseen
        require(is_so and is_new, "not_merged_in_secret", "those two were not merged in secret")
        return
    character, into = campaign.characters[event.character], campaign.characters[event.into]
    ensure_mergeable(character, into)
    due.balances[into.id] = max(character.points, into.points)


def _split(view: CampaignView, due: Obligations, event: e.CharacterSplit) -> None:
    due.owe(e.CharacterSplit, (event.character, event.into), -1)
    due.joined.add(event.character)


def _session_undone(view: CampaignView, due: Obligations, event: e.SessionUndone) -> None:
    is_there = 0 < event.started < event.command and (due.undoes == "roll" or due.has_withheld)
    stray = stray_session(view, event.started, event.command - 1) if is_there else None
    require(
        stray
        and (stray.undone.session, stray.undone.reopens) == (event.session, event.reopens)
        and (stray.by_a_roll or not due.sees_secrets),
        "session_not_stray",
        "that session was not started by a roll and then left with none",
    )
    assert stray
    for each in stray.earned:
        due.earned[each.character] = each
        due.owe(e.PointTakenBack, each.character)


def _point_taken_back(view: CampaignView, due: Obligations, event: e.PointTakenBack) -> None:
    earned = due.earned.get(event.character)
    wanted = earned and taken_back(view.campaign, earned)
    require(
        wanted and (wanted.balance, wanted.amount) == (event.balance, event.amount),
        "wrong_points_taken",
        "that is not what the session gave",
    )
    due.owe(e.PointTakenBack, event.character, -1)


OF_TIDYING: dict[type[e.Event], Callable[[CampaignView, Obligations, Any], None]] = {
    e.CharacterMerged: _merged,
    e.CharacterSplit: _split,
    e.SessionUndone: _session_undone,
    e.PointTakenBack: _point_taken_back,
}
