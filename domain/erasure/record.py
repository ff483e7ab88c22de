"""What every erasure has in common: what it may reach, who is told of it, and asking first."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from domain.hints import Step, retry
from domain.model import events as e
from domain.model.view import CampaignView, Draft
from domain.refusals import Refusal, bad_input, final, not_allowed
from domain.text import says

NAMINGS = (e.CharacterAdded, e.CharacterRenamed, e.CharacterRecast)
REACH: dict[e.Erased, tuple[type[e.Event], ...]] = {
    "note": (e.NoteAdded, e.Appealed, e.AppealRuled),
    "character": NAMINGS,
    "player": NAMINGS,
    "import": e.ERASABLE,
    "private": (e.RollImported, e.RollRetold, *NAMINGS),
}
"""The events whose words each kind of erasure may name."""


def is_seen(view: CampaignView, event: e.Event) -> bool:
    """Whether the table has this event, from the start or by a reveal."""
    if not event.is_secret:
        return True
    check = view.find(event.check) if isinstance(event, e.CheckEvent) else None
    return bool(check and event.position in check.opened)


def record_erasure(
    draft: Draft,
    what: e.Erased,
    events: Iterable[e.Event],
    why: str | None,
    undone: int = 0,
    characters: Collection[int] = (),
    sessions: tuple[int, ...] = (),
    opened: Collection[int] | None = None,
    earlier: bool = False,
) -> None:
    """The table is told only of what it had. The rest goes in an event of the GM's.

    A caller who knows the positions that reveals have `opened` saves a look at each secret roll.
    """
    positions: dict[bool, list[int]] = {True: [], False: []}
    remarks: dict[bool, dict[int, str]] = {True: {}, False: {}}
    for event in events:
        is_told = is_seen(draft, event) if opened is None else not event.is_secret or event.position in opened
        positions[is_told].append(event.position)
        if what == "note":
            remarks[is_told][event.first if isinstance(event, e.NoteAdded) else event.position] = e.name_of_remark(
                event
            )

    def record(is_told: bool, cast: Iterable[int], lost: tuple[int, ...]) -> None:
        names = list(remarks[is_told].values()) or ["note"]
        erasure = e.WordsErased(what, tuple(positions[is_told]), why, undone, tuple(sorted(cast)), lost)
        draft.emit(replace(erasure, remark=names[0], notes=len(names), earlier=earlier), secret=not is_told)

    unseen = {who for who in characters if draft.campaign.own(who).unseen}
    if positions[True] or sessions:
        record(True, set(characters) - unseen, sessions)
    if positions[False]:
        record(False, unseen, ())


def ways_to_say(names: Iterable[str]) -> set[str]:
    """People are mostly called by one word of their name. A short word, like "the", is too common to be theirs."""
    return {way for name in names if name for way in (name, *(word for word in name.split() if len(word) > 3))}


def ensure_unsaid(why: str | None, phrases: Iterable[str]) -> None:
    if why and any(says(why, phrase) for phrase in phrases):
        raise bad_input(
            "reason_repeats_the_words",
            "the reason holds the words that you are erasing, and a reason stays in the log for good.",
            "give a reason without them",
        )


def in_format_1(what: str) -> Refusal:
    return final(
        "stored_in_format_1",
        f"{what} was recorded by the first release of letitroll, whose words can't be erased.",
        "only what this release records can be erased",
    )


def ensure_confirmed(yes: bool, goes: str, remarks: Sequence[str] = (), offers: Sequence[Step] = ()) -> None:
    if not yes:
        message = " ".join([f"this erases {goes}, for good.", *remarks])
        raise not_allowed("unconfirmed", message, retry("if you mean that", yes=True), *offers)
