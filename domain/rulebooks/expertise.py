"""Expertise: ability scores and proficiency, weighed by the approach that the player chooses."""

from domain.rulebooks.rulebook import AbilityScale, Approach, Question, Rulebook
from domain.terms import Modifier, Sheet

RANKS = ("untrained", "trained", "expert", "master", "legendary")


def read(sheet: Sheet, question: Question) -> list[Modifier]:
    complex_task = question.approach in ("skilled", "expertise")
    parts = []
    if question.ability:
        score = sheet.abilities.get(question.ability, 10)
        label = f"{question.ability} {score}"
        parts.append(Modifier(f"{label}, halved", (score - 10) // 2) if complex_task else Modifier(label, score - 10))
    if question.skill and question.approach != "raw":
        held = sheet.skills.get(question.skill, 0)
        worth = RANKS.index(held) * int(question.switches["rank-step"]) if isinstance(held, str) else held
        label = f"{question.skill} {held}"
        parts.append(Modifier(f"{label}, doubled", 2 * worth) if complex_task else Modifier(label, worth))
    return parts


RULEBOOK = Rulebook(
    name="expertise",
    formulas=(
        "A = ability score − 10, and P = proficiency: a number, or a rank worth 0 to 4 rank-steps",
        "raw: d20 + A",
        "basic: d20 + P + A",
        "skilled: d20 + 2P + A ÷ 2, rounded down",
        "expertise: 3d6 + 2P + A ÷ 2, rounded down",
        "a technical task allows only skilled and expertise; knowledge adds 2",
    ),
    read=read,
    switches={"partial-success": "on", "help": "2", "rank-step": "2"},
    abilities=AbilityScale(are_scores=True, bounds=None, best_at_least=6),
    ranks=RANKS,
    dcs={"human-limit": 40},
    approaches={
        "basic": Approach(),
        "raw": Approach(),
        "skilled": Approach(technical=True),
        "expertise": Approach(count=3, sides=6, technical=True),
    },
    knowledge=2,
)
