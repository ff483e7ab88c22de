"""What one command owes before it ends: each spend its roll, each release its reason, each result its lock."""

from domain.checks.groups import heading
from domain.checks.verdicts import is_same_verdict, verdict_on
from domain.heroics.points import is_due_a_point
from domain.locks.reach import tried_again
from domain.locks.results import is_free_to_stand, is_same_lock, lock_for
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.verify.arithmetic import require


class Obligations:
    def __init__(self, first: int) -> None:
        self.first = first
        self.has_withheld = False
        """Some of the command may be hidden from this view, so an effect may show without its cause."""
        self.owed: dict[tuple[type[e.Event], int], int] = {}
        """The point and debt events that the rolls call for, less those that came."""
        self.to_release: set[int] = set()
        self.in_the_way: set[int] = set()
        self.names_secret_tasks = False
        self.may_stand_again = False
        self.stood_again: list[int] = []
        self.touched: set[int] = set()
        self.touched_at = 0
        self.present: list[int] = []

    def owe(self, kind: type[e.Event], whose: int, count: int = 1) -> None:
        self.owed[kind, whose] = self.owed.get((kind, whose), 0) + count

    def close(self, view: CampaignView, sees_secrets: bool) -> None:
        for (kind, _), count in self.owed.items():
            require(count <= 0, f"its command lacks a {e.TAGS[kind]} event")
            require(count >= 0 or self.has_withheld, f"its command has a {e.TAGS[kind]} event with no cause")
        for check in self.in_the_way:
            require(not view.lock(check), f"it rolls past the lock of #{check}")
        for check in self.to_release:
            require(not view.lock(check), f"it leaves the lock of #{check} standing")
        require(not self.stood_again or self.may_stand_again or self.has_withheld, "a released lock is set again")
        for who in self.present:
            character = view.campaign.characters[who]
            require(not is_due_a_point(view.campaign, character), f"{character.name} didn't earn their point")
        for check in self.touched:
            self._ensure_settled(view, view.check(check), sees_secrets)

    def _ensure_settled(self, view: CampaignView, check: Check, sees_secrets: bool) -> None:
        called = check.events[0]
        is_new = called.position >= self.first
        if check.rounds:
            parts = view.parts(check)
            require(all(part.roll and part.void == check.void for part in parts), f"a roll of #{check.id} is amiss")
            for part in parts:
                fits = part.call.group == check.id and heading([part.call], check.call.members) == check.call
                require(fits, f"#{part.id} is not on the terms of #{check.id}")
            verdict = verdict_on(view, check, check.session)
            require(is_same_verdict(verdict, check.verdict), f"the result of #{check.id} doesn't follow from its rolls")
        elif is_new:
            require(check.roll or check.found or called.seals, f"#{check.id} is called and never rolled")
        held, wanted = view.lock(check.id), None if check.released else lock_for(view, check)
        if not is_same_lock(held, wanted):
            require(not held, f"the lock of #{check.id} doesn't match its result")
            # An older result stays unlocked if its task has moved on, which may have happened in secret or long ago.
            can_tell = sees_secrets and check.session == view.campaign.sessions
            moved_on = (
                not can_tell or not is_free_to_stand(view, check) or any(tried_again(view, check, check.rolled_at))
            )
            was_unlocked = not any(
                type(each) is e.LockReleased and each.position >= self.first for each in check.events
            )
            require(moved_on and was_unlocked and not is_new, f"#{check.id} lacks its lock")
