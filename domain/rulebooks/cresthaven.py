"""Cresthaven: ability, skill and focus, with heroic points and deals."""

from domain.rulebooks.rulebook import Question, Rulebook, ability_and_skill
from domain.terms import Modifier, Sheet


def read(sheet: Sheet, question: Question) -> list[Modifier]:
    parts = ability_and_skill(sheet, question)
    if question.ability in sheet.focus:
        parts.append(Modifier(f"focus at level {sheet.level}", (sheet.level + 1) // 2))
    return parts


RULEBOOK = Rulebook(
    name="cresthaven",
    formulas=("d20 + ability + skill + focus", "focus = level ÷ 2, rounded up, if the ability is focused"),
    read=read,
    switches={"natural-20": "on", "heroic-points": "on", "deal": "session"},
    sheet=("ability", "skill", "level", "focus"),
    pairs={"climb": "dex", "search": "wis", "listen": "wis"},
    dcs={
        "rough-wall": 10,
        "smooth-wall": 15,
        "sheer-cliff": 20,
        "poorly-hidden": 10,
        "secret-door": 15,
        "well-concealed": 20,
        "loud-talk": 10,
        "footsteps": 15,
        "whisper": 20,
    },
    threats={
        "poison": "con",
        "death": "con",
        "magic": "int",
        "paralysis": "str",
        "petrification": "str",
        "breath": "wis",
        "gas": "wis",
    },
    leads_by_ability=True,
)
