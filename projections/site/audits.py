"""A roll's audit, as a fold under the roll."""

from collections.abc import Callable

from domain.model.events import NoteAdded
from domain.model.view import CampaignView
from projections.documents.audit import AuditFact, HistoryStep, Instant, RollLink, audit_document
from projections.site.hindsight import Hindsight
from projections.site.markup import link, text
from projections.text.audit import facts
from projections.text.summary import summary

Address = Callable[[int], str | None]
"""Of a roll, by its id."""


def _time(stamp: str) -> str:
    """In UTC, until the page's script spells it for its reader."""
    return f'<time datetime="{stamp}">{stamp[:10]} {stamp[11:19]} UTC</time>'


def _part(part: str | Instant | RollLink, address: Address) -> str:
    if isinstance(part, RollLink):
        return link(address(part.id), f"#{part.id}")
    return _time(part.time) if isinstance(part, Instant) else text(part)


def _fact(fact: AuditFact, address: Address) -> str:
    return f"<dt>{text(fact.label)}</dt><dd>{''.join(_part(part, address) for part in fact.parts)}</dd>"


def _step(step: HistoryStep) -> str:
    told = f"<s>{text(step.text)}</s>" if step.struck else text(step.text)
    secret = ' <span class="pill hush">secret</span>' if step.secret else ""
    when = f" · {_time(step.time)}" if step.time else ""
    return f"<li>{told}{secret} <small>Event {step.position} · {text(step.by)}{when}</small></li>"


class Audits:
    """It keeps the rolls that it has read, so one serves a page and not a whole site."""

    def __init__(self, view: CampaignView, address: Address) -> None:
        self.view = CampaignView(view.campaign, Hindsight(view.archive))
        self.address = address

    def fold(self, roll: int) -> str:
        check = self.view.check(roll)
        audit = audit_document(self.view, check)
        edits = (each for each in check.events if isinstance(each, NoteAdded) and not each.is_erased)
        replaced = {position for each in edits for position in each.replaces}
        steps = (each for each in audit.history if each.position not in replaced)
        return (
            f'<details class="fold audit"><summary>Audit<span class="unseen"> of #{roll}</span></summary><div>'
            f"<p>{' '.join(map(text, summary(self.view, check)))}</p>\n"
            f'<dl class="particulars">{"".join(_fact(each, self.address) for each in facts(audit))}</dl>\n'
            f'<ol class="steps">{"".join(map(_step, steps))}</ol></div></details>'
        )
