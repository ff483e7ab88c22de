"""An honest luck report: one that can be looked at every evening without crying wolf."""

from collections.abc import Iterable, Sequence
from math import exp, log, sqrt

from domain.model.campaign import Campaign
from domain.text import counted, listed
from projections.documents.state import Document
from projections.luck.tally import WHOLE, Count, Counts

KINDS = {"product": "letitroll's dice", "typed": "real dice", "imported": "imported dice"}
_BETS = (0.05, 0.1, 0.2, 0.4, 0.8)
_THRESHOLD = 40
_SPREAD = sqrt((20**2 - 1) / 12)


def evidence(histogram: Sequence[int], lean: int) -> float:
    """What betting on high (1) or low (-1) faces would have multiplied a stake by. Fair dice rarely let it grow."""
    gains = (
        sum(count * log(1 + lean * bet * (face - 10.5) / 9.5) for face, count in enumerate(histogram, 1))
        for bet in _BETS
    )
    return sum(exp(min(gain, 700)) for gain in gains) / len(_BETS)


def unusual(histogram: Sequence[int], players: int) -> str | None:
    leans = (name for name, lean in (("high", 1), ("low", -1)) if evidence(histogram, lean) >= _THRESHOLD * players)
    return next(leans, None)


def _added(histograms: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip([0] * 20, *histograms, strict=True)]


def _d20(histogram: list[int]) -> Document:
    count = sum(histogram)
    margin = min(1.96 * _SPREAD / sqrt(count), 9.5) if count else 0
    return {
        "count": count,
        "histogram": histogram,
        "average": round(sum(face * n for face, n in enumerate(histogram, 1)) / count, 2) if count else None,
        "ordinary": [round(10.5 - margin, 2), round(10.5 + margin, 2)] if count else None,
        "natural_1s": histogram[0],
        "natural_20s": histogram[19],
    }


def _report(counts: Sequence[Count], players: int) -> Document:
    def total(name: str) -> int:
        return sum(getattr(count, name) for count in counts)

    kinds = {kind: _added(count.faces[kind] for count in counts if kind in count.faces) for kind in KINDS}
    d20 = _d20(_added(kinds.values()))
    # Where faces are missing, those that were written down are no fair sample, and a test would blame the dice.
    tested = {
        kind: faces for kind, faces in kinds.items() if any(faces) and not (kind == "imported" and total("unknown"))
    }
    leans = {kind: unusual(faces, players) for kind, faces in tested.items()}
    return {
        "d20": d20,
        "dice": {kind: _d20(faces) | {"unusual": leans.get(kind)} for kind, faces in kinds.items() if any(faces)},
        "unknown_faces": total("unknown"),
        "checks": {
            "count": total("checks"),
            "successes": total("successes"),
            "expected": round(total("expected") / WHOLE, 1),
        },
        "heroic": {
            name: total(name) for name in ("rerolls", "rerolls_won", "rerolls_lost", "advantages", "advantages_won")
        },
        "unusual": any(leans.values()),
        "sentence": _sentence(leans, sum(map(sum, tested.values())), total("unknown")),
    }


def _sentence(leans: dict[str, str | None], tested: int, unknown: int) -> str:
    odd = [f"{KINDS[kind]} ran {lean}" for kind, lean in leans.items() if lean]
    finding = f"Unusual: {listed(odd)}, more than chance readily explains." if odd else ""
    if tested and not odd:
        finding = f"Nothing unusual in {counted(tested, 'roll')}."
    if unknown:
        missing = f"{counted(unknown, 'imported face')} went unrecorded"
        return f"{finding} {missing}, so the known ones are a biased sample and are not tested.".strip()
    return finding or "No d20 has been rolled."


def luck_document(campaign: Campaign, sources: Sequence[Counts], who: int | None) -> Document:
    by_character = {
        each: [counts[each] for counts in sources if each in counts] for each in sorted(campaign.characters)
    }
    rolled = {each for each, counts in by_character.items() if any(any(map(any, c.faces.values())) for c in counts)}
    players = max(len(rolled), 1)
    if who is not None:
        by_character = {who: by_character[who]}
    characters = {
        campaign.name_of(each): _report(counts, players)
        for each, counts in by_character.items()
        if each in rolled or each == who or not campaign.characters[each].npc
    }
    report = _report([count for counts in by_character.values() for count in counts], players)
    if who is None and (odd := [name for name, each in characters.items() if each["unusual"]]):
        report |= {
            "unusual": True,
            "sentence": f"Unusual: the dice of {listed(odd)} strayed further than chance readily explains.",
        }
    return report | {"characters": characters}
