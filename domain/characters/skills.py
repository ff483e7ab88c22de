"""From what the GM typed to an ability and a skill."""

from collections.abc import Sequence

from domain.hints import Blank, run
from domain.model.campaign import Campaign, Character
from domain.refusals import Refusal, bad_input, not_allowed
from domain.rulebooks.rulebook import ABILITIES, ABILITY_WORDS
from domain.text import is_slip, letters, listed, name_key, quoted, tidy_task, unknown

Use = tuple[str | None, str | None]
"""An ability and a skill. Either may be missing."""


def _has_abilities(campaign: Campaign) -> bool:
    return "ability" in campaign.book.sheet


def _no_abilities(campaign: Campaign) -> Refusal:
    return not_allowed("no_abilities", f"the {campaign.rulebook} rulebook has no abilities.", "name a skill alone")


def ability_named(campaign: Campaign, word: str) -> str:
    if name_key(word) not in ABILITY_WORDS:
        raise unknown("unknown_ability", "ability", word, ABILITY_WORDS, f"the abilities are {listed(ABILITIES)}")
    if not _has_abilities(campaign):
        raise _no_abilities(campaign)
    return ABILITY_WORDS[name_key(word)]


def skill_named(campaign: Campaign, word: str, new: bool = False) -> str:
    """A skill as the campaign spells it. Only a sheet or a pairing may bring in one so close to another."""
    skill = name_key(word)
    if skill in campaign.pairs or skill in (known := campaign.skills()):
        return skill
    if "/" in tidy_task(skill, "skill") or (skill in ABILITY_WORDS and _has_abilities(campaign)):
        raise bad_input("not_a_skill", f'"{word}" is not a skill.', "name a skill in a word or two, like stealth")
    by_letters = {letters(each): each for each in sorted(known, reverse=True)}
    if (plain := letters(skill)) in by_letters:
        return by_letters[plain]
    near = sorted(each for key, each in by_letters.items() if is_slip(plain, key))
    near += [full for full in ABILITIES.values() if is_slip(plain, full) and _has_abilities(campaign)]
    if near and not new:
        raise Refusal(
            "unknown_name",
            "unknown_skill",
            f'there is no skill "{word}".',
            f"did you mean {listed(near, 'or')}?",
            run(
                "if it is a skill of its own, put it on a sheet",
                "character set",
                name=Blank("WHO"),
                skill=(f"{skill}=0",),
            ),
            nearest=near,
            name=word,
        )
    return skill


def use_named(campaign: Campaign, what: str, rollers: Sequence[Character] = ()) -> Use:
    """Read skill, ability, ability/skill or none/skill. A bare skill takes the ability it is paired with."""
    first, slash, second = what.partition("/")
    if slash:
        ability = None if name_key(first) == "none" else ability_named(campaign, first)
        return ability, skill_named(campaign, second)
    word = name_key(what)
    if word in ABILITY_WORDS and (_has_abilities(campaign) or word not in campaign.skills()):
        return ability_named(campaign, word), None
    skill = skill_named(campaign, what)
    own = {each.sheet.pairs.get(skill) for each in rollers}
    return (own.pop() if len(own) == 1 else None) or campaign.pairing(skill), skill


def save_named(campaign: Campaign, what: str) -> tuple[Use, str | None]:
    """What a save uses, and the threat if it names one."""
    word, threats = name_key(what), campaign.book.threats
    if not _has_abilities(campaign):
        return use_named(campaign, what), None
    if word in threats:
        return (threats[word], None), word
    if word in ABILITY_WORDS:
        return (ABILITY_WORDS[word], None), None
    choices = listed([*ABILITIES, *threats], "or")
    if "/" in word or word in campaign.skills():
        raise not_allowed("save_with_skill", "a save uses an ability and no skill.", f"save with {choices}")
    raise unknown("unknown_ability", "ability or threat", what, [*ABILITY_WORDS, *threats], f"save with {choices}")


def ensure_paired(what: str, use: Use, rollers: list[Character]) -> None:
    """A silently missing bonus is a wrong total, so an ability is asked for, never guessed."""
    ability, skill = use
    affected = next((each for each in rollers if each.sheet.abilities or each.sheet.focus), None)
    if skill and not ability and "/" not in what and affected:
        raise Refusal(
            "bad_input",
            "unpaired_skill",
            f"which ability goes with {skill}?",
            f"for this roll, write {quoted(f'dex/{skill}')} (or any other ability), or {quoted(f'none/{skill}')}",
            run("pair them for good", "rules pair", skill=skill, ability=Blank("ABILITY")),
            skill=skill,
            character=affected.name,
        )
