"""Making a campaign, and changing its rules."""

from typing import Annotated

from msgspec.structs import replace

from domain.campaigns.rulebook_changes import Rules, rules_named
from domain.characters.points import ensure_game_has_points
from domain.characters.sheets import AddCharacter, add_character
from domain.characters.skills import ability_named, skill_named
from domain.commands import Command, means
from domain.declarations import declare
from domain.hints import retry, run
from domain.model import events as e
from domain.model.campaign import Campaign
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.rulebooks import BUNDLED
from domain.rulebooks.rulebook import SWITCHES, values_in_words
from domain.text import tidy_name, unknown


class NewCampaign(Command, frozen=True):
    """Make a campaign with its player characters, and use it from now on."""

    name: Annotated[str, means("The campaign's name.")]
    characters: Annotated[tuple[str, ...], means("The player characters.", "CHARACTER")] = ()
    rules: Rules = BUNDLED[0]

    def campaign_to_make(self) -> str:
        return self.name


class RenameCampaign(Command, frozen=True):
    """Give the campaign another name."""

    name: Annotated[str, means("The new name.")]


class SetRules(Command, frozen=True):
    """Change house rules. Checks that were already called keep the old ones."""

    switches: Annotated[tuple[str, ...], means("The switches, like natural-20=off.", "SWITCH=VALUE")]


class PairSkill(Command, frozen=True):
    """Say which ability a skill uses for everyone, when a check names the skill alone."""

    skill: Annotated[str, means("The skill.")]
    ability: Annotated[str, means('The ability, or "none" to take the pairing away.')]


_NO_CAMPAIGNS = ("character", "player", "pc", "npc", "monster", "session", "scene", "note", "fight", "encounter")
"""Whoever types `new npc Sildar` wants no campaign, and later commands would go to it unnoticed."""


def _new_as_typed(draft: Draft, command: NewCampaign) -> None:
    """An import doesn't come this way, since it may name its campaign after a file such as session.csv."""
    if command.name in _NO_CAMPAIGNS:
        message = f'new makes a whole campaign, and "{command.name}" would be its name.'
        raise bad_input("campaign_as_a_name", message, "for a campaign of that name, write it with a capital letter")
    if command.name == "campaign" and command.characters:
        step = run("name the campaign first", "new", name=command.characters[0], characters=command.characters[1:])
        raise bad_input("campaign_as_a_name", 'the word "campaign" would be taken as the name.', step)
    new_campaign(draft, command)


def new_campaign(draft: Draft, command: NewCampaign) -> None:
    draft.emit(e.CampaignCreated(rules_named(command.rules), tidy_name(command.name, "campaign's name")))
    for name in command.characters:
        if name.lower() in BUNDLED and not name.replace("-", "").isalpha():
            step = retry("leave it out of the names, and give it as the game", rules=name.lower())
            raise bad_input(
                "game_as_a_character", f'"{name}" is the name of a rulebook, but it is given as a character.', step
            )
        add_character(draft, AddCharacter(name))


def rename_campaign(draft: Draft, command: RenameCampaign) -> None:
    draft.emit(e.CampaignRenamed(tidy_name(command.name, "campaign's name")))


def set_rules(draft: Draft, command: SetRules) -> None:
    pairs = (setting.lower().partition("=") for setting in command.switches)
    switches = {switch.strip(): value.strip().removeprefix("+") for switch, _, value in pairs}
    ensure_switches(draft.campaign, switches)
    draft.emit(e.RulesSet(switches))


def ensure_switches(campaign: Campaign, switches: dict[str, str]) -> None:
    in_force = campaign.switches
    if not switches:
        raise bad_input("no_switch_named", "the command names no house rule.", "name one, like natural-20=off")
    for switch, value in switches.items():
        if switch not in SWITCHES:
            raise unknown("unknown_switch", "switch", switch, in_force, run("see the house rules", "rules"))
        if switch not in in_force:
            raise not_allowed(
                "switch_not_in_rulebook", f"this rulebook has no {switch}.", run("see its house rules", "rules")
            )
        if (switch, value) == ("heroic-points", "on"):
            ensure_game_has_points(campaign)
        if (switch, value) == ("help", "advantage") and not campaign.book.check.has_advantage:
            raise not_allowed("no_such_lean", "this rulebook has no advantage.", "set help to a number")
        if value not in SWITCHES[switch]:
            raise bad_input(
                "bad_switch_value", f'{switch} can\'t be "{value}".', f"set {switch}= to {values_in_words(switch)}"
            )


def pair_skill(draft: Draft, command: PairSkill) -> None:
    unpair = command.ability.strip().lower() == "none"
    ability = None if unpair else ability_named(draft.campaign, command.ability)
    skill = skill_named(draft.campaign, command.skill, new=True)
    draft.emit(e.SkillPaired(skill, ability), secret=False)
    for character in [each for each in draft.campaign.characters.values() if skill in each.sheet.pairs]:
        pairs = {other: own for other, own in character.sheet.pairs.items() if other != skill}
        draft.emit(e.SheetSet(character.id, replace(character.sheet, pairs=pairs)))


DECLARED = (
    declare(
        "new",
        NewCampaign,
        _new_as_typed,
        "name characters",
        example='"Sunless Crypt" Mira Bo',
        answer="rules",
    ),
    declare("rename", RenameCampaign, rename_campaign, "name", example='"The Sunless Crypt"', answer="campaign"),
    declare("rules set", SetRules, set_rules, "switches", example="natural-20=off deal=campaign", answer="rules"),
    declare("rules pair", PairSkill, pair_skill, "skill ability", example="stealth dex", answer="rules"),
)
