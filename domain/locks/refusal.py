"""What a GM is told when a result stands: the result, and the ways on."""

from collections.abc import Sequence

from domain.heroics.second_chances import ensure_reroll
from domain.model.check import Check
from domain.model.events import LockSet
from domain.model.view import CampaignView
from domain.refusals import Refusal
from domain.terms import Call
from domain.text import listed, quoted

_VERBS = {
    "success": "succeeded at",
    "partial": "partly succeeded at",
    "failure": "failed",
    None: "rolled for",
}


def locked(view: CampaignView, locks: Sequence[LockSet], calls: Sequence[Call]) -> Refusal:
    lock = locks[-1]
    check = view.check(lock.check)
    ways = _ways_to_finish(check) if lock.waiting else _ways_on(view, lock, check, calls[0])
    rollers = {who for call in calls for who in call.rollers}
    each = len(locks) == 1 and bool(lock.task) and not lock.personal and rollers.isdisjoint(lock.rollers)
    if each:
        ways.append(("let each roll for it", f'letitroll amend {check.id} --each --why "WHY"'))
    ways.append(("overrule it", 'the same command with --override "WHY"'))
    labels = [f"{'or ' if number else ''}{label}:" for number, (label, _) in enumerate(ways)]
    width = max(map(len, labels))
    hint = "\n".join(f"{label:{width}} {way}" for label, (_, way) in zip(labels, ways, strict=True))
    return Refusal("locked", _standing(view, lock, check), hint, check=lock.check, task=lock.task, each=each)


def _standing(view: CampaignView, lock: LockSet, check: Check) -> str:
    name_of = view.campaign.name_of
    what = f'"{lock.task}"' if lock.task else lock.what
    if lock.waiting:
        state = "is tied, and waits for the GM" if check.rounds else "was called, and waits for its roll"
        return f"#{check.id} holds {what}: it {state}."
    if lock.winner:
        result = f"{name_of(lock.winner)} won {what if lock.task else 'that contest'}"
    else:
        result = f"{listed(map(name_of, lock.rollers))} {_VERBS[lock.outcome]} {what}"
    where = f" in {lock.scene}," if lock.scene else ""
    against = "" if check.call.dc is None else f" vs DC {check.call.dc}"
    score = f": {check.roll.total}{against}" if check.roll else ""
    return f"that result stands. {result}{where} in session {check.session} (#{check.id}{score})."


def _ways_to_finish(check: Check) -> list[tuple[str, str]]:
    finish = ("settle it", f"letitroll settle {check.id} --again") if check.rounds else None
    return [
        finish or ("roll it", f"letitroll roll {check.id}"),
        ("strike it", f'letitroll void {check.id} --why "WHY"'),
    ]


def _ways_on(view: CampaignView, lock: LockSet, check: Check, trying: Call) -> list[tuple[str, str]]:
    ways = []
    if check.outcome != "success" and _can_reroll(view, check):
        ways.append(("spend a heroic point", f"letitroll reroll {check.id}"))
    task = f" --task {quoted(lock.task)}" if lock.task else f" --check {check.id}"
    ways.append(("say what is new", f'letitroll change "WHAT CHANGED"{task}'))
    using = trying.skill or trying.ability
    if not lock.task:
        ways.append(("move on", 'letitroll scene "NAME"'))
    elif using and using not in {part.call.skill or part.call.ability for part in view.parts(check)}:
        ways.append(("make it a task of its own", f"the same command with --task {quoted(f'{lock.task}: {using}')}"))
    return ways


def _can_reroll(view: CampaignView, check: Check) -> bool:
    try:
        ensure_reroll(view, check)
    except Refusal:
        return False
    return view.campaign.characters[check.call.who].points > 0
