"""What a log can't show that the players saw. It is the GM's until the GM says otherwise."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.characters.sheets import introduce
from domain.imports.finds import Find, GmOnly
from domain.imports.reimport import Imported
from domain.imports.secrets import is_secret
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft

Show = Literal[e.Shown, "nothing"]
"""What the GM may tell an import to show. "nothing" takes back what earlier imports were told."""


def to_show(known: Imported, asked: Collection[Show]) -> tuple[e.Shown, ...]:
    earlier = () if "nothing" in asked else known.show
    return tuple(each for each in get_args(e.Shown) if each in asked or each in earlier)


class Opening(Struct, frozen=True):
    """What the players are now to get of a roll that is here already."""

    check: int
    find: Find
    roll: bool
    outcome: bool


def _with_its_outcome(find: Find, withheld: GmOnly, shows_names: bool) -> Find:
    outcome, critical = withheld.outcome or find.roll.outcome, withheld.critical or find.roll.critical
    named = withheld.targets if shows_names or not withheld.hides_names else ()
    rest = replace(withheld, outcome=None, critical=False)
    rest = replace(rest, targets=(), hides_names=False) if named else rest
    if rest.roll:
        rest = replace(rest, roll=replace(rest.roll, outcome=outcome, critical=critical))
    roll = replace(find.roll, outcome=outcome, critical=critical)
    return replace(find, roll=roll, targets=find.targets + named, withheld=None if rest == GmOnly() else rest)


def as_shown(finds: Sequence[Find], party: Collection[str | None], show: Collection[e.Shown]) -> list[Find]:
    """Each roll as the players are to have it. A secret one keeps `unseen_if_gms` only if that alone hides it."""

    def shown(find: Find) -> Find:
        if is_secret(find):
            return replace(find, unseen_if_gms=False)
        if "outcomes" in show and find.withheld:
            find = _with_its_outcome(find, find.withheld, shows_names="gm-rolls" in show)
        if find.unseen_if_gms and "gm-rolls" not in show and find.speaker not in party:
            return replace(find, secret=True, unseen_if_gms=not (find.withheld and find.withheld.roll))
        return find

    outcomes = "outcomes" in show
    return [shown(find) if find.unseen_if_gms or (outcomes and find.withheld) else find for find in finds]


def openings(
    known: Imported, look_up: Callable[[int], Check | None], as_read: Sequence[Find], shown: Sequence[Find]
) -> list[Opening]:
    """`shown` is what `as_shown` made of the rolls `as_read`."""
    found = []
    for read, find in zip(as_read, shown, strict=True):
        roll, has_more = known.rolls.get(find.key), read.withheld != find.withheld
        if not roll or is_secret(find) or not (find.unseen_if_gms or has_more) or not (check := look_up(roll.check)):
            continue
        is_hidden = not check.opened and (roll.is_secret or roll.is_erased)
        # A roll that was a whisper at its first import holds its DC, which must stay hidden.
        if is_hidden and not (find.unseen_if_gms and roll.found.dc == find.roll.dc):
            continue
        lacks = has_more and not (roll.found.outcome or check.latest(e.OutcomeShown))
        lacks = lacks and bool(find.roll.outcome or (find.targets and not roll.targets))
        if is_hidden or lacks:
            found.append(Opening(roll.check, find, is_hidden, lacks))
    return found


def open_to_the_players(draft: Draft, opening: Opening, cast: Mapping[str | None, int]) -> None:
    check, roll = draft.check(opening.check), opening.find.roll
    if opening.roll:
        # Few imports open anything, and the rest start sooner without the rules of play.
        from domain.checks.secrecy import open_events, to_open_but_for_the_dc

        first = check.events[0]
        introduce(draft, (first.character, *first.targets, *first.fell))
        open_events(draft, check, to_open_but_for_the_dc(draft, check), by_import=True)
    if opening.outcome:
        targets = tuple(cast[name] for name in opening.find.targets)
        introduce(draft, targets)
        draft.emit(e.OutcomeShown(check.id, roll.outcome, roll.critical, targets))
