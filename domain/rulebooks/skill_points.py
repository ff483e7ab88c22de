"""Skill points: no abilities, and a table from points to modifier."""

from domain.rulebooks.rulebook import Question, Rulebook
from domain.terms import Modifier, Sheet

_BELOW_NINE = (-2, -1, 0, 1, 1, 2, 2, 3, 3)


def read(sheet: Sheet, question: Question) -> list[Modifier]:
    if not question.skill:
        return []
    points = int(sheet.skills.get(question.skill, 0))
    worth = _BELOW_NINE[points] if points < 9 else 4 + (points - 9) // 3
    return [Modifier(f"{question.skill} at {points} points", worth)]


RULEBOOK = Rulebook(
    name="skill-points",
    formulas=(
        "d20 + the modifier for the skill's points",
        "points 0: −2, 1: −1, 2: 0, 3–4: +1, 5–6: +2, 7–8: +3, 9–11: +4, then +1 for every 3",
    ),
    read=read,
    sheet=("skill",),
    negative_skills=False,
    dcs={"very-simple": 5, "difficult": 15, "almost-impossible": 30},
)
