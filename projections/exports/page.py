"""The recap, its timeline and the luck report as one HTML file that needs nothing else."""

from functools import partial
from typing import Any, BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from domain.notation.tree import faces_of
from projections.exports import charts, recap
from projections.exports.excerpt import Excerpt
from projections.exports.text import plain
from projections.luck.dice import read_die
from projections.luck.documents import LuckDocument
from projections.luck.report import KINDS

_MOST_CARDS = 8
"""More than these are folded away."""
_MOST_WORDED = 5_000
"""Past this many events, the dots of a timeline don't repeat their rolls, which were a third of the file."""
_MOST_CHARTS = 12
_FEWEST_TO_CHART = 5


def _printable(value: Any) -> Any:
    return type(value)(plain(value)) if isinstance(value, str) else value


def _luck(excerpt: Excerpt) -> LuckDocument:
    """With the rulebook's own die or, if nobody threw that, as in another game's import, the one thrown most."""
    luck = excerpt.luck(None)
    return excerpt.luck(max(luck.thrown, key=luck.thrown.__getitem__)) if luck.thrown and not luck.faces.count else luck


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    chapters, luck = excerpt.chapters(), _luck(excerpt)
    rollers = [(name, report) for name, report in luck.characters.items() if report.faces.count]
    rollers.sort(key=lambda pair: -pair[1].faces.count)
    worded = excerpt.upto - excerpt.after <= _MOST_WORDED
    scale = faces_of(read_die(luck.die))
    opening = partial(
        pages.get_template("opening.html").generate,
        excerpt=excerpt,
        name=excerpt.view.campaign.name,
        introduction=recap.played(excerpt, chapters),
        gms_copy=recap.GMS_COPY,
        most_cards=_MOST_CARDS,
        where=recap.where,
        luck=luck,
        rollers=rollers,
        charted=[each for each in rollers[:_MOST_CHARTS] if each[1].faces.count >= _FEWEST_TO_CHART],
        kinds=KINDS,
        scale=scale,
        histogram=lambda faces: Markup(charts.histogram(luck.heights(faces), luck.bars)),
        average=lambda faces: Markup(charts.average_in_range(faces.average, faces.ordinary, scale)),
    )
    rest = partial(
        pages.get_template("sessions.html").generate,
        excerpt=excerpt,
        ways_to_check=recap.ways_to_check(excerpt.fingerprint),
        in_order=lambda timeline: Markup(
            charts.faces_in_order(timeline.marks(excerpt.view, worded), *timeline.scale())
        ),
    )
    recap.write(excerpt, chapters, lambda story: opening(story=story), lambda evenings: rest(evenings=evenings), out)
