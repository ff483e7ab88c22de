"""Taking back an import."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from domain.erasure.record import NAMINGS, ensure_confirmed, in_format_1, record_erasure
from domain.hints import run
from domain.model import events as e
from domain.model.view import CampaignView, Draft
from domain.refusals import final
from domain.text import counted, listed

_MOST_NAMED = 12
_ONLY_FILING = (
    *(e.CharacterAdded, e.CharacterRenamed, e.CharacterRecast, e.CharacterRetired, e.CharacterSplit),
    *(e.PointEarned, e.PointTakenBack),
)
"""What a GM does to tidy up after an import, which is no reason to keep its characters."""


class Addition(Struct):
    """What an import added, and nothing since has had a use for."""

    events: list[e.Event]
    characters: set[int]
    sessions: set[int]


def is_an_import(command: Iterable[e.Event]) -> bool:
    return any(isinstance(event, e.Brought) for event in command)


def _used_by(event: e.Event) -> Sequence[int]:
    if isinstance(event, e.CallEvent):
        return event.call.rollers + event.call.helpers + event.call.targets
    if isinstance(event, e.CharacterMerged):
        return (event.character, event.into) if event.shown else ()
    if isinstance(event, e.RollImported):
        return (event.character, *event.targets, *event.fell)
    if isinstance(event, e.ChatImported | e.CharacterEvent) and not isinstance(event, _ONLY_FILING):
        return (event.character,)
    return ()


def _without_the_merged(view: CampaignView, characters: set[int], merges: Sequence[e.CharacterMerged]) -> set[int]:
    """Whoever stays keeps the one they were merged into, and those who are still merged into them."""
    kept = {each.into for each in merges if each.character not in characters}
    kept |= {each.character for each in merges if view.campaign.who(each.character) not in characters}
    return _without_the_merged(view, characters - kept, merges) if kept & characters else characters


def brought_by(view: CampaignView, first: int, command: Sequence[e.Event], sees_secrets: bool = True) -> Addition:
    """`first` is the import's first position. The players may have none of its events."""
    known = view.archive.past(first - 1).characters if first > 1 else {}
    characters = {each.character for each in command if isinstance(each, e.CharacterAdded)} - known.keys()
    sessions = {each.session for each in command if isinstance(each, e.SessionStarted)}
    checks = {each.check for each in command if isinstance(each, e.RollImported)}
    events, merges = list(command), []
    for event in view.archive.all_after(command[-1].position if command else first):
        if not sees_secrets and isinstance(event, e.CharacterAdded) and event.character not in known:
            # The players can't tell a new character from one whom the import added in secret.
            characters.add(event.character)
        characters.difference_update(_used_by(event))
        if isinstance(event, e.DcHidden | e.OutcomeShown) and event.check not in checks:
            characters.difference_update(event.targets)
        if isinstance(event, e.Brought):
            sessions.discard(event.session)
        elif isinstance(event, e.CharacterMerged):
            merges.append(event)
        elif isinstance(event, NAMINGS) or (isinstance(event, e.CheckEvent) and event.check in checks):
            events.append(event)
    characters = _without_the_merged(view, characters, merges)
    events = [each for each in events if not isinstance(each, NAMINGS) or each.character in characters]
    events = [each for each in events if not isinstance(each, e.SessionStarted) or each.session in sessions]
    return Addition([each for each in events if each.words_salt], characters, sessions)


def _replaced_by(view: CampaignView, command: Sequence[e.Event]) -> set[int]:
    """The earlier rolls of the rows that an import mended, unless a later one has mended those rows again."""
    mended = (pair for each in command if isinstance(each, e.SpreadsheetRead) for pair in each.mended)
    return {old for old, new in mended if not ((check := view.find(new)) and check.mended)}


def undo_import(draft: Draft, command: Sequence[e.Event], why: str | None, yes: bool) -> None:
    first, campaign = command[0].command, draft.campaign
    rolls = [event for event in command if isinstance(event, e.RollImported)]
    if rolls and not rolls[0].words_hash:
        raise in_format_1("that import")
    erasures = (each for each in draft.archive.all_after(first) if isinstance(each, e.WordsErased))
    if any(each.what == "import" and each.undone == first for each in erasures):
        raise final("already_undone", f"the import at event {first} is undone already.", run("see the log", "log"))
    brought = brought_by(draft, first, command)
    own = {roll.check for roll in rolls}
    # What it said of an earlier import's rolls is still true, but those that its mended rows replaced count again.
    restored = _replaced_by(draft, command)
    events = [
        each
        for each in brought.events
        if not isinstance(each, e.CheckEvent)
        or each.check in own
        or isinstance(each, e.ChatImported)
        or (each.check in restored and isinstance(each, e.ImportSuperseded))
    ]
    names = [campaign.own_name(who) for who in sorted(brought.characters)]
    cast = names if len(names) <= _MOST_NAMED else [counted(len(names), "character")]
    evenings = [counted(len(brought.sessions), "session")] if brought.sessions else []
    source = next((f" from {roll.source}" for roll in rolls if roll.source), "")
    remarks = [f"It takes with it {listed([*evenings, *cast])}."] if evenings or cast else []
    if notes := sum(isinstance(each, e.NoteAdded) and each.command != first for each in events):
        remarks.append(f"It erases {counted(notes, 'note')} of yours on its rolls.")
    lines = sum(isinstance(event, e.ChatImported) for event in command)
    chat = f" and {counted(lines, 'line')} of chat" if lines else ""
    ensure_confirmed(yes, f"the import of {counted(len(rolls), 'roll')}{chat}{source}", remarks)
    if campaign.session in brought.sessions:
        draft.emit(e.SessionEnded(campaign.sessions))
    record_erasure(draft, "import", events, why, first, brought.characters, tuple(sorted(brought.sessions)))
