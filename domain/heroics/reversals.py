"""A roll as it was before its latest second chance, under today's terms. Each gives None where there is no way back."""

from domain.dice.faces import Given, NewTerms, on_new_terms
from domain.dice.judge import bonus_of, judge, judge_again, main_dice, sides_in
from domain.model.changes import without_boost, without_reroll
from domain.model.check import Check
from domain.terms import Roll


def before_the_reroll(check: Check, roll: Roll) -> Roll | None:
    """The earlier dice under today's terms, unless those now throw other dice."""
    if roll.turned or not check.rerolls:
        return None
    reroll, call = check.rerolls[-1], without_reroll(check)
    if reroll.event.lost:
        return roll
    if sides_in(main_dice(reroll.call, check.heroic)) != sides_in(main_dice(call, check.heroic)):
        return None
    old, has_thrown_a_bonus = (
        reroll.before,
        max(reroll.rethrow(check.heroic).new, default=0) > len(reroll.event.roll.dice),
    )
    if has_thrown_a_bonus and roll != reroll.event.roll:
        return None
    # Dice of the same sizes can still explode on other faces.
    given = Given(old.dice, old.sources)
    before = judge(call, check.heroic, given, bonus_of(old if has_thrown_a_bonus else roll))
    return before if given.is_used_up and not given.misfit else None


def before_the_boost(check: Check, roll: Roll) -> Roll | None:
    """The roll without its latest boost, or None if an amendment has changed it since."""
    if roll.turned or not check.boosts:
        return None
    boost = check.boosts[-1]
    if any(each.event.position > boost.position for each in check.amendments):
        return None
    if roll == boost.roll:
        # This brings back any die that the boost took out of a pool.
        return check.after(check.events.index(boost)).roll
    given = Given(())
    before = on_new_terms(check.call, NewTerms(without_boost(check)), check.heroic, roll, given)
    return before if given.is_used_up else None


def before_the_deal(check: Check, roll: Roll) -> Roll | None:
    return judge_again(check.call, check.heroic, roll, None) if check.dealt else None


def before_the_debt(check: Check, roll: Roll) -> Roll | None:
    return judge_again(check.call, check.heroic, roll, None) if check.collected else None
