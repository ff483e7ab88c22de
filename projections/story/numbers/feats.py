"""One roll as the story sees it, alike for one that was made here and one that was imported."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.judge import throw_of
from domain.dice.odds import odds
from domain.dice.targets import is_roll_under
from domain.found_rolls import FoundRoll
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.terms import OUTCOMES, Outcome, Scheme
from projections.luck.throws import first_throw, purchases, without_the_bought_die

FREE_REROLL = "a free reroll"
HIGH_D20_TOTAL = 20
BIG_PLAIN_ROLL = 10
"""A total under these is no record, even if it is the highest."""

_rolls_under = lru_cache(maxsize=512)(is_roll_under)


class Rescue(Struct, frozen=True):
    """What lifted a roll that fell short, and the total without it."""

    by: str
    is_paid: bool
    is_whole: bool
    """It made a success, and not only a partial result."""
    total_before: int | None


class Feat(Struct, gc=False):
    check: Check
    total: int | None
    is_thrown: bool = False
    """It is a check, save or the like that dice decided, and not damage or a take 10."""
    faces: list[tuple[int, int]] = []
    """The sides and face of each known main die, dropped ones too."""
    d20: int | None = None
    """What the d20 that counts showed. A deal doesn't change that."""
    direction: int = 0
    """1 if a high face is good, -1 if a low one is, and 0 for damage, or if nothing tells."""
    first: Outcome | None = None
    """The outcome before any reroll, boost or deal."""
    success: float | None = None
    failure: float | None = None
    """The chances of the first throw, if this view knows its terms."""
    outcome: Outcome | None = None
    rescue: Rescue | None = None


def counts(check: Check) -> bool:
    """Whether a roll was made and still counts. A group's heading is no roll of its own."""
    if found := check.found:
        return found.fate == "live" and not (check.void or check.is_erased)
    return check.roll is not None and not (check.void or check.rounds)


def feat_of(check: Check, campaign: Campaign) -> Feat:
    feat = _found(check, check.found) if check.found else _played(check)
    # Many an import doesn't say what a roll was for, so its plain dice count too.
    if (found := check.found) and found.dice and not found.is_damage:
        feat.direction = _found_direction(found, feat.d20, campaign.book.check)
    if outcome := check.outcome:
        feat.outcome, feat.rescue = outcome, rescue_of(check, campaign)
    return feat


def _played(check: Check) -> Feat:
    call, roll = check.call, check.roll
    if not (roll and call.is_thrown):
        return Feat(check, roll.total if roll else None)
    feat = Feat(check, roll.total, True, direction=-1 if _rolls_under(call.scheme) else int(call.scheme.adds))
    if call.is_d20 and len(roll.dice) == 1:
        feat.faces, feat.d20 = [(20, roll.dice[0])], roll.dice[0]
    else:
        throw = throw_of(call, check.heroic, roll)
        feat.faces = [(each.sides, each.face) for each in throw.faces[: throw.main_count]]
        feat.d20 = throw.face if call.is_d20 else None
    feat.faces += [(each.sides, each.face) for each in check.dropped]
    if roll.outcome:
        terms, heroic, first = first_throw(check, roll)
        feat.first = first.outcome
        if chances := odds(terms, heroic):
            feat.success, feat.failure = chances.success, chances.failure
    return feat


def _found(check: Check, found: FoundRoll) -> Feat:
    feat = Feat(check, found.total, found.kind != "dice", first=found.outcome)
    if not found.dice:
        return feat
    d20s = [die for die in found.dice if die.sides == 20]
    feat.faces = [(die.sides, die.face) for die in found.thrown() if die.sides and die.face is not None]
    kept = [die.face for die in d20s if die.kept]
    if len(kept) == 1 and kept[0] is not None and 1 <= kept[0] <= 20:
        feat.d20 = kept[0]
        if not found.outcome:
            return feat
        first = _before_its_reroll(found) or found
        feat.first, [face] = first.outcome, [die.face for die in first.dice if die.sides == 20 and die.kept]
        if face and first.outcome and len(d20s) == len(found.dice) and (chance := _found_chance(first, face)):
            feat.success, feat.failure = chance, 1 - chance
    return feat


def _found_direction(found: FoundRoll, d20: int | None, own: Scheme) -> int:
    """`own` is the campaign's way to roll."""
    sides, total, dc = 20 if d20 else found.dice[0].sides, found.total, found.dc
    if own.dice.endswith(f"d{sides}") and _rolls_under(own):
        return -1
    # A natural 1 or 20 may decide a roll whatever its total.
    if found.outcome and total is not None and dc is not None and total != dc and d20 not in (1, 20):
        is_under = (total < dc and found.outcome == "success") or (total > dc and found.outcome == "failure")
        return -1 if is_under else 1
    return 0 if sides == 100 else 1


def _before_its_reroll(found: FoundRoll) -> FoundRoll | None:
    """The first try. Its outcome is worked out as in Pathfinder, where a 20 or a 1 moves it one step."""
    if not found.rerolled_by or found.total is None or [die.sides for die in found.dice[:2]] != [20, 20]:
        return None
    first, second, *bonus = found.dice
    if first.face is None or second.face is None or not second.kept:
        return None
    total = found.total - second.face + first.face
    outcome: Outcome | None = None
    if found.dc is not None and found.outcome:
        outcome = "success" if total + {20: 9, 1: -10}.get(first.face, 0) >= found.dc else "failure"
    return replace(found, dice=(replace(first, kept=True), *bonus), total=total, outcome=outcome)


def _found_chance(found: FoundRoll, face: int) -> float | None:
    """Only where the log gives all the terms, and no game's rule about a natural 20 or 1 could change the answer."""
    others = [die.face for die in found.dice if not die.kept]
    if found.dc is None or found.total is None or found.counts or others[1:] or face in others:
        return None
    needed = found.dc - (found.total - face)
    if not 2 <= needed <= 20 or found.outcome != ("success" if face >= needed else "failure"):
        return None
    chance = (21 - needed) / 20
    if not others:
        return chance
    if (dropped := others[0]) is None:
        return None
    return 1 - (1 - chance) ** 2 if face > dropped else chance**2


def _unpaid_reroll(check: Check) -> str:
    name = check.call.scheme.reroll_rule.name
    return f"the {name}" if name else FREE_REROLL


def rescue_of(check: Check, campaign: Campaign) -> Rescue | None:
    if (found := check.found) and found.rerolled_by and found.outcome == "success":
        before = _before_its_reroll(found)
        if before and before.outcome == "failure":
            return Rescue(found.rerolled_by, found.rerolled_by != FREE_REROLL, True, before.total)
    roll = check.roll
    if not (roll and roll.outcome and (check.rerolls or check.boosts or check.heroic)) or roll.turned:
        return None
    if (outcome := roll.outcome) == "failure":
        return None
    first, points = first_throw(check, roll), campaign.points_at(check.thrown_at)

    def is_worse(other: Outcome | None) -> bool:
        return other in OUTCOMES[OUTCOMES.index(outcome) + 1 :]

    if is_worse(first.roll.outcome):
        is_paid = any(is_worse(each.before) and not is_worse(each.after) for each in purchases(check, roll))
        unpaid = "a boost" if check.boosts else _unpaid_reroll(check)
        return Rescue(points.one if is_paid else unpaid, is_paid, outcome == "success", first.roll.total)
    if (alone := without_the_bought_die(first)) and is_worse(alone.outcome):
        return Rescue(points.one, True, outcome == "success", alone.total)
    return None
