"""What the two forms of a Roll20 archive share: ids, names, and the rolls that a sheet's template makes one."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.imports.finds import Find
from domain.patterns import regex
from infrastructure.readers.formulas import worked_out
from infrastructure.readers.found_log import FoundLog, Keys
from infrastructure.readers.roll20.throws import Throw
from infrastructure.readers.values import UNREADABLE_ROLL, has_d20, kind_named, moment, spelled, tidy

Edge = Literal["advantage", "disadvantage", "normal"]

SAVE_PAGE = 'open the chat archive, choose "Show on One Page", let it load, and save the page from the browser'

# Any other type, known today or not, was not shown to the whole table.
_PUBLIC = ("general", "rollresult", "emote", "desc", "advancedroll")
_ID_DIGITS = {
    digit: value for value, digit in enumerate("-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz")
}
_DAMAGE = regex(r"dmg|damage|^crit\d", re.IGNORECASE)
_SPARE = regex(r"crit|^r2$|^roll2$", re.IGNORECASE)
_PLAIN_FIELD = regex(r"(r|roll|check|result)\d*", re.IGNORECASE)
_PAIRS = (("r1", "r2"), ("roll1", "roll2"), ("roll", "roll2"), ("attack1", "attack2"), ("attack", "attack2"))


class Said(Struct, frozen=True, gc=False):
    """One message, apart from its rolls."""

    id: str
    speaker: str | None
    secret: bool
    title: str | None = None
    hint: str = ""
    """The template's own word for the kind of roll."""
    time: int | None = None
    account: str | None = None
    edge: Edge | None = None
    """Which of the template's two d20 rolls counts."""
    total: int | None = None
    """The total of a card whose rolls are all parts of one."""
    shows_dice: bool = False
    is_command: bool = False
    """It is a /roll, even if only of a number."""


def add_message(said: Said, throws: list[Throw], log: FoundLog) -> None:
    where = f"message {tidy(said.id)}"
    # Keys are given before any rolls are joined, so that they don't depend on how a template is understood.
    keys = Keys()
    rolled = {keys.key(f"{said.id} {each.known_as or spelled(each.dice)}"): each for each in throws if each.dice}
    if any(each.unread for each in throws) or (said.shows_dice and not rolled):
        log.skip(UNREADABLE_ROLL, where, secret=said.secret, when=said.time or time_in(said.id))
    elif not rolled and said.is_command:
        log.skip("a roll with no dice", where, dice=False)
    elif not rolled:
        log.chat += 1
    if said.edge:
        _join_pair(rolled, said.edge)
    if said.total is not None and rolled:
        rolled = _as_one(rolled, said.total)
    speaker = tidy(said.speaker and said.speaker.strip().removesuffix("(GM)"))
    for key, throw in rolled.items():
        log.take(Find(key, _roll(said, throw, where, log), speaker, secret=said.secret), said.account)


def _roll(said: Said, throw: Throw, where: str, log: FoundLog) -> FoundRoll:
    what, spare = _purpose(said.title, throw.field)
    if spare:
        log.assume("that a sheet's spare dice were used, since the archive doesn't say")
    working = worked_out(throw.formula, throw.dice, throw.total)
    return FoundRoll(
        where=where,
        kind=kind_named(f"{said.hint} {what}") if has_d20(throw.dice) else "dice",
        what=what,
        formula=tidy(throw.formula),
        dice=working.dice,
        counts=working.counts,
        modifiers=working.modifiers,
        doubled=working.doubled,
        total=throw.total,
        note=spare,
        time=said.time or time_in(said.id),
        signature=throw.signature,
    )


def _join_pair(rolled: dict[str, Throw], edge: Edge) -> None:
    """Make one check of a template's two d20 rolls."""
    keys = {throw.field: key for key, throw in rolled.items() if has_d20(throw.dice)}
    for fields in _PAIRS:
        if all(field in keys for field in fields):
            pair = [keys.pop(field) for field in fields]
            choose = max if edge == "advantage" else min
            kept = pair[0] if edge == "normal" else choose(pair, key=lambda key: rolled[key].total or 0)
            dice = [die if key == kept else replace(die, kept=False) for key in pair for die in rolled[key].dice]
            rolled[pair[0]] = replace(rolled[kept], dice=tuple(dice), field=fields[0])
            del rolled[pair[1]]


def _as_one(rolled: dict[str, Throw], total: int) -> dict[str, Throw]:
    """A card's d20 and the bonus dice beside it. With two d20 rolls, its total can't be told to be either's."""
    throws = list(rolled.values())
    if sum(has_d20(throw.dice) for throw in throws) > 1:
        return rolled
    dice = tuple(die for throw in throws for die in throw.dice)
    formula = " + ".join(throw.formula for throw in throws if throw.formula)
    return {next(iter(rolled)): replace(throws[0], dice=dice, formula=formula, total=total)}


def is_secret(message: object) -> bool:
    """Of a message in an archive's data."""
    if not isinstance(message, dict):
        return True
    hidden = message.get("secret") or message.get("whisper") or (message.get("secrecy") or "public") != "public"
    return bool(hidden) or message.get("type") not in _PUBLIC


def note_gm(name: str | None, account: str | None, log: FoundLog) -> None:
    if name and account and name.strip().endswith("(GM)"):
        log.gms.add(account)


def time_in(message_id: str) -> int | None:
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
