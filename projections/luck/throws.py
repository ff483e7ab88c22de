"""A check's earlier throws, judged on the terms that it has now, since an amendment says what they should have been."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from domain.dice.faces import Given, Kept, kept_of
from domain.dice.judge import edge, judge, throw_of
from domain.model.check import Check
from domain.notation.limits import Fault
from domain.terms import Call, Outcome, Roll


class Moment(NamedTuple):
    call: Call
    heroic: bool
    """A point gave it advantage."""
    roll: Roll


class Purchase(NamedTuple):
    """A reroll or a boost that a point paid for."""

    is_reroll: bool
    before: Outcome | None
    after: Outcome | None


def _before(check: Check, roll: Roll, position: int) -> Moment:
    """How it stood before the event at a position, and without any deal."""
    call, heroic = check.unboosted(position), check.heroic
    reroll = next((each for each in check.rerolls if each.event.position >= position), None)
    then, before = (reroll.call, reroll.before) if reroll else (check.call, roll)
    call = replace(call, rerolls=then.rerolls) if call.rerolls else call
    if call == then and not (check.amendments or before.turned):
        return Moment(call, heroic, before)
    throw = throw_of(then, heroic, before)
    # A boost that shrank a pool left the rest of its dice among the dropped ones.
    faces = (*throw.faces[: throw.main_count], *(() if check.rerolls else check.dropped))
    # An amendment since the reroll may call for more dice than were thrown before it. As there, the first dice stay.
    for terms, leans in ((call, heroic), (replace(call, advantage=(), disadvantage=False), False)):
        (_, bonus), more = kept_of(check.call, heroic, roll), Given(())
        # It may also leave a pool no dice but those that the reroll or the boost added.
        with suppress(Fault):
            judged = judge(terms, leans, Kept(faces).or_else(more), bonus.or_else(more))
            if more.is_used_up:
                return Moment(terms, leans, judged)
    return Moment(then, heroic, before)


def first_throw(check: Check, roll: Roll) -> Moment:
    """How a check fell before any reroll, boost or deal."""
    if check.rerolls or check.boosts or roll.turned:
        return _before(check, roll, 0)
    return Moment(check.call, check.heroic, roll)


def without_the_bought_die(first: Moment) -> Roll | None:
    """How a throw would have fallen if no point had given it advantage. None if none did, or no die was left."""
    call, heroic, roll = first
    if not (heroic and edge(call, heroic) > 0):
        return None
    main, bonus = kept_of(call, heroic, roll)
    with suppress(Fault):
        return judge(call, False, main.or_else(Given(())), bonus.or_else(Given(())))
    return None


def purchases(check: Check, roll: Roll) -> Iterator[Purchase]:
    paid = [(each.event.position, True) for each in check.rerolls if each.cost]
    paid += [(each.position, False) for each in check.boosts if each.heroic]
    for position, is_reroll in paid:
        before, after = (_before(check, roll, at).roll.outcome for at in (position, position + 1))
        yield Purchase(is_reroll, before, after)
