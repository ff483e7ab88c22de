"""Counting the throws of a pool of which some dice stay while others are thrown.

Faces that the rules treat alike are counted as one, and so are dice whose order doesn't matter. A hand lists, for each
group of such dice, the faces that they show, in rising order. It may be short of some dice, which are yet to be thrown.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from domain.dice.judge import main_dice, shown
from domain.dice.odds import known_before, looks_at_the_sum
from domain.dice.rethrows import is_kept
from domain.notation.formulas import Values, asked_in
from domain.notation.parser import parsed
from domain.notation.runs import Fallen
from domain.notation.tray import Tray
from domain.notation.tree import Dice, Node, dice_in, faces_of, matching
from domain.terms import Call

_MOST_DICE = 400_000
"""Judging hands with this many dice in all takes about half a second."""

Hand = tuple[tuple[int, ...], ...]


class TooManyHands(Exception):
    """These dice can't be counted this way, or it would take too long."""


class _Group(NamedTuple):
    label: str
    before: int
    after: int
    shares: dict[int, float]
    """The chance of each kind of face, by the lowest face of that kind."""


def _kinds_of_dice(tree: Node, apart: set[str]) -> Iterator[tuple[tuple[int, int, int], str, Dice]]:
    """Of each die in order: its group, its label and its term. A die with a label in `apart` is a group alone."""
    if any(each.name in ("!", "!!", "ro", "rr") for term in dice_in(tree) if term.count for each in term.operators):
        raise TooManyHands
    tray = Tray(lambda sides: faces_of(sides)[0])
    tray.throw(tree)
    for at, (term, dice) in enumerate(zip(dice_in(tree), tray.terms, strict=True)):
        for place, die in enumerate(dice):
            yield (at, die.sides, place if apart & {"", die.label} else 0), die.label, term


def _worth(term: Dice, sides: int, face: int) -> int:
    is_counted = len(term.operators) == 1 and term.operators[0].name == "cs"
    return face in matching(term.operators[0], sides) if is_counted else face


class Hands:
    def __init__(self, call: Call, then: Call, heroic: bool, times: int) -> None:
        """`then` are the terms after the second chance, and `times` how often the hands will be gone through."""
        self.scheme = scheme = call.scheme
        formulas = [parsed(each) for each in (*scheme.conditions, *scheme.of_second_chances) if each]
        asked = [each for terms in (call, then) for each in asked_in(formulas, known_before(terms))]
        has_a_sum = looks_at_the_sum(call, formulas)
        self.trees = [main_dice(each, heroic) or 0 for each in (call, then)]
        before, after = (
            list(_kinds_of_dice(tree, {each.label for each in asked if each.place})) for tree in self.trees
        )
        self.groups: list[_Group] = []
        # In the order of throwing, in which tens dice come before their units die.
        for key in sorted({key for key, *_ in before + after}, key=lambda key: (key[0], -key[1], key[2])):
            own = [(label, term) for each, label, term in before + after if each == key]
            label, sides, kinds = own[0][0], key[1], dict[object, list[int]]()
            questions = [each for each in asked if each.label in ("", label)]
            for face in faces_of(sides):
                kind = (
                    is_kept(scheme.reroll_rule, label, face),
                    *(face if each.place else face in each.faces for each in questions),
                    *(_worth(term, sides, face) for _, term in (own[0], own[-1]) if has_a_sum),
                )
                kinds.setdefault(kind, []).append(face)
            had, has = (sum(each == key for each, *_ in dice) for dice in (before, after))
            shares = {faces[0]: len(faces) / len(faces_of(sides)) for faces in kinds.values()}
            self.groups.append(_Group(label, had, has, shares))
        hands = prod(comb(each.after + len(each.shares) - 1, each.after) for each in self.groups)
        if any(each.after < each.before for each in self.groups) or hands * (len(after) + 10) * times > _MOST_DICE:
            raise TooManyHands
        self.first_throws = [(hand, self._fallen(self.trees[0], hand), share) for hand, share in self._first_hands()]
        self.second_fall = cache(lambda hand: self._fallen(self.trees[1], hand))

    def _first_hands(self) -> Iterator[tuple[Hand, float]]:
        def chance(group: _Group, faces: tuple[int, ...]) -> float:
            orders = factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))
            return orders * prod(group.shares[face] for face in faces)

        each_group = (
            [(faces, chance(each, faces)) for faces in combinations_with_replacement(each.shares, each.before)]
            for each in self.groups
        )
        return ((tuple(faces for faces, _ in hand), prod(share for _, share in hand)) for hand in product(*each_group))

    def _fallen(self, tree: Node, hand: Hand) -> Fallen:
        faces = iter([face for group in hand for face in group])
        tray = Tray(lambda _: next(faces))
        return tray.throw(tree), shown(tray)

    def completing(self, wins: Callable[[int, Values], bool]) -> Callable[[Hand], float]:
        """Gives a hand's chance of success once its missing dice are thrown."""

        @cache
        def chance(hand: Hand) -> float:
            for at, group in enumerate(self.groups):
                if len(hand[at]) < group.after:
                    return sum(
                        share * chance((*hand[:at], tuple(sorted((*hand[at], face))), *hand[at + 1 :]))
                        for face, share in group.shares.items()
                    )
            return float(wins(*self.second_fall(hand)))

        return chance

    def _less_one(self, hand: Hand) -> Iterator[Hand]:
        """The hands that are left when one die that may be is picked up."""
        rule, lowest = self.scheme.reroll_rule, min((faces[0] for faces in hand if faces), default=0)
        for at, (group, faces) in enumerate(zip(self.groups, hand, strict=True)):
            for face in dict.fromkeys(faces):
                if face == lowest if self.scheme.reroll == "lower" else not is_kept(rule, group.label, face):
                    place = faces.index(face)
                    yield (*hand[:at], faces[:place] + faces[place + 1 :], *hand[at + 1 :])

    def best_reroll(self, completed: Callable[[Hand], float]) -> Callable[[Hand], float]:
        """Gives a hand's chance of success after the game's reroll, with the best dice chosen if the player chooses."""
        most, adds_dice = self.scheme.reroll_rule.choose, any(each.after > each.before for each in self.groups)

        @cache
        def choosing(hand: Hand, left: int) -> float:
            """`left` is how many more dice may be picked up, or -1 for any number."""
            fewer = self._less_one(hand) if left else ()
            return max((max(completed(each), choosing(each, left - (left > 0))) for each in fewer), default=0.0)

        def best(hand: Hand) -> float:
            if not (fewer := next(self._less_one(hand), None)):
                return completed(hand) if adds_dice else 0.0
            if most:
                return choosing(hand, most if most < sum(map(len, hand)) else -1)
            while self.scheme.reroll != "lower" and (next_fewer := next(self._less_one(fewer), None)):
                fewer = next_fewer
            return completed(fewer)

        return best
