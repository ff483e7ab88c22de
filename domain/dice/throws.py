"""Where faces come from: the product's dice, the table's own, or a key and a player's word."""

from collections.abc import Sequence

from domain.dice.notation import ensure_faces, read_faces
from domain.hints import consult, without
from domain.log.chain import tidy_word, witnessed_faces
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft
from domain.refusals import bad_input, not_allowed
from domain.terms import Origin, Witness
from domain.text import NAME_LIMIT

Thrown = tuple[tuple[int, ...], tuple[Origin, ...]]


def throw(draft: Draft, sizes: Sequence[int], typed: Sequence[int | str]) -> Thrown:
    origin: Origin = "typed" if typed else "rolled"
    faces = read_faces(typed) if typed else tuple(map(draft.chance.face, sizes))
    if typed:
        ensure_faces(faces, sizes)
    return faces, (origin,) * len(faces)


def ensure_witnessable(check: Check, word: str | None) -> None:
    if word is not None and not getattr(check.events[0], "seals", ()):
        raise not_allowed(
            "not_sealed",
            f"#{check.id} was not called ahead of its roll, so no key was sealed for it.",
            without("word"),
            consult("for witnessed dice, call the check first", "call"),
        )


def end_of_terms(event: e.CheckCalled | e.CheckAmended) -> int:
    """A hidden DC and a veiled sheet each follow in an event of the GM's."""
    return event.position + event.call.hide_dc + event.call.veiled


def end_of_call(check: Check) -> int:
    """The position that witnessed dice rest on. Both views can tell it, so it is not the GM's to choose."""
    called = check.events[0]
    visible: int = max(event.position for event in check.events if event.command == called.command)
    return max(visible, end_of_terms(called) + bool(called.seals))


def is_known(check: Check, word: str, before: int) -> bool:
    """Whether an earlier throw of this check has published a word."""
    throws = (event for event in check.events if isinstance(event, e.CheckRolled | e.CheckRerolled))
    return any(each.position < before and each.witness and each.witness.word == word for each in throws)


def read_word(typed: str) -> str:
    if not 0 < len(word := tidy_word(typed)) <= NAME_LIMIT:
        raise bad_input("bad_word", f"a word has 1 to {NAME_LIMIT} characters.", "give any short word")
    return word


def throw_or_witness(
    draft: Draft, check: Check, sizes: Sequence[int], typed: Sequence[int | str], word: str | None
) -> tuple[Thrown, Witness | None]:
    if word is None:
        return throw(draft, sizes, typed), None
    if typed:
        raise bad_input(
            "dice_and_word",
            "the dice come from the faces or from the word, not both.",
            without("dice"),
            without("word"),
        )
    word = read_word(word)
    if is_known(check, word, before=draft.first):
        raise not_allowed(
            "word_used", f"#{check.id} was rolled with that word, so the GM could foresee these dice.", "use a new word"
        )
    if not (sealed := check.latest(e.KeysSealed)):
        # The players' view has no keys, and a decision in it only shows whether the command is allowed.
        return throw(draft, sizes, ()), None
    key, pinned = sealed.keys[1 if check.roll else 0], end_of_call(check)
    faces = witnessed_faces(key, draft.archive.link(pinned), word, sizes)
    origin: Origin = "witnessed"
    return (faces, (origin,) * len(faces)), Witness(word, key, pinned)
