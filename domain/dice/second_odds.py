"""The exact chance of success for a player who takes a second chance after any other result, where the rules allow it.

Each gives None where counting would take too long.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import TypeVar

from msgspec.structs import replace

from domain.dice.conditions import allows, bought, with_history
from domain.dice.hands import Hands, TooManyHands
from domain.dice.judge import counts_as, edge, flat_modifier, main_dice, result_of, values_of
from domain.dice.odds import OddsKey, all_falls, bonus_falls, call_of, known_before, odds, odds_key
from domain.dice.rethrows import after_a_reroll, is_kept
from domain.notation.formulas import Fall, Values, asked_in, names_in
from domain.notation.limits import Fault
from domain.notation.parser import parsed
from domain.notation.runs import Fallen, NotASum, with_second_falls
from domain.notation.tree import Node
from domain.refusals import Refusal
from domain.terms import BoostRule, Call, Modifier, Result

T = TypeVar("T")
_MOST_CASES = 70_000
_OF_THE_THROW = {"total", "natural", "count", "face", "score", "success", "partial", "failure"}


def _chances(falls: Sequence[Fall]) -> Iterator[tuple[int, Values, float]]:
    throws = sum(ways for *_, ways in falls)
    return ((value, counts, ways / throws) for value, counts, ways in falls)


def _judged(call: Call, face: int, counts: Values, added: int) -> tuple[Result, Values]:
    flat = flat_modifier(call)
    values = values_of(call, face, counts_as(call, face) + added + (flat if call.scheme.adds else 0), flat, counts)
    result = result_of(call, face, values)
    assert result
    return result, values


def _wins(call: Call, face: int, counts: Values, added: int) -> bool:
    return _judged(call, face, counts, added)[0].outcome == "success"


def _in_the_end(
    call: Call,
    throws: Iterable[tuple[T, Fallen, float]],
    added: int,
    when: str,
    then: Callable[[T, Values], float],
    spent: int = 0,
) -> float:
    """The chance of success over some first throws. `then` gives it for one of them, with the second chance taken."""
    chance = 0.0
    for throw, fall, share in throws:
        result, values = _judged(call, *fall, added)
        if result.outcome == "success":
            chance += share
        elif not result.final and allows(when, values := {**with_history(values, result.outcome), "spent": spent}):
            chance += share * then(throw, values)
    return chance


def _as_throws(falls: Sequence[Fall]) -> list[tuple[Fallen, Fallen, float]]:
    return [((face, counts), (face, counts), share) for face, counts, share in _chances(falls)]


def _over_bonuses(bonus: Sequence[Fall], under: Callable[[int], float]) -> float:
    """Bonus dice stay, so a throw and its second chance are counted under the same bonus."""
    return sum(share * under(added) for added, _, share in _chances(bonus))


def with_a_reroll(call: Call, heroic: bool) -> float | None:
    """Where the player chooses, they take the dice that give the best chance."""
    return float(call.auto == "success") if call.auto else _with_a_reroll(odds_key(call, heroic))


@lru_cache(maxsize=1024)
def _with_a_reroll(key: OddsKey) -> float | None:
    call = call_of(key)
    rule, picks_the_lower = call.scheme.reroll_rule, call.scheme.reroll == "lower" and edge(call, False)
    try:
        return (_throwing_some if rule.keep or rule.choose or picks_the_lower else _throwing_all)(call)
    except (TooManyHands, NotASum, Fault):
        return None


def _throwing_all(call: Call) -> float | None:
    again, when = after_a_reroll(call), call.scheme.reroll_rule.when
    first, second = all_falls(call, more=[when]), all_falls(again, more=[when])
    if not (first and second):
        return None

    def under(added: int) -> float:
        anew = sum(share for face, counts, share in _chances(second[0]) if _wins(again, face, counts, added))
        return _in_the_end(call, _as_throws(first[0]), added, when, lambda *_: anew)

    return _over_bonuses(first[1], under)


def _throwing_some(call: Call) -> float | None:
    if not (bonus := bonus_falls(call)):
        return None
    again, when = after_a_reroll(call), call.scheme.reroll_rule.when
    try:
        hands = Hands(call, again, heroic=False, times=len(bonus))
    except TooManyHands:
        if call.scheme.reroll_rule.choose or call.scheme.reroll == "lower":
            raise
        return _run_by_run(call, again, bonus)

    def under(added: int) -> float:
        best = hands.best_reroll(hands.completing(lambda face, counts: _wins(again, face, counts, added)))
        return _in_the_end(call, hands.first_throws, added, when, lambda hand, _: best(hand))

    return _over_bonuses(bonus, under)


def _run_by_run(call: Call, again: Call, bonus: Sequence[Fall]) -> float:
    """For dice that explode, where the rule alone says which of them stay."""
    rule = call.scheme.reroll_rule
    formulas = [parsed(each) for each in (*call.scheme.conditions, rule.when) if each]
    asked = list(dict.fromkeys(each for terms in (call, again) for each in asked_in(formulas, known_before(terms))))
    before, after = (main_dice(each, False) or 0 for each in (call, again))
    throws = with_second_falls(before, after, asked, partial(is_kept, rule))
    if sum(len(seconds) for seconds, *_ in throws) * len(bonus) > _MOST_CASES * 4:
        raise NotASum

    def under(added: int) -> float:
        @cache
        def wins(face: int, answers: tuple[int, ...]) -> bool:
            return _wins(again, face, dict(zip(asked, answers, strict=True)), added)

        def then(seconds: list[tuple[Fallen, float]], _: Values) -> float:
            return sum(share for (face, counts), share in seconds if wins(face, tuple(counts.values())))

        return _in_the_end(call, throws, added, rule.when, then)

    return _over_bonuses(bonus, under)


def with_a_boost(call: Call, heroic: bool, rule: BoostRule, label: str, spent: int) -> float | None:
    try:
        return _with_a_boost(call, heroic, rule, label, spent)
    except (TooManyHands, Fault, Refusal):
        return None


def _with_a_boost(call: Call, heroic: bool, rule: BoostRule, label: str, spent: int) -> float | None:
    if call.auto:
        return None
    formulas = [parsed(each) for each in (*call.scheme.conditions, rule.add, rule.when) if each]
    if not names_in(parsed(rule.add)) & _OF_THE_THROW:
        values = {**with_history(known_before(call), None), "spent": spent}
        boosted = replace(call, mods=call.mods + bought(call, rule, label, values))
        if _differs(call, boosted, heroic, formulas):
            return _with_other_dice(call, boosted, heroic, rule, spent)
    if not (falls := all_falls(call, heroic, [rule.add, rule.when])):
        return None

    @cache
    def on_new_terms(mods: tuple[Modifier, ...]) -> tuple[Call, list[tuple[int, Values, float]]]:
        boosted, extra = replace(call, mods=call.mods + mods), bonus_falls(replace(call, mods=mods, effects=()))
        if (
            not extra
            or len(extra) * len(falls[0]) * len(falls[1]) > _MOST_CASES
            or _differs(call, boosted, heroic, formulas)
        ):
            raise TooManyHands
        return boosted, list(_chances(extra))

    def under(added: int) -> float:
        def boosting(fall: Fallen, values: Values) -> float:
            boosted, extra = on_new_terms(bought(call, rule, label, values))
            return sum(share for more, _, share in extra if _wins(boosted, *fall, added + more))

        return _in_the_end(call, _as_throws(falls[0]), added, rule.when, boosting, spent)

    return _over_bonuses(falls[1], under)


def _differs(call: Call, boosted: Call, heroic: bool, formulas: Sequence[Node]) -> bool:
    """Whether a boost changes the dice, or what is asked about them."""
    one, other = ((main_dice(each, heroic), asked_in(formulas, known_before(each))) for each in (call, boosted))
    return one != other


def _with_other_dice(call: Call, boosted: Call, heroic: bool, rule: BoostRule, spent: int) -> float | None:
    """For a boost that gives a pool more dice."""
    if not (bonus := bonus_falls(call)):
        return None
    try:
        hands = Hands(call, boosted, heroic, times=len(bonus))
    except TooManyHands:
        return _as_one_throw(call, boosted, heroic, rule, spent)

    def under(added: int) -> float:
        completed = hands.completing(lambda face, counts: _wins(boosted, face, counts, added))
        return _in_the_end(call, hands.first_throws, added, rule.when, lambda hand, _: completed(hand), spent)

    return _over_bonuses(bonus, under)


def _as_one_throw(call: Call, boosted: Call, heroic: bool, rule: BoostRule, spent: int) -> float | None:
    """Where the first throw has no say in the boost, and more dice can only help, all of them may be thrown at once."""
    ladder = call.scheme.ladder
    of_successes = [*(each.when for each in ladder if each.outcome == "success"), *(each.always for each in ladder)]
    is_by_the_total = not any(names_in(parsed(each)) & {"count", "face", "score"} for each in of_successes if each)
    if (
        not is_by_the_total
        or any(each.final for each in call.scheme.results)
        or names_in(parsed(rule.when or "1")) & _OF_THE_THROW
    ):
        return None
    is_allowed = allows(rule.when, {**with_history(known_before(call), None), "spent": spent})
    first, second = odds(call, heroic), odds(boosted if is_allowed else call, heroic)
    return max(first.success, second.success) if first and second else None
