"""A roll as it now stands."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.checks.rulings import given_places, lacks_a_dc
from domain.dice.judge import degree
from domain.dice.replacements import as_typed
from domain.found_rolls import FoundDie, FoundRoll
from domain.locks.reach import secret_clashes
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.terms import LEANS, Kind, Origin, Outcome
from projections.documents import history
from projections.documents.appeal import AppealDocument, appeal_documents
from projections.documents.times import stamp, time_of
from projections.text import phrases
from projections.text.found import is_subtracted

AnyOrigin = Literal[Origin, "imported"]


class RollDocument(Struct, kw_only=True):
    """A roll, a call that waits for one, or a group or contest of several."""

    id: int
    kind: Kind
    status: str
    character: str | None
    what: str
    ability: str | None
    skill: str | None
    task: str | None
    how: str | None
    target: str | None
    """Several have commas between them."""
    attack: int | None
    """Of damage: the attack that deals it."""
    own: bool
    """A player made it, without the GM's call."""
    awaits: list[Literal["dc", "task"]]
    """What the GM can still give a player's own roll without a reason."""
    effects: list[str]
    clashes: list[int]
    """The secret results that would have refused a player's own roll."""
    dc: int | None
    dice: Sequence[int | None]
    die: int | None
    modifier: int | None
    total: int | None
    score: int | None
    """Where the rulebook has one, the number to show in place of the total."""
    score_name: str | None
    takes_numbers: list[str]
    """What `with` can set for it."""
    degree: int | None
    origin: AnyOrigin
    outcome: Outcome | None
    result: str | None
    penalty: bool
    natural: int | None
    session: int | None
    scene: str | None
    time: str | None
    group: int | None
    secret: bool
    hide_dc: bool
    starred: bool
    title: str
    working: str
    verdict: str
    marks: list[str]
    struck: list[str]
    notes: list[str]
    appeals: list[AppealDocument]
    given_mods: list[str]
    """The modifiers that `amend --replace-mods` replaces, as they would be typed."""
    # Only of an imported roll.
    fate: Literal["live", "deleted", "overwritten"] | UnsetType = UNSET
    clock: str | UnsetType | None = UNSET
    where: str | UnsetType = UNSET
    remark: str | UnsetType | None = UNSET
    dice_hidden: bool | UnsetType = UNSET
    # Only of a group or contest.
    members: "list[RollDocument] | UnsetType" = UNSET
    # Only of a contest.
    winner: str | UnsetType | None = UNSET
    tied: list[str] | UnsetType = UNSET


class Numbers(Struct, gc=False):
    """A roll's arithmetic, alike for one that was made here and one that was imported."""

    origin: AnyOrigin
    dice: Sequence[int | None] = ()
    die: int | None = None
    modifier: int | None = None
    total: int | None = None
    degree: int | None = None


def main_dice_of(found: FoundRoll) -> Sequence[FoundDie]:
    return [die for die in found.dice if die.sides == 20] or found.dice


def _found_numbers(found: FoundRoll) -> Numbers:
    main = main_dice_of(found)
    kept = [die.face for die in main if die.kept]
    if found.counts:
        # A die that is taken away is part of the modifier, as Bane's d4 is.
        sizes = {die.sides for die in main}
        counted = [(die, adds) for die, adds in found.counted() if die.kept and die.sides in sizes]
        kept = [adds for die, adds in counted if not is_subtracted(die, adds)] or [adds for _, adds in counted]
    die = sum(filter(None, kept)) if kept and None not in kept else None
    modifier = None if die is None or found.total is None else found.total - die
    return Numbers("imported", [each.face for each in main], die, modifier, found.total)


def numbers(check: Check) -> Numbers:
    if check.found:
        return _found_numbers(check.found)
    if not (roll := check.roll):
        return Numbers("none", [])
    times = 2 if check.call.critical == "total" else 1
    modifier = None if roll.total is None or roll.die is None else roll.total // times - roll.die
    return Numbers(roll.origin, list(roll.dice), roll.die, modifier, roll.total, degree(check.call, roll))


def _awaited(check: Check) -> list[Literal["dc", "task"]]:
    call = check.call
    lacks: dict[Literal["dc", "task"], bool] = {"dc": lacks_a_dc(check), "task": call.is_attempt and not call.task}
    return [what for what, is_lacking in lacks.items() if is_lacking and not check.void]


def roll_document(view: CampaignView, check: Check, latest: int | None = None) -> RollDocument:
    """`latest` limits its earlier versions, its notes and a contest's rounds after the first to that many."""
    if latest and check.rounds[latest + 1 :]:
        check = replace(check, rounds=(check.rounds[0], *check.rounds[-latest:]))
    call, campaign, sums = check.call, view.campaign, numbers(check)
    document = RollDocument(
        id=check.id,
        kind=call.kind,
        status=check.status,
        character=None if check.rounds else campaign.name_of(call.who),
        what=phrases.what(check),
        ability=call.ability,
        skill=call.skill,
        task=call.task,
        how=call.how,
        target=", ".join(map(campaign.name_of, call.targets)) or None,
        attack=call.attack or None,
        own=call.own,
        awaits=_awaited(check) if call.own else [],
        effects=[each.name for each in call.effects if each.name],
        clashes=secret_clashes(view, check),
        dc=call.dc,
        dice=sums.dice,
        die=sums.die,
        modifier=sums.modifier,
        total=sums.total,
        score=check.roll.score if check.roll else None,
        score_name=(call.scheme.score_name or "score") if call.scheme.score else None,
        takes_numbers=[*(each.name for each in call.scheme.numbers), *(LEANS if call.scheme.stacks else ())],
        degree=sums.degree,
        origin=sums.origin,
        outcome=check.outcome,
        result=phrases.result_name(check),
        penalty=call.take == 20 and call.risky,
        natural=phrases.natural(check),
        session=check.session or None,
        scene=call.scene,
        time=stamp(time_of(check)),
        group=call.group or None,
        secret=check.is_the_gms,
        hide_dc=call.hide_dc,
        starred=check.starred,
        title=phrases.title(view, check),
        working=phrases.working(view, check),
        verdict=phrases.verdict(campaign, check),
        marks=phrases.marks(view.campaign, check),
        struck=history.struck(view, check, latest),
        notes=[text for text, _ in history.notes(check, latest)],
        appeals=appeal_documents(campaign, check),
        given_mods=[as_typed(call.mods[place]) for place in given_places(check)],
    )
    document.marks += [phrases.CLASH] if document.clashes else []
    if found := check.found:
        document.fate, document.clock, document.where, document.remark = (
            found.fate,
            found.clock,
            found.where,
            found.note,
        )
        document.dice_hidden = check.dice_hidden
    if check.rounds:
        document.members = [roll_document(view, part, latest) for part in view.members(check)]
    if check.rounds and call.kind == "contest":
        winner, tied = (check.verdict.winner, check.verdict.tied) if check.verdict else (0, ())
        document.winner = campaign.name_of(winner) if winner else None
        document.tied = list(map(campaign.name_of, tied))
    return document
