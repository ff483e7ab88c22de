"""Keeps a score from being taken for a modifier, and the other way round."""

from collections.abc import Mapping

from domain.refusals import bad_input
from domain.rulebooks.rulebook import Rulebook


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def ensure_plausible(book: Rulebook, before: Mapping[str, int], after: Mapping[str, int], npc: bool) -> None:
    """Only what a command changes is judged, so that a sheet from before this guard can still be edited."""
    scale = book.abilities
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    for name, value in changed.items():
        if scale.bounds and not scale.bounds[0] <= value <= scale.bounds[1]:
            lowest, highest = scale.bounds
            held = f"{book.name} sheets hold {'scores' if scale.are_scores else 'modifiers'}, {lowest} to {highest}"
            if value > highest and not scale.are_scores:
                hint = f"for a score of {value} the modifier is usually {name}={modifier_of(value)}"
                raise bad_input("score_for_modifier", f"{name} {value} looks like a score, and {held}.", hint)
            raise bad_input(
                "ability_out_of_bounds",
                f"{name} can't be {value}: {held}.",
                f"give {name} a number within these bounds",
            )
    if changed and not npc and scale.best_at_least and max(after.values()) < scale.best_at_least:
        name, value = next(iter(changed.items()))
        raise bad_input(
            "modifiers_for_scores",
            f"abilities that are all under {scale.best_at_least} look like modifiers, "
            f"and {book.name} sheets hold scores.",
            f"for a modifier of {value:+} the score is usually {name}={max(10 + 2 * value, 1)}",
            "if it really is that low, give one of the higher scores with it",
        )
