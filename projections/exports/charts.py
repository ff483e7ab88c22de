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


def histogram(counts: Sequence[int]) -> str:
    """How often each face of a d20 came up, against the height that fair dice tend to."""
    step, floor = 15, 92
    scale = (floor - 4) / max(*counts, 1)
    parts = []
    for face, count in enumerate(counts, 1):
        kind, x = {1: "bar low", 20: "bar high"}.get(face, "bar"), (face - 1) * step
        shape = f'x="{x + 1}" y="{floor - count * scale:.1f}" width="{step - 2}" height="{count * scale:.1f}"'
        parts.append(f'<rect class="{kind}" {shape}><title>{face}: {count:,}</title></rect>')
        if face == 1 or face % 5 == 0:
            parts.append(_label(x + step / 2, floor + 12, face))
    parts += [_rule("axis", 0, 20 * step, floor), _rule("fair", 0, 20 * step, floor - sum(counts) / 20 * scale)]
    return _svg("histogram", 20 * step, floor + 15, f"Faces 1 to 20 came up {', '.join(map(str, counts))} times", parts)


def average_in_range(average: float, low: float, high: float) -> str:
    """An average on the scale from 1 to 20, over the band in which fair dice would mostly put it."""

    def x(face: float) -> float:
        return 6 + (face - 1) * 188 / 19

    band = f'<rect class="band" x="{x(low):.1f}" y="2" width="{x(high) - x(low):.1f}" height="10" rx="2"/>'
    parts = (_rule("axis", x(1), x(20), 7), band, f'<circle cx="{x(average):.1f}" cy="7" r="3.5"/>')
    return _svg("average", 200, 14, f"Average {average}; ordinary from {low} to {high}", parts)


def faces_in_order(marks: Sequence[tuple[int, int, str | None, str]]) -> str:
    """A session's d20s from left to right. Each mark is a roll's id, face, outcome and words, and links to it."""
    left, width, top, step = 26, 720, 9, 4
    gap = (width - left - 4) / len(marks)
    parts = []
    for face in (1, 10, 20):
        y = top + (20 - face) * step
        parts += [_rule("grid", left, width, y), _label(left - 7, y + 3.5, face, "end")]
    for place, (check, face, outcome, words) in enumerate(marks):
        spot = f'cx="{left + (place + 0.5) * gap:.1f}" cy="{top + (20 - face) * step}" r="{4.5 if gap > 9 else 3}"'
        dot = f'<circle class="{outcome or "plain"}" {spot}><title>{escape(words)}</title></circle>'
        parts.append(f'<a href="#roll-{check}" tabindex="-1">{dot}</a>')
    return _svg("faces", width, 2 * top + 19 * step, "The session's d20 rolls in order", parts)
