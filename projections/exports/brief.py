"""The story in numbers as Markdown that fits one chat message, however large the party and long its names."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.text import counted
from projections.exports import recap
from projections.exports.excerpt import Excerpt
from projections.exports.text import chat, fits_a_message
from projections.story.book import Book
from projections.story.documents import Card, Story


class _Room(NamedTuple):
    """How much is told. `most` is the size to which a name is cut."""

    most: int
    points: int
    details: bool
    cards: int
    skills: bool


def _rooms(story: Story) -> Iterator[_Room]:
    """From all of it down to what always fits. Those who hardly rolled give way first."""
    everyone, points = len(story.cards), len(story.turning_points)
    regulars = sum(card.rolls * 10 >= story.cards[0].rolls for card in story.cards)
    party = min(everyone, max(regulars, 6), 40)
    for cards in (min(everyone, 40), party):
        yield _Room(60, points, True, cards, True)
    yield from (_Room(40, fewer, True, party, True) for fewer in range(points, 4, -1))
    yield from (_Room(most, 5, False, party, skills) for skills in (True, False) for most in (40, 20))
    yield from (_Room(20, 5, False, cards, False) for cards in range(party, 0, -1))
    yield _Room(10, 1, False, 0, False)


def _card(card: Card, room: _Room) -> str:
    figures = [f"{each.value} {chat(each.label, room.most)}" for each in card.figures[:5] if each.value != "0"]
    parts = [", ".join(figures) or "no rolls"]
    if room.skills:
        skills = (("best", card.best), ("worst", card.worst))
        parts.append(", ".join(f"{word} at {chat(skill, room.most)}" for word, skill in skills if skill))
    return f"- **{chat(card.name, room.most)}**: {' · '.join(filter(None, [*parts, card.luck]))}"


def _lines(excerpt: Excerpt, about: str, story: Story, room: _Room) -> Iterator[str]:
    yield f"# {chat(excerpt.view.campaign.name, 2 * room.most)}"
    yield chat(about, 60 + room.most)
    if excerpt.is_gms:
        yield f"\n**{recap.GMS_COPY}**"
    yield "\n" + " · ".join(f"**{each.value}** {chat(each.label, room.most)}" for each in story.figures[:7])
    if story.turning_points:
        yield "\n## Turning points"
    for point in story.turning_points[: room.points]:
        told = f"- **{chat(point.label, 20 + room.most)}** ({point.figure}): {chat(point.title, 2 * room.most)}"
        yield f"{told}: {chat(point.detail, 2 * room.most)}" if room.details else told
    if story.cards:
        yield "\n## The party"
    yield from (_card(card, room) for card in story.cards[: room.cards])
    if left_out := len(story.cards[room.cards :]):
        yield f"- *…and {counted(left_out, 'other')}, in the full recap*"
    # A chat has no folds, but hides a spoiler until it is tapped.
    yield f"\nCheck the record: ||the fingerprint to hold the log against: `{excerpt.fingerprint}`||\n"


def message(excerpt: Excerpt) -> str:
    story = Book(excerpt).numbers()
    about = recap.played(excerpt, excerpt.chapters())
    return next(filter(fits_a_message, ("\n".join(_lines(excerpt, about, story, room)) for room in _rooms(story))))
