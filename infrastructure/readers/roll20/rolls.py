"""What the two forms of a Roll20 archive share: ids, names, formulas and sheet templates."""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.imports.finds import Find, FoundDie, FoundRoll
from infrastructure.readers.found_log import FoundLog, Keys
from infrastructure.readers.values import Modifiers, explained, has_d20, kind_named, moment, spelled, tidy

_ID_DIGITS = {
    digit: value for value, digit in enumerate("-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz")
}
_TERM = re.compile(r"\[[^\[\]]*\]|([+-])\s*\(?\s*([+-]?\d{1,9})(?![\d.dD])\s*\)?\s*(?:\[([^\[\]]*)\])?")
_DAMAGE = re.compile(r"dmg|damage|^crit\d", re.IGNORECASE)
_SPARE = re.compile(r"crit|^r2$|^roll2$", re.IGNORECASE)
_PLAIN_FIELD = re.compile(r"(r|roll|check|result)\d*", re.IGNORECASE)


class Throw(NamedTuple):
    dice: tuple[FoundDie, ...]
    formula: str | None
    total: int | None
    field: str = ""
    """The row of the sheet's template in which it stands."""
    signature: str | None = None


class Said(NamedTuple):
    """One message, apart from its rolls."""

    id: str
    speaker: str | None
    secret: bool
    title: str | None = None
    hint: str = ""
    """The template's own word for the kind of roll."""
    time: int | None = None
    account: str | None = None


def add_message(said: Said, throws: list[Throw], reading: FoundLog) -> None:
    where = f"message {tidy(said.id)}"
    time = said.time or _time_in(said.id)
    speaker = tidy(said.speaker and said.speaker.strip().removesuffix("(GM)"))
    keys = Keys()
    for throw in throws:
        what, spare = _purpose(said.title, throw.field)
        roll = FoundRoll(
            where=where,
            kind=kind_named(f"{said.hint} {what}") if has_d20(throw.dice) else "dice",
            what=what,
            formula=tidy(throw.formula),
            dice=throw.dice,
            modifiers=explained(_modifiers(throw.formula or ""), throw.dice, throw.total),
            total=throw.total,
            note=spare,
            time=time,
            signature=throw.signature,
        )
        find = Find(keys.key(f"{said.id} {spelled(throw.dice)}"), roll, speaker, secret=said.secret)
        reading.take(find, said.account)


def note_gm(name: str | None, account: str | None, reading: FoundLog) -> None:
    if name and account and name.strip().endswith("(GM)"):
        reading.gms.add(account)


def _time_in(message_id: str) -> int | None:
    """An id opens with its time. The stamp on the page is local, and often has no date or is left out."""
    if len(message_id) != 20 or not _ID_DIGITS.keys() >= set(message_id):
        return None
    milliseconds = 0
    for digit in message_id[:8]:
        milliseconds = milliseconds * 64 + _ID_DIGITS[digit]
    return moment(milliseconds)


@lru_cache(maxsize=4096)
def _purpose(title: str | None, field: str) -> tuple[str | None, str | None]:
    """What a roll in a template was for, and a note if it is a spare one."""
    if _DAMAGE.search(field):
        what = f"{title or ''} damage"
    elif title and field and not (_PLAIN_FIELD.fullmatch(field) or _SPARE.search(field)):
        what = f"{title}: {field}"
    else:
        what = title or ("" if _PLAIN_FIELD.fullmatch(field) else field)
    spare = f"the sheet rolls {field} whether or not it is needed" if _SPARE.search(field) else None
    return tidy(what), tidy(spare)


@lru_cache(maxsize=4096)
def _modifiers(formula: str) -> Modifiers:
    terms = [(tidy(label) or "", int(sign + "1") * int(n)) for sign, n, label in _TERM.findall(f"+{formula}") if sign]
    return tuple(term for term in terms if term[1])
