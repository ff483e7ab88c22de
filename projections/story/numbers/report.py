"""The story in numbers: a tally of the party's rolls, and its wording."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field

from domain.model.campaign import Campaign
from domain.model.view import CampaignView
from projections.story.documents import Card, Story
from projections.story.numbers import turning_points
from projections.story.numbers.cards import Luck, Record
from projections.story.numbers.feats import Feat
from projections.story.numbers.fortune import Swings, swing_of
from projections.story.numbers.streaks import Streaks, joined, streaks_of
from projections.story.numbers.turning_points import Bests, bests_of

_MANY_NATURALS, _MANY_ROLLS = 3, 30
"""A lead with fewer is no honour."""
_SHARE_FOR_LUCK = 10
"""A guest with under a tenth of the busiest character's rolls is not the party's luckiest."""


class Numbers(Struct, array_like=True):
    """By player character. It knows only the rolls that it is given, so no secret can move the players' numbers."""

    records: dict[int, Record] = {}
    bests: dict[int, Bests] = {}
    streaks: dict[int, Streaks] = {}
    swings: dict[int, Swings] = {}
    fortune: Swings = field(default_factory=Swings)
    """The swings of the whole party."""
    others_rolled: bool = False

    def include(self, later: "Numbers") -> None:
        """Parts of `later` are taken over, so it can't be used again."""
        for who, record in later.records.items():
            if who in self.records:
                self.records[who].include(record)
                turning_points.include(self.bests[who], later.bests[who])
                self.streaks[who] = joined(self.streaks[who], later.streaks[who])
                self.swings[who].include(later.swings[who])
            else:
                self.records[who], self.bests[who] = record, later.bests[who]
                self.streaks[who], self.swings[who] = later.streaks[who], later.swings[who]
        self.fortune.include(later.fortune)
        self.others_rolled |= later.others_rolled

    def thin_out(self) -> None:
        for each in (self.fortune, *self.swings.values()):
            each.thin_out()


def numbers_of(feats: Iterable[tuple[int, Feat]], others_rolled: bool) -> Numbers:
    """`feats` are the party's rolls in order, each with its roller."""
    numbers = Numbers(others_rolled=others_rolled)
    by_roller: dict[int, list[Feat]] = {}
    for who, feat in feats:
        if who not in by_roller:
            by_roller[who], numbers.records[who], numbers.swings[who] = [], Record(), Swings()
        by_roller[who].append(feat)
        numbers.records[who].add(feat)
        if swing := swing_of(feat):
            numbers.swings[who].add(feat, swing)
    for who, rolled in by_roller.items():
        numbers.bests[who] = bests_of(rolled)
        numbers.streaks[who] = streaks_of([each for each in rolled if each.is_thrown])
        numbers.fortune.include(numbers.swings[who])
    numbers.fortune.by_position = dict(sorted(numbers.fortune.by_position.items()))
    numbers.thin_out()
    return numbers


def _if_many(count: int, many: int) -> int:
    return count if count >= many else 0


def _honours(numbers: Numbers, lucks: Mapping[int, Luck | None]) -> dict[int, list[str]]:
    """All who share a lead have it, unless that is everyone."""
    records = numbers.records
    busiest = max((record.rolls for record in records.values()), default=0)
    leads = {
        who: round(luck.lead, 9)
        for who, record in records.items()
        if record.rolls * _SHARE_FOR_LUCK >= busiest and (luck := lucks[who]) and luck.word and luck.is_luck
    }
    # The chart of fortune may know of more rolls, and nobody is the unluckiest while theirs stands above the odds.
    leads = {who: lead if lead * numbers.swings[who].total >= 0 else 0 for who, lead in leads.items()}
    contests: dict[str, Mapping[int, float]] = {
        # Nobody with even dice is the luckiest.
        "Luckiest": {who: lead if lead >= 1 else 0 for who, lead in leads.items()},
        "Unluckiest": {who: -lead if lead <= -1 else 0 for who, lead in leads.items()},
        "Most natural 20s": {who: _if_many(record.twenties, _MANY_NATURALS) for who, record in records.items()},
        "Most natural 1s": {who: _if_many(record.ones, _MANY_NATURALS) for who, record in records.items()},
        "Most rolls": {who: _if_many(record.rolls, _MANY_ROLLS) for who, record in records.items()},
    }
    honours = defaultdict(list)
    for honour, scores in contests.items():
        best = max(scores.values(), default=0)
        leaders = [who for who, score in scores.items() if score == best > 0]
        for who in leaders if len(leaders) < len(scores) else ():
            honours[who].append(f"{honour} (shared)" if leaders[1:] else honour)
    return honours


def cards_of(view: CampaignView, numbers: Numbers, characters: Sequence[int]) -> list[Card]:
    lucks = {who: record.luck() for who, record in numbers.records.items()}
    honours = _honours(numbers, lucks)
    return [numbers.records.get(who, Record()).card(view, who, honours[who], lucks.get(who)) for who in characters]


def party_of(campaign: Campaign, numbers: Numbers, with_the_idle: bool) -> list[int]:
    """From the most rolls down. The idle have not rolled, and are not retired."""
    rolls = {who: record.rolls for who, record in numbers.records.items()}
    party = (each for each in campaign.characters.values() if not each.npc)
    chosen = (each.id for each in party if each.id in rolls or (with_the_idle and not each.retired))
    return sorted(chosen, key=lambda who: -rolls.get(who, 0))


def story_document(view: CampaignView, numbers: Numbers, session: int | None, is_whole: bool) -> Story:
    everyone = Record()
    for record in numbers.records.values():
        everyone.include_figures(record)
    return Story(
        figures=everyone.figures(view, "party roll" if numbers.others_rolled else "roll"),
        turning_points=turning_points.turning_points(view, numbers.bests, numbers.streaks),
        cards=cards_of(view, numbers, party_of(view.campaign, numbers, is_whole)),
        session=session,
    )
