"""A story as Markdown that fits one chat message, however large the party and long its names."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.text import counted
from projections.exports.excerpt import Excerpt
from projections.exports.recap import GMS_COPY
from projections.exports.text import chat, fits_a_message
from projections.story.book import Book
from projections.story.documents import Card, FightCard, Moment, Prose, Story
from projections.story.overview import about
from projections.story.prose import cut, plain_text

_MOST_MOMENTS = 5
_TRIMS = (("records", 5), ("records", 3), ("skills", False), ("most", 40), ("records", 0))
_CUTS = (
    *(("fights", 2), ("cards", 0), ("moments", 3), ("fights", 1), ("summary", 1_100), ("details", False)),
    *(("fights", 0), ("summary", 800), ("most", 20), ("summary", 300), ("moments", 1), ("most", 10)),
)


class _Told(NamedTuple):
    """All that a message could tell, in reading order."""

    about: str
    summarised: str | None
    """Of a whole campaign: the name of the latest session that has a summary."""
    summary: list[tuple[str, str]]
    moments: list[Moment]
    fights: list[FightCard]
    numbers: Story
    places: dict[int, str]
    """By chapter, what to add to a moment of it."""


class _Room(Struct, frozen=True):
    """How much is told. `most` is the size to which a name is cut, and `summary` that of the summary."""

    most: int = 60
    summary: int = 1_500
    moments: int = _MOST_MOMENTS
    details: bool = True
    fights: int = 3
    records: int = 8
    cards: int = 40
    skills: bool = True


def _rooms(story: Story) -> Iterator[_Room]:
    """From all of it down to what always fits. What comes last gives way first, and those who hardly rolled."""
    regulars = sum(card.rolls * 10 >= story.cards[0].rolls for card in story.cards)
    party = min(len(story.cards), max(regulars, 6), 40)
    room = _Room(cards=min(len(story.cards), 40))
    yield room
    fewer_cards = [("cards", cards) for cards in range(party, 5, -1)]
    for name, most in (("cards", party), *_TRIMS, *fewer_cards, *_CUTS):
        room = replace(room, **{name: most})
        yield room


def _paragraphs(prose: Iterable[Prose], sign: str = "") -> Iterator[tuple[str, str]]:
    """Each as plain text, with the sign of its list. A link leaves only its words, since a chat would fetch it."""
    for each in prose:
        if each.kind == "p":
            yield sign, plain_text([each])
        else:
            yield from _paragraphs(each.children, "- " if each.kind == "li" else sign)


def _summary(paragraphs: list[tuple[str, str]], left: int) -> Iterator[str]:
    for sign, text in paragraphs:
        yield (line := (sign or "\n") + chat(cut(text, left), left + 1))
        left -= len(line) + 1
        if left < 20:
            return


def _moment(moment: Moment, room: _Room, where: str) -> str:
    label = f"**{chat(moment.label, 20 + room.most)}**" if moment.label else ""
    label += f" ({moment.figure})" if moment.figure else ""
    parts = (
        label,
        chat(moment.title, (2 if label else 4) * room.most),
        chat(moment.detail, 2 * room.most) if room.details else "",
    )
    words = "".join(f" · {chat(each, 2 * room.most)}" for each in moment.words[:2] if room.details)
    return f"- {'★ ' * moment.starred}{': '.join(filter(None, parts))}{words}{where}"


def _fight(fight: FightCard, room: _Room) -> str:
    facts = (f"{each.label}: {chat(each.text, 2 * room.most)}" for each in fight.lines[1:])
    return " · ".join([f"- **{chat(fight.title, 20 + room.most)}**", *facts])


def _card(card: Card, room: _Room) -> str:
    figures = [f"{each.value} {chat(each.label, room.most)}" for each in card.figures[:5] if each.value != "0"]
    parts = [", ".join(figures) or "no rolls"]
    if room.skills:
        skills = (("best", card.best), ("worst", card.worst))
        parts.append(", ".join(f"{word} at {chat(skill, room.most)}" for word, skill in skills if skill))
    return f"- **{chat(card.name, room.most)}**: {' · '.join(filter(None, [*parts, card.luck]))}"


def _numbers(story: Story, told: set[int | None], room: _Room) -> Iterator[str]:
    yield "\n## In numbers"
    yield " · ".join(f"**{each.value}** {chat(each.label, room.most)}" for each in story.figures[:7])
    for point in [each for each in story.turning_points if each.roll not in told][: room.records]:
        record = f"- **{chat(point.label, 20 + room.most)}** ({point.figure}): {chat(point.title, 2 * room.most)}"
        yield f"{record}: {chat(point.detail, 2 * room.most)}" if room.details else record
    if story.cards and room.cards:
        yield "\n## The party"
        yield from (_card(card, room) for card in story.cards[: room.cards])
        if left_out := len(story.cards[room.cards :]):
            yield f"- *…and {counted(left_out, 'other')}, in the full recap*"


def _lines(excerpt: Excerpt, told: _Told, room: _Room) -> Iterator[str]:
    yield f"# {chat(excerpt.view.campaign.name, 2 * room.most)}"
    yield chat(told.about, 60 + room.most)
    if excerpt.is_gms:
        yield f"\n**{GMS_COPY}**"
    if told.summarised:
        yield f"\n## {chat(told.summarised, 20 + room.most)}"
    yield from _summary(told.summary, room.summary)
    if moments := told.moments[: room.moments]:
        yield "\n## Moments"
        yield from (_moment(each, room, told.places.get(each.chapter, "")) for each in moments)
    longest = sorted(told.fights, key=lambda each: -each.blows.rolls)[: room.fights]
    if longest:
        yield "\n## Fights"
        yield from (_fight(each, room) for each in told.fights if each in longest)
    yield from _numbers(told.numbers, {each.roll for each in moments}, room)
    # A chat has no folds, but hides a spoiler until it is tapped.
    yield f"\nCheck the record: ||the fingerprint to hold the log against: `{excerpt.fingerprint}`||\n"


def _told(book: Book) -> _Told:
    if len(spans := book.chapters) == 1:
        chapter = book.chapter(spans[0].number)
        fights = [each for scene in chapter.scenes for each in scene.items if isinstance(each, FightCard)]
        summary = list(_paragraphs(chapter.summary.prose if chapter.summary else ()))
        return _Told(about(book), None, summary, chapter.moments, fights, book.numbers(), {})
    written = book.summary(latest) if (latest := max(book.summarised(), default=0)) else None
    return _Told(
        about(book),
        book.name(book.span(latest)) if written else None,
        list(_paragraphs(written.prose if written else ())),
        book.leading_moments(_MOST_MOMENTS),
        [],
        book.numbers(),
        {each.number: f" *(session {each.number})*" for each in spans if each.is_session},
    )


def message(excerpt: Excerpt) -> str:
    told = _told(Book(excerpt))
    messages = ("\n".join(_lines(excerpt, told, room)) for room in _rooms(told.numbers))
    return next(filter(fits_a_message, messages))
