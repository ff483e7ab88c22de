"""Small charts as SVG. They carry classes and no colours, so the page around them decides how they look."""

from collections.abc import Iterable, Sequence
from html import escape


def _svg(kind: str, width: int, height: int, label: str, parts: Iterable[str]) -> str:
    head = f'<svg class="{kind}" viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}">'
    return f"{head}{''.join(parts)}</svg>"


def _label(x: float, y: float, text: object, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{text}</text>'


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


def faces_in_order(marks: Sequence[tuple[int, int, str | None, str]], low: int, high: int) -> str:
    """A session's rolls from left to right. A mark is a roll's id, height, outcome and words. Words link to it."""
    left, width, top, height = 34, 720, 9, 76
    gap = (width - left - 4) / len(marks)

    def y(face: int) -> float:
        return top + height * ((high - face) / (high - low) if high > low else 0.5)

    parts = []
    for face in sorted({low, (low + high) // 2, high}):
        parts += [_rule("grid", left, width, y(face)), _label(left - 7, y(face) + 3.5, face, "end")]
    for place, (check, face, outcome, words) in enumerate(marks):
        spot = f'cx="{left + (place + 0.5) * gap:.1f}" cy="{y(face):.1f}" r="{4.5 if gap > 9 else 3}"'
        dot = f'<circle class="{outcome or "plain"}" {spot}'
        link = f'<a href="#roll-{check}" tabindex="-1">{dot}><title>{escape(words)}</title></circle></a>'
        parts.append(link if words else f"{dot}/>")
    return _svg("faces", width, 2 * top + height, "The session's rolls in order", parts)
