"""The story in numbers, from one reading of the rolls."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from domain.model.check import Check
from domain.model.view import CampaignView
from projections.index.entries import Entry
from projections.story.cards import Record
from projections.story.documents import Story
from projections.story.feats import counts, feat_of, rescue_of
from projections.story.turning_points import TurningPoints

_SHARE_FOR_LUCK = 10
"""A guest with under a tenth of the busiest character's rolls is not the party's luckiest."""


class StoryTally:
    """It knows only the rolls that it is given, so no secret can move the players' numbers."""

    def __init__(self, view: CampaignView, session: int | None) -> None:
        self.campaign, self.session = view.campaign, session
        self.records = {each.id: Record() for each in view.campaign.characters.values() if not each.npc}
        self.turning_points = TurningPoints(view)
        self.others_rolled = False

    def add(self, check: Check) -> None:
        if not counts(check):
            return
        if record := self.records.get(self.campaign.who(check.call.who)):
            feat, rescue = feat_of(check), rescue_of(check, self.campaign)
            record.add(feat, rescue)
            self.turning_points.add(feat, rescue)
        else:
            self.others_rolled = True

    def story(self) -> Story:
        party, everyone, honours = self.campaign.characters, Record(), _honours(self.records)
        for record in self.records.values():
            everyone.include(record)
        cards = [
            record.card(party[who].name, honours[who], self.campaign.book.points)
            for who, record in self.records.items()
            if record.rolls or (self.session is None and not party[who].retired)
        ]
        return Story(
            figures=everyone.figures("party roll" if self.others_rolled else "roll"),
            turning_points=self.turning_points.told(),
            cards=sorted(cards, key=lambda card: -card.rolls),
            session=self.session,
        )


def story_document(view: CampaignView, entries: Iterable[Entry], session: int | None) -> Story:
    tally = StoryTally(view, session)
    for entry in entries:
        if entry.check and entry.is_roll:
            tally.add(entry.check)
    return tally.story()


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
