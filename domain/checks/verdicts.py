"""Who carries a group check, and who wins a contest."""

from collections.abc import Sequence

from domain.characters.rewards import follow_reward
from domain.checks.readings import rule_for
from domain.checks.secrecy import as_told
from domain.dice.judge import plainest
from domain.dice.targets import is_roll_under
from domain.hints import run
from domain.locks.results import follow_result
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.rulebooks.contests import pass_mark, total_misleads
from domain.terms import OUTCOMES, Call, Result


def _result(part: Check) -> Result | None:
    if not (outcome := part.outcome):
        return None
    ladder = part.call.scheme.ladder
    return next((each for each in ladder if each.name == part.result), plainest(ladder, outcome))


def total_of(check: Check) -> int:
    """For putting rolls in order. One with no total counts as 0."""
    return (check.roll and check.roll.standing) or 0


def _rank(part: Check) -> tuple[int, ...]:
    """More is better: by the result where the rulebook says so, and then by any score, or else by the total."""
    if part.call.by_result and (result := _result(part)):
        ladder = part.call.scheme.ladder
        place, score = ladder.index(result) if result in ladder else 0, part.roll.score if part.roll else None
        return -OUTCOMES.index(result.outcome), -place, score or 0
    return 0, total_of(part)


def _group_result(parts: Sequence[Check], takes_the_best: bool) -> Result | None:
    if not all(part.outcome for part in parts):
        return None
    if takes_the_best:
        return _result(max(parts, key=_rank))
    successes = sum(part.outcome == "success" for part in parts)
    return plainest(parts[0].call.scheme.ladder, "success" if 2 * successes >= len(parts) else "failure")


def ensure_has_a_winner(campaign: Campaign, call: Call) -> None:
    """The highest total must not win where the rulebook's own results would call another roll the better."""
    book, scheme = campaign.book, rule_for(campaign.book, call).scheme
    if call.by_result or not total_misleads(scheme) or (book.names_its_contest and not is_roll_under(scheme)):
        return
    why = "a low roll is good" if is_roll_under(scheme) else f'a roll succeeds when "{pass_mark(scheme)}"'
    raise not_allowed(
        "contest_has_no_score",
        f"the highest total would be the wrong winner under the {book.name} rulebook, since {why}.",
        'in its file, give [check] a formula for who does better, like score = "total - count(1)", and load it again',
        run("get the file", "rules export"),
    )


def verdict_on(view: CampaignView, whole: Check, session: int) -> e.GroupJudged:
    if whole.call.kind == "group":
        result = _group_result(view.parts(whole), whole.call.by_result)
        if not result:
            return e.GroupJudged(whole.id, session)
        return e.GroupJudged(whole.id, session, result.outcome, result=result.own_name)
    leaders: list[int] = []
    for members in whole.rounds:
        ranks = {part.call.who: _rank(part) for part in map(view.check, members) if part.roll}
        # An amended total can leave a later round with no tie to break, or with the wrong rollers.
        if len(leaders) != 1 and ranks.keys() >= set(leaders):
            best = max(ranks[who] for who in leaders or ranks)
            leaders = [who for who in leaders or ranks if ranks[who] == best]
    if len(leaders) == 1 or whole.named_winner in leaders:
        return e.GroupJudged(whole.id, session, winner=leaders[0] if len(leaders) == 1 else whole.named_winner)
    return e.GroupJudged(whole.id, session, tied=tuple(leaders), tie=as_told(whole.call))


def is_same_verdict(one: e.GroupJudged, other: e.GroupJudged | None) -> bool:
    return bool(
        other
        and (one.outcome, one.result, one.winner, one.tied) == (other.outcome, other.result, other.winner, other.tied)
    )


def follow_roll(draft: Draft, check: Check) -> None:
    """After a roll is made or changed, the points that it gives, its group or contest and its lock follow."""
    follow_reward(draft, check)
    whole = draft.whole(check)
    if whole.rounds:
        verdict = verdict_on(draft, whole, whole.session or draft.campaign.sessions)
        if not is_same_verdict(verdict, whole.verdict):
            draft.emit(verdict)
    follow_result(draft, whole)
