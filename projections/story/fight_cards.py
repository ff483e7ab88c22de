"""A fight at a glance: who fought, for how long, who fell, and who dealt the most."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from domain.model.campaign import Campaign
from domain.model.view import CampaignView
from domain.text import counted, listed
from projections.story.documents import CardLine
from projections.story.fights import damage_dealt
from projections.story.leaves import Bout, is_damage, is_initiative
from projections.story.marks import Mark

_MOST_NAMED = 12
_NUMBER = re.compile(r"(?<=\S) +#?\d+$")
_FATES = {"dead": "died", "stable": "stable", "revived": "back up"}


def fighters(campaign: Campaign, bout: Bout) -> list[int]:
    """Whoever rolled initiative, struck, was struck at or fell, in the order in which the log first shows them."""
    rolls = (each for each in bout.rolls if each.call.kind == "attack" or is_initiative(each) or is_damage(each))
    named = [who for each in rolls for who in (each.call.who, *each.call.targets)]
    return [who for who in dict.fromkeys(map(campaign.who, (*named, *bout.falls))) if who in campaign.characters]


def _names(campaign: Campaign, characters: Iterable[int], most: int = _MOST_NAMED) -> list[str]:
    """Goblin 1 and Goblin 2 are "Goblin ×2"."""
    alike: dict[str, list[str]] = {}
    for each in map(campaign.character, dict.fromkeys(characters)):
        alike.setdefault(_NUMBER.sub("", each.name) if each.npc else each.name, []).append(each.name)
    groups = [(f"{stem} ×{len(own)}" if own[1:] else own[0], len(own)) for stem, own in alike.items()]
    if len(groups) > most:
        groups[most - 1 :] = [(counted(sum(size for _, size in groups[most - 1 :]), "other"), 0)]
    return [name for name, _ in groups]


def foes_of(campaign: Campaign, bout: Bout) -> list[int]:
    """The GM's characters who traded blows with the party. Any other may have been on its side."""
    foes: dict[int, None] = {}
    for check in bout.rolls:
        for target in check.call.targets if check.call.kind == "attack" else ():
            pair = [campaign.characters.get(campaign.who(each)) for each in (check.call.who, target)]
            if len(npcs := [each.id for each in pair if each and each.npc]) == 1 and all(pair):
                foes[npcs[0]] = None
    return list(foes)


def fight_title(campaign: Campaign, foes: Sequence[int], goes_on: bool) -> str:
    against = f" with {listed(_names(campaign, foes, 3))}" if foes else ""
    return f"The fight{against} goes on" if goes_on else f"A fight{against}"


def _length(bout: Bout) -> str | None:
    stretch, attacks = bout.stretch, sum(each.call.kind == "attack" for each in bout.rolls)
    rounds, first, blows = stretch.rounds, bout.first_round, counted(attacks, "attack") if attacks else None
    if not rounds or not (stretch.is_imported or stretch.has_turns or first):
        return blows
    if first:
        told = f"rounds {first} to {rounds}" if rounds > first else f"round {first}"
    else:
        # Another tool's log marks only the rounds in which it has a roll.
        told = f"at least {counted(rounds, 'round')}" if stretch.is_imported else counted(rounds, "round")
    return f"{told}, {blows}" if blows else told


def _fallen(campaign: Campaign, bout: Bout, marks: Sequence[Mark]) -> Iterator[str]:
    """Whoever makes a death save has fallen, whether or not the log has the fall. The party comes first."""
    falls = {campaign.who(who): position for who, position in bout.falls.items()}
    saves = (each for each in marks if each.kind in (*_FATES, "death save") and each.position >= falls.get(each.who, 0))
    fates = {each.who: _FATES.get(each.kind) for each in saves}
    fates |= {campaign.who(who): "back up" for who, (_, rose) in bout.stretch.falls.items() if rose}
    fallen = [who for who in dict.fromkeys([*falls, *fates]) if who in campaign.characters]
    others = [who for who in fallen if campaign.characters[who].npc and not fates.get(who)]
    for who in (who for who in fallen if who not in others):
        yield f"{campaign.name_of(who)} ({fate})" if (fate := fates.get(who)) else campaign.name_of(who)
    yield from _names(campaign, others)


def _most_damage(view: CampaignView, bout: Bout) -> str | None:
    dealt: Counter[int] = Counter()
    for check in filter(is_damage, bout.rolls):
        if amount := damage_dealt(view, check):
            dealt[view.campaign.who(check.call.who)] += amount
    most = max(dealt.values(), default=0)
    leaders = [who for who, damage in dealt.items() if damage == most]
    return (
        f"{listed(map(view.campaign.name_of, leaders))}, with {most:,}{' each' if leaders[1:] else ''}"
        if most
        else None
    )


def card_lines(view: CampaignView, bout: Bout, marks: Sequence[Mark]) -> list[CardLine]:
    campaign = view.campaign
    everyone = sorted(fighters(campaign, bout), key=lambda who: campaign.characters[who].npc)
    lines = {
        "Who fought": listed(_names(campaign, everyone)),
        "How long": _length(bout),
        "Who fell": listed(_fallen(campaign, bout, marks)),
        "Most damage": _most_damage(view, bout),
    }
    return [CardLine(label, text) for label, text in lines.items() if text]
