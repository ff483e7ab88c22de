"""From the text of a rulebook's file to the rulebook. docs/reference/rulebooks.md is the manual of this format."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from domain.dice.targets import is_roll_under, scores_high_rolls
from domain.hints import run
from domain.notation.formulas import names_in
from domain.notation.tree import LARGEST_NUMBER, Binary, Name
from domain.refusals import bad_input
from domain.rulebooks.chances import damage_reroll, ensure_points_fit
from domain.rulebooks.extras import critical_results, dying, listed_effects, quick_mods
from domain.rulebooks.numbers import named_numbers, skill_defaults, worked_out_values
from domain.rulebooks.roll_rules import SHEET_NAMES, RollReader
from domain.rulebooks.rulebook import (
    D20_SWITCHES,
    SWITCHES,
    USUAL_ABILITIES,
    Points,
    RollRule,
    Rulebook,
    Scale,
    Use,
    values_in_words,
)
from domain.rulebooks.section import Section
from domain.terms import BoostRule, RerollRule
from domain.text import TEXT_LIMIT, letters, listed, name_key
from domain.toml import read_toml

_START = run("start from a rulebook that is close to your game", "rules export")
_ONE_MORE = Binary("+", Name("points"), 1)


def read_rulebook(text: str, is_new: bool = True) -> Rulebook:
    """A new file is also checked for likely slips. A stored one is refused only if it can't be given a meaning."""
    if is_new and len(text) > TEXT_LIMIT:
        raise bad_input(
            "rulebook_too_long", f"a rulebook has at most {TEXT_LIMIT:,} characters.", "shorten its comments"
        )
    top = Section(read_toml(text, _START), text, is_new)
    if "character" in top.entries:
        raise bad_input("party_for_rulebook", "this is a party file, not a rulebook.", _START)
    name, skills, helping = top.text("name"), top.section("skills"), top.section("help")
    ability_section = top.section("abilities")
    abilities = _abilities(top, ability_section)
    words = {word: short for short, full in abilities.items() for word in (short, full)}
    switches = top.section("switches")
    # A switch that is a number can be used in a formula.
    constants = ["level", "rank_step"] if "rank-step" in switches.entries else ["level"]
    values = worked_out_values(top.section("values"), constants)
    constants += values
    numbers, per_reroll = named_numbers(top.section("numbers"), (*constants, *words))
    reader = RollReader([*SHEET_NAMES, *constants[1:]], bool(abilities), numbers)
    check = reader.read(top.section("check"), None)
    rolls = {"check": check} | {kind: reader.read(top.section(kind), check) for kind in ("save", "attack")}
    initiative = top.section("initiative")
    if "initiative" in top:
        rolls["initiative"] = _using(initiative, reader, check, words)
    ranks, saves, dcs = skills.section("ranks"), top.section("saves"), top.section("dcs")
    own_saves = {threat: _save(saves, key, reader, rolls["save"], words) for key, threat in saves.names()}
    damage, checks, families = top.section("damage"), top.section("checks"), skills.section("families")
    listed_skills = tuple(_skill(skills, "names", each, words) for each in skills.texts("names"))
    pairs = _pairs(skills.section("pairs"), words)
    book = Rulebook(
        name=name,
        about=top.text("about", "", 200),
        screen=top.texts("screen", 200) or _screen(check),
        sheet=(*(["ability"] if abilities else []), "skill", *top.choices("sheet", ("level", "focus"))),
        abilities=abilities,
        ability_words=words,
        ability_scale=_scale(ability_section, "ratings" if check.sheet_names & {"ability", "stat"} else "modifiers"),
        skill_scale=_scale(skills, "bonuses"),
        levels=_levels(top.section("level")),
        skills=listed_skills,
        pairs=pairs,
        families=_pairs(families, words),
        skill_defaults=skill_defaults(skills.section("defaults"), (*words, *listed_skills, *pairs), constants),
        ranks={rank: ranks.formula(key, constants) or 0 for key, rank in ranks.names()},
        whole_bonus=skills.get("whole-bonus", bool, False),
        values=values,
        numbers=numbers,
        per_reroll=per_reroll,
        rolls=rolls,
        saves=own_saves,
        checks={
            _skill(checks, key, each, words): _using(checks.section(key), reader, check, words)
            for key, each in checks.names()
        },
        approaches=_approaches(top.section("approaches"), reader, check),
        dcs={dc.replace(" ", "-"): dcs.number(key) for key, dc in dcs.names()},
        switches=_switches(switches, check, has_points="points" in top),
        points=_unlisted_points(switches, check),
        help_label=helping.text("label", ""),
        most_helpers=helping.number("most", None, 1),
        group=top.choice("group", ("half", "best"), "half"),
        contest=_contest(top, check),
        names_its_contest="contest" in top,
        team=top.choice("team", ("modifier", "ability"), "modifier"),
        knowledge=top.number("knowledge", 0),
        combines=top.get("combine", bool, False),
        gm_wins_ties=initiative.choice("ties", ("modifier", "gm"), "modifier") == "gm",
        dying=dying(top.section("dying"), own_saves) if "dying" in top else None,
        armour=top.text("armour", "AC"),
        critical=damage.choice("critical", ("dice", "total"), "") or None,
        least_damage=damage.number("min", 0, least=0),
        damage_reroll=damage_reroll(damage),
        critical_results=critical_results(damage, rolls["attack"]),
        effects=listed_effects(top.section("effects"), numbers),
        quick_mods=quick_mods(top),
    )
    if "points" in top:
        book = replace(book, points=_points(top.section("points"), book))
    top.ensure_all_read()
    if is_new:
        ensure_points_fit(top, book)
        _ensure_sheets_hold_what_is_read(top, book)
    return book


def _screen(check: RollRule) -> tuple[str, ...]:
    scheme = check.scheme
    others = {
        "with advantage": scheme.advantage,
        "with disadvantage": scheme.disadvantage,
        "with no dice": scheme.no_dice,
    }
    lines = [f"{case}: {dice}" for case, dice in others.items() if dice]
    lines += [f"{scheme.score_name or 'score'} = {scheme.score}"] if scheme.score else []
    return (scheme.dice + (" + modifiers" if scheme.adds else ""), *lines)


def _contest(top: Section, check: RollRule) -> Literal["total", "result"]:
    """A roll's score takes the place of its total."""
    scheme = check.scheme
    number = "score" if scheme.score else "total"
    # Where a low roll is good, the highest total is the worst, so the best result wins.
    usual = "result" if is_roll_under(scheme) and not (scheme.needs_dc or scheme.score) else number
    if top.choice("contest", (number, "result"), usual) == number:
        if top.is_new and scheme.score and is_roll_under(scheme) and scores_high_rolls(scheme):
            raise top.mistake(
                "contest",
                "goes to the highest score, which grows with a roll that the results want low.",
                'give a low roll the higher score, like score = "stat - total"',
                'or write contest = "result" above the first table, so that the score only breaks ties',
            )
        return "total"
    if scheme.needs_dc:
        raise top.mistake("contest", 'is "result", and a contest has no DC to give one.', f'write contest = "{number}"')
    return "result"


def _scale(section: Section, are: str) -> Scale:
    least = section.number("min", -LARGEST_NUMBER)
    return Scale(
        are=name_key(section.text("are", are)),
        least=least,
        most=section.number("max", LARGEST_NUMBER, least),
        unset=section.number("unset", 0),
    )


def _levels(section: Section) -> range:
    """A new sheet has level 1, so that is always among them."""
    return range(section.number("min", 0, least=0, most=1), section.number("max", LARGEST_NUMBER, least=1) + 1)


def _abilities(top: Section, section: Section) -> dict[str, str]:
    if "names" not in section:
        found = dict(USUAL_ABILITIES) if "abilities" in top else {}
    elif type(section.entries["names"]) is dict:
        names = section.section("names")
        found = {short: name_key(names.text(key)) for key, short in names.names()}
    else:
        found = {each: each for each in map(name_key, section.texts("names"))}
    for name in (*found, *found.values()):
        _ensure_typable(section, "names", name)
    return found


def _ensure_typable(section: Section, key: str, name: str) -> None:
    if section.is_new and (not letters(name) or name == "none" or set(name) & set("/=,:")):
        raise section.mistake(key, f'has "{name}", which a command couldn\'t name.', "use plain words")


def _skill(section: Section, key: str, name: str, abilities: Collection[str]) -> str:
    _ensure_typable(section, key, skill := name_key(name))
    if skill in abilities:
        raise section.mistake(key, f'has "{name}", which is an ability.', "give the skill another name")
    return skill


def _ability(section: Section, key: str, name: str, words: Mapping[str, str]) -> str:
    if name not in words:
        mend = f"the abilities are {listed(dict.fromkeys(words.values()))}" if words else "add [abilities] first"
        raise section.mistake(key, f'names "{name}", which is not an ability.', mend)
    return words[name]


def _pairs(section: Section, words: Mapping[str, str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for key, name in section.names():
        ability = _ability(section, key, name, words)
        for skill in (_skill(section, key, each, words) for each in section.texts(key)):
            if pairs.setdefault(skill, ability) != ability:
                raise section.mistake(key, f'has "{skill}", which {pairs[skill]} has too.', "pair it with one of them")
    return pairs


def _use(section: Section, key: str, words: Mapping[str, str]) -> Use:
    if not (what := name_key(section.text(key, ""))):
        return None, None
    first, slash, second = what.partition("/")
    if slash:
        return _ability(section, key, first, words), _skill(section, key, second, words)
    return (words[what], None) if what in words else (None, _skill(section, key, what, words))


def _using(section: Section, reader: RollReader, base: RollRule, words: Mapping[str, str]) -> RollRule:
    return replace(reader.read(section, base), uses=_use(section, "uses", words))


def _save(saves: Section, key: str, reader: RollReader, base: RollRule, words: Mapping[str, str]) -> RollRule:
    if type(saves.entries[key]) is dict:
        return _using(saves.section(key), reader, base, words)
    return replace(base, uses=_use(saves, key, words))


def _approaches(section: Section, reader: RollReader, check: RollRule) -> dict[str, RollRule]:
    own = {name: section.section(key) for key, name in section.names()}
    return {
        name: replace(reader.read(each, check), technical=each.get("technical", bool, False))
        for name, each in own.items()
    }


def _switches(section: Section, check: RollRule, has_points: bool) -> dict[str, str]:
    switches = {name: values[0] for name, values in SWITCHES.items() if name != "rank-step"}
    switches["heroic-points"] = "on" if has_points else "off"
    if not check.scheme.has_advantage:
        switches["help"] = "1"
    for name, values in SWITCHES.items():
        if name in D20_SWITCHES and not check.scheme.is_d20:
            if name in section:
                raise section.mistake(name, "is a switch for a d20 game.", "take it out")
            del switches[name]
        elif name in section:
            given = section.entries[name]
            if type(given) is bool:
                given = "on" if given else "off"
            if (value := str(given)) not in values:
                raise section.mistake(name, f'can\'t be "{value[:60]}".', f"set it to {values_in_words(name)}")
            switches[name] = value
    if switches["help"] == "advantage" and not check.scheme.has_advantage:
        raise section.mistake(
            "help", "is advantage, which a check doesn't have.", "give a number, or add check.advantage"
        )
    return switches


def _unlisted_points(switches: Section, check: RollRule) -> Points:
    """For a file with no [points] table. A d20 game can turn heroic points on, and so can one that lists the switch."""
    if check.scheme.is_d20 or "heroic-points" in switches:
        return Points(session=_ONE_MORE)
    return Points(name="point", plural="points", session=None, most=0, buys=())


def _points(section: Section, book: Rulebook) -> Points:
    if type(section.entries.get("boost")) is str:
        raise section.mistake("boost", "is not a whole number.", 'for a formula, write total = "..." in [check.boost]')
    name, boost, check = section.text("name"), section.number("boost", 0, 1), book.rolls["check"]
    rerolls = (book.damage_reroll, *(rule.scheme.reroll for rule in book.rules))
    costs = [each.cost for each in rerolls if isinstance(each, RerollRule)]
    has_a_boost = bool(boost) or any(isinstance(rule.scheme.boost, BoostRule) for rule in book.rules)
    has = {"reroll": any(costs) or not costs, "advantage": check.scheme.has_advantage, "boost": has_a_boost}
    buys = section.choices("buys", ("advantage", "reroll", "boost"), tuple(each for each in has if has[each]))
    if ("boost" in buys) != has_a_boost:
        raise section.mistake("boost", "doesn't match buys.", 'give both boost = 2 and "boost" in buys, or neither')
    if "advantage" in buys and not check.scheme.has_advantage:
        raise section.mistake("buys", "has advantage, which a check doesn't have.", "add check.advantage")
    return Points(
        name=name,
        plural=section.text("plural", f"{name}s"),
        session=section.formula("session", ["points"]),
        most=section.number("max", None, 1),
        buys=buys,
        boost=boost,
        repeats=section.get("repeats", bool, False),
        after_advantage=section.get("after-advantage", bool, True),
        after_disadvantage=section.get("after-disadvantage", bool, True),
    )


def _ensure_sheets_hold_what_is_read(top: Section, book: Rulebook) -> None:
    """A formula that reads what no sheet can hold would give the same number for everyone."""
    rules: Iterable[RollRule] = book.rules
    used = {
        name
        for tree in (*book.values.values(), *book.ranks.values(), *book.skill_defaults.values())
        for name in names_in(tree)
    }
    used = used.union(*(rule.names for rule in rules))
    if not book.abilities and any("ability" in rule.sheet_names for rule in rules):
        raise top.mistake("abilities", "is missing, and a formula uses ability.", "add [abilities], or use skill")
    for name, entry in (("level", "level"), ("focused", "focus")):
        if name in used and entry not in book.sheet:
            raise top.mistake("sheet", f"has no {entry}, and a formula uses it.", f'add sheet = ["{entry}"] at the top')
