"""What one command owes before it ends: each spend its roll, each release its reason, each result its lock."""

from collections.abc import Hashable, Iterable

from msgspec import Struct

from domain.characters.points import is_due_a_point, within_the_cap
from domain.characters.rewards import next_reward
from domain.checks.groups import ensure_rollers, heading
from domain.checks.verdicts import is_same_verdict, verdict_on
from domain.corrections.amended_locks import locks_met, run_into
from domain.effects.uses import keeps_effects
from domain.locks.reach import Attempt, attempt_of, must_be_personal, tried_again
from domain.locks.results import is_free_to_stand, is_same_lock, lock_for
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView
from domain.terms import Effect
from domain.verify.arithmetic import broken, require


def _ensure_moved_freely(view: CampaignView, whole: Check, before: Attempt, task: str) -> None:
    after = attempt_of(view, whole)
    standing = locks_met(view, whole, before, after)
    for lock in run_into(view, standing, before, after):
        raise broken("amended_past_lock", f"it is amended past the lock of #{lock.check}")
    if task != whole.call.task_key and must_be_personal(whole.call, whole.secret, standing):
        require(whole.call.each, "personal_task_binds_all", "it is moved to a personal task, and binds everyone")


class Obligations(Struct, gc=False):
    first: int
    sees_secrets: bool
    has_withheld: bool = False
    """Some of the command may be hidden from this view, so an effect may show without its cause."""
    owed: dict[tuple[type[e.Event], Hashable], int] = {}
    """The events that others call for, such as a point for a reroll, less those that came."""
    to_release: set[int] = set()
    in_the_way: set[int] = set()
    names_secret_tasks: bool = False
    taken_back: set[int] | None = None
    """The checks whose release a void, an undo or a late roll takes back, if the command is one of those."""
    takes_back_a_secret: bool = False
    free: set[int] | None = None
    amended: dict[int, tuple[Attempt, str]] = {}
    """The reach and the task of each amended check, as they were."""
    undoes: str | None = None
    """What the command takes back, if it is an undo."""
    undone: int = 0
    earned: dict[int, e.PointEarned] = {}
    """What a session that the command takes back had given."""
    balances: dict[int, int] = {}
    """The points with which a merge, or its undo, must leave someone."""
    introduced: set[int] = set()
    touched: set[int] = set()
    touched_at: int = 0
    rejudged: set[int] = set()
    """The rolls whose results the command made, changed, struck or revealed, if any result of theirs gives points."""
    present: list[int] = []
    capped: list[int] = []
    """The characters whose points must end within the cap of a rulebook that the command loads."""
    to_use_up: list[tuple[int, str]] = []
    """The effects for one roll that the command's rolls had, each with its character."""
    joined: set[int] = set()
    watched: set[int] = set()
    """The characters whose rolls a watch imports in this command. A watch gives no points, even to a newcomer."""

    def owe(self, kind: type[e.Event], whose: Hashable, count: int = 1) -> None:
        self.owed[kind, whose] = self.owed.get((kind, whose), 0) + count

    def must_use_up(self, campaign: Campaign, check: Check, effects: Iterable[Effect]) -> None:
        if not keeps_effects(campaign, check):
            self.to_use_up += [(campaign.who(check.call.who), each.name) for each in effects if each.once]

    def knows_all_of(self, check: Check) -> bool:
        """A reveal leaves out part of what a secret check did, such as overriding another secret one."""
        return self.sees_secrets or not check.events[0].is_secret

    def takes_back(self, releases: Iterable[int]) -> None:
        self.taken_back = {*(self.taken_back or ()), *releases}

    def may_stand_again(self, view: CampaignView, check: Check) -> bool:
        if self.has_withheld or self.takes_back_a_secret:
            return True
        if self.taken_back is not None and not self.knows_all_of(check):
            return True
        # As in play, each result is judged before any is locked again. Those released together don't block each other.
        if self.free is None:
            self.free = {each for each in self.taken_back or () if is_free_to_stand(view, view.check(each))}
        return check.id in self.free

    def close(self, view: CampaignView) -> None:
        for (kind, _), count in self.owed.items():
            require(count <= 0, "missing_event", f"its command lacks a {e.TAGS[kind]} event")
            require(
                count >= 0 or self.has_withheld,
                "event_without_cause",
                f"its command has a {e.TAGS[kind]} event with no cause",
            )
        for check in self.in_the_way:
            require(not view.lock(check), "rolled_past_lock", f"it rolls past the lock of #{check}")
        for check in self.to_release:
            require(not view.lock(check), "lock_left_standing", f"it leaves the lock of #{check} standing")
        for who, name in self.to_use_up:
            require(not view.campaign.own(who).effect(name), "effect_not_used_up", f"it leaves {name} standing")
        for check, (before, task) in self.amended.items():
            _ensure_moved_freely(view, view.check(check), before, task)
        if self.present or self.joined or self.capped or self.balances:
            self._ensure_points_are_right(view)
        for check in self.rejudged:
            is_due = next_reward(view.campaign, view.check(check))
            require(not is_due, "missing_reward", f"the points that #{check} gives don't follow its result")
        for check in self.touched:
            self._ensure_settled(view, view.check(check))

    def _ensure_points_are_right(self, view: CampaignView) -> None:
        for who in (*self.present, *self.joined - self.watched):
            character = view.campaign.characters[who]
            require(
                not is_due_a_point(view.campaign, character),
                "point_not_earned",
                f"{character.name} didn't earn their point",
            )
        for points in (view.campaign.characters[who].points for who in self.capped):
            require(points == within_the_cap(view.campaign, points), "over_the_cap", "it leaves points over the cap")
        for who, points in self.balances.items():
            require(view.campaign.own(who).points == points, "wrong_merged_balance", "it leaves the wrong balance")

    def _ensure_settled(self, view: CampaignView, check: Check) -> None:
        called = check.events[0]
        is_new = called.position >= self.first
        if check.rounds:
            parts = view.parts(check)
            require(
                all(part.roll and part.void == check.void for part in parts),
                "member_amiss",
                f"a roll of #{check.id} is amiss",
            )
            for part in parts:
                fits = part.call.group == check.id and heading([part.call], check.call.members) == check.call
                require(fits, "member_terms", f"#{part.id} is not on the terms of #{check.id}")
            for members in check.rounds:
                if view.check(members[0]).events[0].position >= self.first or members is check.rounds[0]:
                    ensure_rollers(check.call.kind, [view.check(each).call.who for each in members])
            verdict = verdict_on(view, check, check.session)
            require(
                is_same_verdict(verdict, check.verdict),
                "wrong_verdict",
                f"the result of #{check.id} doesn't follow from its rolls",
            )
        elif is_new and not (check.roll or check.found or called.seals):
            raise broken("never_rolled", f"#{check.id} is called and never rolled")
        held, wanted = view.lock(check.id), None if check.released else lock_for(view, check)
        if not is_same_lock(held, wanted):
            require(not held, "wrong_lock", f"the lock of #{check.id} doesn't match its result")
            # An older result stays unlocked if its task has moved on, which may have happened in secret or long ago.
            can_tell = self.sees_secrets and check.session == view.campaign.sessions
            moved_on = (
                not can_tell or not is_free_to_stand(view, check) or any(tried_again(view, check, check.rolled_at))
            )
            was_unlocked = not any(
                type(each) is e.LockReleased and each.position >= self.first for each in check.events
            )
            require(moved_on and was_unlocked and not is_new, "missing_lock", f"#{check.id} lacks its lock")
