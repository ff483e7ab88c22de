"""The skills and tasks that a filter of the log could name. They come from the lines that the view shows."""

from collections.abc import Callable, Iterable
from itertools import islice

from msgspec import Struct

from application.queries.history.filters import Filters, Search
from application.queries.history.log import entries
from application.scope import Scope, StoredView, reading
from domain.text import NAME_LIMIT, letters, name_key
from projections.index.entries import Entry
from projections.index.search_text import skills_of, tasks_of

_LINES = 500
"""So many of the latest lines that fit are looked at."""
_MOST = 30


class Names(Struct):
    """The names that hold what was typed, latest first. If there is none, the `nearest` in spelling."""

    fitting: list[str]
    nearest: list[str]


class Suggestions(Struct):
    skill: Names
    task: Names


def _names(view: StoredView, field: str, typed: str | None, names_of: Callable[[Entry], Iterable[str]]) -> Names:
    def holding(part: str | None) -> list[str]:
        filters = Filters(skill=part) if field == "skill" else Filters(task=part)
        search = Search(view, filters)
        fits = search.is_skill if field == "skill" else search.is_task
        lines = islice(entries(view, filters, backward=True, page=_LINES), _LINES)
        names = dict.fromkeys(name for entry in lines for name in names_of(entry))
        return list({name_key(name): name for name in names if fits(name)}.values())

    if (fitting := holding(typed or None)) or not typed:
        return Names(fitting[:_MOST], [])
    # One slip leaves the start or the end of a name whole.
    plain = letters(typed[:NAME_LIMIT])
    known = {name for part in {plain[:2], plain[:4], plain[-3:], None} for name in holding(part)}
    return Names([], _nearest(plain, known))


def _nearest(plain: str, known: set[str]) -> list[str]:
    from difflib import SequenceMatcher

    def likeness(name: str) -> float:
        return max(SequenceMatcher(None, plain, letters(part)).ratio() for part in (name, *name.split()))

    ranked = sorted((-likeness(name), len(name), name) for name in known)
    return [name for unlike, _, name in ranked[:3] if unlike <= -0.7]


def read_suggestions(scope: Scope, skill: str | None = None, task: str | None = None) -> Suggestions:
    with reading(scope) as view:
        return Suggestions(_names(view, "skill", skill, skills_of), _names(view, "task", task, tasks_of))
