"""Training: any ability with any skill, and two skills at once."""

from domain.rulebooks.rulebook import Rulebook, ability_and_skill

RULEBOOK = Rulebook(
    name="training",
    formulas=(
        "d20 + ability + training",
        'two skills: the better ("also"), or the first with advantage ("also" and "combine")',
    ),
    read=ability_and_skill,
    combines=True,
)
