"""The results that stand."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from domain.model.campaign import Campaign
from domain.model.events import LockSet
from domain.terms import Outcome


class LockDocument(Struct, kw_only=True, gc=False):
    """A result that stands. `title`, `verdict` and `who` say the rest in words."""

    check: int
    task: str | None
    outcome: Outcome | None
    result: str | None
    winner: str | None
    characters: list[str]
    personal: bool
    what: str | None
    scene: str | None
    secret: bool
    title: str
    verdict: str
    who: str


def _title(lock: LockSet) -> str:
    if lock.task:
        return lock.task
    return f"{lock.what} in {lock.scene}" if lock.scene else lock.what or ""


def lock_documents(campaign: Campaign, locks: Iterable[LockSet]) -> list[LockDocument]:
    @cache
    def named(rollers: tuple[int, ...]) -> tuple[list[str], str]:
        names = list(dict.fromkeys(map(campaign.name_of, rollers)))
        return names, ", ".join(names)

    def document(lock: LockSet) -> LockDocument:
        names, who = named(lock.rollers)
        winner = campaign.name_of(lock.winner) if lock.winner else None
        return LockDocument(
            check=lock.check,
            task=lock.task,
            outcome=lock.outcome,
            result=lock.result or lock.outcome,
            winner=winner,
            characters=names,
            personal=lock.personal,
            what=lock.what,
            scene=lock.scene,
            secret=lock.is_secret,
            title=_title(lock),
            verdict=f"{winner} wins" if winner else lock.result or lock.outcome or "rolled",
            who=f"{who} only" if lock.personal and lock.task else who,
        )

    return [document(lock) for lock in locks if not lock.waiting]
