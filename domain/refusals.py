"""The one way in which letitroll says no."""


class Refusal(Exception):
    """A request that changed nothing, with the reason and a next step.

    Where several codes apply, the first of these wins: unknown_name, locked, final, not_allowed,
    no_points, bad_input.
    """

    def __init__(self, code: str, message: str, hint: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.details = details

    def document(self) -> dict[str, object]:
        return {"error": {"code": self.code, "message": self.message, "hint": self.hint, **self.details}}


def bad_input(message: str, hint: str) -> Refusal:
    return Refusal("bad_input", message, hint)


def not_allowed(message: str, hint: str) -> Refusal:
    return Refusal("not_allowed", message, hint)


def final(message: str, hint: str) -> Refusal:
    return Refusal("final", message, hint)


def up_to_the_gm() -> Refusal:
    """All that a player is told when a secret may stand in the way."""
    return not_allowed("that is up to the GM now.", "ask the GM")
