"""All that bears on one roll, for settling a dispute."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from domain.dice.judge import throw_of
from domain.dice.odds import Odds, odds
from domain.dice.second_odds import with_a_reroll
from domain.found_rolls import FoundRoll, Gone
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.index_keys import overwritten_key
from domain.model.view import CampaignView
from domain.notation.formulas import asked_in
from domain.notation.parser import parsed
from domain.notation.spelling import die_name
from domain.terms import THE_GMS_SHEET, Origin
from domain.text import listed
from projections.documents import history
from projections.documents.actors import named_actor
from projections.documents.later_tries import later_checks
from projections.documents.roll import AnyOrigin, RollDocument, roll_document
from projections.documents.times import stamp
from projections.luck.throws import first_throw
from projections.text import phrases
from projections.text.modifiers import AuditedModifier, AuditedNumber, modifiers_of, named_numbers
from projections.text.narration import ORIGINS, narrate, reach, sheet_text

_TERMS = ("technical", "trained_only", "solo", "each", "binary", "repeatable", "pressure", "risky")


class HistoryStep(Struct, kw_only=True):
    """An event that bears on a roll. It is `struck` if a later one replaced its result."""

    position: int
    time: str | None
    actor: str
    by: str
    """The same, with a player named in place of their seat's id."""
    type: str
    text: str
    secret: bool
    imported_at: str | UnsetType | None = UNSET
    struck: bool | UnsetType = UNSET


class Face(Struct):
    """A die that was rolled. `source` is its origin in words."""

    die: str
    sides: int | None
    face: int | None
    kept: bool
    origin: AnyOrigin
    source: str
    label: str = ""
    """That of its term, like "stress"."""


class ImportSource(Struct):
    file: str
    where: str
    formula: str | None


class Called(Struct):
    by: str
    time: str | None
    event: int


class RulesThen(Struct):
    rulebook: str
    switches: dict[str, str]


class AuditedOdds(Odds, frozen=True):
    with_reroll: float | None
    """The chance of success for someone who rerolls anything less, unless that would take too long to count."""


class AuditedLock(Struct):
    on: str
    stands: bool
    released_by: str | None


class Instant(Struct, tag="time"):
    """A time, which each front spells in its reader's time zone."""

    time: str


class RollLink(Struct, tag="roll"):
    """Another roll, by its id."""

    id: int


class AuditFact(Struct):
    """A line of an audit in words. One that is `in_the_sum` repeats the faces or the modifiers."""

    label: str
    parts: list[str | Instant | RollLink]
    in_the_sum: bool = False
    folded: bool = False
    """It is seldom needed, so a page shows it only on request."""


class Audit(RollDocument, kw_only=True):
    history: list[HistoryStep]
    faces: list[Face]
    modifiers: list[AuditedModifier]
    summary: Sequence[str] = ()
    """The answer to a dispute, in a few sentences."""
    facts: Sequence[AuditFact] = ()
    markdown: str | UnsetType = UNSET
    replay_at: int = 0
    """The position at which this view's replay first shows its result or, if it has none, its call."""


class ImportAudit(Audit, kw_only=True):
    """All that bears on a roll that was imported."""

    source: ImportSource
    imported_at: str | None
    signature: str | None
    gone_since: Gone | Literal["mended"] | None
    in_its_source: str | None
    overwritten: list[str]


class PlayAudit(Audit, kw_only=True):
    """All that bears on a roll that was made here."""

    called: Called
    dc_name: str | None
    dc_set: str | None
    task_set: Literal["after the roll"] | None
    rules: RulesThen
    terms: list[str]
    numbers: list[AuditedNumber]
    sheet: str | None
    odds: AuditedOdds | None
    lock: AuditedLock | None
    later: list[int]


AnyAudit = PlayAudit | ImportAudit


def audit_document(view: CampaignView, check: Check) -> AnyAudit:
    """Its `summary` and `facts` are left for projections.text to word."""
    called, call = check.events[0], check.call
    roll, steps = asdict(roll_document(view, check)), [_step(view, each) for each in _events(view, check)]
    if found := check.found:
        gone = check.latest(e.ImportSuperseded)
        if gone and gone.fate == "mended" and gone.is_erased:
            gone = None
        return ImportAudit(
            **roll,
            history=steps,
            faces=[_face(die.sides, die.face, die.kept, "imported") for die in found.dice],
            modifiers=list(modifiers_of(check)),
            source=ImportSource(called.source, found.where, found.formula),
            imported_at=stamp(called.time),
            signature=found.signature,
            gone_since=gone.fate if gone else None,
            in_its_source=_in_its_source(found, gone),
            overwritten=[phrases.line(view, each) for each in _overwritten(view, check, found.where)],
        )
    then = view.archive.past(called.position)
    character = then.characters.get(call.who)
    return PlayAudit(
        **roll,
        history=steps,
        faces=list(_faces(check)),
        modifiers=list(modifiers_of(check)),
        called=Called(named_actor(view, called), stamp(called.time), called.position),
        dc_name=call.dc_name,
        dc_set=_dc_set(view, check),
        task_set="after the roll" if _got_its_task_late(check) else None,
        rules=_rules(then),
        terms=_terms(view, check),
        numbers=list(named_numbers(check)),
        sheet=sheet_text(character.sheet, then.book.armour) if character else None,
        odds=None if check.rounds else _odds(check),
        lock=_lock(view, view.whole(check)),
        later=later_checks(view, check),
    )


def _rules(then: Campaign) -> RulesThen:
    switches = dict(then.switches)
    # A game that has no points has nothing to say of them.
    if switches.get("heroic-points") == then.book.switches.get("heroic-points") == "off":
        del switches["heroic-points"]
    return RulesThen(then.rulebook, switches)


def _odds(check: Check) -> AuditedOdds | None:
    """A boost, or a die that a reroll adds, comes after the throw, so it was no part of its chances."""
    call = first_throw(check, check.roll).call if (check.boosts or check.call.rerolls) and check.roll else check.call
    found = odds(call, check.heroic)
    return AuditedOdds(**asdict(found), with_reroll=with_a_reroll(call, check.heroic)) if found else None


def _in_its_source(found: FoundRoll, gone: e.ImportSuperseded | None) -> str | None:
    if gone and gone.fate == "mended":
        return f"It {phrases.GONE[gone.fate]}. Its new version counts instead."
    if found.fate != "live":
        return f"It was {found.fate} before its import, which modules do as well as people. Luck leaves it out."
    return f"It {phrases.GONE[gone.fate]}. It still counts." if gone else None


def _overwritten(view: CampaignView, check: Check, where: str) -> Iterator[Check]:
    """The other rolls that the same chat message once held."""
    for event in view.archive.about(overwritten_key(where)) if where.startswith("message ") else ():
        if isinstance(event, e.CheckEvent) and event.check != check.id and (other := view.find(event.check)):
            yield other


def _events(view: CampaignView, check: Check) -> list[e.Event]:
    """A check's own events, with the points, debts and reasons that came in the same commands."""
    parts = [check, *view.members(check)]
    own = [event for part in parts for event in part.events if type(event) is not e.Starred]
    events = {event.position: event for event in own}
    releases = {event.command for event in own if isinstance(event, e.LockReleased)}
    rollers = {who for part in parts for who in view.campaign.ids_of(part.call.who)}
    for command in {
        event.command for event in own if not isinstance(event, e.RollImported | e.NoteAdded | e.AppealEvent)
    }:
        for event in () if check.found else view.archive.command(command):
            if (
                isinstance(event, e.SituationChanged | e.CommandUndone | e.DebtEvent)
                or (isinstance(event, e.EffectEnded) and event.used_by == check.id)
                or (isinstance(event, e.PointSpent | e.PointReturned) and event.character in rollers)
                or (command in releases and isinstance(event, e.LockOverridden) and event.lock == check.id)
            ):
                events[event.position] = event
    return [events[position] for position in sorted(events)]


def _origin(view: CampaignView, event: e.CheckRolled | e.CheckRerolled) -> Origin:
    """Of the dice that this event threw. Those that stayed through a reroll may have another."""
    if isinstance(event, e.CheckRolled):
        return event.roll.origin
    check = history.after(view.check(event.check), event)
    return next((each.origin for each in check.rerolls[-1].rethrow(check.heroic).new.values()), event.roll.origin)


def _step(view: CampaignView, event: e.Event) -> HistoryStep:
    step = HistoryStep(
        position=event.position,
        time=stamp(event.time),
        actor=event.actor,
        by=named_actor(view, event),
        type=e.TAGS[type(event)],
        text=narrate(view, event),
        secret=event.is_secret,
    )
    if isinstance(event, e.RollImported):
        step.time, step.imported_at = stamp(event.found.time), stamp(event.time)
    if isinstance(event, e.CheckRolled | e.CheckRerolled) and event.roll.origin != "none":
        word = f' with the word "{event.witness.word}"' if event.witness else ""
        step.text = f"{step.text} ({ORIGINS[_origin(view, event)]}{word})"
    if isinstance(event, e.RollEvent | e.CheckAmended):
        check = view.check(event.check)
        step.struck = check.void or any(
            each.position > event.position and history.strikes_through(each) for each in check.changes
        )
    if isinstance(event, e.CheckEvent) and view.check(event.check).opened:
        step.secret = False
    return step


def _changes_the_dc(check: Check, event: e.CheckAmended) -> bool:
    old, new = history.before(check, event).call, history.after(check, event).call
    # The players can tell that a hidden DC changed only from the reason being kept from them too.
    return (old.dc, old.hide_dc) != (new.dc, new.hide_dc) or (event.purpose == "mend" and not event.why)


def _dc_set(view: CampaignView, check: Check) -> str | None:
    if check.call.dc is None and not check.call.hide_dc:
        return None
    amends = [each.event for each in check.amendments if 0 < check.rolled_at < each.event.position]
    if any(_changes_the_dc(check, each) for each in amends):
        called = check.events[0].call
        is_first = all(each.purpose == "completion" for each in amends) or (called.dc is None and not called.hide_dc)
        return "after the roll" if is_first else "changed after the roll"
    firsts = (part.latest(e.CheckRolled) for each in check.members or [check.id] if (part := view.find(each)))
    if not any(rolled and rolled.roll.origin == "typed" for rolled in firsts):
        return "before the roll"
    return "before the faces were typed in" if check.events[0].seals else "with the faces, in one command"


def _got_its_task_late(check: Check) -> bool:
    late = (each for each in check.amendments if 0 < check.rolled_at < each.event.position)
    return bool(check.call.task) and any(each.call.task is None for each in late)


def _terms(view: CampaignView, check: Check) -> list[str]:
    call = check.call
    terms = [f"advantage from {source}" for source in call.advantage_from]
    if check.heroic:
        terms.append(f"advantage from {view.campaign.points_at(check.thrown_at).one}")
    if call.disadvantage:
        terms.append("disadvantage")
    terms += [f"disadvantage from {each.name or THE_GMS_SHEET}" for each in call.effects if each.disadvantage]
    if call.least_face:
        terms.append(f"a floor of {call.least_face}")
    if call.without:
        terms.append(f"without {listed(call.without)}")
    if call.approach:
        terms.append(f"{call.approach} approach")
    return terms + [term.replace("_", " ") for term in _TERMS if getattr(call, term)]


def _face(sides: int | None, face: int | None, kept: bool, origin: AnyOrigin, label: str = "") -> Face:
    return Face(die_name(sides) if sides else "d?", sides, face, kept, origin, ORIGINS.get(origin, "as found"), label)


def _faces(check: Check) -> Iterator[Face]:
    call, roll = check.call, check.roll
    if not roll:
        return
    for each in check.dropped:
        yield _face(each.sides, each.face, False, each.origin)
    throw = throw_of(call, check.heroic, roll)
    # The second 6 of a critical adds nothing to the total, and counts all the same.
    conditions = (
        text for each in call.scheme.results if each.name == check.result for text in (each.when, each.always)
    )
    decisive = asked_in((parsed(text) for text in (*conditions, call.scheme.score) if text), throw.values())
    for place, (each, die) in enumerate(zip(throw.faces, throw.main.dice + throw.bonus.dice, strict=True)):
        is_main = place < len(roll.dice)
        counts = die.kept or (
            is_main and not die.added and any(ask.answer([(die.label, die.face)]) for ask in decisive if not ask.place)
        )
        yield _face(each.sides, each.face, counts and not (roll.turned and is_main), each.origin, die.label)


def _lock(view: CampaignView, whole: Check) -> AuditedLock | None:
    if not (lock := whole.latest(e.LockSet)):
        return None
    release = whole.latest(e.LockReleased)
    if not release or release.position < lock.position:
        return AuditedLock(reach(view, lock), stands=True, released_by=None)
    causes = [
        event
        for event in view.archive.command(release.position)
        if isinstance(event, (e.SituationChanged, e.CheckVoided, *e.CHANGE_A_ROLL))
        or (isinstance(event, e.LockOverridden) and event.lock == whole.id)
    ]
    cause = narrate(view, causes[0]) if causes else "The GM released it"
    return AuditedLock(reach(view, lock), stands=False, released_by=cause)
