"""A player's receipt: what they asked for, on which terms and with which word, and whether the log bears it out."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain import moves
from domain.checks.secrecy import as_told
from domain.checks.throws import end_of_call, end_of_terms, is_known
from domain.log.chain import fingerprint, read_fingerprint, tidy_word
from domain.model import events as e
from domain.model.check import Check, evolve_check
from domain.model.view import Archive
from domain.refusals import bad_input
from domain.terms import Roll
from domain.text import listed

Throw = e.CheckRolled | e.CheckRerolled

_ASKED = {"": "a plain roll", "+heroic": "a roll with a heroic point", "+reroll": "a reroll"}
"""What a player can ask for, by its mark. The mark follows the id, so a word may hold any character."""
_FORM = re.compile(
    rf"(?P<quote>`?)#?(?P<check>[0-9]{{1,15}})(?P<mark>{'|'.join(map(re.escape, _ASKED))}):"
    r"[ `]*(?P<fingerprint>[0-9]{1,15}-[0-9a-f]{32})[ `.]*:(?P<word>.*)",
    re.DOTALL | re.IGNORECASE,
)
_BY_THE_RULES = {kind: each.done for kind, each in moves.BY_EVENT.items()} | {e.CheckRestored: "restored"}


class Receipt(NamedTuple):
    check: int
    mark: str
    position: int
    fingerprint: str
    word: str

    def __str__(self) -> str:
        return f"{self.check}{self.mark}:{self.fingerprint}:{self.word}"

    @property
    def asked(self) -> str:
        return _ASKED[self.mark]


class Verdict(NamedTuple):
    verdict: Literal["confirmed", "unused", "failed", "unchecked"]
    reason: str
    position: int | None = None
    """The event whose dice are confirmed."""
    since: tuple[str, ...] = ()
    """What the rules have done to those dice afterwards."""


def receipt_in(text: str) -> Receipt | None:
    """Words may come before it. Its own word runs to the end or, if it is quoted as code, to the closing backtick."""
    if not (found := _FORM.search(text)):
        return None
    word = tidy_word(found["word"].rsplit("`", 1)[0] if found["quote"] else found["word"])
    pin = read_fingerprint(found["fingerprint"])
    return Receipt(int(found["check"]), found["mark"].lower(), *pin, word) if word else None


def read_receipt(text: str) -> Receipt:
    if not (receipt := receipt_in(text)):
        raise bad_input(
            "bad_receipt",
            f'"{text[:80]}" is not a receipt.',
            "write it as CHECK:FINGERPRINT:WORD, with +heroic or +reroll after CHECK if you asked for that",
        )
    return receipt


def receipt_for(check: Check, throw: Throw, archive: Archive) -> Receipt:
    """The receipt of a player who saw the check as it stood just before a witnessed throw."""
    assert throw.witness
    position = _settled_at(check, throw.position - 1, (e.CheckCalled, e.CheckAmended, e.RollEvent))
    pinned = fingerprint(position, archive.link(position))
    return Receipt(check.id, _mark_of(throw), position, pinned, throw.witness.word)


def _mark_of(throw: Throw) -> str:
    if isinstance(throw, e.CheckRerolled):
        return "+reroll"
    return "+heroic" if throw.heroic else ""


def _settled_at(check: Check, position: int, kinds: tuple[type[e.Event], ...]) -> int:
    """Where the latest event of these kinds up to a position ends, with the GM's events that belong to it."""
    latest = next(each for each in reversed(check.events) if each.position <= position and isinstance(each, kinds))
    if isinstance(latest, e.CheckCalled):
        return end_of_call(check)
    return end_of_terms(latest) if isinstance(latest, e.CheckAmended) else latest.position


def _came_and_went(check: Check, after: int) -> set[int]:
    """The commands of the amendments since a position that were undone, and of those undos."""
    amendments = {each.position: each for each in check.changes if isinstance(each, e.CheckAmended)}
    undos = [each for each in amendments.values() if each.undoes > after and each.undoes in amendments]
    return {command for undo in undos for command in (undo.command, amendments[undo.undoes].command)}


def _changes(check: Check) -> Iterator[e.Event]:
    """The events that amend the terms or the dice.

    Making a result personal changes neither, and an own roll's first DC or task comes too late to choose its dice.
    """
    stage, hidden = None, None
    for event in check.events:
        if stage and isinstance(event, e.CheckAmended):
            personal = (as_told(replace(stage.call, each=True)), stage.roll)
            # An amendment to a hidden DC looks like no change to the players, but keeps its reason from them.
            is_change = stage.call.each or (event.call, event.roll) != personal or not event.why
            if is_change and not (event.purpose == "completion" and stage.roll):
                yield event
        elif isinstance(event, e.DcHidden):
            if hidden and hidden.dc != event.dc:
                yield event
            hidden = event
        stage = evolve_check(stage, event)


def judge_receipt(receipt: Receipt, check: Check | None) -> Verdict:
    """Each choice that a GM who knows the word could still make fails the receipt."""
    if not check or check.found or check.events[0].position > receipt.position:
        return Verdict("failed", "this log shows no such call by the time of its fingerprint")
    later = [event for event in check.events if event.position > receipt.position]
    kind = e.CheckRerolled if receipt.mark == "+reroll" else e.CheckRolled
    throw = next((event for event in later if isinstance(event, kind)), None)
    if not throw and kind is e.CheckRerolled:
        return Verdict("unused", "no reroll follows its fingerprint")
    if fault := _fault_in_terms(receipt, check):
        return Verdict("failed", fault)
    if not throw:
        return Verdict("failed", "the check was not rolled after its fingerprint")
    if fault := _fault_in_dice(receipt, check, throw):
        return Verdict("failed", fault)
    # A boost between a reroll's fingerprint and its dice is as much the GM's choice as one after them.
    since = [event for event in later if event is not throw and type(event) in _BY_THE_RULES]
    reason = f"its word gave the total of {throw.roll.total}"
    if since:
        reason += f", which was then {listed(_change(check, event) for event in since)}"
    if _came_and_went(check, receipt.position):
        reason += ", and an amendment since was undone"
    return Verdict("confirmed", reason, throw.position, tuple(_BY_THE_RULES[type(event)] for event in since))


def _change(check: Check, event: e.RollEvent) -> str:
    """What the rules did to a roll, with its result before and after."""
    before = check.after(check.events.index(event)).roll
    assert before
    how = " for free" if isinstance(event, e.CheckRerolled) and event.free else ""
    return f"{_BY_THE_RULES[type(event)]}{how} from {_result(before)} to {_result(event.roll)}"


def _result(roll: Roll) -> str:
    return f"{roll.total} ({roll.result or roll.outcome})" if roll.outcome else str(roll.total)


def _fault_in_terms(receipt: Receipt, check: Check) -> str | None:
    if receipt.position < _settled_at(check, receipt.position, (e.CheckCalled, e.CheckAmended)):
        return "its fingerprint is from before the terms were complete"
    if check.void:
        return "the check was voided"
    undone = _came_and_went(check, receipt.position)
    changes = (event for event in _changes(check) if event.position > receipt.position and event.command not in undone)
    if change := next(changes, None):
        return f"the check was changed after its fingerprint, at event {change.position}"
    return None


def _fault_in_dice(receipt: Receipt, check: Check, throw: Throw) -> str | None:
    witness = throw.witness
    if not witness:
        return f"the check was rolled otherwise, on dice that were {throw.roll.origin} and not witnessed"
    if witness.word != receipt.word:
        return "the check was rolled otherwise, with another word"
    if _mark_of(throw) != receipt.mark:
        return f"the check was rolled otherwise, as {_ASKED[_mark_of(throw)]}"
    if witness.position != end_of_call(check):
        return "its dice don't rest on the last event of the call"
    if is_known(check, witness.word, before=throw.position):
        return "its word was known from an earlier roll"
    if isinstance(throw, e.CheckRerolled) and all(each.event != throw for each in check.rerolls):
        return "the reroll was undone"
    return None
