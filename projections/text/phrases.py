"""A roll in the table's words: who tried what, the arithmetic, and how it came out."""

from collections.abc import Iterator, Sequence

from domain.dice.judge import edge, flat_modifier, kept_face
from domain.imports.finds import FoundDie, FoundRoll, outcome_name
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.terms import Call, Modifier, Roll
from domain.text import listed

GONE = {
    "deleted": "has since been deleted from its source",
    "overwritten": "has since been overwritten in its source",
    "cleared": "has since gone from its source, whose chat was cleared",
}


def signed(number: int) -> str:
    return f"+ {number}" if number >= 0 else f"- {-number}"


def amount(modifier: Modifier) -> str:
    return f"{modifier.value:+}d{modifier.sides}" if modifier.sides else f"{modifier.value:+}"


def called_for(call: Call) -> str:
    """The skill, save or attack, as the table would say it."""
    used = call.skill or call.ability or ""
    if call.kind == "save":
        return f"{call.threat or used} save".strip()
    if call.kind == "attack":
        return f"{used} attack".strip()
    if call.members:
        return "group check" if call.kind == "group" else "contest"
    return f"{used} {'with' if call.combine else 'or'} {call.also}" if call.also else used


def what(check: Check) -> str:
    return (check.found.what or "") if check.found else called_for(check.call)


def roller(campaign: Campaign, call: Call) -> str:
    name = campaign.name_of(call.who)
    if others := [campaign.name_of(each) for each in call.team if each != call.who]:
        name += f" leading {listed(others)}"
    return f"{name} helped by {listed(map(campaign.name_of, call.helpers))}" if call.helpers else name


def title(view: CampaignView, check: Check) -> str:
    call, campaign = check.call, view.campaign
    if check.rounds:
        members = (view.find(member) for member in check.rounds[0])
        who = listed(campaign.name_of(member.call.who) for member in members if member)
    else:
        who = roller(campaign, call)
    return ", ".join(part for part in (who, what(check), None if call.group else call.task) if part)


def formula(call: Call, heroic: bool = False) -> str:
    lean = edge(call, heroic)
    main = f"{call.count if call.count > 1 else ''}d{call.sides}"
    if call.take or call.auto:
        main = f"take {call.take}" if call.take else "no roll"
    elif lean:
        main += f" with {'advantage' if lean > 0 else 'disadvantage'}"
    return " ".join([main, *_bonuses(call, ())])


def _bonuses(call: Call, faces: Sequence[int]) -> Iterator[str]:
    for modifier in call.mods:
        if modifier.sides:
            count = abs(modifier.value)
            shown, faces = faces[:count], faces[count:]
            yield f"{signed(modifier.value)}d{modifier.sides}" + (f" ({_faces(shown)})" if shown else "")
    if flat := flat_modifier(call):
        yield signed(flat)


def _faces(faces: Sequence[object]) -> str:
    return ", ".join(map(str, faces))


def against(call: Call) -> str:
    if call.dc is not None:
        return f" vs DC {call.dc}"
    return " vs a hidden DC" if call.hide_dc else ""


def arithmetic(call: Call, heroic: bool, roll: Roll, replaced: Roll | None = None) -> str:
    if call.auto:
        return "the GM's decision"
    shown = f"{_faces(replaced.dice)} → {_faces(roll.dice)}" if replaced else _faces(roll.dice)
    if lean := edge(call, heroic):
        shown += ", higher" if lean > 0 else ", lower"
    if roll.turned:
        shown += f" → natural {roll.turned}"
    elif roll.die != kept_face(call, heroic, roll.dice):
        shown += f", counts as {roll.die}"
    main = f"takes {call.take}" if call.take else f"{call.count if call.count > 1 else ''}d{call.sides} ({shown})"
    return f"{' '.join([main, *_bonuses(call, roll.bonus)])} = {roll.total}{against(call)}"


def is_subtracted(die: FoundDie, adds: int | None) -> bool:
    return adds is not None and adds < 0 and die.face == -adds


def _found_face(die: FoundDie, adds: int | None) -> str:
    face = "?" if die.face is None else str(die.face)
    if not die.kept:
        return f"{face} dropped"
    return face if adds == die.face or is_subtracted(die, adds) else f"{face} counts as {adds}"


def _found_arithmetic(found: FoundRoll) -> str:
    counted = found.counted()
    terms: dict[tuple[str, int | None], list[str]] = {}
    for die, adds in counted:
        terms.setdefault(("-" if is_subtracted(die, adds) else "+", die.sides), []).append(_found_face(die, adds))
    parts = [
        f"{sign} {len(faces) if len(faces) > 1 else ''}d{sides or '?'} ({_faces(faces)})"
        for (sign, sides), faces in terms.items()
    ]
    text = " ".join(parts).removeprefix("+ ") or found.formula or ""
    flat = sum(value for _, value in found.modifiers)
    if text and flat:
        text += f" {signed(flat)}"
    if found.total is not None:
        shown = sum([adds or 0 for _, adds in counted]) + flat
        # The log may hold more than a sum, or only part of one, and a false equation would look like a fault.
        joint = " = " if shown == found.total or not found.dice else ", total "
        text = f"{text}{joint}{found.total}" if text else f"total {found.total}"
    return text or "dice unknown"


def working(view: CampaignView, check: Check) -> str:
    call = check.call
    if check.found:
        return _found_arithmetic(check.found) + against(call)
    if check.roll:
        return arithmetic(call, check.heroic, check.roll, check.replaced)
    if not check.rounds:
        return formula(call) + against(call)
    parts = [part for member in check.members if (part := view.find(member))]
    if call.kind == "group":
        return f"{sum(part.outcome == 'success' for part in parts)} of {len(check.members)} succeed{against(call)}"
    totals = {part.id: str(part.roll.total) for part in parts if part.roll}
    return ", then ".join(" to ".join(totals.get(member, "?") for member in each) for each in check.rounds)


def verdict(campaign: Campaign, check: Check) -> str:
    """How it came out, whether or not it still counts. Empty for a roll with no target."""
    if check.verdict and check.call.kind == "contest":
        winner, tied = check.verdict.winner, check.verdict.tied
        return f"{campaign.name_of(winner)} wins" if winner else f"{listed(map(campaign.name_of, tied))} tie"
    if not (check.roll or check.found or check.verdict):
        return "not rolled" if check.void else "waits for its roll"
    return outcome_name(check.outcome, bool(check.found and check.found.critical)) if check.outcome else ""


def natural(check: Check) -> int | None:
    """20 or 1, if that is what the d20 that counts shows."""
    face = None
    if check.found:
        kept = [die.face for die in check.found.dice if die.sides == 20 and die.kept]
        face = kept[0] if len(kept) == 1 else None
    elif check.roll and check.call.is_d20:
        face = check.roll.turned or kept_face(check.call, check.heroic, check.roll.dice)
    return face if face in (1, 20) else None


def marks(check: Check) -> list[str]:
    """The few words that say what is special about a roll."""
    call, roll = check.call, check.roll
    lucky = natural(check)
    flags = {
        "void": check.void,
        check.found.fate if check.found else "": check.found and check.found.fate != "live",
        f"natural {lucky}": lucky and not (roll and roll.turned),
        "heroic point": check.heroic,
        "rerolled": check.replaced,
        "deal": check.dealt,
        "debt collected": check.collected,
        "pays the cost on the way": call.take == 20 and call.risky,
        "amended": check.amended,
        "secret": check.secret,
        "dice hidden": check.dice_hidden,
        "DC hidden": call.hide_dc and call.dc is not None,
    }
    return [mark for mark, applies in flags.items() if applies]


def result(view: CampaignView, check: Check) -> str:
    outcome = verdict(view.campaign, check)
    return f"{working(view, check)}, {outcome}" if outcome else working(view, check)


def line(view: CampaignView, check: Check) -> str:
    return f"#{check.id} {title(view, check)}: {result(view, check)}"
