"""Who carries a group check, and who wins a contest."""

from domain.checks.secrecy import as_told
from domain.locks.results import follow_result
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import CampaignView, Draft


def verdict_on(view: CampaignView, whole: Check, session: int) -> e.GroupJudged:
    if whole.call.kind == "group":
        successes = sum(part.outcome == "success" for part in view.parts(whole))
        return e.GroupJudged(whole.id, session, "success" if 2 * successes >= len(whole.members) else "failure")
    leaders: list[int] = []
    for members in whole.rounds:
        totals = {part.call.who: part.roll.total or 0 for part in map(view.check, members) if part.roll}
        # An amended total can leave a later round with no tie to break, or with the wrong rollers.
        if len(leaders) != 1 and totals.keys() >= set(leaders):
            best = max(totals[who] for who in leaders or totals)
            leaders = [who for who in leaders or totals if totals[who] == best]
    if len(leaders) == 1 or whole.named_winner in leaders:
        return e.GroupJudged(whole.id, session, winner=leaders[0] if len(leaders) == 1 else whole.named_winner)
    return e.GroupJudged(whole.id, session, tied=tuple(leaders), tie=as_told(whole.call))


def is_same_verdict(one: e.GroupJudged, other: e.GroupJudged | None) -> bool:
    return bool(other and (one.outcome, one.winner, one.tied) == (other.outcome, other.winner, other.tied))


def follow_roll(draft: Draft, check: Check) -> None:
    """After a roll is made or changed, its group or contest and its lock follow."""
    whole = draft.whole(check)
    if whole.rounds:
        verdict = verdict_on(draft, whole, whole.session or draft.campaign.sessions)
        if not is_same_verdict(verdict, whole.verdict):
            draft.emit(verdict, whole.secret)
    follow_result(draft, whole)
