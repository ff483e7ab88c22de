"""Carrying the house rules and pairs that the GM set over to another rulebook.

A rules.loaded event resets both to the new rulebook's own. So the same command sets again each one that still fits.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from domain.campaigns.house_rules import ensure_switches
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.index_keys import HOUSE_RULES_KEY
from domain.model.view import Archive, Draft
from domain.refusals import Refusal
from domain.rulebooks.rulebook import Rulebook
from domain.text import listed


class Settings(NamedTuple):
    switches: dict[str, str]
    pairs: dict[str, e.SkillPaired]
    """The latest pairing of each skill. One with no ability took a pair away."""


def _settings_in(events: Iterable[e.Event]) -> Settings:
    settings = Settings({}, {})
    for event in events:
        if type(event) is e.RulesSet:
            settings.switches.update(event.switches)
        elif type(event) is e.SkillPaired:
            settings.pairs[event.skill] = event
    return settings


def set_by_the_gm(archive: Archive, campaign: Campaign) -> Settings:
    """All that was set under the campaign's rulebook, even where it only repeats what the rulebook says."""
    events = archive.about(HOUSE_RULES_KEY, campaign.rules_since)
    return _settings_in(takewhile(lambda event: event.position <= campaign.position, events))


def _fits(campaign: Campaign, switch: str, value: str) -> bool:
    try:
        ensure_switches(campaign, {switch: value})
    except Refusal:
        return False
    return True


def carry_over(draft: Draft, settings: Settings, old: Rulebook) -> None:
    """Set the GM's house rules and pairs again under the rulebook just loaded. They were made under `old`."""
    campaign, words = draft.campaign, draft.campaign.book.ability_words
    if kept := {switch: value for switch, value in settings.switches.items() if _fits(campaign, switch, value)}:
        draft.emit(e.RulesSet(kept))
    for skill, pair in settings.pairs.items():
        # One rulebook may call "dex" what the other knows only as "dexterity".
        ability = pair.ability and (words.get(pair.ability) or words.get(old.abilities.get(pair.ability, "")))
        has_its_ability = ability if pair.ability else words
        # Format 1 kept secret a pair that only the GM's sheet brought in. Such a pair can't replace a public one.
        is_outranked = pair.is_secret and campaign.pairs.get(skill, ability) != ability
        if has_its_ability and skill not in words and not is_outranked:
            draft.emit(e.SkillPaired(skill, ability), secret=pair.is_secret)


def dropped(archive: Archive, events: Sequence[e.Event]) -> list[str]:
    """A sentence for the house rules, and one for the pairs, that the command with these events left behind."""
    if not (loaded := next((event for event in events if type(event) is e.RulesLoaded), None)):
        return []
    had, has = set_by_the_gm(archive, archive.past(loaded.position - 1)), _settings_in(events)
    lost = {
        "house rule": [f"{switch}={value}" for switch, value in had.switches.items() if switch not in has.switches],
        "pair": [
            f"{pair.ability}/{skill}" for skill, pair in had.pairs.items() if pair.ability and skill not in has.pairs
        ],
    }
    return [
        f"Dropped the {noun}{'s' * (len(names) > 1)} {listed(names)}, which {loaded.rulebook} can't have."
        for noun, names in lost.items()
        if names
    ]
