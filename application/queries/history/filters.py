"""Which lines of the log are asked for. The index knows secrets and the future, so it only narrows the search."""

import re
from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Struct

from application.queries.history.periods import between
from application.scope import StoredView
from domain.commands import means
from domain.model.view import CampaignView
from domain.text import ensure_storable, letters, name_key, task_key
from infrastructure.chance import now
from projections.index.entries import Entry, time_shown
from projections.index.line_rows import ARMOUR, POINTS, character_tag, outcome_tag
from projections.index.search_text import characters_of, skills_of, tasks_of, tokens_of, whole_text_of
from projections.text.phrases import result_name

_NUMBERED = re.compile(r"(?:(#)|\b(nat)(?:ural)?|\b(dc))[ -]?([0-9]+)s?\b", re.IGNORECASE)
"""A number that belongs to the word before it: "natural 1" is not asked of a natural 20 with a bonus of 1."""
_NOTHING = "?"
"""No token holds this, so a filter with no letter or digit finds nothing."""
_NO_TIME = range(1)
"""The index files a line that has no time under 0, which no period holds."""


class Filters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    session: Annotated[int | None, means("Only this session.", "N")] = None
    character: Annotated[
        str | None, means("Only this character's rolls, changes to them, points and sheets.", "WHO")
    ] = None
    skill: Annotated[str | None, means("Only rolls of this skill or ability. A part will do.", "S")] = None
    task: Annotated[str | None, means("Only this task. A part of its name will do.", "T")] = None
    outcome: Annotated[Literal["success", "partial", "failure"] | None, means("Only this outcome.")] = None
    result: Annotated[str | None, means("Only this result, by the rulebook's name for it.", "NAME")] = None
    search: Annotated[str | None, means("Only lines that show these words.", "TEXT")] = None
    since: Annotated[str | None, means("Only from this day or time on, like 2026-03-14 or 8pm.", "WHEN")] = None
    until: Annotated[str | None, means("Only up to the end of this day or time.", "WHEN")] = None

    @property
    def skips_lines(self) -> bool:
        return self != Filters(session=self.session)


def _numbered(text: str) -> set[tuple[str, str]]:
    return {("".join(label).lower(), number) for *label, number in _NUMBERED.findall(text)}


def _task_parts(typed: str) -> list[str]:
    """The tokens of a task's name, without its article."""
    tokens, key = tokens_of(typed), task_key(typed)
    return (tokens if "".join(tokens) == key else tokens[1:]) or [key or _NOTHING]


def _has_all(name: str, parts: list[str]) -> bool:
    return all(part in name for part in parts)


def _pattern(token: str) -> str:
    """What a line's tokens, joined by spaces, must hold. Mostly a part of a token will do."""
    if token.isdigit():
        # Or 20 would find every d20.
        return f" {token} "
    # Or it would find its opposite, "disadvantage".
    return f" {token}" if len(token) >= 3 and "advantage".startswith(token) else token


class ViewAtCursor(StoredView):
    """An earlier position of a replay. It is searched by the names that the characters have at the replay's end."""

    def __init__(self, end: StoredView, position: int) -> None:
        super().__init__(end.stream, position, end.audience)
        self.today = end.campaign


class Search:
    """The filters, made ready for one view. What that view shows decides."""

    def __init__(self, view: CampaignView, filters: Filters, undated: bool = False) -> None:
        """With `undated`, it finds the lines that bear no time, in place of those of the filters' period."""
        ensure_storable((filters.character, filters.skill, filters.task, filters.result, filters.search))
        ensure_storable((filters.since, filters.until))
        self.view = view
        self.today = view.today if isinstance(view, ViewAtCursor) else view.campaign
        self.times = _NO_TIME if undated else between(filters.since, filters.until, now())
        self.wanted: list[list[str]] = []
        """For the index: each is a choice of patterns, of which a line's row must hold one."""
        self.tests: list[Callable[[Entry], object]] = []
        self.is_skill: Callable[[str], bool] = bool
        self.is_task: Callable[[str], bool] = bool
        if times := self.times:
            self.tests.append(lambda entry: (time_shown(entry) or 0) in times)
        if filters.task is not None:
            self._by_task(filters.task)
        if filters.skill is not None:
            self._by_skill(filters.skill)
        if filters.character is not None:
            ids = self.today.ids_of(self.today.named(filters.character).id)
            self.wanted.append([f" {character_tag(who)} " for who in ids])
            self.tests.append(lambda entry: any(who in ids for who in characters_of(view, entry)))
        if filters.outcome:
            self.wanted.append([f" {outcome_tag(filters.outcome)} "])
            self.tests.append(lambda entry: entry.check and entry.is_roll and entry.check.outcome == filters.outcome)
        if filters.result is not None:
            self._by_result(filters.result)
        if filters.search:
            self._by_text(filters.search)

    def finds(self, entry: Entry) -> bool:
        return all(test(entry) for test in self.tests)

    def _by_task(self, typed: str) -> None:
        parts = _task_parts(typed)
        self.wanted += ([part] for part in parts)
        self.is_task = lambda name: _has_all(task_key(name), parts)
        self.tests.append(lambda entry: any(map(self.is_task, tasks_of(entry))))

    def _by_skill(self, typed: str) -> None:
        book, parts = self.view.campaign.book, tokens_of(typed) or [_NOTHING]
        if ability := book.ability_words.get(name_key(typed)):
            # An ability means itself, by either name: "int" doesn't ask for intimidation.
            names = {letters(each) for each in (ability, book.abilities[ability])}
            self.wanted.append(sorted(names))
            self.is_skill = lambda name: not names.isdisjoint([letters(name), *tokens_of(name)])
        else:
            self.wanted += ([part] for part in parts)
            self.is_skill = lambda name: _has_all(letters(name), parts)
        self.tests.append(lambda entry: any(map(self.is_skill, skills_of(entry))))

    def _by_result(self, result: str) -> None:
        def came_to_it(entry: Entry) -> bool:
            name = result_name(entry.check) if entry.check and entry.is_roll else None
            return name is not None and name_key(name) == name_key(result)

        self.wanted += ([token] for token in tokens_of(result))
        self.tests.append(came_to_it)

    def _by_text(self, typed: str) -> None:
        numbered, tokens = _numbered(typed), tokens_of(_NUMBERED.sub(" ", typed))
        parts = list(map(_pattern, dict.fromkeys(tokens)))
        if not (parts or numbered):
            parts = [_NOTHING]

        # The line as it stood, but with today's names.
        renamed = CampaignView(self.today, self.view.archive)
        renamed.checks = self.view.checks
        views = [self.view] if self.today is self.view.campaign else [self.view, renamed]

        def shows_them(entry: Entry) -> bool:
            text = "; ".join([*(whole_text_of(view, entry) for view in views), *self._merged_names(entry)])
            return _has_all(f" {' '.join(tokens_of(text))} ", parts) and (not numbered or numbered <= _numbered(text))

        self.wanted += map(self._as_filed, parts)
        for label, number in sorted(numbered):
            self.wanted += ([token] for token in (*tokens_of(label), number))
        self.tests.append(shows_them)

    def _merged_names(self, entry: Entry) -> list[str]:
        """A name that was merged into another still finds that character's lines."""
        campaign = self.today
        ids = (each for who in characters_of(self.view, entry) for each in campaign.ids_of(who))
        return [campaign.merged[each].name for each in ids if each in campaign.merged]

    def _as_filed(self, part: str) -> list[str]:
        """A pattern, and the tags that the index has in place of the names that hold it."""
        today = self.today

        def is_in(name: str) -> bool:
            return part in f" {' '.join(tokens_of(name))} "

        ids = {
            who
            for campaign in (self.view.campaign, today)
            for each in (*campaign.characters.values(), *campaign.merged.values())
            if is_in(f"{each.name} {each.name}'s")
            for who in campaign.ids_of(each.id)
        }
        choices = [part, *(f" {character_tag(who)} " for who in ids)]
        choices += [ARMOUR] * any(is_in(each.book.armour) for each in (self.view.campaign, today))
        eras = (today.book.points, *(today.points_at(until - 1) for until, _, _ in today.former_points))
        return [*choices, POINTS] if any(is_in(f"{points.one} {points.plural}") for points in eras) else choices
