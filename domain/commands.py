"""What all commands share. Each front builds its flags, forms and schemas from these declarations."""

from msgspec import Meta, Struct


class Command(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A request to change a campaign."""

    def parts(self) -> tuple["Command", ...]:
        """Itself, and any commands that it holds."""
        return (self,)

    def campaign_to_make(self) -> str | None:
        """The name of the campaign that it makes, if it acts on none that is there."""
        return None


def means(description: str, placeholder: str = "") -> Meta:
    return Meta(description=description, title=placeholder or None)
