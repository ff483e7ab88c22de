"""What a reader is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal

from domain.found import Find, Save

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class Options:
    """The GM's answers to what a file can't say about itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """From a header to the field that it holds."""
    encoding: str = "utf-8"
    dates: DateOrder | None = None


@dataclass
class Skipped:
    reason: str
    count: int
    example: str


@dataclass
class Reading:
    format: str
    finds: list[Find] = field(default_factory=list)
    """In the order in which they were rolled."""
    skipped: dict[str, Skipped] = field(default_factory=dict)
    chat: int = 0
    """Messages that hold no roll."""
    notices: list[str] = field(default_factory=list)
    save: Save | None = None

    def skip(self, reason: str, example: str) -> None:
        self.skipped.setdefault(reason, Skipped(reason, 0, example)).count += 1

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def sort_by_time(self) -> None:
        self.finds.sort(key=lambda find: find.roll.time or 0)


class Keys:
    """Makes a roll's identity from what a later save won't change, numbering rolls that look alike."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def key(self, facts: str) -> str:
        nth = self._seen[facts] = self._seen.get(facts, 0) + 1
        return blake2b(f"{nth} {facts}".encode(), digest_size=8).hexdigest()
