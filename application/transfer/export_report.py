"""What an export wrote."""

from msgspec import UNSET, Struct, UnsetType

from application.scope import ViewName


class Exported(Struct):
    campaign: str
    format: str
    view: ViewName
    # Only of the log or a recap.
    session: int | UnsetType | None = UNSET
    fingerprint: str | UnsetType = UNSET
    # Only of a party: how many characters.
    exported: int | UnsetType = UNSET
    # Only if it went to a file.
    file: str | UnsetType = UNSET
    bytes: int | UnsetType = UNSET
