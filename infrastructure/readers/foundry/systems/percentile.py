"""Call of Cthulhu's tens and units dice. Foundry stores their plain sum, which is not what the table saw."""

import re

from msgspec.structs import replace

from domain.patterns import regex
from infrastructure.readers.foundry.dice import DieResult
from infrastructure.readers.foundry.message import part
from infrastructure.readers.markup import parsed
from infrastructure.readers.values import whole

_EXTRA_DIE = regex(r"bonus|penalty", re.IGNORECASE)


def apply_percentile(throw: DieResult, flavor: str, content: str, is_alone: bool) -> None:
    """Count the one tens die that was used. With other rolls on the card, a total there may be one of theirs."""
    terms = [term for term in throw.terms if "faces" in part(term)]
    is_tens = ["DecaderDie" in str(term.get("class")) for term in terms for _ in term.get("results") or ()]
    faces = [each.face or 0 for each in throw.dice]
    if len(is_tens) != len(faces) or is_tens.count(False) != 1 or not any(is_tens):
        return
    units_at = is_tens.index(False)
    units = faces[units_at] % 10
    # Two noughts are 100.
    results = {at: (face % 10 * 10 + units) or 100 for at, face in enumerate(faces) if is_tens[at]}
    shown = _totals_on(content)
    total = _used(throw, list(results.values()), shown, flavor)
    used = next((at for at, result in results.items() if result == total), None)
    throw.modifiers, throw.total = (), total
    if is_alone and shown and total not in shown:
        throw.total = shown[0]  # luck was spent, or the Keeper changed it
    if used is None:
        throw.counts = tuple(results.get(at, 2 * units) - units for at in range(len(faces)))
        throw.dice = tuple(replace(each, kept=True) for each in throw.dice)
        throw.note = "the log doesn't say which tens die counted"
    else:
        throw.dice = tuple(replace(each, kept=at in (used, units_at)) for at, each in enumerate(throw.dice))
        throw.counts = tuple(units if at == units_at else results[at] - units for at in sorted((used, units_at)))


def _totals_on(content: str) -> list[int]:
    nodes = parsed(content).css(":is([data-result], .dice-total)") if "<" in content else ()
    totals = [whole(node.attrs.get("data-result") or node.text()) for node in nodes]
    return [total for total in totals if total is not None]


def _used(throw: DieResult, results: list[int], shown: list[int], flavor: str) -> int | None:
    if len(set(results)) == 1:
        return results[0]
    if known := [total for total in (*shown, throw.total) if total in results]:
        return known[0]
    named = {word.lower() for word in _EXTRA_DIE.findall(flavor)}
    if len(named) != 1:
        return None
    throw.assumed.append("which tens die counted, from the word bonus or penalty in the heading")
    return min(results) if "bonus" in named else max(results)
