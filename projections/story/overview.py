"""What is told of a whole campaign: its contents, the party's fortune, and each character's part."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec.structs import asdict, replace

from domain.hints import run
from domain.model import events as e
from domain.refusals import not_found
from domain.text import counted
from projections.story.book import Book, spelled_day
from projections.story.documents import (
    ChapterEntry,
    CharacterStory,
    Contents,
    Fortune,
    FortuneMark,
    Member,
    SheetChange,
)
from projections.story.fight_cards import fight_title
from projections.story.leaves import Span
from projections.story.ledger import Digest, Outline
from projections.story.marks import NOTABLE, Mark, choose
from projections.story.moments import moments_of
from projections.story.numbers.cards import Record
from projections.story.numbers.fortune import MEANING, Swings
from projections.story.numbers.report import cards_of, party_of
from projections.story.prose import cut
from projections.text.narration import sheet_entries, sheet_text

T = TypeVar("T")

_MOST_CHAPTERS = _MOST_FIGHTS = 200
_MOST_STARS = 60
_MOST_MOMENTS = 12
_MOST_CHANGES = 100


def about(book: Book) -> str:
    """What was played, when, and under which rules."""
    excerpt, spans = book.excerpt, [each for each in book.chapters if each.is_session]
    ends = [session for each in (*spans[:1], *spans[-1:]) if (session := book.session(each))]
    what = book.name(spans[0]) if excerpt.session else counted(len(spans), "session") if spans else "No session yet"
    if ends and all(each.imported for each in ends):
        return f"{what}, from an imported log."
    dates = [datetime.fromisoformat(each.started).astimezone() for each in ends if each.started]
    days = " to ".join(dict.fromkeys(map(spelled_day, dates)))
    if ends and ends[0].imported:
        days = f"the first from an imported log and the latest on {days}"
    campaign = book.view.campaign if excerpt.session is None else book.view.archive.past(excerpt.upto)
    return ", ".join(filter(None, (what, days, f"under the {campaign.rulebook} rules.")))


def _member(book: Book, digest: Digest, who: int) -> Member:
    character, record = book.view.campaign.characters[who], digest.numbers.records.get(who, Record())
    facts = [counted(record.rolls, "roll") if record.rolls else "no rolls yet"]
    facts += [counted(record.twenties, "natural 20")] if record.twenties else []
    facts += [luck.word] if (luck := record.luck()) and luck.word else []
    return Member(
        id=who, name=character.name, player=character.player, retired=character.retired, rolls=record.rolls, facts=facts
    )


def party(book: Book, digest: Digest) -> list[int]:
    return party_of(book.view.campaign, digest.numbers, book.excerpt.session is None)


def contents_of(book: Book, chapters: list[ChapterEntry]) -> Contents:
    digest = book.digest()
    return Contents(
        name=book.view.campaign.name,
        about=about(book),
        chapters=chapters,
        total=len(book.chapters),
        more=bool(chapters) and chapters[0].number > book.chapters[0].number,
        party=[_member(book, digest, who) for who in party(book, digest)],
    )


def entries_of(book: Book, spans: Sequence[Span]) -> list[ChapterEntry]:
    if spans:
        book.load_sessions(spans[0].number, min(spans[-1].number, book.view.campaign.sessions))
    return [book.entry(each, book.summary(each.number), book.moments(each.number, 3)) for each in spans]


def _spread(some: Sequence[T], most: int) -> Sequence[T]:
    """No more than so many, evenly spaced."""
    return some[:: -(-len(some) // most) or 1]


def _chapter_marks(book: Book, spans: Sequence[Span]) -> Iterator[FortuneMark]:
    """Where there are very many, each mark stands for several."""
    starts = _spread(spans, _MOST_CHAPTERS)
    if len(starts) == len(spans) > 1:
        book.load_sessions(1, book.view.campaign.sessions)
    for place, span in enumerate(starts):
        size = -(-len(spans) // _MOST_CHAPTERS)
        last = spans[min(size * (place + 1), len(spans)) - 1]
        text = book.name(span) if last is span else f"Sessions {span.number} to {last.number - (not last.is_session)}"
        yield FortuneMark(text=text, start=span.after + 1, end=last.upto, chapter=span.number)


def _fight_marks(book: Book, leaves: Sequence[Outline]) -> Iterator[FortuneMark]:
    fights = [(leaf.chapter, each) for leaf in leaves for each in leaf.fights]
    longest = sorted(fights, key=lambda each: each[1].after - each[1].upto)[:_MOST_FIGHTS]
    for chapter, fight in sorted(longest, key=lambda each: each[1].after):
        title = fight_title(book.view.campaign, fight.foes, fight.goes_on)
        yield FortuneMark(text=title, start=fight.after + 1, end=fight.upto, chapter=chapter)


def _star_marks(book: Book, stars: Sequence[Mark]) -> Iterator[FortuneMark]:
    for each in moments_of(book.excerpt, list(_spread(stars, _MOST_STARS))):
        # A note that was added to a past session lies later in the log.
        at, text = min(each.position, book.span(each.chapter).upto), cut(" ".join(each.title.split()), 100)
        yield FortuneMark(text=text, start=at, end=at, chapter=each.chapter, roll=each.roll)


def chart_of(book: Book, number: int | None = None) -> Fortune:
    """With its chapters and fights, and as yet no line."""
    spans = book.chapters if number is None else [book.span(number)]
    return Fortune(
        points=[],
        verdict="",
        meaning=MEANING,
        after=spans[0].after if spans else 0,
        upto=spans[-1].upto if spans else 0,
        chapters=list(_chapter_marks(book, spans)),
        fights=list(_fight_marks(book, book.outlines_of(number))),
        stars=[],
    )


def _fortune(book: Book, chart: Fortune, swings: Swings, stars: Sequence[Mark]) -> Fortune:
    return replace(chart, points=swings.points(), verdict=swings.verdict(), stars=list(_star_marks(book, stars)))


def _stars(book: Book) -> list[Mark]:
    told = {each.number for each in book.chapters}
    stars = (star for leaf in book.outlines_of(None) for star in leaf.stars if star.chapter in told)
    return sorted(stars, key=lambda each: each.chapter)


def fortune_of(book: Book, number: int | None = None) -> Fortune:
    stars = [each for each in _stars(book) if number in (None, each.chapter)]
    return _fortune(book, chart_of(book, number), book.digest(number).numbers.fortune, stars)


def _changes(book: Book, places: Sequence[tuple[int, int]]) -> Iterator[SheetChange]:
    """Only the latest of very many. The first of those is then told whole."""
    armour, before = book.view.campaign.book.armour, dict[str, object]()
    for position, chapter in places[-_MOST_CHANGES:]:
        if not isinstance(event := book.view.archive.event(position), e.SheetSet):
            continue
        now = sheet_entries(event.sheet, armour)
        if before and ("level" in now or "level" in before):
            # The first level goes without saying, until it changes.
            before, now = {"level": 1} | before, {"level": 1} | now
        changed = [
            f"{name} {before[name]} → {value}" if name in before else f"{name} {value}"
            for name, value in now.items()
            if before.get(name) != value
        ]
        changed += [f"no {name}" for name in before if name not in now]
        if changed:
            yield SheetChange(position=position, chapter=chapter, text=", ".join(changed), secret=event.is_secret)
        before = now


def character_of(book: Book, id: int, chart: Fortune | None = None) -> CharacterStory:
    """An id from before a merge leads to the character that the merge left. Several characters can share a `chart`."""
    campaign, digest = book.view.campaign, book.digest()
    character = campaign.characters.get(who := campaign.who(id))
    if not character or character.npc:
        step = run("see who there is", "character list")
        raise not_found("unknown_character", f"no player character has the number {id}.", step)
    stars = [each for each in _stars(book) if each.who == who]
    starred = {each.roll for each in stars if each.kind != "words"}
    own = (each for each in digest.marks if each.who == who and each.weight >= NOTABLE)
    telling = choose((each for each in own if each.roll not in starred), max(_MOST_MOMENTS - len(stars), 3))
    marks = sorted([*stars[-_MOST_STARS:], *telling], key=lambda each: (each.chapter, each.position))
    moments, changes = moments_of(book.excerpt, marks), list(_changes(book, digest.sheets.get(who, ())))
    numbers = sorted({each.chapter for each in moments} | {each.chapter for each in changes})
    return CharacterStory(
        **asdict(_member(book, digest, who)),
        moments=moments,
        sheet=sheet_text(character.sheet, campaign.book.armour),
        changes=changes,
        card=cards_of(book.view, digest.numbers, [who])[0],
        fortune=_fortune(book, chart or chart_of(book), digest.numbers.swings.get(who, Swings()), stars),
        chapters={number: book.name(book.span(number)) for number in numbers},
    )
