"""What a watch knows of its campaign, kept in step while others write to it, undo, erase or restore a backup."""

from collections.abc import Iterable, Mapping

from domain.imports.reimport import OF_IMPORTS, Imported, imported_in
from domain.model.campaign import Campaign
from domain.model.events import STAND_IN, Event, WordsErased
from infrastructure.store.stream import Stream


class StartOver(Exception):
    """The campaign needs more of the log than what is new in it."""


def _of_imports(stream: Stream, after: int, upto: int) -> list[Event]:
    return [each for page in stream.pages(after, upto) for each in page if isinstance(each, OF_IMPORTS)]


class WatchedCampaign:
    def __init__(self) -> None:
        self.undone: set[str] = set()
        """The marks of the rolls that went with an undone import. The watch doesn't bring them back."""
        self.erased: set[str | None] = set()
        """The speakers whose names were erased. They stay nameless, even if their character has to be made again."""
        self.forget()

    def forget(self) -> None:
        """Drop all that a restored backup may have made untrue."""
        self.known = Imported()
        self.cast: dict[str | None, int] = {}
        self._marks: set[str] = set()
        """Of the log's rolls that the campaign holds."""
        self._read = 0
        """The position up to which `known` has the events."""
        self._position, self.link = 0, b""
        """The campaign's end when the watch last read it or wrote to it."""

    def catch_up(self, stream: Stream, head: int, link: bytes) -> None:
        """Raises StartOver if the campaign no longer holds all that it held, as after a restore."""
        has_changed = self._position and link != self.link
        if has_changed and (head < self._position or stream.line(self._position).link != self.link):
            raise StartOver
        if head == self._read:
            return
        # All is read before any is taken in, so that a failed read can be repeated.
        events, known = _of_imports(stream, self._read, head), self.known
        erasures = [each for each in events if isinstance(each, WordsErased)] if self._read else []
        if any(each.what in ("import", "private") or (each.what == "note" and known.spoken) for each in erasures):
            events, known = _of_imports(stream, 0, head), Imported()
        campaign = stream.load(head) if erasures else None
        self.known, self._read, self._position, self.link = imported_in(events, known), head, head, link
        if campaign:
            self.undone |= self._marks - self.known.rolls.keys() - self.known.said.keys()
            self._take_cast(campaign, {})

    def wrote(self, campaign: Campaign, link: bytes, marks: Iterable[str], cast: Mapping[str | None, int]) -> None:
        """After a commit, which left the campaign with the rolls of these marks."""
        self._position, self.link = campaign.position, link
        held = set(marks)
        self._marks |= held
        self.undone -= held
        self._take_cast(campaign, cast)

    def _take_cast(self, campaign: Campaign, cast: Mapping[str | None, int]) -> None:
        """Also lets go of the characters that went with an undone import."""
        everyone = {**self.cast, **cast}
        self.cast = {speaker: who for speaker, who in everyone.items() if campaign.who(who) in campaign.characters}
        erased = {each for each, who in self.cast.items() if campaign.own_name(who) == STAND_IN.format(character=who)}
        self.erased = (self.erased - self.cast.keys()) | erased
