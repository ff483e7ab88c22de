"""What a log can't show that the players saw. It is the GM's until the GM says otherwise."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.characters.sheets import introduce
from domain.erasure.record import record_erasure
from domain.imports.finds import Find, GmOnly
from domain.imports.reimport import Imported
from domain.imports.secrets import is_secret, retell, still_shown, tells_too_much
from domain.model import events as e
from domain.model.check import Check
from domain.model.index_keys import replaced_key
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
    all_but: Collection[int] | None
    """If they get the roll itself, the positions of its events that stay the GM's."""
    outcome: bool


def _with_what_is_shown(find: Find, withheld: GmOnly, show: Collection[e.Shown]) -> Find:
    shows_outcome, shows_names = "outcomes" in show, "gm-rolls" in show or not withheld.hides_names
    # Where the players saw how an attack went, only the hiding of names can have kept its target from them.
    shows_targets = shows_names and (shows_outcome or (withheld.hides_names and find.roll.outcome))
    roll, targets, rest = find.roll, find.targets, withheld
    if shows_targets:
        targets, rest = targets + withheld.targets, replace(rest, targets=(), hides_names=False)
    if shows_outcome:
        outcome, critical = withheld.outcome or roll.outcome, withheld.critical or roll.critical
        whole = rest.roll and replace(rest.roll, outcome=outcome, critical=critical)
        rest = replace(rest, outcome=None, critical=False, roll=whole)
        roll = replace(roll, outcome=outcome, critical=critical)
    return replace(find, roll=roll, targets=targets, withheld=None if rest == GmOnly() else rest)


def as_shown(finds: Sequence[Find], party: Collection[str | None], show: Collection[e.Shown]) -> list[Find]:
    """Each roll as the players are to have it. A secret one keeps `unseen_if_gms` only if that alone hides it."""

    def shown(find: Find) -> Find:
        if is_secret(find):
            return replace(find, unseen_if_gms=False)
        if show and find.withheld:
            find = _with_what_is_shown(find, find.withheld, show)
        if find.unseen_if_gms and "gm-rolls" not in show and find.speaker not in party:
            return replace(find, secret=True)
        return find

    return [shown(find) if find.unseen_if_gms or (show and find.withheld) else find for find in finds]


def _to_keep(check: Check, find: Find) -> set[int] | None:
    """The events of a hidden roll that tell more than its source showed. None if the roll can't do without them."""
    first = check.events[0]
    # A roll that was a whisper at its first import has all its parts in one event.
    if first.is_secret and tells_too_much(first, find):
        return None
    tellings = {each.position: each.found for each in check.events if isinstance(each, e.DiceHidden)}
    kept = {position for position, found in tellings.items() if still_shown(found, find) != found}
    if first.is_erased and kept == tellings.keys():
        return None
    return kept | {each.position for each in check.events if isinstance(each, e.DcHidden)}


def _lacks_its_outcome(roll: e.RollImported, check: Check, find: Find) -> bool:
    shown = check.latest(e.OutcomeShown)
    outcome, targets = (shown.outcome, shown.targets) if shown else (roll.found.outcome, roll.targets)
    return bool((find.roll.outcome and not outcome) or (find.targets and not targets))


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
        kept = _to_keep(check, find) if is_hidden and find.unseen_if_gms else None
        if is_hidden and kept is None:
            continue
        lacks = has_more and _lacks_its_outcome(roll, check, find)
        if is_hidden or lacks:
            found.append(Opening(roll.check, find, kept, lacks))
    return found


def open_to_the_players(draft: Draft, opening: Opening, cast: Mapping[str | None, int]) -> None:
    check, roll = draft.check(opening.check), opening.find.roll
    if (kept := opening.all_but) is not None:
        # Few imports open anything, and the rest start sooner without the rules of play.
        from domain.checks.secrecy import open_events, to_open

        first = check.events[0]
        introduce(draft, (first.character, *first.targets, *first.fell))
        open_events(draft, check, [each for each in to_open(draft, check) if each not in kept], by_import=True)
    if opening.outcome:
        targets = tuple(cast[name] for name in opening.find.targets)
        introduce(draft, targets)
        draft.emit(e.OutcomeShown(check.id, roll.outcome, roll.critical, targets))


def lines_to_retell(known: Imported, shown: Sequence[Find], may_open: bool) -> list[tuple[int, Find]]:
    """The lines of chat that are here for other readers than they now should be, each with its position."""
    lines = ((known.spoken.get(find.key, 0), find) for find in shown if find.unseen_if_gms) if known.spoken else ()
    changed = ((at, find) for at, find in lines if known.secret_lines.get(at, find.secret) != find.secret)
    return [(at, find) for at, find in changed if find.secret or may_open]


def retell_lines(draft: Draft, lines: Sequence[tuple[int, Find]]) -> None:
    lost: list[e.Event] = []
    for position, find in lines:
        line = draft.archive.event(position)
        assert isinstance(line, e.ChatImported)
        later = draft.archive.about(replaced_key(position))
        standing = [each for each in (line, *later) if isinstance(each, e.NoteAdded) and not each.is_erased]
        if find.secret:
            lost += (each for each in standing if not each.is_secret)
        else:
            introduce(draft, [line.character])
        retell(draft, replace(line, text=standing[-1].text), find.secret)
        if not find.secret:
            from domain.story.stars import open_star

            open_star(draft, position)
    record_erasure(draft, "note", sorted(lost, key=attrgetter("position")), "its source hides who said it")
