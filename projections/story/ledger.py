"""What is kept of each leaf, so that the contents and the numbers need not read the whole log.

It holds counts, ids and positions, and no words. It can be thrown away at any time.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from domain.model import events as e
from domain.model.view import CampaignView
from projections.index.entries import time_shown
from projections.story.fight_cards import foes_of
from projections.story.leaves import Leaf, Span, reach
from projections.story.lines import place_of
from projections.story.marks import Mark, marks_of, stars_of, weightiest
from projections.story.numbers.feats import counts, feat_of
from projections.story.numbers.report import Numbers, numbers_of
from projections.story.scenes import role_of

_BRANCHES = 8
_BROUGHT = (e.RollImported, e.ChatImported)
_DATED_WITHIN = 10
"""If none of so many imported lines has a time, their log has none."""
_CHANGE_ALL = (e.CharacterMerged, e.CharacterSplit, e.RulesLoaded)
_OF_SESSIONS = (e.SessionStarted, e.SessionEnded, e.SessionUndone)


class Digest(Struct, array_like=True):
    """The part of one leaf or several that is added up."""

    numbers: Numbers = field(default_factory=Numbers)
    marks: list[Mark] = []
    sheets: dict[int, list[tuple[int, int]]] = {}
    """By player character, the position and the chapter of each change to their sheet."""


class Fight(Struct, frozen=True, array_like=True, gc=False):
    after: int
    upto: int
    foes: list[int]
    goes_on: bool


class Outline(Struct, frozen=True, array_like=True, kw_only=True, gc=False):
    """A leaf, as far as a list of all leaves needs it."""

    chapter: int
    after: int
    upto: int
    reach: int
    """How far it was read, to find its end."""
    looks_back: bool
    """It rests on earlier leaves too."""
    rolls: int
    notes: int
    chat: int
    first_words: int
    """The position of its first public note or line of chat that is in character, or 0."""
    time: int | None
    """Of its first imported line that has one."""
    is_blank: bool
    weight: int
    fights: list[Fight]
    stars: list[Mark]
    digest: bytes


_DIGEST = msgpack.Decoder(Digest)


def _could_open(note: e.NoteAdded) -> bool:
    return not (note.is_secret or (isinstance(note, e.ChatImported) and note.style == "out of character"))


def weigh(view: CampaignView, leaf: Leaf) -> tuple[Outline, Digest, list[Mark]]:
    """Its outline, the digest that this holds, and all of its marks."""
    campaign, chapter = view.campaign, leaf.span.number
    feats, told, sheets = [], defaultdict(list), defaultdict(list)
    for entry in leaf.entries:
        event, check = entry.event, entry.check
        if check and entry.is_roll:
            told["roll"].append(event)
            if counts(check) and (who := campaign.who(check.call.who)) in campaign.characters:
                feats.append((who, feat_of(check, campaign)))
        elif type(event) is e.SheetSet:
            sheets[event.character].append((event.position, chapter))
        elif role := role_of(view, leaf.span, entry):
            told[role].append(event)
    party = [(who, feat) for who, feat in feats if not campaign.characters[who].npc]
    marks, said = marks_of(view, leaf, feats), told["words"]
    chat = sum(type(each) is e.ChatImported for each in said)
    digest = Digest(numbers_of(party, len(party) < len(feats)), weightiest(marks), dict(sheets))
    brought = (each for each in leaf.entries if type(each.event) in _BROUGHT)
    outline = Outline(
        chapter=chapter,
        after=leaf.after,
        upto=leaf.upto,
        reach=reach(leaf.span, leaf.after),
        looks_back=leaf.dying is not None,
        rolls=len(feats),
        notes=len(said) - chat + sum(len(feat.check.notes) for _, feat in feats),
        chat=chat,
        first_words=next((each.position for each in said if _could_open(each)), 0),
        time=next(filter(None, map(time_shown, islice(brought, _DATED_WITHIN))), None),
        is_blank=not (told["roll"] or said or told["turn"] or told["scene"]),
        weight=max((each.weight for each in marks), default=0),
        fights=[Fight(each.after, each.upto, foes_of(campaign, each), bool(each.first_round)) for each in leaf.bouts],
        stars=list(stars_of(view, leaf, marks)),
        digest=msgpack.encode(digest),
    )
    return outline, digest, marks


def _added_up(parts: Iterable[bytes]) -> bytes:
    total, *others = map(_DIGEST.decode, parts)
    for later in others:
        total.numbers.include(later.numbers)
        total.marks += later.marks
        for who, changes in later.sheets.items():
            total.sheets.setdefault(who, []).extend(changes)
    total.numbers.thin_out()
    total.marks = weightiest(total.marks)
    return msgpack.encode(total)


class Ledger(Struct):
    """As of one position, in one view."""

    position: int = 0
    link: bytes = b""
    last_check: int = 0
    npcs: dict[int, bool] = {}
    """Whether each character was the GM's."""
    spans: list[Span] = []
    outlines: dict[int, Outline] = {}
    """By the position after which each leaf starts."""
    sums: dict[tuple[int, int], bytes] = {}
    """The digests of some runs of leaves, by the positions between which they lie."""
    unsaved: int = 0
    """How many events were read for it since it was last stored."""

    def _sum(self, outlines: Sequence[Outline]) -> bytes:
        """The sums form a tree, so that a change to one leaf leaves few to be made again."""
        if len(outlines) == 1:
            return outlines[0].digest
        if (key := (outlines[0].after, outlines[-1].upto)) not in self.sums:
            size = 1
            while size * _BRANCHES < len(outlines):
                size *= _BRANCHES
            self.sums[key] = _added_up(self._sum(outlines[at : at + size]) for at in range(0, len(outlines), size))
        return self.sums[key]

    def digest(self, outlines: Sequence[Outline]) -> Digest:
        """Of leaves that follow each other."""
        return _DIGEST.decode(self._sum(outlines)) if outlines else Digest()

    def moved_to(self, view: CampaignView, between: Iterable[e.Event]) -> "Ledger":
        """A copy for a view at another position, earlier or later, without whatever the events between may change."""
        campaign, stale, keeps_spans = view.campaign, set[int](), True
        npcs = {who: each.npc for who, each in campaign.characters.items()}
        fresh = Ledger(campaign.position, view.archive.link(campaign.position), campaign.last_check, npcs)
        if not self.outlines or any(npcs.get(who, npc) != npc for who, npc in self.npcs.items()):
            return fresh
        known = min(self.last_check, campaign.last_check)
        for event in between:
            if isinstance(event, _CHANGE_ALL) or (isinstance(event, e.WordsErased) and event.what != "note"):
                return fresh
            keeps_spans &= not isinstance(event, _OF_SESSIONS)
            stale.update(_touched(view, event, known))
        if keeps_spans and campaign.position == self.position:
            fresh.spans = self.spans
        elif keeps_spans and self.spans and (last := self.spans[-1]).after < min(self.position, campaign.position):
            fresh.spans = [*self.spans[:-1], replace(last, upto=campaign.position)]
        shared = min(self.position, campaign.position)
        first = min(stale, default=shared)
        places = sorted(
            stale.union(each.upto for each in self.outlines.values() if each.looks_back and first <= each.after)
        )
        fresh.outlines = {at: each for at, each in self.outlines.items() if _is_clear(places, at, each.reach, shared)}
        fresh.sums = {key: each for key, each in self.sums.items() if _is_clear(places, *key, shared)}
        if campaign.position != self.position:
            # A sum that ends where the log did is never asked for again.
            fresh.sums = {key: each for key, each in fresh.sums.items() if key[1] < shared}
        fresh.unsaved = self.unsaved
        return fresh


def _is_clear(stale: Sequence[int], after: int, upto: int, last: int) -> bool:
    return upto <= last and (not stale or bisect_right(stale, after) == bisect_right(stale, upto))


def _touched(view: CampaignView, event: e.Event, last_check: int) -> Iterable[int]:
    """The positions of the earlier lines that an event may change."""
    if isinstance(event, e.WordsErased):
        notes = (each for each in map(view.archive.event, event.events) if isinstance(each, e.CheckEvent))
        return [*event.events, *(at for note in notes for at in _touched(view, note, last_check))]
    if isinstance(event, e.CommandUndone):
        return [event.undone]
    if isinstance(event, e.SessionUndone):
        return range(event.started, event.position)
    places = [event.line] if isinstance(event, e.Starred) else [event.first] if isinstance(event, e.NoteAdded) else []
    if isinstance(event, e.CheckRevealed):
        # A view from before the reveal can't look the roll up.
        places += (position for position, _ in event.opened)
    if isinstance(event, e.CheckEvent) and 0 < event.check <= last_check and (check := view.find(event.check)):
        places += (place_of(check), *(each.position for each in check.events))
    return places
