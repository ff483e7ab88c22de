"""A roll in the table's words: who tried what, the arithmetic, and how it came out."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.dice.judge import Throw, bonus_dice, degree, edge, flat_modifier, main_dice, throw_of
from domain.dice.numbers import numbers_of
from domain.dice.rethrows import after_a_reroll
from domain.dice.targets import target_of
from domain.found_rolls import Style, outcome_name
from domain.model.campaign import Campaign
from domain.model.changes import Reroll
from domain.model.check import Check
from domain.model.events import Appealed, CheckRerolled
from domain.model.view import CampaignView
from domain.notation.formulas import names_in
from domain.notation.parser import parsed
from domain.notation.spelling import face_name, spelled
from domain.notation.tray import Die
from domain.notation.tree import TENS, Dice, Node, whole, without_empty_terms
from domain.rulebooks.rulebook import Points
from domain.terms import OTHERWISE, Call, Effect, Modifier, Roll, Settings
from domain.text import listed
from projections.text.found import found_arithmetic, signed

GONE = {
    "deleted": "has since been deleted from its source",
    "overwritten": "has since been overwritten in its source",
    "cleared": "has since gone from its source, whose chat was cleared",
    "mended": "has since been mended in its spreadsheet",
}
CLASH = "clashes with a secret result"
"""Marks, for the GM, a player's own check that such a result would have refused."""


def amount(modifier: Modifier) -> str:
    return f"{'+' if modifier.sign > 0 else '-'}{modifier.dice}" if modifier.dice else f"{modifier.value:+}"


def price(points: Points, cost: int) -> str:
    return points.one if cost == 1 else points.counted(cost)


def labelled(modifiers: Sequence[Modifier]) -> str:
    return ", ".join(f"{each.label} {amount(each)}".strip() for each in modifiers)


def settings(numbers: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {value}" for name, value in numbers)


def effect_terms(effect: Effect) -> str:
    """What an effect does, like "+1d4 on attack and save, once"."""
    terms = {
        " ".join(map(amount, effect.mods)): effect.mods,
        "advantage": effect.advantage,
        "disadvantage": effect.disadvantage,
        f"a floor of {effect.floor}": effect.floor,
        settings(effect.numbers): effect.numbers,
        f"may add {' '.join(map(amount, effect.boost))}": effect.boost,
        "may reroll" if effect.reroll == OTHERWISE else f"may reroll when {effect.reroll}": effect.reroll,
    }
    does = listed(text for text, applies in terms.items() if applies) + (
        f" on {listed(effect.on)}" if effect.on else ""
    )
    return does + ", once" * effect.once + ", for now" * effect.temporary


def proposal(appeal: Appealed) -> str:
    """The mend that an appeal asks for, if any."""
    leans = ["advantage"] * appeal.advantage + ["disadvantage"] * appeal.disadvantage
    return listed([*leans, *(labelled([each]) for each in appeal.mods)])


def called_for(call: Call) -> str:
    """The skill, save or attack, as the table would say it."""
    used = call.skill or call.ability or ""
    if call.kind == "initiative":
        return "initiative"
    if call.kind == "save":
        return f"{(call.threat or used).removesuffix(' save')} save".strip()
    if call.threat:
        return f"{call.threat} check"
    if call.kind in ("attack", "damage"):
        return f"{used} {call.kind}".strip()
    if call.members:
        return "group check" if call.kind == "group" else "contest"
    used = f"{used} {'with' if call.combine else 'or'} {call.also}" if call.also else used
    return f"passive {used}" if call.passive else used


def what(check: Check) -> str:
    return (check.found.what or "") if check.found else called_for(check.call)


def roller(campaign: Campaign, call: Call) -> str:
    name = campaign.name_of(call.who)
    if others := [campaign.name_of(each) for each in call.team if each != call.who]:
        name += f" leading {listed(others)}"
    return f"{name} helped by {listed(map(campaign.name_of, call.helpers))}" if call.helpers else name


def chat_line(speaker: str | None, style: Style, text: str) -> str:
    if style == "out of character":
        return f"{speaker or 'Someone'} (out of character): {text}"
    if not speaker or style == "narration":
        return text
    return f"{speaker} {text}" if style == "emote" else f"{speaker}: {text}"


def title(view: CampaignView, check: Check) -> str:
    call, campaign = check.call, view.campaign
    if check.rounds:
        members = (view.find(member) for member in check.rounds[0])
        who = listed(campaign.name_of(member.call.who) for member in members if member)
    else:
        who = roller(campaign, call)
    aimed = f"{what(check)} on {listed(map(campaign.name_of, call.targets))}" if call.targets else what(check)
    return ", ".join(part for part in (who, aimed, None if call.group else call.task) if part)


def _pool(call: Call, heroic: bool, tree: Node) -> tuple[str, str] | None:
    """Dice of one size of which the rulebook keeps all or the best or worst: their name, and which count."""
    if type(tree) is not Dice or tree.sides == TENS or call.is_plain or not (tree.operators or call.is_d20):
        return None
    if call.is_d20 and not (call.scheme.advantage or call.scheme.disadvantage):
        return "d20", {1: "higher", 0: "", -1: "lower"}[edge(call, heroic)]
    if len(tree.operators) != 1 or (keep := tree.operators[0]).name not in ("kh", "kl"):
        return None
    which = ("highest" if keep.name == "kh" else "lowest") + (f" {keep.number}" if keep.number != 1 else "")
    return spelled(Dice(tree.count, tree.sides)), which if whole(tree.count) > whole(keep.number) else ""


def _unthrown(call: Call, verb: str) -> str:
    return "10" if call.passive else f"{verb} {call.take}"


def formula(call: Call, heroic: bool = False) -> str:
    if (tree := main_dice(call, heroic)) is None:
        main = _unthrown(call, "take") if call.take else "no roll"
    elif not (pool := _pool(call, heroic, tree)):
        main = spelled(without_empty_terms(tree))
    elif lean := edge(call, heroic) if call.is_d20 and not call.scheme.stacks else 0:
        main = f"{pool[0]} with {'advantage' if lean > 0 else 'disadvantage'}"
    else:
        main = f"{pool[0]} ({pool[1]})" if pool[1] else pool[0]
    return _doubled(call, " ".join([main, *_bonuses(call, None)]))


def _doubled(call: Call, arithmetic: str) -> str:
    return f"2 × ({arithmetic})" if call.critical == "total" else arithmetic


def _bonuses(call: Call, terms: Iterator[list[Die]] | None) -> Iterator[str]:
    for modifier, tree in bonus_dice(call):
        # A plain bonus die is written with its count, like 1d4.
        count = "1" if modifier.sides and type(tree) is Dice and tree.count == 1 else ""
        # Plain dice show each term's label, since the kinds of damage are told apart by them.
        label = f" [{modifier.label}]" if modifier.label and call.is_plain and not call.veiled else ""
        yield f"{'+' if modifier.sign > 0 else '-'} {count}{spelled(tree, terms)}{label}"
    if call.scheme.adds and (flat := flat_modifier(call)):
        yield signed(flat)


def _faces(faces: Sequence[object]) -> str:
    return ", ".join(map(str, faces))


def _known(call: Call) -> Settings:
    """The named numbers that a target can be worked out from. Both views must show the same, and one lacks the GM's."""
    return () if call.veiled else tuple(numbers_of(call).items())


def against(call: Call) -> str:
    if call.dc is not None:
        return f" vs DC {call.dc}"
    if call.hide_dc:
        return " vs a hidden DC"
    if call.scheme.results and (target := target_of(call.scheme, flat_modifier(call), _known(call))) is not None:
        return f" vs {target}"
    is_unshown = not call.scheme.adds and "modifier" not in names_in(parsed(call.scheme.dice))
    return f" at {flat:+}" if is_unshown and (flat := flat_modifier(call)) else ""


def _die_by_die(earlier: Sequence[Reroll], heroic: bool, roll: Roll) -> list[list[int]] | None:
    """The faces that each die has shown, where every reroll left some dice, and nothing else has changed them."""
    by_die = [[face] for face in earlier[0].before.dice]
    for reroll in earlier:
        again, dice = reroll.rethrow(heroic), len(reroll.event.thrown.dice)
        is_of_all = len(again.new) == dice > 1
        if is_of_all or reroll.event.lost or not len(by_die) == len(reroll.before.dice) == dice:
            return None
        for place, faces in enumerate(by_die, 1):
            faces += [again.new[place].face] if place in again.new else []
    return by_die if tuple(faces[-1] for faces in by_die) == roll.dice else None


def _main(throw: Throw, heroic: bool, roll: Roll, earlier: Sequence[Reroll]) -> str:
    call, tree = throw.call, throw.tree
    if tree is None:
        return _unthrown(call, "takes")
    pool = _pool(call, heroic, tree)
    if not (pool or (type(tree) is Dice and not tree.operators and tree.sides != TENS)):
        return spelled(without_empty_terms(tree), filter(None, throw.main.terms))
    name, which = pool or (spelled(tree), "")
    sides = throw.faces[0].sides
    if earlier and (by_die := _die_by_die(earlier, heroic, roll)):
        shown = _faces([" → ".join(face_name(sides, face) for face in faces) for faces in by_die])
    else:
        throws = (*(each.before for each in earlier if not each.event.lost), roll)
        shown = " → ".join(_faces([face_name(sides, face) for face in each.dice]) for each in throws)
    if which:
        shown += f", {which}"
    if roll.turned:
        shown += f" → natural {roll.turned}"
    elif roll.die != throw.face:
        shown += f", counts as {roll.die}"
    return f"{name} ({shown})"


def arithmetic(call: Call, heroic: bool, roll: Roll, earlier: Sequence[Reroll] = ()) -> str:
    """`earlier` are the rerolls that stand."""
    if call.auto:
        return "the GM's decision"
    throw = throw_of(call, heroic, roll)
    parts = [_main(throw, heroic, roll, earlier), *_bonuses(call, iter(throw.bonus.terms))]
    told = _doubled(call, " ".join(parts))
    if told == str(roll.total):
        return told + against(call)
    if call.kind == "damage" and throw.face + throw.added + flat_modifier(call) < call.least <= (roll.total or 0):
        return f"{told}, raised to {roll.total}"
    return _scored(call, roll, told) if roll.score is not None else f"{told} = {roll.total}{against(call)}"


def score(call: Call, roll: Roll) -> str:
    return f"{call.scheme.score_name or 'score'} {roll.score}"


def _scored(call: Call, roll: Roll, dice: str) -> str:
    """The DC or the target stands beside the number that the results compare with it."""
    scheme = call.scheme
    of_results = {name for each in scheme.ladder for name in names_in(parsed(each.when or "0"))}
    if "score" not in of_results:
        return f"{dice} = {roll.total}{against(call)}, {score(call, roll)}"
    # In a pool that is only counted, the sum of the faces means nothing.
    has_a_sum = roll.total != roll.score and any(
        names_in(parsed(each)) & {"total", "natural"} for each in scheme.conditions if each
    )
    return f"{dice}{f' = {roll.total}' * has_a_sum}, {score(call, roll)}{against(call)}"


def working(view: CampaignView, check: Check) -> str:
    if check.is_erased:
        return "erased"
    call = check.call
    if check.found:
        # Without what sets it apart, a roll of a long log is mostly one that was spelled before.
        alike = replace(check.found, where="", what=None, note=None, time=None, clock=None, signature=None)
        # Where only its outcome is hidden, it may have had no DC at all.
        return found_arithmetic(alike) + ("" if call.dc is None else against(call))
    if check.roll:
        return arithmetic(call, check.heroic, check.roll, check.rerolls)
    if not check.rounds:
        return formula(call) + against(call)
    parts = view.members(check)
    if call.kind == "group" and not all(part.outcome for part in parts):
        return listed(str(part.roll.standing) for part in parts if part.roll) + against(call)
    if call.kind == "group" and call.by_result:
        return f"the best of {len(check.members)}{against(call)}"
    if call.kind == "group":
        return f"{sum(part.outcome == 'success' for part in parts)} of {len(check.members)} succeed{against(call)}"
    totals = {part.id: _standing(part.call, part.roll, part.result) for part in parts if part.roll}
    return ", then ".join(" to ".join(totals.get(member, "?") for member in each) for each in check.rounds)


def _standing(call: Call, roll: Roll, result: str | None) -> str:
    """What a contest compares."""
    if result and (call.by_result or call.auto):
        return result if roll.score is None else f"{result} ({score(call, roll)})"
    return str(roll.standing)


def verdict(campaign: Campaign, check: Check) -> str:
    """How it came out, whether or not it still counts. Empty for a roll with no target."""
    if check.verdict and check.call.kind == "contest":
        winner, tied = check.verdict.winner, check.verdict.tied
        return f"{campaign.name_of(winner)} wins" if winner else f"{listed(map(campaign.name_of, tied))} tie"
    if not (check.roll or check.found or check.verdict):
        return "not rolled" if check.void else "waits for its roll"
    # Where a player chooses the approach, the degree tells what that choice was worth.
    if check.call.approach and check.roll and (steps := degree(check.call, check.roll)) is not None:
        return f"{check.result} (degree {steps:+})"
    return result_name(check) or ""


def result_name(check: Check) -> str | None:
    """The outcome in the words of its rulebook or, for an imported roll, of its source."""
    if check.found and check.outcome:
        return check.found.result or outcome_name(check.outcome, check.found.critical)
    return check.result


def natural(check: Check) -> int | None:
    """20 or 1, if that is what the d20 that counts shows."""
    face = None
    if check.found:
        kept = [die.face for die in check.found.dice if die.sides == 20 and die.kept]
        face = kept[0] if len(kept) == 1 else None
    elif check.roll and check.call.is_d20 and (check.roll.turned or 1 in check.roll.dice or 20 in check.roll.dice):
        face = check.roll.turned or throw_of(check.call, check.heroic, check.roll).face
        if face < check.call.least_face:
            return None
    return face if face in (1, 20) else None


def move_name(check: Check | None, what: str) -> str:
    """What the log calls something that is undone. A game may have its own name for a reroll."""
    return check.call.scheme.reroll_name if check and what == "reroll" else what


def reroll_remarks(check: Check, event: CheckRerolled) -> list[str]:
    """What the new arithmetic doesn't tell of a reroll: the dice that were chosen, and a throw that didn't count."""
    remarks = [f"{'dice' if event.only[1:] else 'die'} {listed(map(str, event.only))}"] if event.only else []
    if event.lost:
        call = after_a_reroll(check.call)
        remarks.append(f"{arithmetic(call, check.heroic, event.lost).removesuffix(against(call))} is no better")
    return remarks


def _reward_mark(campaign: Campaign, check: Check) -> str:
    if not check.rewards:
        return "no reward"
    return "+" + campaign.points_at(check.rewards[-1].position).counted(sum(each.amount for each in check.rewards))


def _is_players(check: Check) -> bool:
    return check.call.own or any(each.event.by_player for each in check.amendments)


def marks(campaign: Campaign, check: Check) -> list[str]:
    """The few words that say what is special about a roll."""
    call, roll = check.call, check.roll
    lucky = natural(check)
    if check.found and check.found.fate == "live" and not (check.secret or check.events[1:]):
        # An import brings thousands of rolls to which nothing has happened.
        return [f"natural {lucky}"] if lucky else []
    flags = {
        "void": check.void,
        check.found.fate if check.found else "": check.found and check.found.fate != "live",
        f"natural {lucky}": lucky and not (roll and roll.turned),
        campaign.points_at(check.thrown_at).name if check.heroic else "": check.heroic,
        "critical": call.critical,
        # The arithmetic may not show a number, and the GM has not seen one that a player gave.
        f"with {settings(call.numbers)}" if call.numbers else "with nothing": call.numbers and _is_players(check),
        call.scheme.reroll_rule.name or "rerolled": check.replaced,
        "boosted": check.boosts,
        _reward_mark(campaign, check): check.rewards and sum(each.amount for each in check.rewards),
        "deal": check.dealt,
        "debt collected": check.collected,
        "pays the cost on the way": call.take == 20 and call.risky,
        "amended": check.amended,
        "secret": check.is_the_gms,
        "dice hidden": check.dice_hidden and not check.is_the_gms,
        "DC hidden": call.hide_dc and call.dc is not None,
        "outcome hidden": call.hide_dc and call.dc is None and check.found and check.outcome,
    }
    return [mark for mark, applies in flags.items() if applies]


def result(view: CampaignView, check: Check) -> str:
    outcome = verdict(view.campaign, check)
    return f"{working(view, check)}, {outcome}" if outcome else working(view, check)


def line(view: CampaignView, check: Check) -> str:
    return f"#{check.id} {title(view, check)}: {result(view, check)}"
