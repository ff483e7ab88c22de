"""How far a result reaches: which later checks its lock refuses."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.index_keys import attempt_keys, prefix_of, scene_prefix
from domain.model.view import CampaignView
from domain.patterns import regex
from domain.terms import Call

_ROLLER = regex(r"^[0-9]+(?=:)")


class Attempt(Struct, frozen=True, gc=False):
    """How far a check reaches."""

    claims: tuple[str, ...]
    """The keys that it locks."""
    meets: tuple[str, ...]
    """The keys on which a lock refuses it."""
    rollers: tuple[int, ...]
    personal: bool


def attempt(calls: Sequence[Call]) -> Attempt:
    """The reach of one roll, or of the rolls of a group or contest."""
    first = calls[0]
    if len(calls) == 1:
        keys, rollers = attempt_keys(first), first.rollers
    else:
        keys = tuple(dict.fromkeys(key for call in calls for key in attempt_keys(call)))
        rollers = tuple(call.who for call in calls)
    personal = first.each or not first.task_key
    if first.kind == "contest" and not first.task_key:
        together = scene_prefix(first.scene_key) + "|".join(sorted(key.split(":", 2)[2] for key in keys))
        return Attempt((together,), (together, *keys), rollers, personal)
    return Attempt(keys, keys, rollers, personal)


def attempt_of(view: CampaignView, check: Check) -> Attempt:
    if not check.rounds:
        return attempt((check.call,))
    # A look back can stop in the middle of a command, before all of a group's rolls are called.
    called = [part.call for each in check.call.members if (part := view.find(each))]
    return attempt(called or [check.call])


def _binds(campaign: Campaign, personal: bool, held_by: tuple[int, ...], rollers: tuple[int, ...]) -> bool:
    return not personal or not set(map(campaign.who, held_by)).isdisjoint(map(campaign.who, rollers))


def _after_merges(campaign: Campaign, key: str) -> str:
    """A key with no task holds its rollers' ids as they were when it was made."""
    if not (campaign.merged and key.startswith("s:")):
        return key
    uses = key.removeprefix(prefix_of(key)).split("|")
    return prefix_of(key) + "|".join(sorted(_ROLLER.sub(lambda who: str(campaign.who(int(who[0]))), u) for u in uses))


def overlap(campaign: Campaign, keys: Iterable[str], others: Iterable[str]) -> bool:
    return not {_after_merges(campaign, key) for key in keys}.isdisjoint(_after_merges(campaign, key) for key in others)


def _under_every_id(campaign: Campaign, keys: Sequence[str]) -> Iterator[str]:
    """Each key, spelled with every id that its roller has had."""
    for key in keys:
        if campaign.merged and key.startswith("s:"):
            who, _, rest = key.removeprefix(prefix_of(key)).partition(":")
            yield from (f"{prefix_of(key)}{each}:{rest}" for each in campaign.ids_of(int(who)))
        else:
            yield key


def meets_locks(campaign: Campaign, call: Call) -> bool:
    return call.is_attempt and call.locking and campaign.is_on("let-it-roll")


def must_be_personal(call: Call, is_secret: bool, standing: Sequence[e.LockSet]) -> bool:
    """While a personal result stands on a task, later ones on it are personal too.

    A secret result leaves a public roll as it is, since the players would see the difference.
    """
    return bool(call.task) and any(lock.personal and (is_secret or not lock.is_secret) for lock in standing)


def standing_on(view: CampaignView, keys: Sequence[str], but: int = 0) -> list[e.LockSet]:
    campaign = view.campaign
    found = {lock.check: lock for key in _under_every_id(campaign, keys) for lock in view.locks_on(key)}
    for key in keys if campaign.merged else ():
        if key.startswith("s:") and "|" in key:
            # A contest's key could be spelled in too many ways to try each, and a scene has few locks.
            in_scene = {lock.check: lock for lock in view.archive.locks_under(prefix_of(key))} | view.unfiled_locks
            found |= {check: lock for check, lock in in_scene.items() if lock and overlap(campaign, [key], lock.keys)}
    return [found[check] for check in sorted(found) if check != but]


def met_by(call: Call, locks: list[e.LockSet]) -> list[e.LockSet]:
    """A secret result never refuses a player's own roll, since that would give it away."""
    return [lock for lock in locks if not lock.is_secret] if call.own else locks


def secret_clashes(view: CampaignView, check: Check) -> list[int]:
    """The secret results that would have refused a player's own roll, and that still stand."""
    if not (check.call.own and check.call.is_attempt and check.call.locking) or check.void or check.released:
        return []
    # `locks_on` answers only for the end of the log, and a roll is also shown as it stood earlier.
    campaign, reach = view.campaign, attempt_of(view, check)
    events = (each for key in _under_every_id(campaign, reach.meets) for each in view.archive.about(key))
    ids = {each.call.group or each.check for each in events if each.is_secret and isinstance(each, e.CallEvent)}
    locks = (lock for lock in map(view.lock, sorted(ids)) if lock and lock.is_secret)
    met = [lock for lock in locks if overlap(campaign, reach.meets, lock.keys)]
    return [lock.check for lock in in_the_way(campaign, met, reach)]


def in_the_way(campaign: Campaign, locks: Sequence[e.LockSet], trying: Attempt) -> list[e.LockSet]:
    return [lock for lock in locks if _binds(campaign, lock.personal, lock.rollers, trying.rollers)]


def later_tries(view: CampaignView, check: Check, after: int) -> Iterator[Check]:
    """The checks since a position that are at the same task, or at the same skill in the same scene."""
    seen = {check.id}
    keys = attempt_of(view, check).meets
    for event in (each for key in _under_every_id(view.campaign, keys) for each in view.archive.about(key, after)):
        later = view.whole(view.check(event.check)) if isinstance(event, e.CheckEvent) else check
        if later.id not in seen and not later.void and later.call.is_attempt:
            seen.add(later.id)
            if later.events[0].position > after and overlap(view.campaign, keys, attempt_of(view, later).meets):
                yield later


def tried_again(view: CampaignView, check: Check, after: int) -> Iterator[Check]:
    """The later checks that this one's lock would have refused."""
    campaign, reach = view.campaign, attempt_of(view, check)
    for later in later_tries(view, check, after):
        trying = attempt_of(view, later)
        if overlap(campaign, reach.claims, trying.meets) and _binds(
            campaign, reach.personal, reach.rollers, trying.rollers
        ):
            yield later


def in_its_place(view: CampaignView, check: Check) -> list[e.LockSet]:
    """The other results that would refuse this check if it were made now."""
    reach = attempt_of(view, check)
    return in_the_way(view.campaign, standing_on(view, reach.meets, but=check.id), reach)
