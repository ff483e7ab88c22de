"""An audit as Markdown that fits one chat message, however long the roll's history is."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from projections.documents.audit import AnyAudit, PlayAudit
from projections.exports.text import markdown
from projections.text.audit import as_text

LIMIT = 2_000
"""Discord's, in UTF-16 units, which is the tightest of the common chats."""

_LEFT_OUT = ("Rules", "Sheet then", "Degree")


def _size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _text(text: str, most: int) -> str:
    """Escaped, and cut to about that size. A zero-width space keeps "@everyone" from calling everyone."""
    kept = min(len(text), most)
    while _size(safe := markdown(text[:kept]).replace("@", "@\u200b")) > most:
        kept = kept * 3 // 4
    return safe + "…" * (kept < len(text))


def _when(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M} UTC"


def _result(roll: AnyAudit, most: int) -> str:
    verdict = f", **{_text(roll.verdict, most // 2)}**" if roll.verdict else ""
    result = _text(roll.working, most) + verdict
    marks = f" ({_text(', '.join(roll.marks), most)})" if roll.marks else ""
    return (f"~~{result}~~" if roll.status == "void" else result) + marks


def _lines(audit: AnyAudit, most: int, steps: int) -> Iterator[str]:
    yield f"**#{audit.id} {_text(audit.title, most)}**: {_result(audit, most)}"
    for label, told in groupby(audit.facts, attrgetter("label")):
        if label not in _LEFT_OUT:
            yield f"- {label}: {_text('; '.join(as_text(fact, _when) for fact in told), most)}"
    if isinstance(audit, PlayAudit):
        yield f"- Rules: {_text(audit.rules.rulebook, most)}"
    yield "\n**History**"
    history = audit.history
    # The call and the first roll, then the latest word: what lies between can be looked up.
    first, left_out = min(steps // 2, 2), max(len(history) - steps, 0)
    for number, step in enumerate(history):
        if not first <= number < first + left_out:
            text = _text(step.text, most)
            yield f"- {f'~~{text}~~' if step.struck else text}{' (secret)' if step.secret else ''}"
        elif number == first:
            yield f"- *…and {left_out:,} more: `letitroll audit {audit.id}`*"


def audit_message(audit: AnyAudit) -> str:
    whole = len(audit.history)
    tries = [(400, whole), (200, whole), *((160, steps) for steps in range(min(whole, 40), 3, -1)), (100, 4), (60, 2)]
    messages = ("\n".join(_lines(audit, most, steps)) for most, steps in tries)
    return next(message for message in messages if _size(message) < LIMIT)
