"""The answer to a command. It rests only on the command's kind and events, so a repeated request gets the same one."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from domain.checks.damage import save_allowed_by
from domain.checks.rolls import is_for_each
from domain.checks.secrecy import as_told
from domain.commands import Command
from domain.decisions import declaration_of
from domain.declarations import AnswerKind
from domain.effects.uses import kept_in_secret
from domain.fights.order import in_order
from domain.hints import Blank, Step, consult, run
from domain.log.chain import GM
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.index_keys import named_task_key
from domain.model.view import CampaignView
from domain.text import capitalised, counted, is_slip, listed
from infrastructure.store.archive import StoredArchive
from projections.documents.answers import (
    Answer,
    CampaignAnswer,
    ChangeAnswer,
    CharacterAnswer,
    FightAnswer,
    RollAnswer,
    RulesAnswer,
    SessionAnswer,
    Told,
)
from projections.documents.character import character_document
from projections.documents.fight import fight_document, tally_text
from projections.documents.later_tries import later_checks
from projections.documents.locks import LockDocument, lock_documents
from projections.documents.roll import roll_document
from projections.documents.rules import rules_document
from projections.text import phrases
from projections.text.narration import earned_together, narrate, no_second_try

IDLE_DAYS = 3
_DIGITS = "0123456789"
_DAY = 86_400_000
_SUBJECTS = (
    e.CheckCalled,
    e.RollEvent,
    e.CheckAmended,
    e.CheckVoided,
    e.CheckRevealed,
    e.ContestSettled,
    e.AppealEvent,
    e.Starred,
)
_SHOWN_BY_THE_ROLL = (
    e.CheckCalled,
    e.RollEvent,
    e.CheckAmended,
    e.DcHidden,
    e.SheetVeiled,
    e.KeysSealed,
    e.GroupJudged,
    e.FightJoined,
)
ANSWERS: dict[AnswerKind, tuple[type[Answer], ...]] = {
    "roll": (RollAnswer,),
    "character": (CharacterAnswer, CampaignAnswer),
    "rules": (RulesAnswer,),
    "session": (SessionAnswer,),
    "change": (ChangeAnswer,),
    "fight": (FightAnswer,),
    "campaign": (CampaignAnswer,),
    "roll or campaign": (RollAnswer, CampaignAnswer),
}
"""The documents of each kind of answer. Where there are two, the first is for one roll or one character."""


def answer(command: Command, view: CampaignView, archive: StoredArchive, recorded: Sequence[e.Event]) -> Answer:
    kinds = ANSWERS[declaration_of(command).answer]
    events = [event for event in recorded if archive.audience == GM or not event.is_secret]
    subject = next((event for event in events if isinstance(event, _SUBJECTS) and _is_about_a_roll(event)), None)
    told = [
        Told(e.TAGS[type(event)], narrate(view, event), event.is_secret)
        for event in _worth_telling(view, events, subject)
    ]
    if len(earned := [event for event in events if isinstance(event, e.PointEarned)]) > 1:
        together = earned_together(view.campaign, earned)
        for each in (each for each in told if each.type == e.TAGS[e.PointEarned]):
            each.together = together
    if subject and RollAnswer in kinds:
        about_a_roll = _about_a_roll(view, archive, subject, recorded, told)
        if is_for_each(command) or declaration_of(command).name == "initiative":
            _add_each_roll(about_a_roll, view, events)
        return about_a_roll
    campaign = view.campaign
    about = _about_the_campaign(campaign, archive.position, events, told)
    if CharacterAnswer in kinds and len(about.characters) == 1:
        [character] = about.characters.values()
        return CharacterAnswer(**asdict(about), **asdict(character))
    if RulesAnswer in kinds:
        # A roll starts sooner without it.
        from domain.campaigns.carry_over import dropped

        about.notices += dropped(archive, events)
        return RulesAnswer(**asdict(about), **asdict(rules_document(campaign)), campaign_id=archive.stream.campaign)
    if FightAnswer in kinds:
        return FightAnswer(**asdict(about), **asdict(fight_document(view)))
    if SessionAnswer in kinds:
        return _about_a_session(about, archive, events)
    if ChangeAnswer in kinds:
        return ChangeAnswer(**asdict(about), released=_released(campaign, archive, events))
    return about


def _is_about_a_roll(event: e.CheckEvent) -> bool:
    return not (isinstance(event, e.Starred) and event.line)


def _worth_telling(view: CampaignView, events: Sequence[Any], subject: e.CheckEvent | None) -> Iterator[e.Event]:
    undoing = any(isinstance(event, e.CommandUndone | e.CheckVoided) for event in events)
    last_turn = next((event for event in reversed(events) if isinstance(event, e.TurnPassed)), None)
    for event in events:
        if isinstance(event, e.LockSet):
            if undoing and not (subject and event.check == subject.check):
                yield event
        elif isinstance(event, e.CheckVoided | e.CheckRevealed):
            if event is subject or (isinstance(event, e.CheckVoided) and not view.check(event.check).call.group):
                yield event
        elif isinstance(event, e.TurnPassed):
            if event is last_turn:
                yield event
        elif not isinstance(event, (*_SHOWN_BY_THE_ROLL, e.LockReleased)):
            yield event


def _about_a_roll(
    view: CampaignView, archive: StoredArchive, subject: e.CheckEvent, recorded: Sequence[e.Event], told: list[Told]
) -> RollAnswer:
    check = view.check(subject.check)
    answer = RollAnswer(
        **asdict(roll_document(view, check)), notices=[], steps=[], position=archive.position, told=told
    )
    if check.call.who:
        answer.points = view.campaign.character(check.call.who).points
    if spent := next((event for event in recorded if type(event) is e.PointSpent), None):
        answer.spent = phrases.price(view.campaign.book.points, spent.points)
    if check.call.group:
        answer.whole = phrases.line(view, view.whole(check))
    if isinstance(subject, e.CheckVoided) or (isinstance(subject, e.CheckAmended) and subject.purpose == "mend"):
        answer.later = later_checks(view, check)
        if answer.later:
            answer.notices.append(f"Later checks on the same task: {listed(f'#{each}' for each in answer.later)}.")
    if isinstance(subject, e.CheckRerolled) and subject.lost:
        answer.notices.append(f"{phrases.reroll_remarks(check, subject)[-1]}, so the earlier throw stands.")
    is_an_addition = isinstance(subject, e.CheckAmended) and subject.purpose == "addition"
    if is_an_addition or (isinstance(subject, e.CheckCalled) and subject.seals):
        answer.fingerprint = archive.fingerprint(archive.position)
        answer.post = _post(view, check, answer.fingerprint)
    if isinstance(subject, e.CheckRolled | e.CheckRerolled) and subject.witness:
        # Loading the judge of receipts would slow every command that has none.
        from domain.verify.receipts import receipt_for

        answer.receipt = str(receipt_for(check, subject, archive))
    if isinstance(subject, e.CheckCalled) and archive.audience == GM and (near := _near_task(archive, check)):
        answer.notices.append(f'"{near.task}" has a result that stands (#{near.check}), and may be the same task.')
        answer.steps.append(run("undo this roll", "undo", event=archive.position))
    if archive.audience == GM:
        for notice, step in _next_for_the_gm(view, subject, recorded):
            answer.notices.append(notice)
            answer.steps.append(step)
    if (
        check.call.threat
        and view.campaign.fight
        and (tally := fight_document(view).death_saves.get(answer.character or ""))
    ):
        answer.notices.append(f"{answer.character} has {tally_text(tally)}.")
    for event in recorded:
        if type(event) is e.CommandUndone and (warning := no_second_try(view, event)):
            answer.notices.append(warning)
    if check.rolled_at >= recorded[0].position and (idle := _idle(view)):
        answer.notices.append(idle)
        if archive.audience == GM:
            answer.steps.append(run("start a new session", "session start"))
    return answer


def _next_for_the_gm(
    view: CampaignView, subject: e.CheckEvent, recorded: Sequence[e.Event]
) -> Iterator[tuple[str, Step]]:
    """What a command leaves for the GM to do: a notice, and the step that sees to it."""
    check = view.check(subject.check)
    if isinstance(subject, e.CheckCalled | e.CheckRolled) and (save := save_allowed_by(view, check)):
        hidden = {"hide_dc": True} if save.hide_dc else {}
        step = run(
            "roll the save", "save", who=",".join(save.who) or Blank("WHO"), what=save.what, dc=save.dc, **hidden
        )
        yield f"It allows a {save.what} save against DC {save.dc}.", step
    for character, name in kept_in_secret(view, recorded):
        step = run("end it when that is safe", "effect end", who=character.name, name=name)
        yield f"{character.name} keeps {name}, since its end would give the secret roll away.", step
    for appeal in check.appeals if isinstance(subject, e.AppealRuled) and subject.upheld else ():
        if appeal.ruling and appeal.ruling.position == subject.position and not appeal.event.has_a_proposal:
            yield (
                f"The appeal proposed no correction, so #{check.id} is as it was.",
                consult("mend it", "amend", id=check.id),
            )


def _add_each_roll(answer: RollAnswer, view: CampaignView, events: Sequence[e.Event]) -> None:
    checks = [view.check(event.check) for event in events if isinstance(event, e.CheckCalled)]
    answer.rolls = [roll_document(view, check) for check in checks]
    if answer.kind == "initiative":
        rolled = in_order(view.campaign, (check for check in checks if check.roll))
        answer.order = [view.campaign.name_of(check.call.who) for check in rolled]
        if (whole := fight_document(view).order) and whole != answer.order:
            answer.notices.append(f"The fight's order is now {', '.join(whole)}.")
    if answer.fingerprint:
        answer.post = "\n".join(_post(view, check, answer.fingerprint) for check in checks)


def _post(view: CampaignView, check: Check, pinned: str) -> str:
    """The line for the player, so it is worded from the call as the players got it."""
    call = as_told(check.call)
    terms = phrases.formula(call) + phrases.against(call)
    return f"#{check.id} {phrases.title(view, check)}: {terms}. Keep {pinned}, then answer with any word."


def _near_task(archive: StoredArchive, check: Check) -> e.LockSet | None:
    """A lock on a task whose name is nearly that of this check's."""
    if not (check.call.task_key and check.call.is_attempt and check.call.locking):
        return None
    task, prefix = check.call.task_key, named_task_key("")
    for key, held_by in archive.neighbours(named_task_key(task), check.id):
        if key.startswith(prefix) and _is_close(task, key.removeprefix(prefix)) and (lock := archive.lock(held_by)):
            return lock
    return None


def _is_close(one: str, other: str) -> bool:
    if one == other or not (one in other or other in one or is_slip(one, other)) or min(len(one), len(other)) < 4:
        return False
    # "door 1" and "door 2" are told apart on purpose.
    return not (one[-1].isdigit() and other[-1].isdigit() and one.rstrip(_DIGITS) == other.rstrip(_DIGITS))


def _idle(view: CampaignView) -> str | None:
    days = (view.campaign.played - view.campaign.played_before) // _DAY
    if days < IDLE_DAYS:
        return None
    return f"Session {view.campaign.session} had no roll for {counted(days, 'day')}, so this may be a new evening."


def _about_the_campaign(
    campaign: Campaign, position: int, events: Sequence[e.Event], told: list[Told]
) -> CampaignAnswer:
    people = dict.fromkeys(campaign.who(event.character) for event in events if isinstance(event, e.CharacterEvent))
    characters = [character_document(campaign, campaign.characters[each]) for each in people]
    notices, steps = [], []
    if any(isinstance(event, e.PointsGranted) for event in events) and not campaign.is_on("heroic-points"):
        notices = [f"{capitalised(campaign.book.points.plural)} are off, so nobody can spend one."]
        steps = [run("turn them on", "rules set", switches=("heroic-points=on",))]
    return CampaignAnswer(
        campaign=campaign.name,
        session=campaign.session,
        scene=campaign.scene,
        characters={each.name: each for each in characters},
        notices=notices,
        steps=steps,
        position=position,
        told=told,
    )


def _about_a_session(about: CampaignAnswer, archive: StoredArchive, events: Sequence[e.Event]) -> SessionAnswer:
    answer = SessionAnswer(**asdict(about))
    if ended := next((event for event in events if isinstance(event, e.SessionEnded)), None):
        answer.fingerprint = archive.fingerprint(ended.position)
        answer.post = end_of_session(about.campaign, ended.session, answer.fingerprint)
    return answer


def end_of_session(campaign: str, session: int, pinned: str) -> str:
    return f"{campaign}, end of session {session}. Fingerprint: {pinned}"


def _released(campaign: Campaign, archive: StoredArchive, events: Sequence[e.Event]) -> list[LockDocument]:
    if not (released := {event.check for event in events if isinstance(event, e.LockReleased)}):
        return []
    before = StoredArchive(archive.stream, events[0].position, archive.audience)
    return lock_documents(campaign, filter(None, map(before.lock, sorted(released))))
