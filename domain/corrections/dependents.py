"""What keeps a command from being taken back: the rolls that took it as given."""

from collections.abc import Iterable

from domain.hints import WHY, run
from domain.model.check import Check
from domain.refusals import not_allowed
from domain.text import listed


def ensure_nothing_depends(rolls: Iterable[Check]) -> None:
    if ids := sorted({check.id for check in rolls}):
        raise not_allowed(
            "later_rolls_depend",
            f"later rolls depend on that command: {listed(f'#{each}' for each in ids)}.",
            run(f"take those back first, starting with #{ids[-1]}", "void", id=ids[-1], why=WHY),
        )
