"""The file, which has one message on each line."""

import re
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from functools import lru_cache
from heapq import merge
from html import unescape
from operator import itemgetter
from sys import intern

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.imports.finds import Find
from domain.imports.party import is_one_of_several
from domain.patterns import regex
from infrastructure.readers.fantasy_grounds.party import party_in, sheet_named_in
from infrastructure.readers.fantasy_grounds.results import attack_behind, take_result
from infrastructure.readers.fantasy_grounds.rolls import formula_in, roll_in
from infrastructure.readers.fantasy_grounds.speech import GMS_VOICE, line_in
from infrastructure.readers.found_log import FoundLog, Keys, Options
from infrastructure.readers.limits import text_of
from infrastructure.readers.values import tidy_once

_LONGEST_NOTICE = 150
_HEADER = regex(r"<b>(?:Session|Chat log) started at (\d{1,4})([-./])(\d\d?)\2(\d{1,4}) / (\d\d?):(\d\d)[:\d]*</b>")
_FONT = regex(r'<font(?: color="#*(\w*)")?[^<>]*>')
_ROUND = regex(r"\[ROUND (\d{1,4})\]")
_NO_DIE = regex(r"\d*d0\b")
_BREAK = regex(r"<br ?/?>")
_WHOLE_MESSAGES = re.compile(rb".*(?:\n|<br ?/?>)", re.DOTALL)
_SPEAKER = regex(r"(?!\[)((?:[^\[:]|\[[^\]]*\]|:(?! |$))*+):(?: |$)")
_RESULT = regex(r"\[(?:([^=]*)= ?)?(-?\d{1,9})(?:\.\d+)?\]")
_SECRET = regex(r"\[(TOWER|GM)\]")


class _Stretch(Struct):
    """What was rolled between one start of the program and the next."""

    started: datetime | None = None
    time: int | None = None
    day: str | None = None
    start: str = "None"
    """`started` as it goes into the keys of its rolls."""
    finds: list[Find] = []
    lines: list[tuple[int, Find]] = []
    """The chat, each line with the number of rolls before it."""
    name: str = ""
    """Its start, numbered among stretches with the same."""
    messages: int = 0
    round: int | None = None

    def in_order(self) -> list[Find]:
        rolls = ((at + 0.5, find) for at, find in enumerate(self.finds))
        return [find for _, find in merge(rolls, self.lines, key=itemgetter(0))] if self.lines else self.finds


class ChatLog:
    """Takes the file in pieces, as it grows."""

    def __init__(self, options: Options) -> None:
        self._options, self._line = options, 1
        self._keys, self._stretches = Keys(), [_Stretch()]
        self._log = FoundLog("Fantasy Grounds (chatlog.html)", gms={"GM"})
        """All but the finds."""
        self._speakers: set[str] = set()
        self._with_sheets: set[str] = set()
        self._voiced_by_the_gm: set[str] = set()
        self._foreign: str | None = None
        """The words of the last message, if they were in a language that not everyone knows."""

    def take(self, data: bytes) -> int:
        """Gives how many bytes it took. The program may be writing, so the rest can stop even within a letter."""
        whole = _WHOLE_MESSAGES.match(data, 0, data.rfind(b">") + 1)
        lines = text_of(whole[0], self._options.encoding, first_line=self._line).split("\n") if whole else [""]
        for number, line in enumerate([*lines[:-1], *_BREAK.split(lines[-1])], self._line):
            for part in _BREAK.split(line):
                if "<b>" in part and (header := _HEADER.search(part)):
                    self._stretches.append(stretch := _stretch(header))
                    stretch.name = self._keys.numbered(stretch.start)
                if font := _FONT.search(part):
                    self._take_message(part[font.end() :], (font[1] or "").lower(), f"line {number}")
        self._line += len(lines) - 1
        return whole.end() if whole else 0

    def _take_message(self, html: str, colour: str, where: str) -> None:
        words, _, dice = html.partition("</font>")
        # Long lines are prose, which would only fill the caches.
        is_prose = len(words) > _LONGEST_NOTICE
        said, shown = (tidy_once(unescape(words)) or "") if is_prose else _text(words), _text(dice)
        stretch = self._stretches[-1]
        stretch.messages += 1
        if shown:
            self._take_roll(said, shown, where, stretch)
            return
        if marked := _ROUND.match(said):
            stretch.round = int(marked[1])
        elif "->" in said and not _SPEAKER.match(said.partition("->")[0]):
            take_result(said, stretch.finds)
        if not is_prose and (name := sheet_named_in(said)):
            self._with_sheets.add(name)
        if colour == GMS_VOICE:
            self._voiced_by_the_gm.add(said.partition(":")[0])
        if not (self._options.chat and self._take_line(html, colour, stretch)):
            self._log.chat += 1

    def _take_line(self, html: str, colour: str, stretch: _Stretch) -> bool:
        words = tidy_once(" ".join(unescape(html.partition("</font>")[0]).split())) or ""
        line, foreign = line_in(words, colour, self._speakers), self._foreign
        self._foreign = line.said.text if line and line.is_foreign else None
        # Foreign speech may be followed by a copy with no speaker.
        if not line or (foreign and not line.speaker):
            return False
        if line.speaker:
            self._speakers.add(line.speaker)
        key = f"{stretch.name}|{stretch.messages}"
        place, speaker = _place(stretch.start, stretch.time), line.speaker and intern(line.speaker)
        find = Find(key, place, speaker, secret=line.is_foreign, said=line.said)
        stretch.lines.append((len(stretch.finds), find))
        return True

    def _take_roll(self, said: str, shown: str, where: str, stretch: _Stretch) -> None:
        named = _SPEAKER.match(said)
        speaker, words = (named[1].strip() or None, said[named.end() :]) if named else (None, said)
        secret = bool(_SECRET.search(said)) or "->" in (speaker or "")
        result = _RESULT.fullmatch(shown)
        written = (result[1] or "").replace(" ", "") if result else ""
        if result and not _names_dice(written):
            self._log.skip("a number with no dice, such as a result that the GM applied", where, dice=False)
        elif result and (formula := formula_in(written)):
            roll = roll_in(where, words, formula, int(result[2]))
            is_damage = roll.is_damage
            in_round = stretch.round if is_damage or roll.kind == "attack" else None
            roll = replace(roll, time=stretch.time, clock=stretch.day, round=in_round)
            key = self._keys.key(f"{stretch.start}|{said}|{shown}")
            # The option "Show GM rolls" is off by default, and the log doesn't say how it was set.
            find = Find(key, roll, speaker, secret=secret, unseen_if_gms=True)
            stretch.finds.append(replace(find, attack_at=attack_behind(find, stretch.finds)) if is_damage else find)
            if speaker and not secret:
                self._speakers.add(speaker)
        else:
            is_the_gms = secret or not speaker or speaker == "GM" or is_one_of_several(speaker)
            self._log.skip("dice that could not be read", where, secret=is_the_gms, when=stretch.time)

    def results(self) -> int:
        """How many of the messages so far are to be imported, or were skipped."""
        rolls = sum(len(stretch.finds) + len(stretch.lines) for stretch in self._stretches)
        return rolls + sum(each.count for each in self._log.skipped.values())

    def found(self) -> FoundLog:
        log = deepcopy(self._log)
        # A log that was merged from two computers has its stretches out of order.
        for stretch in sorted(self._stretches, key=lambda stretch: stretch.started or datetime.min):
            for find in stretch.in_order():
                log.take(find, find.speaker)
        # The time at which the program started tells sessions apart, but is no roll's own.
        log.name_sessions(self._options.gap)
        log.finds = [
            replace(find, roll=_place(find.roll.where, None) if find.said else replace(find.roll, time=None))
            for find in log.finds
        ]
        log.party = party_in([find for find in log.finds if not find.said], self._with_sheets, self._voiced_by_the_gm)
        return log


def read_chat_log(pieces: Iterable[bytes], options: Options) -> FoundLog:
    """The file is never held whole, so the words of a long chat are in memory only once."""
    chat, rest = ChatLog(options), b""
    for piece in pieces:
        rest += piece
        rest = rest[chat.take(rest) :] if b">" in piece else rest
    return chat.found()


def _stretch(header: re.Match[str]) -> _Stretch:
    first, month, last, hour, minute = map(int, header.group(1, 3, 4, 5, 6))
    year, day = (first, last) if first > 31 else (last, first)
    try:
        started = datetime(year, month, day, hour, minute) if 1970 < year < 2200 else None
    except ValueError:
        started = None
    if not started:
        return _Stretch()
    return _Stretch(started, int(started.timestamp() * 1000), started.date().isoformat(), str(started))


@lru_cache(maxsize=4096)
def _names_dice(formula: str) -> bool:
    return bool(re.search("[a-zA-Z]", _NO_DIE.sub("", formula)))


@lru_cache(maxsize=2)
def _place(where: str, time: int | None) -> FoundRoll:
    """The lines of chat in a stretch share one, so that with their words they take no more memory than rolls."""
    return FoundRoll(where=where, time=time)


@lru_cache(maxsize=8192)
def _text(html: str) -> str:
    return tidy_once(unescape(html)) or ""
