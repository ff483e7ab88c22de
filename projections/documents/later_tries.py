"""The later rolls on the same task, which an audit lists and a correction warns of."""

from domain.locks.reach import later_tries
from domain.model.check import Check
from domain.model.view import CampaignView


def later_checks(view: CampaignView, check: Check) -> list[int]:
    whole = view.whole(check)
    if not whole.call.is_attempt or whole.found:
        return []
    return sorted(later.id for later in later_tries(view, whole, whole.events[0].position))
