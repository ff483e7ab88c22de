"""The lines of the log: which events make one, and the words that each can be found by."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.text import letters, task_key
from projections.text.phrases import result_name

_BOOKKEEPING = frozenset(
    {e.PointEarned, e.PointSpent, e.PointReturned, e.DealStruck, e.DealUndone, e.DebtCollected, e.DebtReturned}
    | {e.DcHidden, e.DiceHidden, e.SheetVeiled, e.KeysSealed, e.GroupJudged, e.LockSet, e.LockReleased}
    | {e.PointTakenBack, e.MessagesSkipped}
)
ROLLS = frozenset({e.CheckCalled, e.CheckRolled, e.RollImported})
_TEXTS = ("text", "why", "name", "old", "title", "task", "how", "free")


class Entry(Struct, frozen=True, gc=False):
    event: Any
    check: Check | None

    @property
    def is_roll(self) -> bool:
        """Whether this is a roll's own line, and not a later word about it."""
        return type(self.event) in ROLLS


def _makes_a_line(event: Any) -> bool:
    if type(event) is e.CheckCalled:
        return bool(event.seals or event.call.members)
    return type(event) not in _BOOKKEEPING


def _is_cleared(event: e.Event) -> bool:
    """Clearing a chat is housekeeping, and a line for each of its rolls would bury the log."""
    return type(event) is e.ImportSuperseded and event.fate == "cleared"


def is_out_of_sight(campaign: Campaign, entry: Entry) -> bool:
    """Whether it is about a roll that is erased, or a character or session that went with an undone import."""
    event, check = entry.event, entry.check
    if check:
        return check.is_erased
    if isinstance(event, e.CharacterEvent):
        return campaign.who(event.character) not in campaign.characters
    is_a_sessions = isinstance(event, e.SessionStarted | e.SessionTitled | e.SessionEnded)
    return is_a_sessions and campaign.lost_session(event.session, event.position)


def is_shown(entry: Entry) -> bool:
    event, check = entry.event, entry.check
    if type(event) is e.NoteAdded:
        return not event.is_erased
    if check and type(event) is e.CheckCalled:
        return not check.roll
    # The line about the whole group says it for its members.
    return not (check and check.call.group and type(event) in (e.CheckVoided, e.CheckRevealed))


@lru_cache(maxsize=1024)
def searchable(*texts: str | None) -> str:
    return " ".join(map(letters, " ".join(filter(None, texts)).split()))


def character_tag(character: int) -> str:
    return f"@{character}"


@lru_cache(maxsize=1024)
def skill_tag(skill: str) -> str:
    return f"+{letters(skill)}"


def task_tag(task: str) -> str:
    return f"#{task_key(task)}"


def outcome_tag(outcome: str) -> str:
    return f"={outcome}"


def check_words(check: Check) -> str:
    call, found = check.call, check.found
    skills = [each for each in (call.skill, call.ability, call.also, call.threat, found and found.what) if each]
    if call.kind == "initiative":
        skills.append(call.kind)
    tags = [character_tag(who) for who in call.rollers + call.helpers]
    tags += map(skill_tag, skills)
    if call.task:
        tags.append(f"#{call.task_key}" if call.task_key else task_tag(call.task))
    if outcome := check.outcome:
        tags.append(outcome_tag(outcome))
        if (result := result_name(check)) != outcome:
            tags.append(searchable(result))
    return f" {' '.join(tags)} {searchable(call.task, call.how, found.note if found else None)} "


def event_words(event: e.Event) -> str:
    tasks = event.tasks if isinstance(event, e.SituationChanged) else ()
    tags = [character_tag(event.character)] if isinstance(event, e.CharacterEvent) else list(map(task_tag, tasks))
    labels = [each.label for each in event.mods] if isinstance(event, e.CheckBoosted) else ()
    return f" {' '.join(tags)} {searchable(*[getattr(event, field, None) for field in _TEXTS], *tasks, *labels)} "


def words(entry: Entry) -> str:
    return check_words(entry.check) if entry.check and entry.is_roll else event_words(entry.event)


def _words_ever(check: Check) -> str:
    """Whatever a check could be found by at any time, so that one row serves every --at."""
    if not (check.changes or check.verdict):
        return check_words(check)
    stages = (check.after(count + 1) for count in range(len(check.events)))
    return f" {' '.join(dict.fromkeys(word for stage in stages for word in check_words(stage).split()))} "


def entry_rows(view: CampaignView, events: Iterable[Any]) -> Iterator[tuple[int, int, str]]:
    """The position, check and words of each line that these events add or change."""
    touched: dict[int, None] = {}
    notes: dict[int, tuple[int, str]] = {}
    for event in events:
        kind = type(event)
        if kind in ROLLS or kind is e.GroupJudged or isinstance(event, e.RollEvent | e.CheckAmended | e.DiceHidden):
            touched[event.check] = None
        if kind is e.NoteAdded:
            # One row serves all the versions of a note.
            earlier = filter(None, map(view.archive.event, event.replaces))
            notes[event.first] = (event.check, "".join(map(event_words, (*earlier, event))))
        elif kind not in ROLLS and kind not in _BOOKKEEPING and not _is_cleared(event):
            yield event.position, getattr(event, "check", 0), event_words(event)
    yield from ((position, check, found_by) for position, (check, found_by) in notes.items())
    for check in map(view.check, touched):
        found_by = _words_ever(check)
        for event in check.events:
            if type(event) in ROLLS and _makes_a_line(event):
                yield event.position, check.id, found_by
