"""What a reader is asked, and what it answers."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from domain.hints import Step
from domain.imports.finds import Find, SourceState, Unread
from domain.imports.marks import plain_hash
from domain.imports.party import Signs

GAP_HOURS = 6

DateOrder = Literal["dmy", "mdy"]


class Options(Struct, frozen=True):
    """The GM's answers to what a file can't say about itself."""

    columns: Mapping[str, str] = {}
    """From a header to the field that it holds."""
    encoding: str = "utf-8"
    dates: DateOrder | None = None
    gap: float = GAP_HOURS
    growing: bool = False
    """Another program may be in the middle of a line."""
    chat: bool = False
    """Find the lines of chat too."""


class Skipped(Struct):
    reason: str
    count: int
    example: str


class FoundLog(Struct):
    format: str
    finds: list[Find] = []
    """In the order in which they were rolled."""
    skipped: dict[str, Skipped] = {}
    unread: list[Unread] = []
    """Each skipped message that held dice."""
    assumed: Counter[str] = field(default_factory=Counter)
    """For how many rolls each assumption was made."""
    chat: int = 0
    """Messages that hold no roll."""
    notices: list[str] = []
    steps: list[Step] = []
    """How to read the log otherwise."""
    save: SourceState | None = None
    gms: set[str] = set()
    """The accounts that the log shows to be a GM's."""
    accounts: dict[str | None, set[str | None]] = {}
    """The accounts that rolled for each speaker. None is one that the log doesn't name."""
    party: dict[str, bool] = {}
    """By speaker, whether the log's own signs make them a player character."""
    read_again: "Callable[[Mapping[str, str]], FoundLog] | None" = None
    """Only a spreadsheet has this. It reads the same bytes, with these headers taken for these fields."""
    guessed: dict[str, str] = {}
    """From the header of each column that may hold faces or totals to the field that its values suggest."""
    _unplaced: dict[int, int] = {}
    """The times of the unread messages that have yet to get a session, by their places in that list."""

    def take(self, find: Find, account: str | None) -> None:
        self.finds.append(find)
        self.accounts.setdefault(find.speaker, set()).add(account)

    def gms_speakers(self) -> set[str | None]:
        """Those for whom only a GM ever rolled. That says nothing at a table where the GM rolls for everyone."""
        speakers = {speaker for speaker, accounts in self.accounts.items() if accounts <= self.gms}
        return speakers if len(speakers) < len(self.accounts) else set()

    def signs(self) -> Signs:
        return Signs(self.gms_speakers(), self.party)

    def skip(
        self, reason: str, example: str, *, secret: bool = False, dice: bool = True, when: str | int | None = None
    ) -> None:
        """Leave a message out. `example` is its place, by which a later import knows it again.

        Luck then says that its sample is incomplete: to the GM alone if `secret`, and not at all without `dice`.
        `when` is its session's name or its time.
        """
        self.skipped.setdefault(reason, Skipped(reason, 0, example)).count += 1
        if dice:
            if isinstance(when, int):
                self._unplaced[len(self.unread)] = when
            self.unread.append(Unread(example, secret, when if isinstance(when, str) else None))

    def assume(self, what: str, rolls: int = 1) -> None:
        """Note a guess, worded to follow the label "Assumed": "a d20, since the sheet gives no size"."""
        self.assumed[what] += rolls

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def suggest(self, step: Step) -> None:
        if step not in self.steps:
            self.steps.append(step)

    def name_sessions(self, gap: float = GAP_HOURS) -> None:
        """Where the log names no session, each run of rolls between long gaps is one, named by its first day."""
        name, last = None, None
        days: Counter[str] = Counter()
        for at, find in enumerate(self.finds):
            if find.session is None and (time := find.roll.time):
                if last is None or abs(time - last) > gap * 3_600_000:
                    day = date.fromtimestamp(time / 1000).isoformat()
                    days[day] += 1
                    name = f"{day} ({days[day]})" if days[day] > 1 else day
                self.finds[at], last = replace(find, session=name), time
        if self._unplaced:
            self._place_unread(gap * 3_600_000)

    def _place_unread(self, gap: float) -> None:
        """An unread message is of the session of the nearest roll, unless that is further off than the gap."""
        sessions = {find.roll.time: find.session for find in self.finds if find.roll.time}
        times = sorted(sessions)
        for at, time in self._unplaced.items():
            after = bisect(times, time)
            near = [(abs(each - time), each) for each in times[max(after - 1, 0) : after + 1]]
            if near and min(near)[0] <= gap:
                self.unread[at] = replace(self.unread[at], session=sessions[min(near)[1]])
        self._unplaced = {}

    def rereading(self, read: "Callable[[Options], FoundLog]", options: Options) -> "FoundLog":
        """Let an import read this spreadsheet again, once it knows what the columns meant in an earlier save."""

        def read_again(columns: Mapping[str, str]) -> FoundLog:
            log = read(replace(options, columns=columns))
            log.name_sessions(options.gap)
            return log

        self.read_again = read_again
        return self

    def sort_by_time(self) -> None:
        self.finds.sort(key=lambda find: find.roll.time or 0)


class Keys:
    """Makes a roll's identity from what a later save won't change, numbering rolls that look alike."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    def numbered(self, facts: str) -> str:
        nth = self._seen[facts] = self._seen.get(facts, 0) + 1
        return f"{nth} {facts}"

    def key(self, facts: str) -> str:
        return plain_hash(self.numbered(facts))
