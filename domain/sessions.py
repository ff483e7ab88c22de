"""Sessions and scenes."""

from collections.abc import Iterable
from typing import Annotated

from domain.characters.points import earn_point
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import ASK_THE_GM, run
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import Draft
from domain.refusals import Refusal, not_allowed, not_found
from domain.rulebooks import newer_version
from domain.text import task_key, tidy_name, tidy_task


class StartSession(Command, frozen=True):
    """Start a session, and end the one before it. Those present get the points that the rulebook gives."""

    title: Annotated[str | None, means("A title for the evening.")] = None
    absent: Annotated[tuple[str, ...], means("A character who is not there tonight.", "NAME")] = ()


class TitleSession(Command, frozen=True):
    """Give a session a title, or mend the one that it has."""

    title: Annotated[str, means("The title.")]
    session: Annotated[int | None, means("The session. Default: the latest.", "N")] = None


class EnterScene(Command, frozen=True):
    """Move the party on, which ends any fight. Results with no task stand for the scene in which they were rolled."""

    name: Annotated[str, means("The scene.")]


def start_session(draft: Draft, command: StartSession) -> None:
    campaign = draft.campaign
    absent = tuple(each.id for each in campaign.each_named(command.absent) if not each.unseen)
    title = tidy_name(command.title, "title") if command.title else None
    if campaign.session:
        close_session(draft)
    draft.emit(e.SessionStarted(campaign.sessions + 1, title, absent))
    if newer := newer_version(campaign.rules):
        draft.notices.append(f"There is a newer {newer} rulebook, which follows the game's rules more closely.")
        draft.steps.append(run("update it, with sheets and house rules as they are", "rules load", rules=newer))
    for character in campaign.party():
        earn_point(draft, character.id)


def close_session(draft: Draft) -> None:
    draft.emit(e.SessionEnded(ensure_in_session(draft.campaign), draft.campaign.imported_session))


def session_in_play(campaign: Campaign) -> int | None:
    """The open session, unless an import began it."""
    return None if campaign.imported_session else campaign.session


def ensure_may_play(draft: Draft) -> None:
    """Starting a session hands out its points, so a player's idle roll between two evenings must not start one."""
    if draft.by_player and draft.campaign.sessions and not session_in_play(draft.campaign):
        raise not_allowed("session_not_started", "the GM hasn't started the session.", ASK_THE_GM)


def open_session(draft: Draft, is_the_gms_call: bool = False) -> int:
    """The session that a roll belongs to. With none open, one starts."""
    if not session_in_play(draft.campaign):
        if not is_the_gms_call:
            ensure_may_play(draft)
        start_session(draft, StartSession())
    return draft.campaign.sessions


def ensure_in_session(campaign: Campaign) -> int:
    if not campaign.session:
        raise not_allowed("no_open_session", "no session is open.", run("start a session", "session start"))
    return campaign.session


def standing(events: Iterable[e.Event]) -> list[e.Event]:
    """The starts, titles and ends of sessions, less those that were taken back."""
    kept: dict[int, list[e.Event]] = {}
    for event in events:
        if isinstance(event, e.SessionUndone):
            if kept.get(event.session) and kept[event.session][0].position == event.started:
                del kept[event.session]
            if event.reopens and (earlier := kept.get(event.session - 1)):
                earlier[:] = [each for each in earlier if not isinstance(each, e.SessionEnded)]
        elif isinstance(event, e.SessionStarted):
            # The number may have been that of an undone import's session.
            kept[event.session] = [event]
        elif isinstance(event, e.SessionTitled | e.SessionEnded):
            kept.setdefault(event.session, []).append(event)
    return [event for own in kept.values() for event in own]


def no_such_session(session: int) -> Refusal:
    return not_found("unknown_session", f"there is no session {session}.", run("see them", "session list"))


def ensure_session(campaign: Campaign, session: int) -> None:
    if not 1 <= session <= campaign.sessions:
        raise no_such_session(session)


def title_session(draft: Draft, command: TitleSession) -> None:
    session = draft.campaign.sessions if command.session is None else command.session
    ensure_session(draft.campaign, session)
    draft.emit(e.SessionTitled(session, tidy_name(command.title, "title")))


def enter_scene(draft: Draft, command: EnterScene) -> None:
    # Every command loads this module, and most start sooner without the rules of a fight.
    from domain.fights.rounds import end_any_fight

    name = tidy_task(command.name, "scene")
    end_any_fight(draft)
    draft.emit(e.SceneEntered(name, task_key(name)))


DECLARED = (
    declare(
        "session start", StartSession, start_session, "title", example='"Into the crypt" --absent Bo', answer="session"
    ),
    declare("session title", TitleSession, title_session, "title", example='"Into the Crypt"', answer="campaign"),
    declare("scene", EnterScene, enter_scene, "name", example='"The cellar"', answer="campaign"),
)
