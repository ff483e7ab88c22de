"""Choosing a rulebook, and changing it in the middle of a campaign."""

from typing import Annotated

from msgspec.structs import replace

from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import retry
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.check import Check
from domain.model.view import CampaignView, Draft
from domain.refusals import not_allowed
from domain.rulebooks import BUNDLED, bundled_text, rulebook_of
from domain.rulebooks.rulebook import Rulebook
from domain.terms import Sheet
from domain.text import listed, unknown

Rules = Annotated[str, means(f"The rulebook: {listed(BUNDLED, 'or')}, or a TOML file of your own.", "NAME|FILE")]
"""A name, or the text of a file. A front that is given a file sends its text."""


class LoadRules(Command, frozen=True):
    """Change the rulebook from now on. Earlier rolls keep theirs. Your house rules and pairs stay, where they fit."""

    rules: Rules
    clear_sheets: Annotated[bool, means("Empty the sheets whose numbers would change their meaning.")] = False


def rules_named(rules: str) -> str:
    """The text of the rulebook that a GM names or gives. One with a mistake is refused."""
    if "=" in rules or "\n" in rules.strip():
        # Most commands need neither the reader nor TOML.
        from domain.rulebooks.reader import read_rulebook

        read_rulebook(rules)
        return rules
    if (name := rules.strip().lower()) not in BUNDLED:
        raise unknown("unknown_rulebook", "rulebook", rules, BUNDLED, f"choose {listed(BUNDLED, 'or')}, or give a file")
    return bundled_text(name)


def _misread(old: Rulebook, new: Rulebook, sheet: Sheet) -> str | None:
    """What on a sheet the new rulebook would take for something else."""
    if unknown_here := {*sheet.abilities, *sheet.focus, *sheet.pairs.values()} - new.abilities.keys():
        return f"has {listed(sorted(unknown_here))}, which {new.name} lacks"
    if sheet.abilities and old.ability_scale.are != new.ability_scale.are:
        return f"has abilities that are {old.ability_scale.are}, and {new.name} takes {new.ability_scale.are}"
    if sheet.level not in new.levels:
        return f"has level {sheet.level}, which {new.name} lacks"
    for name, held in sheet.numbers.items():
        if (number := new.numbers.get(name)) and not number.least <= held <= number.most:
            return f"has {name} {held}, which {new.name} doesn't allow"
    for skill, value in sheet.ratings.items():
        if isinstance(value, str) and value not in new.ranks:
            return f"has the rank {value}, which {new.name} lacks"
        if isinstance(value, int) and _skills_are(old) != _skills_are(new):
            return f"has skills that are {_skills_are(old)}, and {new.name} takes {_skills_are(new)}"
        if skill in new.ability_words:
            return f"has the skill {skill}, which is an ability in {new.name}"
    return None


def _skills_are(book: Rulebook) -> str:
    if book.whole_bonus:
        return "whole bonuses"
    is_added = book.check.adds and not book.rolls["check"].sheet_names & {"skill", "stat"}
    return "dice or targets" if book.skill_scale.are == "bonuses" and not is_added else book.skill_scale.are


def ensure_sheets_fit(campaign: Campaign, book: Rulebook) -> None:
    for character in campaign.characters.values():
        if fault := _misread(campaign.book, book, character.sheet):
            raise not_allowed(
                "sheets_would_change_meaning",
                f"{character.name}'s sheet {fault}.",
                retry("empty such sheets, and fill them in afterwards", clear_sheets=True),
            )


def load_rules(draft: Draft, command: LoadRules) -> None:
    from domain.campaigns.carry_over import carry_over, set_by_the_gm

    campaign, text = draft.campaign, rules_named(command.rules)
    book = rulebook_of(text)
    for character in list(campaign.characters.values()):
        if command.clear_sheets and _misread(campaign.book, book, character.sheet):
            draft.emit(e.SheetSet(character.id, Sheet()))
    ensure_sheets_fit(campaign, book)
    old, settings = campaign.book, set_by_the_gm(draft.archive, campaign)
    draft.emit(e.RulesLoaded(text))
    carry_over(draft, settings, old)
    for character in list(campaign.characters.values()):
        if (most := book.points.most) is not None and character.points > most:
            draft.emit(e.PointsGranted(character.id, most, most - character.points, f"the limit of {book.name}"))


def as_it_stood(view: CampaignView, check: Check) -> Campaign:
    """The sheets and rules when a check was called. Someone added since has the sheet that they have now."""
    then, now = view.archive.past(check.events[0].position), view.campaign
    newcomers = now.merged | now.characters
    if then.rules != now.rules:
        newcomers = {who: replace(each, sheet=Sheet()) for who, each in newcomers.items()}
    return replace(then, characters=newcomers | then.characters, ids=now.ids)


def under_its_rulebook(view: CampaignView, check: Check) -> Campaign:
    """The campaign in which to look up a check's skills and DCs: today's, unless the rulebook has changed since."""
    return view.campaign if check.events[0].position > view.campaign.rules_since else as_it_stood(view, check)


DECLARED = (declare("rules load", LoadRules, load_rules, "rules", example="mygame.toml", answer="rules"),)
