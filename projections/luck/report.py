"""An honest luck report: one that can be looked at every evening without crying wolf."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import get_args

from msgspec.structs import asdict

from domain.model.campaign import Campaign
from domain.notation.spelling import die_name, face_name
from domain.notation.tree import faces_of
from domain.rulebooks.rulebook import Points
from projections.luck import fairness, sentences
from projections.luck.documents import CheckCounts, Faces, HeroicCounts, Luck, LuckDocument, TestedFaces, keyed
from projections.luck.tally import WHOLE, Count, Counts

KINDS = {"product": "letitroll's dice", "typed": "real dice", "imported": "imported dice"}
_MOST_BARS = 20


def thrown(counts: Iterable[Count]) -> Counter[int]:
    """How many dice of each size."""
    sizes: Counter[int] = Counter()
    for count in counts:
        sizes.update(count.unknown)
        sizes.update(count.untallied)
        for by_sides in count.faces.values():
            sizes.update({sides: sum(histogram) for sides, histogram in by_sides.items()})
    return +sizes


def _histogram(counts: Iterable[Count], sides: int, kinds: Iterable[str] = KINDS) -> list[int]:
    histograms = filter(None, (count.faces.get(kind, {}).get(sides) for count in counts for kind in kinds))
    return [sum(column) for column in zip([0] * len(faces_of(sides)), *histograms, strict=True)]


def _faces(sides: int, histogram: list[int]) -> Faces:
    shown, faces = faces_of(sides), Faces(count=sum(histogram), histogram=histogram, average=None, ordinary=None)
    if faces.count:
        middle, spread = (shown[0] + shown[-1]) / 2, shown.step * sqrt((len(shown) ** 2 - 1) / 12)
        margin = min(1.96 * spread / sqrt(faces.count), shown[-1] - middle)
        faces.average = round(sum(face * n for face, n in zip(shown, histogram, strict=True)) / faces.count, 2)
        faces.ordinary = [round(middle - margin, 2), round(middle + margin, 2)]
    if sides == 20:
        faces.natural_1s, faces.natural_20s = histogram[0], histogram[-1]
    return faces


def _tested(sides: int, histogram: list[int], unknown: int, rollers: int) -> TestedFaces:
    oddities = fairness.oddities(histogram, rollers)
    return TestedFaces(
        **asdict(_faces(sides, histogram)),
        unusual=next((each for each in get_args(fairness.Oddity) if each in oddities), None),
        finding=sentences.finding(sides, histogram, oddities) if oddities else None,
        unknown_could_change=bool(unknown) and fairness.could_change(histogram, unknown, rollers),
    )


def _report(counts: Sequence[Count], sides: int, rollers: int, points: Points) -> Luck:
    def total(name: str) -> int:
        return sum(getattr(count, name) for count in counts)

    unknown = sum(count.unknown.get(sides, 0) for count in counts)
    dice = {
        kind: _tested(sides, histogram, unknown if kind == "imported" else 0, rollers)
        for kind in KINDS
        if any(histogram := _histogram(counts, sides, [kind]))
    }
    checks = CheckCounts(total("checks"), total("successes"), round(total("expected") / WHOLE, 1))
    heroic = HeroicCounts(**{name: total(name) for name in HeroicCounts.__struct_fields__})
    report = keyed(
        Luck,
        dict(
            {die_name(each): _faces(each, _histogram(counts, each)) for each in {20, sides}},
            die=die_name(sides),
            dice=dice,
            unknown_faces=unknown,
            checks=checks,
            heroic=heroic,
            remarks=list(sentences.remarks(checks, heroic, points)),
        ),
    )
    report.unusual, report.sentence = _verdict(report, sides, {KINDS[kind]: each for kind, each in dice.items()})
    return report


def _verdict(report: Luck, sides: int, dice: dict[str, TestedFaces]) -> tuple[bool, str]:
    """Whether any of these sets of dice, given by their names, is unusual, and a sentence that says so."""
    odd = {name: each for name, each in dice.items() if each.unusual}
    if odd:
        could_change = all(each.unknown_could_change for each in odd.values())
    else:
        could_change = "imported" not in report.dice or any(each.unknown_could_change for each in dice.values())
    findings = [f"{name} {each.finding}" for name, each in odd.items()]
    sentence = sentences.verdict(sides, findings, report.faces.count, report.unknown_faces, could_change)
    return bool(odd), sentence


def luck_document(
    campaign: Campaign,
    sources: Sequence[Counts],
    sides: int,
    who: int | None = None,
    skipped: int = 0,
    session: int | None = None,
    erased: int = 0,
) -> LuckDocument:
    """`skipped` counts the messages whose dice no import could read."""
    by_character = {
        each: [counts[each] for counts in sources if each in counts] for each in sorted(campaign.characters)
    }
    for each in campaign.merged:
        by_character[campaign.who(each)] += [counts[each] for counts in sources if each in counts]
    rolled = {each for each, counts in by_character.items() if any(_histogram(counts, sides))}
    rollers, points = max(len(rolled), 1), campaign.book.points
    if who is not None:
        by_character = {who: by_character[who]}
    characters = {
        campaign.name_of(each): _report(counts, sides, rollers, points)
        for each, counts in by_character.items()
        if each in rolled or each == who or not campaign.characters[each].npc
    }
    everyone = [count for counts in by_character.values() for count in counts]
    report = _report(everyone, sides, rollers, points)
    if who is None and any(each.unusual for each in characters.values()):
        named = {_whose(name, kind): dice for name, each in characters.items() for kind, dice in each.dice.items()}
        report.unusual, report.sentence = _verdict(report, sides, named)
    if skipped:
        report.sentence += f" {sentences.incomplete(skipped)}"
    if erased:
        report.sentence += f" {sentences.made_private(erased)}"
    shown = faces_of(sides)
    step = ceil(len(shown) / _MOST_BARS)
    runs = (shown[start : start + step] for start in range(0, len(shown), step))
    return keyed(
        LuckDocument,
        dict(
            asdict(report),
            bars=[f"{run[0]}-{run[-1]}" if run[1:] else face_name(sides, run[0]) for run in runs],
            faces_a_bar=step,
            lowest=sentences.several(sides, shown[0]),
            highest=sentences.several(sides, shown[-1]),
            thrown={die_name(each): times for each, times in sorted(thrown(everyone).items())},
            skipped_messages=skipped,
            erased_rolls=erased,
            characters=characters,
            session=session,
        ),
    )


def _whose(name: str, kind: str) -> str:
    return f"{KINDS[kind]} for {name}" if kind == "product" else f"{name}'s {KINDS[kind]}"
