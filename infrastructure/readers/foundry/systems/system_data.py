"""A message's `system`, from which newer game systems draw their cards. Each lays it out in its own way."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from domain.patterns import regex
from infrastructure.readers.foundry.dice import DieResult, Verdict, throw_of
from infrastructure.readers.foundry.message import Json, part
from infrastructure.readers.foundry.systems.dnd5e import listed, target_of
from infrastructure.readers.values import MISSHAPEN, has_d20, kind_named, whole

_PURPOSE = regex("attack|damage|heal", re.IGNORECASE)


def further_throws(system: Json, known: list[DieResult]) -> list[DieResult]:
    """The rolls anywhere in it, less those that the message also has elsewhere."""
    unmatched = Counter(throw.thrown for throw in known)
    pools = [throw for throw in known if (throw.formula or "").startswith("{")]
    throws = []
    for roll, purpose in _rolls(system, ""):
        try:
            throw = throw_of(roll)
        except MISSHAPEN:
            continue  # it only looks like a roll, which must not cost the message its real ones
        unmatched[throw.thrown] -= 1
        if throw.thrown and unmatched[throw.thrown] < 0 and not any(_is_in(pool, throw) for pool in pools):
            throw.is_damage |= purpose in ("damage", "heal")
            if purpose == "heal" or system.get("hasHealing"):
                throw.options = {"type": "healing"}
            elif purpose == "attack" and has_d20(throw.dice):
                throw.kind = "attack"
            throws.append(throw)
    return throws


def _is_in(pool: DieResult, throw: DieResult) -> bool:
    return (throw.formula or "") in (pool.formula or "") and Counter(throw.thrown) <= Counter(pool.thrown)


def _rolls(value: Json | list[object], purpose: str) -> Iterator[tuple[Json | str, str]]:
    """Each with what the nearest name above it says that it is for."""
    if isinstance(value, dict) and "formula" in value and isinstance(value.get("terms"), list):
        yield value, purpose
        return
    for name, inner in value.items() if isinstance(value, dict) else zip(repeat(""), value):
        if type(inner) is str:
            if inner.startswith('{"class"') and '"terms"' in inner:
                yield inner, _purpose_of(name) or purpose
        elif inner and (type(inner) is dict or type(inner) is list):
            yield from _rolls(inner, _purpose_of(name) or purpose)


@lru_cache(maxsize=1024)
def _purpose_of(name: str) -> str | None:
    return named[0].lower() if (named := _PURPOSE.search(name)) else None


def apply_result(throw: DieResult, system: Json) -> None:
    """Where a system notes how its main roll went, as Daggerheart does. It doesn't note who saw that."""
    result = part(system.get("roll"))
    if throw.is_damage or not ("success" in result or "result" in result):
        return
    throw.kind = throw.kind or kind_named(throw.what or str(system.get("title")))
    if isinstance(success := result.get("success"), bool):
        targets = listed(system.get("targets"))
        dcs = {whole(each.get("difficulty") or each.get("evasion")) for each in targets or [result]}
        throw.verdict = Verdict(
            dcs.pop() if len(dcs) == 1 else None,
            "success" if success else "failure",
            success and result.get("isCritical") is True,
            tuple(map(target_of, targets)),
        )
