"""The story in numbers, from one reading of the rolls."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from domain.model.view import CampaignView
from projections.index.entries import Entry
from projections.story.cards import Record
from projections.story.documents import Story
from projections.story.feats import counts, feat_of, rescue_of
from projections.story.turning_points import TurningPoints

_SHARE_FOR_LUCK = 10
"""A guest with under a tenth of the busiest character's rolls is not the party's luckiest."""


def story_document(view: CampaignView, entries: Iterable[Entry], session: int | None) -> Story:
    """It knows only the entries that it is given, so no secret can move the players' numbers."""
    campaign, points = view.campaign, view.campaign.book.points
    party = {each.id: each for each in campaign.characters.values() if not each.npc}
    records = {who: Record() for who in party}
    everyone, turning_points, others_rolled = Record(), TurningPoints(view), False
    for entry in entries:
        if not ((check := entry.check) and entry.is_roll and counts(check)):
            continue
        if record := records.get(campaign.who(check.call.who)):
            feat, rescue = feat_of(check), rescue_of(check, campaign.points_at(check.thrown_at))
            record.add(feat, rescue)
            turning_points.add(feat, rescue)
        else:
            others_rolled = True
    for record in records.values():
        everyone.include(record)
    honours = _honours(records)
    cards = [
        record.card(party[who].name, honours[who], points)
        for who, record in records.items()
        if record.rolls or (session is None and not party[who].retired)
    ]
    return Story(
        figures=everyone.figures("party roll" if others_rolled else "roll"),
        turning_points=turning_points.told(),
        cards=sorted(cards, key=lambda card: -card.rolls),
        session=session,
    )


def _honours(records: Mapping[int, Record]) -> dict[int, list[str]]:
    """A tie honours nobody."""
    rolled = {who: record for who, record in records.items() if record.rolls}
    busiest = max((record.rolls for record in rolled.values()), default=0)
    leads = {
        who: fortune.lead
        for who, record in rolled.items()
        if record.rolls * _SHARE_FOR_LUCK >= busiest and (fortune := record.fortune()) and fortune.is_luck
    }
    contests: dict[str, Mapping[int, float]] = {
        "Luckiest": leads,
        "Unluckiest": {who: -lead for who, lead in leads.items()},
        "Most natural 20s": {who: record.d20s[20] for who, record in rolled.items()},
        "Most natural 1s": {who: record.d20s[1] for who, record in rolled.items()},
        "Most rolls": {who: record.rolls for who, record in rolled.items()},
    }
    honours = defaultdict(list)
    for honour, scores in contests.items():
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if ranked[1:] and scores[ranked[0]] > max(scores[ranked[1]], 0):
            honours[ranked[0]].append(honour)
    return honours
