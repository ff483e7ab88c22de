"""What a luck report finds, in words, for the terminal, the page and the recap alike."""

from collections.abc import Iterator, Sequence

from domain.text import counted, listed
from projections.luck.documents import CheckCounts, HeroicCounts
from projections.luck.fairness import Oddity


def finding(histogram: Sequence[int], oddities: Sequence[Oddity]) -> str:
    """What unusual dice did, to follow their name: "ran high"."""
    sides, rolls = len(histogram), sum(histogram)
    even = rolls / sides
    faces = [face for oddity, face in (("lowest_face", 1), ("highest_face", sides)) if oddity in oddities]
    told = [f"ran {each}" for each in oddities if each in ("high", "low")]
    counts = [f"{face}s ({histogram[face - 1]:,} in {rolls:,})" for face in faces]
    if counts:
        told.append(f"showed too many {listed(counts)}")
    strayed = max(range(1, sides + 1), key=lambda face: abs(histogram[face - 1] - even))
    # Every other oddity makes the faces uneven too, so this one is told only where it adds something.
    if oddities[0] == "lopsided" and strayed not in faces:
        times = counted(histogram[strayed - 1], "time")
        told.append(f"were lopsided ({strayed} came up {times} in {rolls:,})")
    return listed(told)


def verdict(findings: Sequence[str], known: int, unknown: int, could_change: bool) -> str:
    if findings:
        told = f"Unusual: {'; '.join(findings)}, more than chance readily explains."
        reach = "could explain this" if could_change else "can't explain all of this"
    elif known:
        told = f"Nothing unusual in {counted(known, 'known face' if unknown else 'roll')}."
        reach = "could hide something unusual" if could_change else "can't change that"
    else:
        told, reach = "No d20's face is known." if unknown else "No d20 has been rolled.", "can't be tested"
    return f"{told} {counted(unknown, 'imported face')} went unrecorded, and {reach}." if unknown else told


def incomplete(skipped: int) -> str:
    return f"The sample is incomplete: an import skipped {counted(skipped, 'message')} with dice."


def remarks(checks: CheckCounts, heroic: HeroicCounts) -> Iterator[str]:
    if checks.count:
        yield (
            f"{checks.successes:,} of {counted(checks.count, 'check')} succeeded on the first throw, "
            f"before any reroll or deal, where the odds gave {checks.expected:,}."
        )
    if heroic.rerolls:
        spent = counted(heroic.rerolls, "reroll")
        yield f"Heroic points bought {spent}: {heroic.rerolls_won} won a success, {heroic.rerolls_lost} lost one."
    if heroic.advantages:
        spent = counted(heroic.advantages, "roll")
        yield f"Heroic points bought advantage on {spent}: the second die saved {heroic.advantages_won}."
