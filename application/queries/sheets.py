"""A sheet as it is rolled from: each line with its final bonus, worked out by the same code as play."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from application.scope import Scope, reading
from domain.characters.names import several
from domain.characters.skills import NO_ABILITY
from domain.checks.calls import complete, ensure_ability_is_known, outline
from domain.checks.damage import dice_and_numbers
from domain.checks.options import RollOptions
from domain.checks.readings import is_trained, rule_for
from domain.dice.judge import edge, flat_modifier, main_dice, sides_in
from domain.dice.numbers import numbers_of
from domain.dice.settings import MORE_LEANS
from domain.dice.targets import target_of
from domain.effects.reach import with_effects
from domain.log.chain import GM
from domain.model.campaign import Campaign, Character
from domain.model.view import CampaignView
from domain.notation.parser import parsed
from domain.notation.spelling import die_name
from domain.notation.tree import Dice, dice_in
from domain.refusals import Refusal, not_allowed
from domain.terms import RULES_REVISION, Call, Scheme
from projections.documents.rules import choices_document
from projections.text import phrases

LineKind = Literal["check", "save", "attack", "initiative", "damage"]
Term = Literal["advantage", "disadvantage", "bonus dice"]
_NO_TERMS = RollOptions()


class SheetLine(Struct, kw_only=True):
    """One thing to roll. `kind` and `what` are as `call` takes them."""

    kind: LineKind
    what: str
    label: str
    entry: str | None = None
    """The skill or attack of the sheet that it reads, like "dex save"."""
    ability: str | None = None
    rating: int | str | None = None
    """What the sheet holds for it, if anything: an ability's score, or a skill's rank or number."""
    is_score: bool = False
    """The rating is an ability's score, from which the bonus is worked out."""
    trained: bool = False
    bonus: int | None = None
    """The sum of its modifiers that are numbers, with those of effects. In a pool, they are dice."""
    shown: str = ""
    """What a sheet prints: a bonus like "+7", dice like "3d6", or a number to roll under, like "≤60"."""
    extra: str = ""
    """The dice that effects add to a bonus, like "+1d4"."""
    formula: str = ""
    effects: list[str] = []
    """The effects that change it. `without` can leave them out."""
    edge: int = 0
    """1 if those give it advantage, and -1 for disadvantage."""
    takes: list[Term] = []
    needs_ability: bool = False
    """No ability goes with this skill, so `what` needs one in front, like dex/ or none/. The bonus has none."""
    deals: "SheetLine | None" = None
    """Of an attack: its damage."""
    words: str | None = None
    """Of damage: its kind, and any save."""
    fault: str | None = None
    """Why it can't be rolled."""


class SheetNumber(Struct):
    """A number that the rulebook names. Its `value` is the sheet's, or else the rulebook's, before any effect."""

    name: str
    value: int
    least: int
    most: int
    stacks: bool
    is_used: bool = True
    """Some roll of the game uses it."""


class SheetDocument(Struct, kw_only=True):
    """All that a character can roll, in the rulebook's order. What the game lacks is empty."""

    name: str
    level: int | None
    ac: int | None
    numbers: list[SheetNumber]
    more_leans: list[SheetNumber]
    """Advantage and disadvantage, in a game where a roll can have more of them."""
    abilities: list[SheetLine]
    saves: list[SheetLine]
    skills: list[SheetLine]
    attacks: list[SheetLine]
    damage: list[SheetLine]
    """That which needs no attack, such as a fireball's."""
    initiative: SheetLine | None
    takes: list[Term]
    """What a check can be given in this game."""
    is_d20: bool
    dying_save: str | None
    """The save of someone who is down, if the game counts those."""
    skills_do_all: bool
    """The game has no saves, so a skill is also rolled as a save or as an attack."""


class Sheets(Struct):
    """The sheets by their characters' names."""

    sheets: dict[str, SheetDocument]
    position: int


def _call(campaign: Campaign, character: Character, line: SheetLine) -> Call:
    if line.kind == "damage":
        scheme, numbers = dice_and_numbers(campaign, parsed(character.sheet.damage[line.what].dice))
        call = Call(
            revision=RULES_REVISION, kind="damage", who=character.id, skill=line.what, scheme=scheme, sheet=numbers
        )
        return with_effects(campaign, call)
    call = outline(campaign, line.kind, [character], line.what, _NO_TERMS)
    try:
        ensure_ability_is_known(campaign, line.what or NO_ABILITY, call)
    except Refusal:
        line.needs_ability = True
    return complete(campaign, call, NO_ABILITY, _NO_TERMS, ())


def _shown(campaign: Campaign, call: Call) -> str:
    if call.kind == "damage":
        return phrases.formula(call)
    bonus, dice = flat_modifier(call), main_dice(call, False)
    if not call.scheme.adds and "modifier" in call.scheme.dice and type(dice) is Dice and sides_in(dice)[0] > 0:
        return f"{max(bonus, 0)}d{sides_in(dice)[0]}"
    if dice and not call.scheme.adds and dice_in(dice)[1:] and len(sizes := set(sides_in(dice))) == 1:
        return f"{len(sides_in(dice))}{die_name(sizes.pop())}"
    if call.scheme.results and (target := target_of(call.scheme, bonus, tuple(numbers_of(call).items()))) is not None:
        return f"≤{target}"
    if rule_for(campaign.book, call).sheet_names or not call.scheme.adds:
        return phrases.formula(call) + phrases.against(call)
    return f"{bonus:+}"


def _taken_by(scheme: Scheme) -> list[Term]:
    terms: dict[Term, object] = {
        "advantage": scheme.leaning(1),
        "disadvantage": scheme.leaning(-1),
        "bonus dice": scheme.adds,
    }
    return [term for term, is_taken in terms.items() if is_taken]


def _line(campaign: Campaign, character: Character, kind: LineKind, what: str, label: str = "") -> SheetLine:
    line, sheet = SheetLine(kind=kind, what=what, label=label or what), character.sheet
    try:
        call = _call(campaign, character, line)
        line.shown, line.formula = _shown(campaign, call), phrases.formula(call)
    except Refusal as refusal:
        line.fault = refusal.message
        return line
    line.bonus, line.edge = flat_modifier(call), edge(call, False)
    line.effects = [each.name for each in call.effects if each.has_terms]
    line.takes = _taken_by(call.scheme) if call.is_thrown else ["bonus dice"]
    if kind == "damage":
        entry = sheet.damage[what]
        line.words = ", ".join(filter(None, (entry.words, entry.save and f"{entry.save} save, DC {entry.dc}"))) or None
        return line
    line.extra = " ".join(phrases.amount(each) for each in call.all_mods if each.dice)
    line.entry, line.ability = call.skill, call.ability
    line.rating = sheet.ratings.get(call.skill) if call.skill else sheet.abilities.get(call.ability or "")
    line.is_score = not call.skill and campaign.book.ability_scale.unset != 0
    line.trained = is_trained(campaign, sheet, call.skill)
    if kind == "attack" and what in sheet.damage:
        line.deals = _line(campaign, character, "damage", what)
    return line


def sheet_document(campaign: Campaign, character: Character) -> SheetDocument:
    book, sheet, choices = campaign.book, character.sheet, choices_document(campaign.book)
    # A skill that deals damage is a weapon, as sheets held them before they had attacks.
    attacks = [*sheet.attacks, *(name for name in sheet.skills if name in sheet.damage)]
    skills = sorted({*choices.skills, *sheet.skills}.difference(choices.entries, attacks))

    used = {each for rule in book.rules for each in rule.scheme.numbers}
    leans = [MORE_LEANS[term] for term in _taken_by(book.check) if book.check.stacks and term in MORE_LEANS]

    def lines(kind: LineKind, names: list[str]) -> Iterator[SheetLine]:
        return (_line(campaign, character, kind, name, book.abilities.get(name, name)) for name in names)

    return SheetDocument(
        name=character.name,
        level=sheet.level if "level" in book.sheet else None,
        ac=sheet.ac,
        numbers=[
            SheetNumber(name, sheet.numbers.get(name, each.default), each.least, each.most, each.stacks, each in used)
            for name, each in book.numbers.items()
        ],
        more_leans=[SheetNumber(*astuple(each)) for each in leans],
        abilities=list(lines("check", list(book.abilities))),
        saves=list(lines("save", choices.saves)),
        skills=[*lines("check", skills), *lines("check", [f"{name} check" for name in choices.checks])],
        attacks=list(lines("attack", attacks)),
        damage=list(lines("damage", [name for name in sheet.damage if name not in attacks])),
        initiative=_line(campaign, character, "initiative", "", "initiative") if "initiative" in book.rolls else None,
        takes=_taken_by(book.check),
        is_d20=book.check.is_d20,
        dying_save=book.dying.save if book.dying else None,
        skills_do_all=not choices.saves,
    )


def sheets_of(view: CampaignView, characters: Iterable[Character]) -> Sheets:
    return Sheets({each.name: sheet_document(view.campaign, each) for each in characters}, view.campaign.position)


def read_sheets(scope: Scope, who: str | None = None) -> Sheets:
    """`who` has commas between its names. With none, everyone who is not retired and whose sheet this view has."""
    with reading(scope) as view:
        campaign = view.campaign
        known = {number: each for number, each in campaign.characters.items() if view.audience == GM or not each.npc}
        if who is None:
            wanted = [each for _, each in sorted(known.items()) if not each.retired]
        else:
            wanted = several(campaign, who)
        if hidden := next((each for each in wanted if each.id not in known), None):
            raise not_allowed("secret_sheet", f"{hidden.name}'s sheet is the GM's.", "ask for a player character's")
        return sheets_of(view, wanted)
