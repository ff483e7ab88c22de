"""Whether dice can be thrown: they are within the limits, some face meets each condition, and the throw would end.

Stored dice are held to this too, so that a forged log can't ask for a million dice. Never make it stricter: a new
refusal belongs in typed.py.
"""

from domain.notation.tree import (
    FATE,
    FROM_ZERO,
    KEEPS,
    LARGEST_TOTAL,
    MOST_ADDED,
    MOST_DICE,
    MOST_SIDES,
    TENS,
    Binary,
    Brackets,
    Choice,
    Dice,
    Function,
    Labelled,
    Node,
    Unary,
    dice_in,
    faces_of,
    kept_part,
    matching,
    parts_of,
    whole,
)


class Fault(ValueError):
    """What is wrong with some dice, worded to follow them in a sentence, and how to mend it."""

    def __init__(self, what: str, mend: str) -> None:
        super().__init__(what)
        self.what = what
        self.mend = mend


class NoDice(Fault):
    """A pool has come to no dice at all."""


def dice_fault(dice: Dice) -> Fault | None:
    count, sides = whole(dice.count), whole(dice.sides)
    if not 1 <= count <= MOST_DICE:
        what = f"needs 1 to {MOST_DICE} dice"
        return Fault(what, "throw them in several rolls") if count > 0 else NoDice(what, "give at least one die")
    if not (1 <= sides <= MOST_SIDES or sides in (FATE, TENS) or 1 <= FROM_ZERO - sides <= MOST_SIDES):
        return Fault(f"needs 1 to {MOST_SIDES:,} sides", "write the die like d6")
    keeps = [(each.name, each.number) for each in dice.operators]
    if sides == TENS and keeps not in ([("kh", 1)], [("kl", 1)]) and (keeps or count > 1):
        return Fault("can only keep one of its tens dice", "write it like d00, 2d00kl1 or 3d00kh1")
    faces = faces_of(sides)
    low, high, left = faces[0], faces[-1], count
    for operator in dice.operators:
        if operator.name in KEEPS:
            kept = kept_part(operator, left)
            if not (left := kept.stop - kept.start):
                return Fault("keeps no die", "keep at least one")
        elif operator.name in ("mi", "ma"):
            clamp = max if operator.name == "mi" else min
            low, high = clamp(low, whole(operator.number)), clamp(high, whole(operator.number))
        else:
            meets = matching(operator, sides)
            if meets.start > high or meets.stop <= low:
                return Fault("has a condition that no face meets", "name a face of the die; to multiply, use *")
            if operator.name in ("!", "!!", "rr") and faces[0] in meets and faces[-1] in meets:
                return Fault("would never end, since every face meets its condition", "leave some face out of it")
            low, high = min(low, faces[0]), max(high, faces[-1]) * (MOST_ADDED if operator.name == "!!" else 1)
            left += MOST_ADDED if operator.name == "!" else 0
    return None


def ensure_bounded(node: Node) -> None:
    """Refuse an expression that has too many dice, could divide by zero, or could outgrow a stored number."""
    dice: list[Dice] = []
    _bounds(node, dice)
    if sum(whole(each.count) for each in dice) > MOST_DICE * 2:
        raise Fault(f"has over {MOST_DICE * 2} dice", "throw them in several rolls")


def ensure_throwable(node: Node) -> None:
    """For stored dice, once their names are filled in. `TypedParser` makes the same checks, and marks the spot."""
    if any(type(part) is Function or getattr(part, "sign", "+") not in "+-*/" for part in parts_of(node)):
        raise Fault("compares dice, or has them inside min or max", "keep the best or worst like {d8,d6}kh")
    terms = dice_in(node)
    for dice in terms:
        if not all(type(part) is int for part in parts_of(dice)[1:]):
            raise Fault("has dice in the number or the size of other dice", "use numbers from the sheet there")
        # One term may have no dice, as long as another has some.
        if (dice.count or not any(each.count for each in terms)) and (fault := dice_fault(dice)):
            raise fault
    if not all(type(part.keep.number) is int for part in parts_of(node) if type(part) is Choice):
        raise Fault("has dice in the number of choices to keep", "use a number there")
    ensure_bounded(node)


def _dice_bounds(dice: Dice) -> tuple[int, int]:
    """The least and the most that a term can come to. They may be wider than the truth, but never narrower."""
    count, faces = whole(dice.count), faces_of(whole(dice.sides))
    if not count or dice.sides == TENS:
        return (1, 100) if count else (0, 0)
    if not dice.operators:
        return count * faces[0], count * faces[-1]
    names = {each.name for each in dice.operators}
    values = [faces[0], faces[-1], *(whole(each.number) for each in dice.operators if each.name in ("mi", "ma"))]
    most = count + (MOST_ADDED if names & {"!", "!!"} else 0)
    if "cs" in names:
        return 0, most
    # In d6!dl2 every die may be dropped, which leaves 0.
    if "!" in names and names & {"dh", "dl"}:
        values.append(0)
    return min(min(values), min(values) * most), max(values) * most


def _bounds(node: Node, found: list[Dice]) -> tuple[int, int]:
    """The least and the most that a tree can come to. Each of its terms of dice is added to `found`."""
    match node:
        case int():
            return node, node
        case Dice():
            found.append(node)
            return _dice_bounds(node)
        case Unary():
            low, high = _bounds(node.inner, found)
            return -high, -low
        case Brackets() | Labelled():
            return _bounds(node.inner, found)
        case Choice():
            lows, highs = zip(*(_bounds(each, found) for each in node.options), strict=True)
            kept = kept_part(node.keep, len(lows))
            return sum(sorted(lows)[kept]), sum(sorted(highs)[kept])
    assert isinstance(node, Binary)
    (low, high), (least, most) = _bounds(node.left, found), _bounds(node.right, found)
    if node.sign in "+-":
        ends = [low + least, high + most] if node.sign == "+" else [low - most, high - least]
    elif node.sign == "*":
        ends = [one * other for one in (low, high) for other in (least, most)]
    elif least <= 0 <= most:
        raise Fault("could divide by zero", "divide by something that is never 0")
    else:
        ends = [one // other for one in (low, high) for other in (least, most)]
    if max(map(abs, ends)) > LARGEST_TOTAL:
        raise Fault(f"could come to over {LARGEST_TOTAL:,}", "use smaller numbers")
    return min(ends), max(ends)
