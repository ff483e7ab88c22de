"""The search index, which has one row for each line of the log.

A row holds every token that its line could show, in either view and at any position, so later events only add to it.
Some tokens are tags, which stand for a character, an outcome, or a view that shows the line.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import Any

from msgspec import Struct, field

from domain.dice.judge import anonymous
from domain.log.chain import GM, PLAYERS
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check, fold_check
from domain.model.view import CampaignView
from domain.rulebooks.rulebook import Rulebook
from projections.documents.history import is_secret
from projections.index.entries import ROLLS, Entry, makes_a_line, time_shown
from projections.index.search_text import aside_text, attempt_text, characters_of, result_text, text_of, tokens_of
from projections.text.phrases import CLASH

POINTS = "point"
"""Stands for the points' name, which changes with the rulebook. Rows use the default name, "heroic point"."""
ARMOUR = " ac "
"""Stands for the rulebook's word for the number to hit someone. Rows use the default word, AC."""
VIEW_TAGS = {GM: "*", PLAYERS: "+"}
"""The tags of the views that show a line. With them the database passes over erased and secret lines by itself."""
_BOTH_VIEWS = " ".join(VIEW_TAGS.values())
_SECRET_PARTS = frozenset({e.DcHidden, e.DiceHidden})
"""The GM's events that make a roll's line differ between the views. A veiled sheet doesn't: both show its sum."""
_CHANGING = _SECRET_PARTS | e.CHANGE_A_ROLL | {e.CheckVoided, e.CheckRevealed, e.ContestSettled, e.GroupJudged}
_CHANGING |= {e.RollRetold, e.ImportSuperseded, e.OutcomeShown}
_REWORDING = ROLLS | _CHANGING
_MOST_REMEMBERED = 8192
_OF_ANY_GROUP = "and best of succeed the then to"
"""What a group's line may come to say as its members roll."""


class LineRow(Struct, frozen=True, gc=False):
    position: int
    check: int
    tokens: str
    """With a space before and after each. The column is called `words`."""
    time: int | None
    """0 if the line shows no time, and None for a group, whose time changes when it is judged."""


def character_tag(character: int) -> str:
    return f"@{character}"


def outcome_tag(outcome: str) -> str:
    return f"={outcome}"


class _Nameless(Campaign):
    """A campaign in which every name is empty, since names change. It lists the ids whose names were asked for."""

    mentioned: list[int] = field(default_factory=list)

    @property
    def book(self) -> Rulebook:
        return _default_book()

    def name_of(self, character: int) -> str:
        self.mentioned.append(character)
        return ""


@cache
def _default_book() -> Rulebook:
    return Campaign().book


_remembered: dict[Hashable, str] = {}
"""A cache of the tokens of recent attempts and results, by the fields that they were made from."""


def _remember(key: Hashable, tokens: str) -> str:
    if len(_remembered) >= _MOST_REMEMBERED:
        _remembered.clear()
    _remembered[key] = tokens
    return tokens


_attempt_terms = attrgetter(
    *("who", "team", "helpers", "ability", "skill", "threat", "task", "how", "sheet", "veiled", "targets"),
    *("kind", "also", "combine", "passive", "effects"),
)
_found_terms = attrgetter("formula", "dice", "counts", "modifiers", "total", "dc", "outcome", "critical", "fate")


def _united(versions: list[str]) -> str:
    return f" {' '.join(dict.fromkeys(' '.join(versions).split()))} "


def _has(check: Check, event: e.Event) -> bool:
    return any(each.position == event.position for each in reversed(check.changes))


def _is_plain(check: Check) -> bool:
    """Whether a roll has one line, which has never changed and is the same in each view that shows it."""
    first = check.events[0]
    if type(first) is e.CheckCalled and (first.seals or check.rounds):
        return False
    return _CHANGING.isdisjoint(map(type, check.events))


def _only_hides_its_dc(check: Check) -> bool:
    """The GM's line of such an imported roll has every token of the players' line."""
    return len(check.events) == 2 and type(check.events[1]) is e.DcHidden and check.found is not None


def _as_seen(check: Check) -> list[Check]:
    """A check as the GM sees it and, where that differs, as the players do before and after a reveal."""
    if _SECRET_PARTS.isdisjoint(map(type, check.events)):
        return [check]
    public = fold_check(each for each in check.events if type(each) not in (*_SECRET_PARTS, e.CheckRevealed))
    revealed = check.opened and fold_check(each for each in check.events if not is_secret(check, each))
    return [each for each in (check, public, revealed) if each]


def _begins_a_round(event: e.Event) -> bool:
    return type(event) is e.ContestSettled and bool(event.again)


def _stages(check: Check) -> list[Check]:
    """A roll after each event that changes its line."""
    events = check.events
    counts = [count for count, each in enumerate(events, 1) if type(each) in _REWORDING]
    if type(events[0]) is e.CheckCalled and not makes_a_line(events[0]):
        counts = [count for count in counts if events[count - 1].position >= check.rolled_at]
    # Another round only adds to a contest's line, so the stage before it has no token of its own.
    earlier = (count for count, following in pairwise(counts) if not _begins_a_round(events[following - 1]))
    return [*map(check.after, earlier), check]


def _view_tags(is_for_the_players: bool) -> str:
    return _BOTH_VIEWS if is_for_the_players else VIEW_TAGS[GM]


class _Indexer(CampaignView):
    """Makes each row from its line's events alone, so that play and a rebuild make the same rows."""

    campaign: _Nameless

    def __init__(self, view: CampaignView) -> None:
        super().__init__(_Nameless(), view.archive)
        self.view = view

    def find(self, check: int) -> Check | None:
        return self.checks.get(check) or self.view.find(check)

    def _of_members(self, group: Check) -> str:
        """All that a group's line could say of its members, whose rolls can change without an event of the group's."""
        members = [seen for each in filter(None, map(self.view.find, group.members)) for seen in _as_seen(each)]
        rolls = [stage for each in members for stage in _stages(each)]
        self.campaign.mentioned += (each.call.who for each in rolls)
        told = [f"{each.roll.standing} {each.result or ''}" for each in rolls if each.roll]
        told += [each.call.scheme.score_name or "score" for each in rolls if each.call.scheme.score]
        return " ".join([*told, *map(str, range(len(group.members) + 1)), _OF_ANY_GROUP])

    def _filed(self, text: str, outcome: str | None = None) -> str:
        """A text's tokens, each once, with a tag for each character that it named, and for its outcome."""
        mentioned = self.campaign.mentioned
        tokens = dict.fromkeys([*map(character_tag, mentioned), *tokens_of(text)])
        mentioned.clear()
        if outcome:
            # A search for "success" matches the tag "=success" too, so the plain token would only take room.
            tokens.pop(outcome, None)
            tokens[outcome_tag(outcome)] = None
        return " ".join(tokens)

    def _of_a_line(self, entry: Entry) -> str:
        check, members = entry.check, ""
        if check:
            self.checks[check.id] = check
            members = self._of_members(check) if check.rounds else ""
        self.campaign.mentioned += characters_of(self, entry)
        tokens = self._filed(f"{text_of(self, entry)} {members}", check.outcome if check and entry.is_roll else None)
        self.checks.clear()
        return tokens

    def _of_a_result(self, check: Check) -> str:
        return self._filed(result_text(self, check), check.outcome)

    def _of_a_stage(self, event: e.Event, check: Check) -> str:
        if check.rounds:
            return self._of_a_line(Entry(event, check))
        # Making each roll's text would slow an import by half. The same attempts and results recur, so they are cached.
        call, found = check.call, check.found
        key: Hashable = (_attempt_terms(call), found and (found.what,))
        attempt = _remembered.get(key) or _remember(key, self._filed(attempt_text(self, check)))
        if check.changes or check.void or check.dice_hidden:
            result = self._of_a_result(check)
        else:
            terms = (_found_terms(found), call.hide_dc, check.is_erased) if found else anonymous(call)
            key = (terms, check.roll, check.heroic, check.secret)
            result = _remembered.get(key) or _remember(key, self._of_a_result(check))
        aside = " ".join(tokens_of(aside_text(check))) if found and (found.clock or found.note) else check.id
        # Whether an own check clashes depends on another roll, and a row is made from its own roll's events alone.
        clash = f" {CLASH}" if call.own and call.is_attempt else ""
        return f"{attempt} {result} {aside}{clash}"

    def of_a_plain_roll(self, event: e.Event, check: Check) -> LineRow:
        time = check.found.time if check.found else event.time
        tokens = "" if event.is_erased else f" {_view_tags(not check.secret)} {self._of_a_stage(event, check)} "
        return LineRow(event.position, check.id, tokens, time or 0)

    def of_a_roll(self, check: Check) -> Iterator[LineRow]:
        if _only_hides_its_dc(check):
            yield self.of_a_plain_roll(check.events[0], check)
            return
        own = [event for event in check.events if type(event) in ROLLS and makes_a_line(event)]
        if not own:
            return
        views = [[stage for stage in _stages(seen) if not stage.is_erased] for seen in _as_seen(check)]
        versions = [self._of_a_stage(own[0], stage) for stages in views for stage in stages]
        players_have_a_version = any(views[1:] or views)
        for event in own:
            tags = _view_tags(players_have_a_version and not is_secret(check, event))
            time = event.time if type(event) is e.CheckCalled else time_shown(Entry(event, check))
            tokens = _united([tags, *versions]) if versions else ""
            yield LineRow(event.position, check.id, tokens, None if check.rounds else time or 0)

    def of_another_line(self, *versions: Any) -> LineRow:
        """The row of a line that is not a roll's own. A note that was replaced has one row for all its versions."""
        event = versions[0]
        about, time = getattr(event, "check", 0), time_shown(Entry(event, None)) or 0
        # An appeal or a ruling keeps its line without its words.
        goes_with_its_words = isinstance(event, e.CheckEvent) and not isinstance(event, e.AppealEvent)
        if goes_with_its_words and all(each.is_erased for each in versions):
            return LineRow(event.position, about, "", time)
        check = self.view.find(about)
        entries = [Entry(each, None) for each in versions]
        if check and event.changes_a_roll:
            entries = [Entry(event, seen) for seen in _as_seen(check) if _has(seen, event)]
        tags = [_view_tags(not is_secret(check, event))]
        tags += map(character_tag, characters_of(self.view, Entry(event, check)))
        tokens = _united([*tags, *map(self._of_a_line, entries), "secret" if event.is_secret else ""])
        return LineRow(event.position, about, tokens, time)


def line_rows(view: CampaignView, events: Iterable[Any]) -> Iterator[LineRow]:
    """A row for each line that these events add or change. They were applied to `view` already."""
    indexer = _Indexer(view)
    touched: dict[int, Check] = {}
    lines: dict[int, tuple[Any, ...]] = {}

    def add_line(event: Any) -> None:
        if type(event) in e.WRITTEN:
            lines[event.first] = (*map(view.archive.event, event.replaces), event)
        elif type(event) is e.ChatRetold:
            lines[event.first] = (event.as_a_line(),)
        elif type(event) not in ROLLS and makes_a_line(event):
            lines[event.position] = (event,)

    for event in events:
        kind = type(event)
        if kind is e.CheckCalled and not makes_a_line(event):
            continue  # its roll follows in the same command
        if kind in _REWORDING:
            check = view.check(event.check)
            if not _is_plain(check):
                touched[check.id] = check
            elif kind is not e.CheckCalled:
                yield indexer.of_a_plain_roll(event, check)
            if check.call.group and (group := view.find(check.call.group)):
                touched[group.id] = group
            if kind is e.CheckRevealed or kind in _SECRET_PARTS:
                for each in check.events if kind is e.CheckRevealed else check.changes[-1:]:
                    add_line(each)
        if kind not in ROLLS:
            add_line(event)
    for check in touched.values():
        yield from indexer.of_a_roll(check)
        if check.rounds:
            lines |= {each.position: (each,) for each in check.changes}
    for versions in lines.values():
        yield indexer.of_another_line(*versions)
