"""What a GM is told when a result stands: the result, and the ways on."""

from collections.abc import Sequence

from domain.checks.second_chances import ensure_reroll
from domain.hints import WHY, Blank, Step, retry, run
from domain.model.check import Check
from domain.model.events import LockSet
from domain.model.view import CampaignView
from domain.refusals import Refusal
from domain.terms import Call
from domain.text import listed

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
    could_be_personal = (
        len(locks) == 1
        and bool(lock.task)
        and not lock.personal
        and rollers.isdisjoint(map(view.campaign.who, lock.rollers))
    )
    if could_be_personal:
        ways.append(run("let each roll for it", "amend", id=check.id, each=True, why=WHY))
    if calls[0].own and not lock.waiting:
        who, task = view.campaign.name_of(calls[0].who), {"task": calls[0].task} if calls[0].task else {}
        rerolls = [
            each for each in ways if each.command == "reroll" and view.campaign.who(check.call.who) == calls[0].who
        ]
        again = run("ask to try again", "ask-again", who=who, what=calls[0].what, **task)
        return _refusal("result_stands", view, lock, *rerolls, again)
    ways.append(retry("overrule it", override=WHY))
    return _refusal("call_waits" if lock.waiting else "result_stands", view, lock, *ways, each=could_be_personal)


def overruled(view: CampaignView, check: Check, lock: LockSet) -> Refusal:
    """For a call that was overruled, and whose task another roll has taken."""
    return _refusal(
        "overruled",
        view,
        lock,
        run("void the call that was overridden", "void", id=check.id, why=WHY),
        run("void the roll that took its place", "void", id=lock.check, why=WHY),
    )


def amended_into(view: CampaignView, lock: LockSet) -> Refusal:
    """For an amendment that would give a task a second result."""
    return _refusal("amended_into_a_lock", view, lock, run("void one of the two first", "void", id=lock.check, why=WHY))


def _refusal(reason: str, view: CampaignView, lock: LockSet, *steps: Step, each: bool = False) -> Refusal:
    message = _standing(view, lock, view.check(lock.check))
    return Refusal("locked", reason, message, *steps, check=lock.check, task=lock.task, each=each)


def _standing(view: CampaignView, lock: LockSet, check: Check) -> str:
    name_of = view.campaign.name_of
    what = f'"{lock.task}"' if lock.task else lock.what
    if lock.waiting:
        state = "is tied, and waits for the GM" if check.rounds else "was called, and waits for its roll"
        return f"#{check.id} holds {what}: it {state}."
    if lock.winner:
        result = f"{name_of(lock.winner)} won {what if lock.task else 'that contest'}"
    else:
        result = f"{listed(dict.fromkeys(map(name_of, lock.rollers)))} {_VERBS[lock.outcome]} {what}"
    where = f" in {lock.scene}," if lock.scene else ""
    against = "" if check.call.dc is None else f" vs DC {check.call.dc}"
    result_name = f", {lock.result}" if lock.result else ""
    score = f": {check.roll.standing if against else check.roll.total}{against}{result_name}" if check.roll else ""
    return f"that result stands. {result}{where} in session {check.session} (#{check.id}{score})."


def _ways_to_finish(check: Check) -> list[Step]:
    return [
        run("settle it", "settle", id=check.id, again=True) if check.rounds else run("roll it", "roll", id=check.id),
        run("void it", "void", id=check.id, why=WHY),
    ]


def _ways_on(view: CampaignView, lock: LockSet, check: Check, trying: Call) -> list[Step]:
    ways = []
    if check.outcome != "success" and _can_reroll(view, check):
        ways.append(run(_paying(view, check), "reroll", id=check.id))
    which = {"task": (lock.task,)} if lock.task else {"check": (check.id,)}
    ways.append(run("say what is new", "change", why=Blank("WHAT CHANGED"), **which))
    using = trying.skill or trying.ability
    if not lock.task:
        ways.append(run("move on", "scene", name=Blank("NAME")))
    elif using and using not in {part.call.skill or part.call.ability for part in view.parts(check)}:
        ways.append(retry("make it a task of its own", task=f"{lock.task}: {using}"))
    return ways


def _paying(view: CampaignView, check: Check) -> str:
    scheme, points = check.call.scheme, view.campaign.book.points
    if not (cost := scheme.reroll_rule.cost):
        return f"use its {scheme.reroll_name}"
    return f"spend {points.one if cost == 1 else points.counted(cost)}"


def _can_reroll(view: CampaignView, check: Check) -> bool:
    try:
        ensure_reroll(view, check)
    except Refusal:
        return False
    return view.campaign.character(check.call.who).points >= check.call.scheme.reroll_rule.cost
