"""Taking back an import."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from domain.erasure.record import NAMINGS, ensure_confirmed, in_format_1, record_erasure
from domain.hints import run
from domain.model import events as e
from domain.model.view import CampaignView, Draft
from domain.refusals import final
from domain.sessions import close_session
from domain.text import counted, listed

_MOST_NAMED = 12
_ONLY_FILING = (
    *(e.CharacterAdded, e.CharacterRenamed, e.CharacterRecast, e.CharacterRetired, e.CharacterSplit),
    *(e.PointEarned, e.PointTakenBack),
)
"""What a GM does to tidy up after an import, which is no reason to keep its characters."""


class Addition(Struct):
    """What an import added. It holds no event, since an import may have millions."""

    first: int
    """The import's first position."""
    last: int = 0
    characters: set[int] = set()
    sessions: set[int] = set()
    """Of these and the `characters`, only those for which nothing since has had a use."""
    checks: set[int] = set()
    lines: int = 0
    source: str = ""
    is_erasable: bool = True
    mended: list[tuple[int, int]] = []
    opened: set[int] = set()
    """The positions of the GM's events that were revealed since."""
    is_undone: bool = False

    def take_its_own(self, event: e.Event) -> None:
        self.last = event.position
        if isinstance(event, e.RollImported):
            self.checks.add(event.check)
            self.source, self.is_erasable = self.source or event.source, bool(event.words_hash)
        elif isinstance(event, e.ChatImported):
            self.lines += 1
        elif isinstance(event, e.CharacterAdded):
            self.characters.add(event.character)
        elif isinstance(event, e.SessionStarted):
            self.sessions.add(event.session)
        elif isinstance(event, e.SpreadsheetRead):
            self.mended += event.mended


def events_of(view: CampaignView, first: int) -> Iterator[e.Event]:
    """Those of the command that starts at this position, without holding them all."""
    return takewhile(lambda event: event.command == first, view.archive.all_after(first - 1))


def is_an_import(command: Iterable[e.Event]) -> bool:
    return any(isinstance(event, e.Brought) for event in command)


def used_by(event: e.Event) -> Sequence[int]:
    if isinstance(event, e.CallEvent):
        return event.call.rollers + event.call.helpers + event.call.targets
    if isinstance(event, e.CharacterMerged):
        return (event.character, event.into) if event.shown else ()
    if isinstance(event, e.RollImported):
        return (event.character, *event.targets, *event.fell)
    if isinstance(event, e.ChatImported | e.ChatRetold | e.CharacterEvent) and not isinstance(event, _ONLY_FILING):
        return (event.character,)
    return ()


def _without_the_merged(view: CampaignView, characters: set[int], merges: Sequence[e.CharacterMerged]) -> set[int]:
    """Whoever stays keeps the one they were merged into, and those who are still merged into them."""
    kept = {each.into for each in merges if each.character not in characters}
    kept |= {each.character for each in merges if view.campaign.who(each.character) not in characters}
    return _without_the_merged(view, characters - kept, merges) if kept & characters else characters


def brought_by(view: CampaignView, first: int, sees_secrets: bool = True) -> Addition:
    """`first` is the import's first position. The players may have none of its events."""
    known = view.archive.past(first - 1).characters if first > 1 else {}
    brought, merges = Addition(first), []
    characters = brought.characters
    for event in view.archive.all_after(first - 1):
        if isinstance(event, e.CheckRevealed):
            brought.opened.update(position for position, _ in event.opened)
        if event.command == first:
            brought.take_its_own(event)
            continue
        if not sees_secrets and isinstance(event, e.CharacterAdded):
            # The players can't tell a new character from one whom the import added in secret.
            characters.add(event.character)
        # A retold line is no new use: it goes or stays with the line that it repeats.
        characters.difference_update(() if isinstance(event, e.ChatRetold) else used_by(event))
        if isinstance(event, e.DcHidden | e.OutcomeShown) and event.check not in brought.checks:
            characters.difference_update(event.targets)
        if isinstance(event, e.Brought):
            brought.sessions.discard(event.session)
        elif isinstance(event, e.CharacterMerged):
            merges.append(event)
        elif isinstance(event, e.WordsErased):
            brought.is_undone |= (event.what, event.undone) == ("import", first)
    brought.characters = _without_the_merged(view, characters - known.keys(), merges)
    return brought


def _to_erase(view: CampaignView, brought: Addition) -> Iterator[e.Event]:
    # What it said of an earlier import's rolls is still true, but those that its mended rows replaced count again,
    # unless a later import has mended those rows again.
    restored = {old for old, new in brought.mended if not ((check := view.find(new)) and check.mended)}

    def goes(event: e.Event) -> bool:
        is_its_own = event.command == brought.first
        if isinstance(event, NAMINGS):
            return event.character in brought.characters
        if isinstance(event, e.SessionStarted):
            return is_its_own and event.session in brought.sessions
        if isinstance(event, e.ChatRetold):
            return brought.first <= event.first <= brought.last
        if isinstance(event, e.CheckEvent) and not isinstance(event, e.ChatImported):
            is_a_mend = is_its_own and isinstance(event, e.ImportSuperseded) and event.check in restored
            return is_a_mend or event.check in brought.checks
        return is_its_own

    return (event for event in view.archive.all_after(brought.first - 1) if event.words_salt and goes(event))


def _confirm(draft: Draft, brought: Addition, yes: bool) -> None:
    names = [draft.campaign.own_name(who) for who in sorted(brought.characters)]
    cast = names if len(names) <= _MOST_NAMED else [counted(len(names), "character")]
    evenings = [counted(len(brought.sessions), "session")] if brought.sessions else []
    remarks = [f"It takes with it {listed([*evenings, *cast])}."] if evenings or cast else []
    later = (each for each in draft.archive.all_after(brought.last) if type(each) is e.NoteAdded)
    if notes := sum(each.check in brought.checks and not each.is_erased for each in later):
        remarks.append(f"It erases {counted(notes, 'note')} of yours on its rolls.")
    chat = f" and {counted(brought.lines, 'line')} of chat" if brought.lines else ""
    source = f" from {brought.source}" if brought.source else ""
    ensure_confirmed(yes, f"the import of {counted(len(brought.checks), 'roll')}{chat}{source}", remarks)


def undo_import(draft: Draft, first: int, why: str | None, yes: bool) -> None:
    brought = brought_by(draft, first)
    if not brought.is_erasable:
        raise in_format_1("that import")
    if brought.is_undone:
        raise final("already_undone", f"the import at event {first} is undone already.", run("see the log", "log"))
    _confirm(draft, brought, yes)
    if draft.campaign.session in brought.sessions:
        close_session(draft)
    events, sessions = _to_erase(draft, brought), tuple(sorted(brought.sessions))
    record_erasure(draft, "import", events, why, first, brought.characters, sessions, brought.opened)
