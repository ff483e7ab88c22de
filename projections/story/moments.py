"""The words for a mark."""

from collections.abc import Callable
from itertools import islice

from domain.model import events as e
from domain.model.check import Check
from domain.text import capitalised, counted
from projections.exports.excerpt import Excerpt
from projections.story.documents import Moment, Mood
from projections.story.leaves import line_at
from projections.story.lines import notes_on, words
from projections.story.marks import STARRED, Kind, Mark
from projections.story.numbers.feats import Feat, feat_of
from projections.story.prose import cut
from projections.text import phrases
from projections.text.chances import percent

_MOST_WORDS, _LONGEST_WORDS = 3, 280
_MOODS: dict[str | None, Mood] = {"success": "good", "failure": "bad"}
_TASKS = {"success": "A task done", "partial": "A task partly done", "failure": "A task failed"}
_PLAIN_LABELS: dict[Kind, str] = {
    "deal": "A deal is struck",
    "debt": "A debt comes due",
    "blow": "A heavy blow",
    "noted": "",
    "roll": "",
}
_LABELS: dict[Kind, Callable[[Mark, Feat, str], str]] = {
    "dead": lambda mark, feat, name: f"{name} dies",
    "stable": lambda mark, feat, name: f"{name} is stable",
    "revived": lambda mark, feat, name: f"{name} is back up",
    "death save": lambda mark, feat, name: f"{name} is down",
    "fell": lambda mark, feat, name: f"{name} falls",
    "felled": lambda mark, feat, name: f"{name} falls",
    "rescue": lambda mark, feat, name: f"Saved by {feat.rescue and feat.rescue.by}",
    "at last": lambda mark, feat, name: (
        f"{'Done' if feat.outcome == 'success' else 'Partly done'} after {counted(mark.number, 'failure')}"
    ),
    "in vain": lambda mark, feat, name: f"Failed {mark.number} times",
    "task": lambda mark, feat, name: _TASKS.get(feat.outcome or "", ""),
    "long odds": lambda mark, feat, name: "Against the odds",
    "sure thing": lambda mark, feat, name: "A sure thing missed",
    "natural": lambda mark, feat, name: f"Natural {feat.d20}",
    "uncommon": lambda mark, feat, name: capitalised(phrases.result_name(feat.check) or ""),
    "face": lambda mark, feat, name: "A high roll" if (feat.d20 or 0) > 10 else "A low roll",
}


def _figure(mark: Mark, feat: Feat) -> str:
    if mark.kind == "rescue" and feat.rescue:
        return f"{feat.rescue.total_before} → {feat.total}"
    if mark.kind == "long odds" and feat.success is not None:
        return f"{percent(feat.success)} chance"
    if mark.kind == "sure thing" and feat.failure is not None:
        return f"{percent(1 - feat.failure)} sure"
    if mark.kind == "death save":
        return f"{mark.number} failures" if mark.number > 1 else f"natural {feat.d20}" if feat.d20 in (1, 20) else ""
    if mark.kind == "blow":
        return f"{feat.total:,} damage"
    return ""


def _mood(mark: Mark, feat: Feat, is_a_foe: bool) -> Mood | None:
    """For the party. The GM's characters may be friends, so their rolls have none."""
    if mark.kind in ("fell", "debt", "dead"):
        return "bad"
    if is_a_foe:
        return None
    if feat.outcome:
        return _MOODS.get(feat.outcome)
    if mark.kind in ("natural", "face", "death save") and feat.direction and feat.d20 and not 4 < feat.d20 < 17:
        return "good" if (feat.d20 > 10) == (feat.direction > 0) else "bad"
    return "good" if mark.kind == "blow" else None


def _words_on(check: Check) -> list[str]:
    """A starred note is a moment of its own. A secret one would pass for public beside a public roll."""
    notes = [each.text for each in notes_on(check) if not each.starred and (check.secret or not each.secret)]
    told = filter(
        None, [None if check.call.group else check.call.how, check.found.note if check.found else None, *notes]
    )
    return [cut(" ".join(each.split()), _LONGEST_WORDS) for each in islice(told, _MOST_WORDS)]


def _of_a_roll(excerpt: Excerpt, mark: Mark, check: Check) -> Moment:
    view, campaign = excerpt.view, excerpt.view.campaign
    feat, kind, name = feat_of(check, campaign), mark.kind, campaign.name_of(mark.who)
    detail = phrases.result(view, check) + (" (void)" if check.void else "")
    if kind == "blow" and detail == f"total {feat.total}":
        detail = ""
    return Moment(
        label=_PLAIN_LABELS[kind] if kind in _PLAIN_LABELS else _LABELS[kind](mark, feat, name),
        mood=_mood(mark, feat, bool(mark.who) and campaign.character(mark.who).npc),
        figure=_figure(mark, feat),
        title=phrases.title(view, check),
        detail=detail,
        words=_words_on(check),
        roll=check.id,
        position=mark.position,
        chapter=mark.chapter,
        weight=mark.weight,
        starred=check.starred,
        can_star=True,
        secret=check.is_the_gms,
    )


def _without_a_roll(excerpt: Excerpt, mark: Mark) -> Moment:
    """A fall, or a retirement."""
    view = excerpt.view
    event = view.archive.event(mark.position)
    return Moment(
        label="",
        mood="bad" if mark.kind == "fell" else None,
        figure="",
        title=f"{view.campaign.name_of(mark.who)} {'leaves the party' if mark.kind == 'retired' else 'falls'}",
        detail="",
        roll=None,
        position=mark.position,
        chapter=mark.chapter,
        weight=mark.weight,
        starred=False,
        can_star=False,
        secret=isinstance(event, e.Event) and event.is_secret,
    )


def _of_words(excerpt: Excerpt, mark: Mark) -> Moment | None:
    view, check = excerpt.view, excerpt.view.find(mark.roll)
    if check:
        line = next((each for each in notes_on(check) if each.position == mark.position), None)
    else:
        line = words(view, entry) if (entry := line_at(excerpt, mark.position)) else None
    if not line:
        return None
    return Moment(
        label="",
        mood=None,
        figure="",
        title=line.text,
        detail=phrases.line(view, check) if check else "",
        roll=None,
        position=mark.position,
        chapter=mark.chapter,
        weight=STARRED,
        starred=True,
        can_star=True,
        secret=line.secret,
    )


def _moment(excerpt: Excerpt, mark: Mark) -> Moment | None:
    if mark.kind == "words":
        return _of_words(excerpt, mark)
    return _of_a_roll(excerpt, mark, excerpt.view.check(mark.roll)) if mark.roll else _without_a_roll(excerpt, mark)


def moments_of(excerpt: Excerpt, marks: list[Mark]) -> list[Moment]:
    """Words that were erased while this was being read are left out."""
    return [moment for mark in marks if (moment := _moment(excerpt, mark))]
