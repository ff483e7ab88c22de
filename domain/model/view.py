"""A campaign at one moment, in one view: its small state, and the archive of all that grows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from domain.hints import Step, run
from domain.model.audiences import must_be_secret
from domain.model.campaign import Campaign
from domain.model.check import Check, evolve_check, fold_check
from domain.model.events import ABOUT_A_CHECK, CheckCalled, Event, LockReleased, LockSet, RollImported
from domain.model.index_keys import check_key
from domain.model.transitions import evolve
from domain.refusals import final, not_found

E = TypeVar("E", bound=Event)


class WrongAudience(Exception):
    """A decision left open who may see an event, or went against its rule."""


class Archive(Protocol):
    """Keyed look-ups into the past. A database answers from its tables, and a fold from dicts."""

    def about(self, key: str, after: int = 0) -> Iterable[Event]:
        """The events that mention a key, oldest first."""

    def command(self, position: int) -> Sequence[Event]:
        """The events of the command that holds this position."""

    def all_after(self, after: int) -> Iterable[Event]:
        """Every later event. Only a rare command can afford it."""

    def lock(self, check: int) -> LockSet | None: ...

    def locks_on(self, key: str) -> Iterable[LockSet]: ...

    def locks_under(self, prefix: str) -> Iterable[LockSet]: ...

    def past(self, position: int) -> Campaign:
        """The sheets and rules as they stood."""

    def stored(self, position: int) -> bytes: ...

    def words(self, position: int) -> bytes | None: ...

    def event(self, position: int) -> Event | None:
        """None if it is withheld."""

    def link(self, position: int) -> bytes: ...


class Chance(Protocol):
    def face(self, sides: int) -> int: ...

    def token(self, size: int) -> str:
        """That many random bytes, in hex."""


class CampaignView:
    def __init__(self, campaign: Campaign, archive: Archive) -> None:
        self.campaign = campaign
        self.archive = archive
        self.checks: dict[int, Check] = {}
        self.unfiled: dict[int, list[Event]] = {}
        """Events that the archive doesn't hold yet, of checks that are not loaded."""
        self.unfiled_locks: dict[int, LockSet | None] = {}
        """By check, the locks that were set or released, and that the archive doesn't know of yet."""

    def mark_filed(self) -> None:
        """The archive now holds every event that was applied."""
        self.unfiled, self.unfiled_locks = {}, {}

    def apply(self, event: Any) -> None:
        evolve(self.campaign, event)
        kind = type(event)
        if kind in ABOUT_A_CHECK and (id := event.check):
            if kind is LockSet or kind is LockReleased:
                self.unfiled_locks[id] = event if kind is LockSet else None
            known = self.checks.get(id)
            if known is None and kind is not CheckCalled and kind is not RollImported:
                self.unfiled.setdefault(id, []).append(event)
            elif check := evolve_check(known, event):
                self.checks[id] = check

    def find(self, check: int) -> Check | None:
        if check not in self.checks and 0 < check <= self.campaign.last_check:
            events = (*self.archive.about(check_key(check)), *self.unfiled.pop(check, ()))
            if found := fold_check(events):
                self.checks[check] = found
        return self.checks.get(check)

    def check(self, check: int) -> Check:
        if found := self.checks.get(check) or self.find(check):
            return found
        raise not_found("unknown_roll", f"there is no roll #{check}.", run("see the ids", "log"))

    def even_if_erased(self, check: int) -> Check:
        """A draft's own `check` refuses an erased roll."""
        return self.checks.get(check) or CampaignView.check(self, check)

    def whole(self, check: Check) -> Check:
        """The group or contest that a roll belongs to, or else the roll itself."""
        return self.check(check.call.group) if check.call.group else check

    def parts(self, check: Check) -> list[Check]:
        """The rolls of a group or contest, or else the roll itself."""
        return [self.check(member) for member in check.members] if check.rounds else [check]

    def members(self, check: Check) -> list[Check]:
        """The rolls of a group or contest that this view has."""
        return [member for each in check.members if (member := self.find(each))]

    def lock(self, check: int) -> LockSet | None:
        changed = self.unfiled_locks
        return changed[check] if check in changed else self.archive.lock(check)

    def locks_on(self, key: str) -> Iterator[LockSet]:
        changed = self.unfiled_locks
        yield from (lock for lock in self.archive.locks_on(key) if lock.check not in changed)
        yield from (lock for lock in changed.values() if lock and key in lock.keys)


class Draft(CampaignView):
    """A command being decided. Its events count at once here, and nowhere else until they are committed."""

    def __init__(
        self, campaign: Campaign, archive: Archive, chance: Chance, time: int, actor: str, request: str | None
    ) -> None:
        super().__init__(campaign, archive)
        self.chance = chance
        self.time = time
        self.actor = actor
        self.request = request
        self.by_player = False
        """The command comes from a seat."""
        self.first = campaign.position + 1
        self.events: list[Event] = []
        self.notices: list[str] = []
        self.steps: list[Step] = []
        """Notices and steps that are told only once, as about erased words. All others are made from the events."""

    @property
    def vocabulary(self) -> Campaign:
        """The campaign in which to look up the skills that the command names."""
        return self.campaign.with_public_skills() if self.by_player else self.campaign

    def check(self, check: int) -> Check:
        """No command acts on a roll that is erased."""
        found = self.checks.get(check) or super().check(check)
        if found.found and found.is_erased:
            raise final("roll_erased", f"#{check} is erased.", run("see the log", "log"))
        return found

    def emit(self, event: E, secret: bool | None = None) -> E:
        """Add an event. Its kind mostly says who may see it. Where that is a choice, `secret` must make it."""
        ruled = must_be_secret(event, self.campaign, self.even_if_erased)
        if (secret is None) if ruled is None else secret not in (None, ruled):
            # An event can't be made secret afterwards, so a fault in a decision must stop the command here.
            raise WrongAudience(f"{type(event).__name__} was given secret={secret}, and its rule says {ruled}")
        position = self.campaign.position + 1
        stamped = replace(
            event,
            position=position,
            time=self.time,
            actor=self.actor,
            command=self.first,
            request=self.request if position == self.first else None,
            salt=self.chance.token(16) if ruled or secret else None,
        )
        self.events.append(stamped)
        self.apply(stamped)
        return stamped
