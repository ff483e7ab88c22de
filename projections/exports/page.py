"""The recap, its timeline and the luck report as one HTML file that needs nothing else."""

from typing import Any, BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from projections.exports import charts, recap
from projections.exports.excerpt import Excerpt
from projections.exports.text import plain
from projections.luck.report import KINDS

_MOST_CHARTS = 12
_FEWEST_TO_CHART = 5


def _printable(value: Any) -> Any:
    return type(value)(plain(value)) if isinstance(value, str) else value


def write(excerpt: Excerpt, out: BinaryIO) -> None:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    chapters, luck = excerpt.chapters(), excerpt.luck()
    rollers = [(name, report) for name, report in luck.characters.items() if report.d20.count]
    rollers.sort(key=lambda pair: -pair[1].d20.count)
    parts = pages.get_template("recap.html").generate(
        excerpt=excerpt,
        name=excerpt.view.campaign.name,
        introduction=recap.introduction(excerpt, chapters),
        sessions=[(each.session, recap.heading(each)) for each in chapters if each.session],
        evenings=recap.evenings(excerpt, chapters),
        luck=luck,
        rollers=rollers,
        charted=[each for each in rollers[:_MOST_CHARTS] if each[1].d20.count >= _FEWEST_TO_CHART],
        kinds=KINDS,
        day=recap.day,
        histogram=lambda counts: Markup(charts.histogram(counts)),
        faces=lambda marks: Markup(charts.faces_in_order(marks)),
        average=lambda d20: Markup(charts.average_in_range(d20.average, *d20.ordinary)),
    )
    out.writelines(part.encode() for part in parts)
