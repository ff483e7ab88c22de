"""Keeps a score from being taken for a modifier, and the other way round."""

from collections.abc import Mapping

from domain.refusals import bad_input
from domain.rulebooks.rulebook import Rulebook

_LOWEST_BEST_SCORE = 6


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def _as_a_score(ability: str, modifier: int) -> str:
    return f"for a modifier of {modifier:+} the score is usually {ability}={max(10 + 2 * modifier, 1)}"


def ensure_plausible(book: Rulebook, before: Mapping[str, int], after: Mapping[str, int], npc: bool) -> None:
    """Only what a command changes is judged, so that a sheet from before this guard can still be edited."""
    scale, are_scores = book.ability_scale, book.ability_scale.are == "scores"
    changed = {name: value for name, value in after.items() if before.get(name) != value}
    for name, value in changed.items():
        if not scale.least <= value <= scale.most:
            held = f"{book.name} sheets hold {scale.are}, {scale.least} to {scale.most}"
            if value > scale.most and scale.are == "modifiers":
                hint = f"for a score of {value} the modifier is usually {name}={modifier_of(value)}"
                raise bad_input("score_for_modifier", f"{name} {value} looks like a score, and {held}.", hint)
            raise bad_input(
                "ability_out_of_bounds",
                f"{name} can't be {value}: {held}.",
                _as_a_score(name, value)
                if are_scores and value < scale.least
                else f"give {name} a number within these bounds",
            )
    if changed and not npc and are_scores and max(after.values()) < _LOWEST_BEST_SCORE:
        name, value = next(iter(changed.items()))
        raise bad_input(
            "modifiers_for_scores",
            f"abilities that are all under {_LOWEST_BEST_SCORE} look like modifiers, "
            f"and {book.name} sheets hold scores.",
            _as_a_score(name, value),
            "if it really is that low, give one of the higher scores with it",
        )
