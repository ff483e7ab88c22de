"""An audit as Markdown that fits one chat message, however long the roll's history is."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from projections.documents.audit import AnyAudit, PlayAudit
from projections.exports.text import chat, fits_a_message
from projections.text.audit import as_text

_LEFT_OUT = ("Rules", "Sheet then", "Degree")


def _when(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp):%Y-%m-%d %H:%M} UTC"


def _result(roll: AnyAudit, most: int) -> str:
    verdict = f", **{chat(roll.verdict, most // 2)}**" if roll.verdict else ""
    result = chat(roll.working, most) + verdict
    marks = f" ({chat(', '.join(roll.marks), most)})" if roll.marks else ""
    return (f"~~{result}~~" if roll.status == "void" else result) + marks


def _lines(audit: AnyAudit, most: int, steps: int) -> Iterator[str]:
    yield f"**#{audit.id} {chat(audit.title, most)}**: {_result(audit, most)}"
    yield chat(" ".join(audit.summary), 3 * most)
    for label, told in groupby(audit.facts, attrgetter("label")):
        if label not in _LEFT_OUT:
            yield f"- {label}: {chat('; '.join(as_text(fact, _when) for fact in told), most)}"
    if isinstance(audit, PlayAudit):
        yield f"- Rules: {chat(audit.rules.rulebook, most)}"
    yield "\n**History**"
    history = audit.history
    # The call and the first roll, then the latest word: what lies between can be looked up.
    first, left_out = min(steps // 2, 2), max(len(history) - steps, 0)
    for number, step in enumerate(history):
        if not first <= number < first + left_out:
            text = chat(step.text, most)
            yield f"- {f'~~{text}~~' if step.struck else text}{' (secret)' if step.secret else ''}"
        elif number == first:
            yield f"- *…and {left_out:,} more: `letitroll audit {audit.id}`*"


def audit_message(audit: AnyAudit) -> str:
    whole = len(audit.history)
    tries = [(400, whole), (200, whole), *((160, steps) for steps in range(min(whole, 40), 3, -1)), (100, 4), (60, 2)]
    messages = ("\n".join(_lines(audit, most, steps)) for most, steps in tries)
    return next(filter(fits_a_message, messages))
