"""What a luck report finds, in words, for the terminal, the page and the recap alike."""

from collections.abc import Iterator, Sequence

from domain.notation.spelling import die_name, face_name
from domain.notation.tree import FATE, faces_of
from domain.rulebooks.rulebook import Points
from domain.text import capitalised, counted, listed
from projections.luck.documents import CheckCounts, HeroicCounts
from projections.luck.fairness import Oddity

_FATE_FACES = {-1: ("a minus", "minuses"), 0: ("a blank", "blanks"), 1: ("a plus", "pluses")}


def several(sides: int, face: int) -> str:
    return _FATE_FACES[face][1] if sides == FATE else f"{face_name(sides, face)}s"


def finding(sides: int, histogram: Sequence[int], oddities: Sequence[Oddity]) -> str:
    """What unusual dice did, to follow their name: "ran high"."""
    shown, rolls = dict(zip(faces_of(sides), histogram, strict=True)), sum(histogram)
    even = rolls / len(shown)
    faces = [face for oddity, face in (("lowest_face", min(shown)), ("highest_face", max(shown))) if oddity in oddities]
    told = [f"ran {each}" for each in oddities if each in ("high", "low")]
    counts = [f"{several(sides, face)} ({shown[face]:,} in {rolls:,})" for face in faces]
    if counts:
        told.append(f"showed too many {listed(counts)}")
    strayed = max(shown, key=lambda face: abs(shown[face] - even))
    # Every other oddity makes the faces uneven too, so this one is told only where it adds something.
    if oddities[0] == "lopsided" and strayed not in faces:
        name = _FATE_FACES[strayed][0] if sides == FATE else strayed
        told.append(f"were lopsided ({name} came up {counted(shown[strayed], 'time')} in {rolls:,})")
    return listed(told)


def verdict(sides: int, findings: Sequence[str], known: int, unknown: int, could_change: bool) -> str:
    die = die_name(sides)
    if findings:
        told = f"Unusual: {'; '.join(findings)}, more than chance readily explains."
        reach = "could explain this" if could_change else "can't explain all of this"
    elif known:
        # Other dice are thrown by the handful, so their number would pass for that of the checks.
        which = "" if sides == 20 else f" of a {die}"
        told = f"Nothing unusual in {counted(known, 'known face' if unknown else 'roll')}{which}."
        reach = "could hide something unusual" if could_change else "can't change that"
    else:
        told, reach = f"No {die}'s face is known." if unknown else f"No {die} has been rolled.", "can't be tested"
    return f"{told} {counted(unknown, 'imported face')} went unrecorded, and {reach}." if unknown else told


def made_private(rolls: int) -> str:
    return f"In the whole campaign, the players lack {counted(rolls, 'imported roll')} that the source made private."


def incomplete(skipped: int) -> str:
    return f"The sample is incomplete: an import skipped {counted(skipped, 'message')} with dice."


def remarks(checks: CheckCounts, heroic: HeroicCounts, points: Points) -> Iterator[str]:
    bought = f"{capitalised(points.plural)} bought"
    if checks.count:
        yield (
            f"{checks.successes:,} of {counted(checks.count, 'check')} succeeded on the first throw, "
            f"where the odds gave {checks.expected:,}."
        )
    if heroic.rerolls:
        spent = counted(heroic.rerolls, "reroll")
        yield f"{bought} {spent}: {heroic.rerolls_won} won a success, {heroic.rerolls_lost} lost one."
    if heroic.boosts:
        yield f"{bought} {counted(heroic.boosts, 'boost')}: {heroic.boosts_won} won a success."
    if heroic.advantages:
        spent = counted(heroic.advantages, "roll")
        yield f"{bought} advantage on {spent}: the extra die saved {heroic.advantages_won}."
