"""A session's summary, and the end of a session, at which one is often written."""

from typing import Annotated

from domain.commands import Command, means
from domain.declarations import declare
from domain.erasure.notes import replacement
from domain.hints import run
from domain.model import events as e
from domain.model.view import Draft
from domain.refusals import not_allowed
from domain.sessions import close_session, ensure_in_session
from domain.story.filing import filed_under, start_of, summary_in
from domain.text import tidy_text


class WriteSummary(Command, frozen=True):
    """Write a session's summary, or replace the one that it has. The players see it."""

    text: Annotated[str, means("The summary. It may have Markdown's paragraphs, emphasis, lists and links.")]
    session: Annotated[int | None, means("The session. Default: the latest.", "N")] = None


class EndSession(Command, frozen=True):
    """End the session, and give its fingerprint for the group's chat."""

    summary: Annotated[str | None, means("What happened, in a few sentences. The players see it.", "TEXT")] = None


def write_summary(draft: Draft, command: WriteSummary) -> None:
    session = draft.campaign.sessions if command.session is None else command.session
    if not draft.campaign.sessions:
        raise not_allowed("no_session_yet", "there is no session to sum up yet.", run("start one", "session start"))
    start_of(draft, session)
    text = tidy_text(command.text, "summary")
    if earlier := summary_in(filed_under(draft, session)):
        draft.emit(replacement(draft, earlier.position, text))
    else:
        draft.emit(e.SummaryWritten(0, text, session=session))


def end_session(draft: Draft, command: EndSession) -> None:
    session = ensure_in_session(draft.campaign)
    if command.summary and command.summary.strip():
        write_summary(draft, WriteSummary(command.summary, session))
    close_session(draft)


DECLARED = (
    declare("session end", EndSession, end_session, "", example="", answer="session"),
    declare(
        "session summary", WriteSummary, write_summary, "text", example='"They broke the gate."', answer="campaign"
    ),
)
