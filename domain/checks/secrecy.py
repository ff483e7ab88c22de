"""Which parts of a check the players are told, and how the GM opens the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.characters.raises import follow_rerolls
from domain.characters.rewards import follow_reward
from domain.characters.sheets import introduce
from domain.checks.options import Id
from domain.commands import Command
from domain.declarations import declare
from domain.effects.reach import flat_sum, nameless
from domain.effects.uses import use_up
from domain.fights.rounds import follow_reveal
from domain.hints import run
from domain.locks.results import follow_result
from domain.log.chain import seal
from domain.model import events as e
from domain.model.check import Check
from domain.model.transitions import answers
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.terms import Call, Modifier


class Reveal(Command, frozen=True):
    """Open a secret roll or a hidden DC to the players, from now on."""

    id: Id


def as_told(call: Call) -> Call:
    """A call without the parts that travel in the GM's events."""
    if call.hide_dc:
        call = replace(call, dc=None, dc_name=None)
    if not call.veiled:
        return call
    total = sum(each.value for each in call.sheet) + flat_sum(call)
    return replace(call, sheet=(Modifier("sheet", total),), sheet_numbers=(), effects=nameless(call), without=())


def keep_back(draft: Draft, check: int, call: Call, why: str | None = None) -> None:
    """Record for the GM what `as_told` leaves out."""
    if call.hide_dc:
        draft.emit(e.DcHidden(check, call.dc, call.dc_name, why))
    if call.veiled:
        draft.emit(e.SheetVeiled(check, call.sheet, call.effects, call.without, call.sheet_numbers))


def cast_of(call: Call) -> tuple[int, ...]:
    """The characters whom a call names. Those of a group or contest are named by its rolls."""
    return () if call.members else call.rollers + call.helpers + call.targets


def answer_in_secret(draft: Draft, calls: Sequence[Call]) -> None:
    """Dismiss what secret calls answer. Done before they are recorded, it looks to the players like any dismissal."""
    for ask in draft.campaign.asks:
        if any(answers(draft.campaign, call, ask) for call in calls):
            draft.emit(e.AskDismissed(ask.character, ask.position))


def announce(draft: Draft, call: Call, secret: bool, keys: tuple[str, ...] = ()) -> Check:
    """Record a call under the next id. One that waits for its roll has `keys`, for witnessed dice."""
    if secret:
        answer_in_secret(draft, [call])
    else:
        introduce(draft, cast_of(call))
    check = draft.campaign.last_check + 1
    draft.emit(e.CheckCalled(check, as_told(call), tuple(map(seal, keys))), secret)
    keep_back(draft, check, call)
    if keys:
        draft.emit(e.KeysSealed(check, keys))
    use_up(draft, draft.check(check), [each for each in call.effects if each.has_terms])
    return draft.check(check)


def _may_be_opened(view: CampaignView, event: e.Event) -> bool:
    if isinstance(event, e.NoteAdded | e.Starred):
        return not event.private
    if isinstance(event, e.LockOverridden):
        return not view.check(event.lock).secret
    # The keys would let a player foresee a reroll, and the sheet stays the GM's.
    return not isinstance(event, e.KeysSealed | e.SheetVeiled)


def to_open(view: CampaignView, check: Check) -> list[int]:
    """The positions of the GM's events that a reveal of this check opens."""
    return [event.position for event in check.events if event.is_secret and _may_be_opened(view, event)]


def open_events(draft: Draft, check: Check, positions: Sequence[int], by_import: bool = False) -> None:
    texts = tuple((at, draft.archive.stored(at).decode()) for at in positions)
    copies = {at: words.decode() for at in positions if (words := draft.archive.words(at))}
    erased = tuple(each.position for each in check.events if each.is_erased and each.position in positions)
    draft.emit(e.CheckRevealed(check.id, texts, copies, erased, by_import))


def ensure_hidden(check: Check) -> None:
    if not (check.secret or check.call.hide_dc or check.dice_hidden):
        raise not_allowed(
            "not_secret", f"the players can see #{check.id} already.", run("see their view", "log", view="players")
        )


def ensure_attack_is_known(view: CampaignView, check: Check) -> None:
    if (attack := check.call.attack) and view.check(attack).secret:
        message = f"#{check.id} is the damage of #{attack}, which is still secret."
        raise not_allowed("attack_is_secret", message, run("reveal the attack first", "reveal", id=attack))


def reveal(draft: Draft, command: Reveal) -> None:
    whole = draft.whole(draft.check(command.id))
    ensure_hidden(whole)
    ensure_attack_is_known(draft, whole)
    for check in [whole, *(draft.check(member) for member in whole.members)]:
        calls = [event.call for event in check.events if isinstance(event, e.CheckCalled | e.CheckAmended)]
        introduce(draft, [who for call in calls or [check.call] for who in cast_of(call)])
        introduce(draft, check.events[0].fell if check.found else ())
        unseen_rerolls = len(check.rerolls) if check.secret and not check.void else 0
        open_events(draft, check, to_open(draft, check))
        follow_rerolls(draft, draft.check(check.id), 0, unseen_rerolls)
        follow_reward(draft, draft.check(check.id))
    follow_reveal(draft, draft.check(whole.id))
    if draft.lock(whole.id):
        follow_result(draft, draft.check(whole.id))


DECLARED = (declare("reveal", Reveal, reveal, "id", example="3", answer="roll"),)
