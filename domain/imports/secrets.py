"""What a source keeps from the players, at a roll's first import or since."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.erasure.record import record_erasure
from domain.found_rolls import FoundRoll
from domain.imports.finds import Find, GmOnly
from domain.model import events as e
from domain.model.view import Draft


def is_secret(find: Find) -> bool:
    """What was taken out of the chat may have been posted by mistake, so only the GM gets it back."""
    return find.secret or find.roll.fate != "live"


def record_in_parts(draft: Draft, roll: e.RollImported, find: Find, withheld: GmOnly, targets: tuple[int, ...]) -> None:
    """`targets` are those that are withheld. A roll that the GM may yet open keeps its hidden parts apart."""
    secret = is_secret(find)
    if secret and not find.unseen_if_gms:
        found = _with_what_was_withheld(roll.found, withheld)
        draft.emit(replace(roll, found=found, targets=roll.targets + targets), secret)
        withheld, targets = GmOnly(note=withheld.note), ()
    elif withheld.roll:
        draft.emit(replace(roll, mark="", found=find.roll), secret)
        draft.emit(e.DiceHidden(roll.check, roll.mark, roll.found))
    else:
        draft.emit(roll, secret)
    _keep_back(draft, roll.check, withheld, targets)


def _with_what_was_withheld(found: FoundRoll, withheld: GmOnly) -> FoundRoll:
    dc = found.dc if withheld.dc is None else withheld.dc
    return replace(
        found, dc=dc, outcome=withheld.outcome or found.outcome, critical=withheld.critical or found.critical
    )


def _keep_back(draft: Draft, check: int, withheld: GmOnly, targets: tuple[int, ...] = ()) -> None:
    if withheld.dc is not None or withheld.outcome or targets:
        draft.emit(
            e.DcHidden(check, withheld.dc, outcome=withheld.outcome, critical=withheld.critical, targets=targets)
        )
    if withheld.note and all(withheld.note != each.text for each in draft.check(check).notes):
        draft.emit(e.NoteAdded(check, withheld.note, private=True))


def still_shown(told: FoundRoll, find: Find) -> FoundRoll | None:
    """What the players were told of a roll, less what its source now keeps from them."""
    if find.secret:
        return None
    now, withheld = find.roll, find.withheld or GmOnly()
    if withheld.roll and told.dice != now.dice:
        told = replace(
            told, formula=None, dice=(), counts=(), repeats=(), modifiers=(), note=None, rerolled_by=None, doubled=None
        )
    if withheld.dc is not None:
        told = replace(told, dc=None)
    if withheld.outcome and not now.outcome:
        told = replace(told, outcome=None, critical=False, result=None)
    if _has_moved(told.task, now.task, withheld):
        told = replace(told, task=None)
    return replace(told, note=None) if _has_moved(told.note, now.note, withheld) else told


def _loses_its_targets(roll: e.RollImported, find: Find) -> bool:
    return bool(roll.targets and not find.targets and find.withheld and find.withheld.targets)


def tells_too_much(roll: e.RollImported, find: Find) -> bool:
    return still_shown(roll.found, find) != roll.found or _loses_its_targets(roll, find)


def _has_moved(told: str | None, now: str | None, withheld: GmOnly) -> bool:
    """Whether any of these words are now in the GM's note alone. A note joins its parts with semicolons."""
    was, public, hidden = (set(each.split("; ")) if each else set() for each in (told, now, withheld.note))
    return bool(was & hidden - public)


def make_private(draft: Draft, rolls: Sequence[tuple[e.RollImported, Find]]) -> None:
    """Erase for the players what the source now hides of these rolls. Each keeps its id and its session."""
    for roll, find in rolls:
        check, withheld = draft.check(roll.check), find.withheld or GmOnly()
        assert check.found
        # A roll that a mended row has replaced counts again if that import is undone.
        whole = replace(check.found, fate=roll.found.fate)
        shown = still_shown(roll.found, replace(find, secret=False) if find.unseen_if_gms else find)
        if not shown:
            draft.emit(e.DiceHidden(roll.check, roll.mark, _with_what_was_withheld(whole, withheld)))
            continue
        hides_dice = shown.dice != whole.dice
        hidden = check.events[0].targets if _loses_its_targets(roll, find) or not roll.targets else ()
        if find.secret:
            # This is the event that the players get, if the GM opens the roll.
            draft.emit(e.DiceHidden(roll.check, roll.mark, shown))
        else:
            draft.emit(e.RollRetold(roll.check, "" if hides_dice else roll.mark, shown, bool(hidden)))
        if hides_dice:
            draft.emit(e.DiceHidden(roll.check, roll.mark, whole))
        dc, outcome = whole.dc if shown.dc is None else None, None if shown.outcome else whole.outcome
        _keep_back(draft, roll.check, GmOnly(dc, outcome, withheld.note, critical=whole.critical), hidden)
    record_erasure(draft, "private", (roll for roll, _ in rolls), None)


def retell(draft: Draft, line: e.ChatImported, secret: bool) -> None:
    draft.emit(
        e.ChatRetold(
            0,
            line.text,
            secret,
            (line.position,),
            line.session,
            character=line.character,
            style=line.style,
            said_at=line.said_at,
        )
    )
