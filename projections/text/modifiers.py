"""Each modifier and named number of a roll, and where it came from."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from domain.dice.judge import PASSIVE_EDGE, edge, outranked
from domain.dice.numbers import numbers_of
from domain.model import events as e
from domain.model.check import Check
from domain.terms import LEANS, RULES_REVISION, THE_GMS_SHEET, Call, Modifier
from domain.text import listed
from projections.text.phrases import amount

BY_DEFAULT = "the rulebook"


class AuditedModifier(Struct):
    label: str
    amount: str
    source: str
    counts: bool = True
    """False if a stronger modifier of the same type counts instead."""


class AuditedNumber(Struct):
    """A number that the rulebook names. The players get no `value` that may come from the GM's sheet."""

    name: str
    value: int | None
    source: str


def _sources(check: Check, name: str) -> Iterator[tuple[int, str]]:
    call = check.call
    yield from (
        (value, THE_GMS_SHEET if call.veiled else "the sheet") for key, value in call.sheet_numbers if key == name
    )
    yield from ((value, each.name) for each in call.effects for key, value in each.numbers if key == name)
    if (value := dict(call.numbers).get(name)) is not None:
        changed = (each.event for each in reversed(check.amendments) if dict(each.call.numbers).get(name) != value)
        yield value, _source(next(changed, None))


def named_numbers(check: Check) -> Iterator[AuditedNumber]:
    call, values = check.call, numbers_of(check.call)
    is_unknown = call.veiled and not check.latest(e.SheetVeiled)
    for number in () if call.auto else call.scheme.numbers:
        sources, name = list(_sources(check, number.name)), number.name
        if is_unknown and (number.stacks or not sources):
            yield AuditedNumber(name, None, THE_GMS_SHEET)
        elif number.stacks and sources[1:]:
            yield AuditedNumber(name, values[name], listed(f"{source} ({value:+})" for value, source in sources))
        else:
            yield AuditedNumber(name, values[name], sources[-1][1] if sources else BY_DEFAULT)
    for lean in LEANS if call.numbers else ():
        yield from (AuditedNumber(f"more {lean}", value, source) for value, source in _sources(check, lean))


def numbers_in_words(numbers: Iterable[AuditedNumber]) -> str:
    return "; ".join(
        f"{each.name}{'' if each.value is None else f' {each.value}'} from {each.source}" for each in numbers
    )


def modifiers_of(check: Check) -> Iterator[AuditedModifier]:
    if check.found:
        return (AuditedModifier(label, f"{value:+}", "the log") for label, value in check.found.modifiers)
    return _of_a_call(check.call, list(map(_source, check.added_by)))


def _source(added_by: e.CheckBoosted | e.CheckAmended | None) -> str:
    if isinstance(added_by, e.CheckAmended) and added_by.purpose == "addition":
        return "the player, before the roll" if added_by.by_player else "the GM, before the roll"
    return "the call" if added_by is None else "a boost" if isinstance(added_by, e.CheckBoosted) else "an amendment"


def _of_a_call(call: Call, sources: list[str]) -> Iterator[AuditedModifier]:
    for modifier in call.sheet:
        yield AuditedModifier(modifier.label, amount(modifier), THE_GMS_SHEET if call.veiled else "the sheet")
    ignored = outranked(call)
    of_effects = [THE_GMS_SHEET if call.veiled else "an effect"] * (len(call.all_mods) - len(call.mods))
    for place, (modifier, source) in enumerate(zip(call.all_mods, of_effects + sources, strict=True)):
        yield AuditedModifier(modifier.label, amount(modifier), source, counts=place not in ignored)
    if call.passive and (lean := edge(call, False)):
        yield AuditedModifier("advantage" if lean > 0 else "disadvantage", f"{lean * PASSIVE_EDGE:+}", "the call")


def by_source(modifiers: Iterable[AuditedModifier]) -> str:
    parts: dict[str, list[str]] = {}
    for each in modifiers:
        parts.setdefault(each.source, []).append(
            f"{each.label} {each.amount}{'' if each.counts else ' (not counted)'}".strip()
        )
    return "; ".join([f"{', '.join(named)} from {source}" for source, named in parts.items()])


def named_modifiers(check: Check) -> str:
    """What a roll's arithmetic leaves unsaid. A plain or imported roll that names no modifier has none."""
    call, found = check.call, check.found
    if found:
        return _named(modifiers_of(check)) if found.modifiers and any(label for label, _ in found.modifiers) else ""
    if check.rounds or (call.kind == "dice" and not check.changes and not any(each.label for each in call.mods)):
        return ""
    return (
        _named(modifiers_of(check))
        if call.mods or call.effects or call.passive
        else _of_a_sheet(call.sheet, call.veiled)
    )


def _named(modifiers: Iterable[AuditedModifier]) -> str:
    return by_source([each for each in modifiers if each.amount != "+0"])


@lru_cache(maxsize=4096)
def _of_a_sheet(sheet: tuple[Modifier, ...], veiled: bool) -> str:
    """Most rolls have no other modifier, and few differ in these."""
    return _named(_of_a_call(Call(revision=RULES_REVISION, sheet=sheet, veiled=veiled), []))
