"""From what the GM typed to an ability and a skill."""

import re
from collections.abc import Collection, Sequence

from domain.dice.modifiers import as_number, looks_like_dice
from domain.hints import Blank, run
from domain.model.campaign import Campaign, Character
from domain.refusals import Refusal, bad_input, not_allowed
from domain.rulebooks.rulebook import USUAL_ABILITY_WORDS, Use
from domain.text import is_slip, letters, listed, name_key, quoted, tidy_task, unknown

NO_ABILITY = "none/"
"""What a GM types before a skill to roll it with no ability."""


def ability_named(campaign: Campaign, word: str) -> str:
    book = campaign.book
    if not book.abilities:
        raise not_allowed("no_abilities", f"the {book.name} rulebook has no abilities.", "name a skill alone")
    if name_key(word) not in book.ability_words:
        raise unknown(
            "unknown_ability", "ability", word, book.ability_words, f"the abilities are {listed(book.abilities)}"
        )
    return book.ability_words[name_key(word)]


def _as_a_save(campaign: Campaign, skill: str) -> str | None:
    """The entry of the sheet that the rulebook reads for a save, from words like "Dexterity saving throw"."""
    if not (found := re.fullmatch("(.+) (?:save|saving throw)", skill)):
        return None
    rule = campaign.book.saves.get(campaign.book.ability_words.get(found[1], found[1]))
    return rule.uses[1] if rule else None


def skill_named(campaign: Campaign, word: str, new: bool = False, attacks: Collection[str] = ()) -> str:
    """A skill as the campaign spells it. Only a sheet or a pairing may bring in a slip or the start of another."""
    skill = name_key(word)
    if skill in campaign.pairs or skill in (known := campaign.skills().union(attacks)):
        return skill
    if save := _as_a_save(campaign, skill):
        return save
    if looks_like_dice(skill):
        raise bad_input(
            "dice_for_skill",
            f'"{word}" is dice, but this command needs a skill.',
            run("roll plain dice", "dice", who=Blank("WHO"), formula=word),
        )
    if "/" in tidy_task(skill, "skill") or skill in campaign.book.ability_words:
        raise bad_input("not_a_skill", f'"{word}" is not a skill.', "name a skill in a word or two, like stealth")
    by_letters = {letters(each): each for each in sorted(known, reverse=True)}
    if (plain := letters(skill)) in by_letters:
        return by_letters[plain]
    known_words = by_letters | {full: full for full in campaign.book.abilities.values()}
    near = sorted(each for key, each in known_words.items() if key.startswith(plain) or is_slip(plain, key))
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
    attacks = [name for each in rollers for name in each.sheet.attacks]
    if slash and not looks_like_dice(what):
        ability = None if name_key(first) == "none" else ability_named(campaign, first)
        return ability, skill_named(campaign, second, attacks=attacks)
    book, word = campaign.book, name_key(what)
    # With no abilities in the game, "str" is most likely a habit from another, unless a sheet has it.
    if word in book.ability_words or (
        not book.abilities and word in USUAL_ABILITY_WORDS and word not in campaign.skills()
    ):
        return ability_named(campaign, word), None
    skill = skill_named(campaign, what, attacks=attacks)
    if skill not in campaign.pairs and skill not in attacks:
        _ensure_may_be_a_skill(campaign, what, skill)
    return use_of(campaign, (None, skill), rollers)


def _ensure_may_be_a_skill(campaign: Campaign, what: str, skill: str) -> None:
    """`attack Goblin Mira` names a target, and `check Goblin 15` a number. As new skills they would be bare rolls."""
    named = campaign.find(what)
    kind = "a character" if named and not named.unseen else "a number" if as_number(what) is not None else None
    if kind and skill not in campaign.skills():
        raise bad_input(
            "misplaced_skill",
            f'"{what}" is {kind}, but this is the place for a skill or a weapon.',
            "name what is rolled. A target, a DC and a modifier each have an option of their own",
            f"for a skill of that name, write {quoted(f'{NO_ABILITY}{skill}')}",
        )


def use_of(campaign: Campaign, use: Use, rollers: Sequence[Character]) -> Use:
    """A skill alone takes the ability that it is paired with."""
    ability, skill = use
    if ability or not skill:
        return use
    own = {each.sheet.pairs.get(skill) for each in rollers}
    return (own.pop() if len(own) == 1 else None) or campaign.pairing(skill), skill


def save_named(campaign: Campaign, what: str, rollers: Sequence[Character] = ()) -> tuple[Use, str | None]:
    """What a save uses, and its name if the rulebook has one for it."""
    book, typed = campaign.book, name_key(what).removesuffix(" save").removesuffix(" saving throw")
    if (word := book.ability_words.get(typed, typed)) in book.saves:
        return use_of(campaign, book.saves[word].uses, rollers), word
    if not book.abilities or looks_like_dice(what):
        return use_named(campaign, what), None
    if word in book.abilities:
        return (word, None), None
    choices = listed(dict.fromkeys([*book.abilities, *book.saves]), "or")
    if "/" in word or word in campaign.skills():
        raise not_allowed("save_with_skill", "a save uses an ability, not a skill.", f"save with {choices}")
    known = [*book.ability_words, *book.saves]
    raise unknown("unknown_ability", "ability or threat", what, known, f"save with {choices}")


def ensure_paired(what: str, use: Use, rollers: Sequence[Character]) -> None:
    """A silently missing bonus is a wrong total, so an ability is asked for, never guessed. `what` is as typed."""
    ability, skill = use
    affected = next((each for each in rollers if each.sheet.abilities or each.sheet.focus), None)
    if skill and not ability and "/" not in what and affected:
        example = next(iter(affected.sheet.abilities or affected.sheet.focus))
        raise Refusal(
            "bad_input",
            "unpaired_skill",
            f"which ability goes with {skill}?",
            f"for this roll, write {quoted(f'{example}/{skill}')} (or any other ability), or {quoted(f'none/{skill}')}",
            run("pair them for good", "rules pair", skill=skill, ability=Blank("ABILITY")),
            skill=skill,
            character=affected.name,
        )
