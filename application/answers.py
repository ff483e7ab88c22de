"""The answer to a command. It is made from the events alone, so a repeated request gets the same one."""

from collections.abc import Iterator, Sequence
from string import digits
from typing import Any

from domain.log.chain import GM, fingerprint
from domain.model import events as e
from domain.model.check import Check
from domain.model.mentions import named_task_key
from domain.model.view import CampaignView
from domain.text import counted, is_slip, listed
from domain.verify.receipts import receipt_for
from infrastructure.store.archive import StoredArchive
from projections.documents.audit import later_checks
from projections.documents.state import Document, character_document, check_document, lock_documents, rules_document
from projections.text import phrases
from projections.text.narration import narrate, no_second_try

IDLE_DAYS = 3
_DAY = 86_400_000
_SUBJECTS = (e.CheckCalled, e.RollEvent, e.CheckAmended, e.CheckVoided, e.CheckRevealed, e.ContestSettled)
_SHOWN_BY_THE_ROLL = (
    e.CheckCalled,
    e.RollEvent,
    e.CheckAmended,
    e.DcHidden,
    e.SheetVeiled,
    e.KeysSealed,
    e.GroupJudged,
)


def answer(view: CampaignView, archive: StoredArchive, recorded: Sequence[e.Event]) -> Document:
    events = [event for event in recorded if archive.audience == GM or not event.salt]
    subject = next((event for event in events if isinstance(event, _SUBJECTS)), None)
    if subject:
        document = _about_a_roll(view, archive, view.check(subject.check), subject, recorded[0])
    else:
        document = _about_the_table(view, archive, events)
    told = [
        {"type": e.TAGS[type(event)], "text": narrate(view, event), "secret": bool(event.salt)}
        for event in _worth_telling(events, subject)
    ]
    return {"notices": []} | document | {"position": archive.position, "told": told}


def _worth_telling(events: Sequence[Any], subject: e.CheckEvent | None) -> Iterator[e.Event]:
    undoing = any(isinstance(event, e.CommandUndone | e.CheckVoided) for event in events)
    for event in events:
        if isinstance(event, e.LockSet):
            if undoing and not (subject and event.check == subject.check):
                yield event
        elif isinstance(event, e.CheckVoided | e.CheckRevealed):
            if event is subject:
                yield event
        elif not isinstance(event, (*_SHOWN_BY_THE_ROLL, e.LockReleased)):
            yield event


def _about_a_roll(
    view: CampaignView, archive: StoredArchive, check: Check, subject: e.Event, first: e.Event
) -> Document:
    document = check_document(view, check)
    notices = []
    if check.call.who in view.campaign.characters:
        document["points"] = view.campaign.characters[check.call.who].points
    if check.call.group:
        document["whole"] = phrases.line(view, view.whole(check))
    if isinstance(subject, e.CheckAmended | e.CheckVoided):
        later = document["later"] = later_checks(view, check)
        notices += [f"Later checks on the same task: {listed(f'#{each}' for each in later)}."] * bool(later)
    if isinstance(subject, e.CheckCalled) and subject.seals:
        pinned = document["fingerprint"] = fingerprint(archive.position, archive.link(archive.position))
        document["post"] = _post(view, check, pinned)
    if isinstance(subject, e.CheckRolled | e.CheckRerolled) and subject.witness:
        document["receipt"] = str(receipt_for(check, subject, archive))
    if isinstance(subject, e.CheckCalled) and archive.audience == GM:
        notices += _near_tasks(view, archive, check)
    if isinstance(first, e.CommandUndone) and (warning := no_second_try(first)):
        notices.append(warning)
    if check.rolled_at >= first.position:
        notices += _idle(view)
    return document | {"notices": notices}


def _post(view: CampaignView, check: Check, pinned: str) -> str:
    """The line for the player, so it is worded from the call as the table got it."""
    called = check.events[0]
    terms = phrases.formula(called.call) + phrases.against(called.call)
    return f"#{check.id} {phrases.title(view, check)}: {terms}. Keep {pinned}, then answer with any word."


def _near_tasks(view: CampaignView, archive: StoredArchive, check: Check) -> list[str]:
    if not (check.call.task_key and check.call.is_attempt and check.call.locking):
        return []
    key = named_task_key(check.call.task_key)
    for other, held_by in archive.neighbours(key, check.id):
        if other.startswith("t:") and _is_close(key[2:], other[2:]) and (lock := archive.lock(held_by)):
            return [f'"{lock.task}" has a result that stands (#{held_by}). If this is the same task: letitroll undo']
    return []


def _is_close(one: str, other: str) -> bool:
    if one == other or not (one in other or other in one or is_slip(one, other)) or min(len(one), len(other)) < 4:
        return False
    # "door 1" and "door 2" are told apart on purpose.
    return not (one[-1].isdigit() and other[-1].isdigit() and one.rstrip(digits) == other.rstrip(digits))


def _idle(view: CampaignView) -> list[str]:
    days = (view.campaign.played - view.campaign.played_before) // _DAY
    if days < IDLE_DAYS:
        return []
    idle = f"Session {view.campaign.session} had no roll for {counted(days, 'day')}."
    return [f"{idle} If this is a new evening: letitroll session start"]


def _about_the_table(view: CampaignView, archive: StoredArchive, events: Sequence[e.Event]) -> Document:
    campaign, main = view.campaign, events[0] if events else None
    document: Document = {"campaign": campaign.name, "session": campaign.session, "scene": campaign.scene}
    people = dict.fromkeys(event.character for event in events if isinstance(event, e.CharacterEvent))
    characters = [character_document(campaign, campaign.characters[each]) for each in people]
    document["characters"] = {each["name"]: each for each in characters}
    if len(characters) == 1 and not isinstance(main, e.CampaignCreated | e.SessionStarted | e.SessionEnded):
        document |= characters[0]
    if isinstance(main, e.CampaignCreated | e.RulesSet | e.SkillPaired):
        document |= rules_document(campaign) | {"campaign_id": archive.stream.campaign}
    if isinstance(main, e.SessionEnded):
        pinned = document["fingerprint"] = fingerprint(main.position, archive.link(main.position))
        document["post"] = f"{campaign.name}, end of session {main.session}. Fingerprint: {pinned}"
    if isinstance(main, e.SituationChanged):
        released = {event.check for event in events if isinstance(event, e.LockReleased)}
        before = StoredArchive(archive.stream, main.position, archive.audience)
        document["released"] = lock_documents(campaign, filter(None, map(before.lock, sorted(released))))
    if any(isinstance(event, e.PointsGranted) for event in events) and not campaign.is_on("heroic-points"):
        document["notices"] = ["Heroic points are off, so nobody can spend one: letitroll rules set heroic-points=on"]
    return document
