"""The campaign as a story, by session and scene. Markdown and HTML are two ways to set it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, Literal

from msgspec import Struct

from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import counted, listed
from projections.documents import history
from projections.exports.excerpt import Chapter, Excerpt
from projections.exports.highlights import Highlights
from projections.index.entries import Entry
from projections.story.book import Book
from projections.story.documents import Story, TurningPoint
from projections.text import phrases
from projections.text.modifiers import named_modifiers
from projections.text.narration import narrate

GMS_COPY = "This is the GM's copy. It shows any secrets."
_MOST_HELD = 5_000
"""A session of more events than this is read twice, rather than held."""
_MOST_BYTES_HELD = 32 * 2**20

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
    modifiers: str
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
    beats: Iterable[Words | RecapRoll]
    fingerprint: str | None


def day(stamp: str) -> str:
    local = datetime.fromisoformat(stamp).astimezone()
    return f"{local.day} {local:%B %Y}"


def heading(chapter: Chapter) -> str:
    if not (session := chapter.session):
        return "Since the last session" if chapter.after else "Before the first session"
    return session.name


def _is_imported(chapters: list[Chapter]) -> bool:
    """An import brings in a character for every name that ever rolled, and is not played under any rulebook."""
    sessions = [each.session for each in chapters if each.session]
    return bool(sessions) and all(each.imported for each in sessions)


def played(excerpt: Excerpt, chapters: list[Chapter]) -> str:
    """What was played, when, and under which rules."""
    sessions = [each.session for each in chapters if each.session]
    what = heading(chapters[0]) if excerpt.session and chapters else counted(len(sessions), "session")
    if _is_imported(chapters):
        return f"{what}, from an imported log."
    dated = [each.started for each in sessions if each.started]
    days = " to ".join(dict.fromkeys(map(day, dated[:1] + dated[-1:])))
    campaign = excerpt.view.campaign if excerpt.session is None else excerpt.view.archive.past(excerpt.upto)
    return ", ".join(filter(None, (what, days, f"under the {campaign.rulebook} rules.")))


def where(point: TurningPoint, excerpt: Excerpt) -> str:
    is_one_of_many = point.session and excerpt.session is None and excerpt.view.campaign.sessions > 1
    return f"session {point.session}" if is_one_of_many else ""


def ways_to_check(fingerprint: str) -> list[tuple[str, str]]:
    """What a player can do with the fingerprint: some words, and the command that they lead up to, if any."""
    return [
        ("On your seat, tap the badge at the top. “Download the log” there gives you the players' log.", ""),
        (
            "With no seat, ask the GM for the players' log, a jsonl file. Drop it into the checker page, with your "
            "receipts or this fingerprint. That page works offline, and anyone with letitroll can make it:",
            "letitroll checker -o checker.html",
        ),
        (
            "In a terminal, with that log saved as players.jsonl, this also judges the rules again:",
            f"letitroll verify players.jsonl --fingerprint {fingerprint}",
        ),
    ]


def write(
    excerpt: Excerpt,
    chapters: list[Chapter],
    opening: Callable[[Story], Iterable[str]],
    rest: Callable[[Iterator[RecapSession]], Iterable[str]],
    out: BinaryIO,
) -> None:
    """The opening sums up all the rolls. So that they are read only once, the rest is set first, and waits for it."""
    with SpooledTemporaryFile(_MOST_BYTES_HELD) as waiting:
        for part in rest(_evenings(excerpt, chapters)):
            waiting.write(part.encode())
        out.writelines(part.encode() for part in opening(Book(excerpt).numbers()))
        waiting.seek(0)
        copyfileobj(waiting, out)


def _evenings(excerpt: Excerpt, chapters: list[Chapter]) -> Iterator[RecapSession]:
    for chapter in chapters:
        highlights, session = Highlights(excerpt.view), chapter.session
        entries = _counted(excerpt.entries(chapter.after, chapter.upto), highlights)
        beats: Iterable[Words | RecapRoll] = _beats(excerpt, chapter, entries)
        if excerpt.is_brief:
            beats = list(_notes_by_scene(beats))
        elif chapter.upto - chapter.after <= _MOST_HELD:
            beats = list(beats)
        else:
            deque(entries, maxlen=0)
            beats = _beats(excerpt, chapter, excerpt.entries(chapter.after, chapter.upto))
        if not (session or beats):
            continue
        facts = [day(session.started)] if session and session.started else []
        facts += [f"Without {listed(session.absent)}"] if session and session.absent else []
        facts += [highlights.summary()] if session else []
        number = session.session if session else None
        yield RecapSession(number, heading(chapter), facts, highlights, beats, chapter.fingerprint)


def _counted(entries: Iterable[Entry], highlights: Highlights) -> Iterator[Entry]:
    for entry in entries:
        if entry.check and entry.is_roll:
            highlights.add(entry.check)
        yield entry


def _beats(excerpt: Excerpt, chapter: Chapter, entries: Iterable[Entry]) -> Iterator[Words | RecapRoll]:
    for entry in entries:
        if not (excerpt.is_brief and entry.check) and (beat := _beat(excerpt.view, chapter, entry)):
            yield beat


def _notes_by_scene(beats: Iterable[Words | RecapRoll]) -> Iterator[Words | RecapRoll]:
    """Without its rolls, a scene in which no note was made would be a bare heading."""
    waiting: list[Words | RecapRoll] = []
    for beat in beats:
        if beat.kind == "scene":
            waiting = [beat]
        elif beat.kind == "note":
            yield from (*waiting, beat)
            waiting = []


def _beat(view: CampaignView, chapter: Chapter, entry: Entry) -> Words | RecapRoll | None:
    event, check, session = entry.event, entry.check, chapter.session
    if check and entry.is_roll:
        group = check.call.group
        is_told_with_its_group = group and view.check(group).events[0].position > chapter.after
        return None if is_told_with_its_group else _roll(view, check)
    if isinstance(event, e.SceneEntered):
        return Words("scene", event.name)
    if isinstance(event, e.ChatImported):
        return Words("aside" if event.style == "out of character" else "note", narrate(view, event), event.is_secret)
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
    if check.roll and check.roll.origin == "witnessed":
        marks.append("witnessed")
    if check.opened and not (check.call.group or check.latest(e.CheckRevealed).by_import):
        marks.append("revealed later")
    changes = (history.cause(view.campaign, check, event) for event in check.changes if history.strikes_through(event))
    return RecapRoll(
        check.id,
        phrases.title(view, check),
        None if check.call.group else check.call.how,
        phrases.working(view, check),
        named_modifiers(check),
        phrases.verdict(view.campaign, check),
        check.outcome,
        marks,
        found.clock if found and ":" in (found.clock or "") else None,
        list(zip(history.struck(view, check), changes, strict=True)),
        history.why_void(view.campaign, check) if check.void else gone,
        history.notes(check),
        [_roll(view, part) for member in check.members if (part := view.find(member))],
    )
