"""The one way in which letitroll says no."""

from collections.abc import Sequence

from domain.hints import ASK_THE_GM, Step, as_steps


class Refusal(Exception):
    """A request that changed nothing: its kind (`code`), the rule that refused it (`reason`), and what to do next.

    Where several codes apply, the first of these wins: unknown_name, locked, final, not_allowed,
    no_points, bad_input.
    """

    def __init__(self, code: str, reason: str, message: str, /, *steps: Step | str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.steps = as_steps(steps)
        self.details = details

    def reworded(self, message: str, /, *steps: Step | str, **details: object) -> "Refusal":
        """The same refusal, from a caller that knows more. Its steps and details are added."""
        return Refusal(self.code, self.reason, message, *self.steps, *steps, **self.details | details)

    def with_steps(self, *steps: Step | str) -> "Refusal":
        """The same refusal, with these steps in place of its own."""
        return Refusal(self.code, self.reason, self.message, *steps, **self.details)

    def document(self, hint: str, steps: Sequence[Step]) -> dict[str, object]:
        """`hint` and `steps` are the next steps as the front gives them."""
        error = {"code": self.code, "reason": self.reason, "message": self.message, "hint": hint, "steps": steps}
        return {"error": error | self.details}


def bad_input(reason: str, message: str, /, *steps: Step | str, **details: object) -> Refusal:
    return Refusal("bad_input", reason, message, *steps, **details)


def not_found(reason: str, message: str, /, *steps: Step | str) -> Refusal:
    """For an id or a number, which has no near spellings to suggest."""
    return Refusal("unknown_name", reason, message, *steps, nearest=[])


def not_allowed(reason: str, message: str, /, *steps: Step | str, **details: object) -> Refusal:
    return Refusal("not_allowed", reason, message, *steps, **details)


def final(reason: str, message: str, /, *steps: Step | str, **details: object) -> Refusal:
    return Refusal("final", reason, message, *steps, **details)


def up_to_the_gm() -> Refusal:
    """All that a player is told when a secret may stand in the way."""
    return not_allowed("up_to_the_gm", "that is up to the GM now.", ASK_THE_GM)
