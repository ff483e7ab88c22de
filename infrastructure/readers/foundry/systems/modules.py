"""Dice that modules keep in a message's flags: Better Rolls, Monk's TokenBar, midi-qol and Ready Set Roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from infrastructure.readers.formulas import Working, worked_out
from infrastructure.readers.foundry.dice import DieResult, Verdict, throw_of
from infrastructure.readers.foundry.flavor import flavor_of
from infrastructure.readers.foundry.message import Json, Message, part
from infrastructure.readers.values import Outcome, adds_up, tidy, whole

_PASSED: dict[object, Outcome] = {
    True: "success",
    "success": "success",
    False: "failure",
    "failed": "failure",
}


def with_modules(throws: list[DieResult], message: Message) -> list[DieResult]:
    """A message's rolls with each die once, since a module may keep a copy of them or the only record."""
    if tokenbar := message.flags("monks-tokenbar"):
        return _tokenbar(throws, tokenbar)
    if throws:
        return throws
    if better := message.flags("betterrolls5e"):
        throws = list(_better_rolls(better.get("entries") or [], None))
    elif kept := message.flags("midi-qol").get("roll") or message.flags("rsr5e").get("rolls"):
        throws = [throw_of(roll) for roll in (kept if isinstance(kept, list) else [kept])]
    return [throw for throw in throws if throw.dice]


def _tokenbar(throws: list[DieResult], request: Json) -> list[DieResult]:
    """One message asks several characters for a roll, and only the flags say who rolled which."""
    unclaimed = list(throws)
    answers = []
    for name, token in request.items():
        if name.startswith("token") and part(token).get("roll") and (throw := throw_of(token["roll"])).dice:
            if copies := [other for other in unclaimed if other.dice == throw.dice]:
                unclaimed.remove(copies[0])
            throw.speaker, throw.actor = tidy(token.get("name")), tidy(token.get("actorid"))
            throw.secret = token.get("reveal") is False
            throw.verdict = Verdict(whole(request.get("dc")), _PASSED.get(token.get("passed")))
            answers.append(throw)
    answers += unclaimed
    for throw in answers:
        throw.what = flavor_of(request.get("name") or "").heading
        # The request is a public message even when its answers are for the GM alone.
        throw.secret |= request.get("rollmode") not in (None, "roll", "publicroll")
    return answers


def _better_rolls(entries: list[Json], title: str | None) -> Iterator[DieResult]:
    for entry in entries:
        if entry.get("type") == "header":
            title = tidy(entry.get("title"))
        elif entry.get("type") == "multiroll":
            yield _multiroll(entry, title)
        elif entry.get("type") == "damage-group":
            yield from _better_rolls(entry.get("entries") or [], title)
        else:
            for name, label in (("baseRoll", "damage"), ("critRoll", "critical damage")):
                if entry.get(name):
                    yield replace(throw_of(entry[name]), what=f"{title or ''} {label}".strip(), kind="dice")


def _multiroll(entry: Json, title: str | None) -> DieResult:
    """Better Rolls throws each d20 as a roll of its own, and the bonus as one more."""
    tries = entry.get("entries") or []
    dice = [
        replace(each, kept=False) if one.get("ignored") else each
        for one in tries
        for each in throw_of(one["roll"]).dice
    ]
    totals = [whole(one.get("total")) for one in tries if not one.get("ignored")]
    if tries and len(totals) > 1 and entry.get("rollState") and len(set(totals)) == 1 and len(dice) == len(tries):
        # On a tie it marks neither die as dropped.
        dice[1:] = [replace(each, kept=False) for each in dice[1:]]
        totals = totals[:1]
    bonus = throw_of(entry.get("bonus") or {})
    dice += bonus.dice
    total = totals[0] if len(totals) == 1 else None
    working = Working(tuple(dice), (), bonus.modifiers)
    if not adds_up(bonus.modifiers, dice, (), total):
        working = worked_out(tidy(entry.get("formula")), working.dice, total)
    return DieResult(
        working.dice,
        tidy(entry.get("formula")),
        working.modifiers,
        total,
        counts=working.counts,
        what=title,
        kind="attack" if entry.get("rollType") == "attack" else None,
        note="the log doesn't say which d20 counted" if len(totals) > 1 else None,
    )
