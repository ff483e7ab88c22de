"""What the templates of the site and of the recap are given."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from domain.model.campaign import Campaign
from domain.notation.tree import faces_of
from projections.exports.excerpt import Excerpt
from projections.exports.recap import GMS_COPY
from projections.exports.text import plain
from projections.luck.dice import read_die
from projections.luck.documents import Faces, LuckDocument
from projections.luck.report import KINDS
from projections.site import charts, markup
from projections.site.addresses import Addresses
from projections.site.lines import Lines
from projections.story.documents import ChapterHeading, ChapterStory, FightCard, Fold, Scene

STATIC = Path(__file__).resolve().parent / "static"
STYLES = (STATIC / "css/story.css", STATIC / "css/book.css")

_HUES = 8
_MOST_CARDS = 8
"""More than these are folded away."""


def hues_of(campaign: Campaign) -> dict[str, str]:
    """By each player character's name, the class of their colour. They go in the order in which they joined."""
    party = (each for _, each in sorted(campaign.characters.items()) if not each.npc)
    return {each.name: f"hue-{place % _HUES}" for place, each in enumerate(party)}


class Page:
    """One page's way to link to the rest, and to set its lines."""

    def __init__(
        self, addresses: Addresses, hues: Mapping[str, str], audit: Callable[[int], str] | None = None
    ) -> None:
        self.addresses = addresses
        self.hues = hues
        self.lines = Lines(addresses, hues, audit)

    def fold(self, fold: Fold) -> Markup:
        return Markup(self.lines([fold]))

    def runs(self, scene: Scene) -> Iterator[FightCard | Markup]:
        """A scene's fights, and the HTML of what lies between them."""
        for are_fights, run in groupby(scene.items, lambda item: isinstance(item, FightCard)):
            if are_fights:
                yield from (each for each in run if isinstance(each, FightCard))
            else:
                yield Markup(self.lines(each for each in run if not isinstance(each, FightCard)))


def luck_of(excerpt: Excerpt) -> LuckDocument:
    """With the rulebook's own die or, if nobody threw that, as in another game's import, the one thrown most."""
    luck = excerpt.luck(None)
    return excerpt.luck(max(luck.thrown, key=luck.thrown.__getitem__)) if luck.thrown and not luck.faces.count else luck


def _printable(value: Any) -> Any:
    """Markup is made of words that have been through this already."""
    return plain(value) if type(value) is str else value


def _title(chapter: ChapterHeading) -> str:
    """Its heading without its number, where that leaves anything."""
    return chapter.name.removeprefix(f"Session {chapter.session}: ")


def _unnamed(chapter: ChapterStory) -> str:
    """The heading of what comes before a chapter's first scene."""
    return "At the start" if len(chapter.scenes) > 1 else "What happened"


def _average_chart(luck: LuckDocument, faces: Faces) -> Markup:
    if faces.average is None or not faces.ordinary:
        return Markup()
    return Markup(charts.average_in_range(faces.average, faces.ordinary, faces_of(read_die(luck.die))))


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(STATIC.parent / "templates"),
        autoescape=True,
        auto_reload=False,
        optimized=False,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "GMS_COPY": GMS_COPY,
        "KINDS": KINDS,
        "MOST_CARDS": _MOST_CARDS,
        "average_chart": _average_chart,
        "fortune_chart": lambda line: Markup(charts.fortune(line)),
        "histogram": lambda luck, faces: Markup(charts.histogram(luck.heights(faces), luck.bars)),
        "prose": lambda pieces: Markup(markup.prose(pieces)),
        "title_of": _title,
        "unnamed": _unnamed,
    }
    return environment
