"""Small charts as SVG. They carry classes and no colours, so the page around them decides how they look."""

from collections.abc import Iterable, Sequence
from html import escape

from projections.story.documents import Fortune

_MOST_FIGHTS = 30
"""More would only stripe the chart."""


def _svg(kind: str, width: int, height: int, label: str, parts: Iterable[str]) -> str:
    head = f'<svg class="{kind}" viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}">'
    return f"{head}{''.join(parts)}</svg>"


def _label(x: float, y: float, text: object) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="middle">{text}</text>'


def _rule(kind: str, left: float, right: float, y: float) -> str:
    return f'<line class="{kind}" x1="{left:.1f}" x2="{right:.1f}" y1="{y:.1f}" y2="{y:.1f}"/>'


def histogram(counts: Sequence[int], names: Sequence[str]) -> str:
    """How often each face came up, against the height that fair dice tend to."""
    width, floor = 300, 92
    step, scale = width / len(counts), (floor - 4) / max(*counts, 1)
    parts = []
    for place, (name, count) in enumerate(zip(names, counts, strict=True)):
        kind, x = {0: "bar low", len(counts) - 1: "bar high"}.get(place, "bar"), place * step
        shape = f'x="{x + 1:.1f}" y="{floor - count * scale:.1f}" width="{step - 2:.1f}" height="{count * scale:.1f}"'
        parts.append(f'<rect class="{kind}" {shape}><title>{name}: {count:,}</title></rect>')
        if len(counts) <= 12 or place == 0 or place % 5 == 4:
            parts.append(_label(x + step / 2, floor + 12, name))
    parts += [_rule("axis", 0, width, floor), _rule("fair", 0, width, floor - sum(counts) / len(counts) * scale)]
    label = f"Faces {names[0]} to {names[-1]} came up {', '.join(map(str, counts))} times"
    return _svg("histogram", width, floor + 15, label, parts)


def average_in_range(average: float, ordinary: Sequence[float], faces: range) -> str:
    """An average on the scale of a die's faces, over the band in which fair dice would mostly put it."""
    low, high = ordinary

    def x(face: float) -> float:
        return 6 + (face - faces[0]) * 188 / (len(faces) - 1)

    band = f'<rect class="band" x="{x(low):.1f}" y="2" width="{x(high) - x(low):.1f}" height="10" rx="2"/>'
    parts = (_rule("axis", x(faces[0]), x(faces[-1]), 7), band, f'<circle cx="{x(average):.1f}" cy="7" r="3.5"/>')
    return _svg("average", 200, 14, f"Average {average}; ordinary from {low} to {high}", parts)


def fortune(line: Fortune) -> str:
    """How far the dice have run above or below the odds, filled to the level of even luck, over the fights."""
    if len(line.points) < 2:
        return ""
    width, height, margin = 600, 150, 12
    sums = [0.0, *(total for _, total in line.points)]
    high, low = max(*sums, 1), min(*sums, -1)

    # It ends with its last roll, so that a character's page stays as it is while the others roll.
    start, end = line.after, line.points[-1][0]

    def x(position: int) -> float:
        return width * (min(position, end) - start) / max(end - start, 1)

    def y(total: float) -> float:
        return margin + (height - 2 * margin) * (high - total) / (high - low)

    even = round(y(0))
    curve = f"M0 {even}" + "".join(f"L{x(position):.1f} {y(total):.1f}" for position, total in line.points)

    def filled(kind: str, top: int, bottom: int) -> str:
        """An inner picture shows only what falls within it."""
        window = f'y="{top}" width="{width}" height="{bottom - top}" viewBox="0 {top} {width} {bottom - top}"'
        return f'<svg {window}><path class="{kind}" d="{curve}V{even}Z"/></svg>'

    fights = [each for each in line.fights if each.start <= end]
    parts = [
        f'<rect class="fight" x="{x(each.start):.1f}" width="{max(x(each.end) - x(each.start), 1):.1f}" '
        f'height="{height}"/>'
        for each in (fights if len(fights) <= _MOST_FIGHTS else ())
    ]
    parts += [filled("above", 0, even), filled("below", even, height), _rule("fair", 0, width, even)]
    parts.append(f'<path class="curve" d="{curve}"/>')
    parts += [_label(min(max(x(each.start), 6), width - 6), margin, "★") for each in line.stars]
    caption = f"{line.verdict} {line.meaning}{' Fights are shaded.' if 0 < len(fights) <= _MOST_FIGHTS else ''}"
    chart = _svg("fortune", width, height, line.verdict, parts)
    return f"<figure>{chart}<figcaption>{escape(caption)}</figcaption></figure>"
