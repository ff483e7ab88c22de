"""Taking from the players the name of a GM's character whom, it turns out, they never met. The GM keeps it."""

from collections.abc import Collection, Iterable

from domain.erasure.imports import used_by
from domain.erasure.record import NAMINGS
from domain.model import events as e
from domain.model.view import Draft


def met_in(events: Iterable[e.Event], leaving: Collection[int] = ()) -> set[int]:
    """The characters in all that the players still have of these events. `leaving` are about to be erased."""
    met: set[int] = set()
    rolls: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {}
    for event in events:
        if isinstance(event, e.RollImported):
            rolls[event.check] = (event.character, *event.fell), event.targets
        if event.is_secret or event.is_erased or event.position in leaving:
            continue
        for each in e.opened(event) if isinstance(event, e.CheckRevealed) else (event,):
            if isinstance(each, e.RollRetold | e.DiceHidden):
                actors, targets = rolls.get(each.check, ((), ()))
                met.update(actors, () if isinstance(each, e.RollRetold) and each.hides_targets else targets)
            else:
                met.update(each.targets if isinstance(each, e.DcHidden | e.OutcomeShown) else used_by(each))
    return met


def withdraw_names(draft: Draft, characters: Collection[int], why: str | None = None) -> list[str]:
    """Of these characters, those who are the GM's and in nothing that the players have. Gives their names."""
    campaign = draft.campaign
    merged = {campaign.who(who) for who in campaign.merged}
    known = (campaign.characters.get(who) for who in characters if who not in merged)
    if not (cast := {each.id: each for each in known if each and each.npc and not each.unseen}):
        return []
    leaving = {position for each in draft.events if isinstance(each, e.WordsErased) for position in each.events}
    namings: list[e.CharacterEvent] = []

    def every_event() -> Iterable[e.Event]:
        for events in (draft.archive.all_after(0), draft.events):
            for event in events:
                if isinstance(event, NAMINGS) and event.character in cast and not event.is_secret:
                    namings.append(event)
                yield event

    unmet = cast.keys() - met_in(every_event(), leaving)
    # A name that was stored in format 1 can't be erased.
    unmet -= {each.character for each in namings if isinstance(each, e.CharacterAdded) and not each.words_salt}
    if not (ids := tuple(sorted(unmet))):
        return []
    for who in ids:
        draft.emit(e.CharacterAdded(who, cast[who].name, npc=True), secret=True)
    positions = sorted({each.position for each in namings if each.character in unmet and each.words_salt})
    draft.emit(e.WordsErased("private", tuple(positions), why, characters=ids), secret=False)
    return [cast[who].name for who in ids]
