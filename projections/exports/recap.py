"""The campaign as a story, by session and scene. Markdown and HTML are two ways to set it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import counted, listed
from projections.documents import history
from projections.exports.excerpt import Chapter, Excerpt
from projections.exports.highlights import Highlights
from projections.index.entries import Entry
from projections.text import phrases
from projections.text.narration import narrate

_ASIDES = (
    e.SituationChanged,
    e.PointsGranted,
    e.RulesSet,
    e.RulesLoaded,
    e.CharacterRenamed,
    e.CharacterMerged,
    e.CharacterSplit,
    e.CharacterRetired,
    e.LockOverridden,
)
_AFTERTHOUGHTS = (e.CheckAmended, e.CheckVoided, e.CheckRevealed, e.NoteAdded, e.ContestSettled)
_TOLD_BY_THE_STRUCK = ("void", "rerolled", "boosted", "amended", "deal", "debt collected")


class Words(Struct, frozen=True):
    kind: Literal["scene", "note", "aside"]
    text: str
    secret: bool = False


class RecapRoll(Struct, frozen=True):
    id: int
    title: str
    how: str | None
    working: str
    verdict: str
    outcome: str | None
    marks: list[str]
    clock: str | None
    """How far into the evening an imported roll was made."""
    struck: list[tuple[str, str]]
    """Each earlier version, with what ended it."""
    gone: str | None
    """Why it doesn't count, if it doesn't."""
    notes: list[tuple[str, bool]]
    members: list["RecapRoll"]
    kind: Literal["roll"] = "roll"


class RecapSession(Struct, frozen=True):
    number: int | None
    heading: str
    facts: list[str]
    highlights: Highlights
    beats: Iterator[Words | RecapRoll]
    fingerprint: str | None


def day(stamp: str) -> str:
    local = datetime.fromisoformat(stamp).astimezone()
    return f"{local.day} {local:%B %Y}"


def heading(chapter: Chapter) -> str:
    if not (session := chapter.session):
        return "Since the last session" if chapter.after else "Before the first session"
    plain = f"Session {session.session}"
    return plain if session.title in (None, plain) else f"{plain}: {session.title}"


def introduction(excerpt: Excerpt, chapters: list[Chapter]) -> str:
    campaign = excerpt.view.campaign
    sessions = [each.session for each in chapters if each.session]
    dated = [each.started for each in sessions if each.started]
    days = list(dict.fromkeys(map(day, dated[:1] + dated[-1:])))
    played = counted(len(sessions), "session") if excerpt.session is None else f"Session {excerpt.session}"
    # An import brings in a character for every name that ever rolled, and is not played under any rulebook.
    if sessions and all(each.imported for each in sessions):
        return f"{played}, from an imported log."
    party = [each.name for each in campaign.characters.values() if not (each.npc or each.retired)]
    party[12:] = [counted(len(party) - 12, "other")] * (len(party) > 12)
    rulebook = campaign.rulebook if excerpt.session is None else excerpt.view.archive.past(excerpt.upto).rulebook
    told = f"{played}{', ' * bool(days)}{' to '.join(days)}, under the {rulebook} rules."
    return f"{told} With {listed(party)}." if party else told


def evenings(excerpt: Excerpt, chapters: list[Chapter]) -> Iterator[RecapSession]:
    """Highlights come before the story, so each session is read twice rather than held."""
    for chapter in chapters:
        highlights, session = Highlights(excerpt.view), chapter.session
        for entry in excerpt.entries(chapter.after, chapter.upto):
            if entry.check and entry.is_roll:
                highlights.add(entry.check)
        if not (session or any(_beats(excerpt, chapter))):
            continue
        facts = [day(session.started)] if session and session.started else []
        facts += [f"Without {listed(session.absent)}"] if session and session.absent else []
        facts += [highlights.summary()] if session else []
        number = session.session if session else None
        yield RecapSession(number, heading(chapter), facts, highlights, _beats(excerpt, chapter), chapter.fingerprint)


def _beats(excerpt: Excerpt, chapter: Chapter) -> Iterator[Words | RecapRoll]:
    for entry in excerpt.entries(chapter.after, chapter.upto):
        if beat := _beat(excerpt.view, chapter, entry):
            yield beat


def _beat(view: CampaignView, chapter: Chapter, entry: Entry) -> Words | RecapRoll | None:
    event, check, session = entry.event, entry.check, chapter.session
    if check and entry.is_roll:
        group = check.call.group
        is_told_with_its_group = group and view.check(group).events[0].position > chapter.after
        return None if is_told_with_its_group else _roll(view, check)
    if isinstance(event, e.SceneEntered):
        return Words("scene", event.name)
    if isinstance(event, e.NoteAdded) and not check:
        return Words("note", event.text, event.is_secret)
    # A later word on a roll is told with that roll, and again in the session in which it was said.
    is_late = check and isinstance(event, _AFTERTHOUGHTS) and (check.rolled_at or event.position) <= chapter.after
    is_joining = isinstance(event, e.CharacterAdded) and not event.npc and bool(chapter.after)
    if is_late or isinstance(event, _ASIDES) or (is_joining and not (session and session.imported)):
        return Words("aside", narrate(view, event), history.is_secret(check, event))
    return None


def _roll(view: CampaignView, check: Check) -> RecapRoll:
    found, marks = check.found, phrases.marks(view.campaign, check)
    gone = found.fate if found and found.fate != "live" else None
    marks = [each for each in marks if each not in (*_TOLD_BY_THE_STRUCK, gone)]
    marks += ["witnessed"] * bool(check.roll and check.roll.origin == "witnessed")
    marks += ["revealed later"] * bool(check.latest(e.CheckRevealed) and not check.call.group)
    changes = (history.cause(view.campaign, check, event) for event in check.changes)
    return RecapRoll(
        check.id,
        phrases.title(view, check),
        None if check.call.group else check.call.how,
        phrases.working(view, check),
        phrases.verdict(view.campaign, check),
        check.outcome,
        marks,
        found.clock if found and ":" in (found.clock or "") else None,
        list(zip(history.struck(view, check), changes, strict=True)),
        history.cause(view.campaign, check, check.latest(e.CheckVoided)) if check.void else gone,
        history.notes(check),
        [_roll(view, part) for member in check.members if (part := view.find(member))],
    )
