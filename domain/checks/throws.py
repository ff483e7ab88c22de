"""Where faces come from: letitroll's dice, typed ones, or a key and a player's word."""

from collections.abc import Callable, Sequence

from domain.dice.faces import Given, read_faces
from domain.dice.judge import Source
from domain.hints import consult, without
from domain.log.chain import tidy_word, witnessed_dice
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Draft
from domain.notation.tree import faces_of
from domain.refusals import bad_input, not_allowed
from domain.terms import Roll, Witness
from domain.text import NAME_LIMIT

Judging = Callable[[Source], Roll]
"""Makes a roll from wherever its new faces come."""


def by_chance(draft: Draft) -> Source:
    return lambda sides: (faces_of(sides)[draft.chance.face(len(faces_of(sides))) - 1], "rolled")


def by_witness(key: str, link: bytes, word: str) -> Source:
    draw = witnessed_dice(key, link, word)
    return lambda sides: (faces_of(sides)[draw(len(faces_of(sides))) - 1], "witnessed")


def thrown(draft: Draft, typed: Sequence[int | str], judging: Judging) -> Roll:
    if not typed:
        return judging(by_chance(draft))
    roll = judging(given := Given(read_faces(typed)))
    given.ensure_fit()
    return roll


def _keys_are_used_up(check: Check) -> bool:
    return any(isinstance(each, e.CheckRerolled) and each.witness for each in check.changes)


def can_be_witnessed(check: Check) -> bool:
    return bool(getattr(check.events[0], "seals", ())) and not _keys_are_used_up(check)


def ensure_witnessable(check: Check, word: str | None) -> None:
    if word is None:
        return
    if _keys_are_used_up(check):
        raise not_allowed(
            "keys_used_up",
            f"an earlier reroll of #{check.id} was witnessed, and only one reroll can be.",
            without("word"),
        )
    if not can_be_witnessed(check):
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


def thrown_or_witnessed(
    draft: Draft, check: Check, typed: Sequence[int | str], word: str | None, judging: Judging
) -> tuple[Roll, Witness | None]:
    if word is None:
        return thrown(draft, typed, judging), None
    if typed:
        raise bad_input(
            "dice_and_word",
            "a roll takes typed faces or a player's word, not both.",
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
        return thrown(draft, (), judging), None
    key, pinned = sealed.keys[1 if check.roll else 0], end_of_call(check)
    return judging(by_witness(key, draft.archive.link(pinned), word)), Witness(word, key, pinned)
