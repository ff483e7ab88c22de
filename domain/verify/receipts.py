"""A player's receipt: what they asked for, on which terms and with which word, and whether the log bears it out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from domain import moves
from domain.checks.throws import end_of_call, end_of_terms, is_known
from domain.log.chain import fingerprint, read_fingerprint, tidy_word
from domain.model import events as e
from domain.model.check import Check
from domain.model.view import Archive
from domain.refusals import bad_input
from domain.terms import Roll
from domain.text import listed
from domain.verify.amendments import amendments_in, came_and_went

Throw = e.CheckRolled | e.CheckRerolled
Correction = Literal["amended", "voided", "restored"]
VerdictName = Literal["confirmed", "changed", "unused", "failed", "unchecked"]

_ASKED = {"": "a plain roll", "+heroic": "a roll with a heroic point", "+reroll": "a reroll"}
"""What a player can ask for, by its mark. The mark follows the id, so a word may hold any character."""
_FORM = re.compile(
    r"(?P<quote>`?)#?(?P<check>[0-9]{1,15})(?P<mark>|\+heroic|\+reroll(?:=[0-9]{1,4}(?:,[0-9]{1,4})*)?):"
    r"[ `]*(?P<fingerprint>[0-9]{1,15}-[0-9a-f]{32})[ `.]*:(?P<word>.*)",
    re.DOTALL | re.IGNORECASE,
)
_BY_THE_RULES = {kind: each.done for kind, each in moves.BY_EVENT.items()} | {e.CheckRestored: "restored"}
_CORRECTIONS: dict[type[e.Event], Correction] = {
    e.CheckAmended: "amended",
    e.CheckVoided: "voided",
    e.CheckRestored: "restored",
}


def _asked(mark: str) -> str:
    kind, _, places = mark.partition("=")
    return _ASKED[kind] + (f" of {'dice' if ',' in places else 'die'} {listed(places.split(','))}" if places else "")


def _reroll_mark(places: Iterable[int]) -> str:
    """One choice of dice has one spelling."""
    return f"+reroll={','.join(map(str, sorted(places)))}".removesuffix("=")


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
        return _asked(self.mark)


class Change(NamedTuple):
    """What the GM did to a roll after its dice: an amendment, a void, or the undo of its reroll."""

    position: int
    what: Correction
    before: str
    after: str | None
    why: str | None

    def __str__(self) -> str:
        results = f"from {self.before} to {self.after}" if self.after else f"at {self.before}"
        return f"{self.what} by the GM {results}" + (f' ("{self.why}")' if self.why else "")


class Verdict(NamedTuple):
    verdict: VerdictName
    reason: str
    position: int | None = None
    """The event whose dice are confirmed."""
    since: tuple[str, ...] = ()
    """What the rules have done to those dice afterwards."""
    changes: tuple[Change, ...] = ()


def receipt_in(text: str) -> Receipt | None:
    """Words may come before it. Its own word runs to the end or, if it is quoted as code, to the closing backtick."""
    if not (found := _FORM.search(text)):
        return None
    word = tidy_word(found["word"].rsplit("`", 1)[0] if found["quote"] else found["word"])
    pin = read_fingerprint(found["fingerprint"])
    mark, _, places = found["mark"].lower().partition("=")
    mark = _reroll_mark(map(int, places.split(","))) if places else mark
    return Receipt(int(found["check"]), mark, *pin, word) if word else None


def read_receipt(text: str) -> Receipt:
    if not (receipt := receipt_in(text)):
        raise bad_input(
            "bad_receipt",
            f'"{text[:80]}" is not a receipt.',
            "write it as CHECK:FINGERPRINT:WORD, with any +heroic, +reroll or +reroll=2,5 after CHECK",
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
        return _reroll_mark(throw.only)
    return "+heroic" if throw.heroic else ""


def _settled_at(check: Check, position: int, kinds: tuple[type[e.Event], ...]) -> int:
    """Where the latest event of these kinds up to a position ends, with the GM's events that belong to it."""
    latest = next(each for each in reversed(check.events) if each.position <= position and isinstance(each, kinds))
    if isinstance(latest, e.CheckCalled):
        return end_of_call(check)
    return end_of_terms(latest) if isinstance(latest, e.CheckAmended) else latest.position


def judge_receipt(receipt: Receipt, check: Check | None, archive: Archive) -> Verdict:
    """What the GM changes once they know the word fails the receipt before the throw, and marks it after."""
    if not check or check.found or check.events[0].position > receipt.position:
        return Verdict("failed", "this log shows no such call by the time of its fingerprint")
    later = [event for event in check.events if event.position > receipt.position]
    kind = e.CheckRerolled if receipt.mark.startswith("+reroll") else e.CheckRolled
    throw = next((event for event in later if isinstance(event, kind)), None)
    if not throw and kind is e.CheckRerolled:
        return Verdict("unused", "no reroll follows its fingerprint")
    if receipt.position < _settled_at(check, receipt.position, (e.CheckCalled, e.CheckAmended)):
        return Verdict("failed", "its fingerprint is from before the terms were complete")
    if not throw:
        fate = "voided, and never rolled" if check.void else "not rolled after its fingerprint"
        return Verdict("failed", f"the check was {fate}")
    undone = came_and_went(check, receipt.position)
    amendments = [each for each in amendments_in(check) if each.position > receipt.position]
    amendments = [each for each in amendments if each.command not in undone]
    if amendments and (first := amendments[0].position) < throw.position:
        return Verdict("failed", f"the check was changed between its fingerprint and its dice, at event {first}")
    if fault := _fault_in_dice(receipt, check, throw):
        return Verdict("failed", fault)
    corrections = {each.position for each in (*amendments, *_taking_back(throw, later))}
    changes = {each.position: _change(check, each, archive) for each in later if each.position in corrections}
    # A boost between a reroll's fingerprint and its dice is as much the GM's choice as one after them.
    since = [event for event in later if event is not throw and type(event) in _BY_THE_RULES]
    steps = {event.position: _play(check, event) for event in since} | {at: str(each) for at, each in changes.items()}
    lost = throw.lost if isinstance(throw, e.CheckRerolled) else None
    reason = f"its word gave the total of {(lost or throw.roll).total}"
    if lost:
        reason += f", and so left the better total of {throw.roll.total}"
    if steps:
        reason += f", which was then {listed(steps[at] for at in sorted(steps))}"
    if undone:
        reason += ", and an amendment since was undone"
    played = tuple(_BY_THE_RULES[type(event)] for event in since)
    return Verdict("changed" if changes else "confirmed", reason, throw.position, played, tuple(changes.values()))


def _taking_back(throw: Throw, later: Sequence[e.Event]) -> Iterator[e.Event]:
    """The void of a throw's roll, and the undo of the throw itself."""
    standing: list[e.Event] = []
    for event in later:
        if isinstance(event, e.CheckRerolled):
            standing.append(event)
        undoes_a_reroll = isinstance(event, e.CheckRestored) and event.undone == "reroll" and standing
        if isinstance(event, e.CheckVoided) or (undoes_a_reroll and standing.pop() is throw):
            yield event


def _result_before(check: Check, event: e.Event) -> str:
    before = check.after(check.events.index(event)).roll
    assert before
    return _result(before)


def _play(check: Check, event: e.RollEvent) -> str:
    """What the rules did to a roll, with its result before and after."""
    how = " for free" if isinstance(event, e.CheckRerolled) and event.free else ""
    return f"{_BY_THE_RULES[type(event)]}{how} from {_result_before(check, event)} to {_result(event.roll)}"


def _change(check: Check, event: e.CheckAmended | e.CheckVoided | e.CheckRestored, archive: Archive) -> Change:
    after = None if isinstance(event, e.CheckVoided) or not event.roll else _result(event.roll)
    why = _public_reason(check, event, archive)
    return Change(event.position, _CORRECTIONS[type(event)], _result_before(check, event), after, why)


def _public_reason(check: Check, event: e.Event, archive: Archive) -> str | None:
    """It is in the event, in the undo that caused it, or with a hidden DC that has been revealed."""
    first = archive.event(event.command)
    hidden = (each for each in check.events if isinstance(each, e.DcHidden) and each.command == event.command)
    opened = (each for each in hidden if each.position in check.opened)
    holders = (event, first if isinstance(first, e.CommandUndone) else None, *opened)
    return next(filter(None, (getattr(each, "why", None) for each in holders)), None)


def _result(roll: Roll) -> str:
    return f"{roll.total} ({roll.result or roll.outcome})" if roll.outcome else str(roll.total)


def _fault_in_dice(receipt: Receipt, check: Check, throw: Throw) -> str | None:
    witness = throw.witness
    if not witness:
        return f"the check was rolled otherwise, on dice that were {throw.roll.origin} and not witnessed"
    if witness.word != receipt.word:
        return "the check was rolled otherwise, with another word"
    if _mark_of(throw) != receipt.mark:
        return f"the check was rolled otherwise, as {_asked(_mark_of(throw))}"
    if witness.position != end_of_call(check):
        return "its dice don't rest on the last event of the call"
    if is_known(check, witness.word, before=throw.position):
        return "its word was known from an earlier roll"
    return None
