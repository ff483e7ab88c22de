"""An honest luck report: one that can be looked at every evening without crying wolf."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import get_args

from msgspec.structs import asdict

from domain.model.campaign import Campaign
from projections.luck import fairness, sentences
from projections.luck.documents import CheckCounts, D20s, HeroicCounts, Luck, LuckDocument, TestedD20s
from projections.luck.tally import WHOLE, Count, Counts

KINDS = {"product": "letitroll's dice", "typed": "real dice", "imported": "imported dice"}
_SPREAD = sqrt((20**2 - 1) / 12)


def _added(histograms: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip([0] * 20, *histograms, strict=True)]


def _d20(histogram: list[int]) -> D20s:
    count = sum(histogram)
    margin = min(1.96 * _SPREAD / sqrt(count), 9.5) if count else 0
    return D20s(
        count=count,
        histogram=histogram,
        average=round(sum(face * n for face, n in enumerate(histogram, 1)) / count, 2) if count else None,
        ordinary=[round(10.5 - margin, 2), round(10.5 + margin, 2)] if count else None,
        natural_1s=histogram[0],
        natural_20s=histogram[19],
    )


def _tested(histogram: list[int], unknown: int, rollers: int) -> TestedD20s:
    oddities = fairness.oddities(histogram, rollers)
    return TestedD20s(
        **asdict(_d20(histogram)),
        unusual=next((each for each in get_args(fairness.Oddity) if each in oddities), None),
        finding=sentences.finding(histogram, oddities) if oddities else None,
        unknown_could_change=bool(unknown) and fairness.could_change(histogram, unknown, rollers),
    )


def _report(counts: Sequence[Count], rollers: int) -> Luck:
    def total(name: str) -> int:
        return sum(getattr(count, name) for count in counts)

    kinds = {kind: _added(count.faces[kind] for count in counts if kind in count.faces) for kind in KINDS}
    dice = {
        kind: _tested(faces, total("unknown") if kind == "imported" else 0, rollers)
        for kind, faces in kinds.items()
        if any(faces)
    }
    checks = CheckCounts(total("checks"), total("successes"), round(total("expected") / WHOLE, 1))
    heroic = HeroicCounts(**{name: total(name) for name in HeroicCounts.__struct_fields__})
    report = Luck(
        d20=_d20(_added(kinds.values())),
        dice=dice,
        unknown_faces=total("unknown"),
        checks=checks,
        heroic=heroic,
        remarks=list(sentences.remarks(checks, heroic)),
    )
    report.unusual, report.sentence = _verdict(report, {KINDS[kind]: each for kind, each in dice.items()})
    return report


def _verdict(report: Luck, dice: dict[str, TestedD20s]) -> tuple[bool, str]:
    """Whether any of these sets of dice, given by their names, is unusual, and a sentence that says so."""
    odd = {name: each for name, each in dice.items() if each.unusual}
    if odd:
        could_change = all(each.unknown_could_change for each in odd.values())
    else:
        could_change = "imported" not in report.dice or any(each.unknown_could_change for each in dice.values())
    findings = [f"{name} {each.finding}" for name, each in odd.items()]
    sentence = sentences.verdict(findings, report.d20.count, report.unknown_faces, could_change)
    return bool(odd), sentence


def luck_document(
    campaign: Campaign, sources: Sequence[Counts], who: int | None, skipped: int = 0, session: int | None = None
) -> LuckDocument:
    """`skipped` counts the messages whose dice no import could read."""
    by_character = {
        each: [counts[each] for counts in sources if each in counts] for each in sorted(campaign.characters)
    }
    rolled = {each for each, counts in by_character.items() if any(any(map(any, c.faces.values())) for c in counts)}
    rollers = max(len(rolled), 1)
    if who is not None:
        by_character = {who: by_character[who]}
    characters = {
        campaign.name_of(each): _report(counts, rollers)
        for each, counts in by_character.items()
        if each in rolled or each == who or not campaign.characters[each].npc
    }
    report = _report([count for counts in by_character.values() for count in counts], rollers)
    if who is None and any(each.unusual for each in characters.values()):
        named = {_whose(name, kind): dice for name, each in characters.items() for kind, dice in each.dice.items()}
        report.unusual, report.sentence = _verdict(report, named)
    if skipped:
        report.sentence += f" {sentences.incomplete(skipped)}"
    return LuckDocument(**asdict(report), skipped_messages=skipped, characters=characters, session=session)


def _whose(name: str, kind: str) -> str:
    return f"{KINDS[kind]} for {name}" if kind == "product" else f"{name}'s {KINDS[kind]}"
