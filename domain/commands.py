"""What all commands share. Each front builds its flags, forms and schemas from these declarations."""

from msgspec import Meta, Struct


class Command(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A request to change a campaign."""

    def parts(self) -> tuple["Command", ...]:
        """Itself, and any commands that it holds."""
        return (self,)


def means(description: str, placeholder: str = "") -> Meta:
    return Meta(description=description, title=placeholder or None)
