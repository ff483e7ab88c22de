"""Fantasy Grounds' chatlog.html, from Classic and from Unity: one message on each line."""

import re
from copy import deepcopy
from datetime import datetime
from html import unescape

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie, FoundRoll
from domain.imports.finds import Find, GmOnly
from infrastructure.readers.found_log import FoundLog, Keys, Options
from infrastructure.readers.limits import text_of
from infrastructure.readers.values import Kind, Outcome, tidy

MAX_DICE = 200
"""A larger pool keeps only its formula and total, since a few characters can name millions of dice."""

_HEADER = re.compile(
    r"<b>(?:Session|Chat log) started at (\d{1,4})([-./])(\d\d?)\2(\d{1,4}) / (\d\d?):(\d\d)[:\d]*</b>"
)
_FONT = re.compile(r"<font[^<>]*>")
_BREAK = re.compile(r"<br ?/?>")
_WHOLE_MESSAGES = re.compile(rb".*(?:\n|<br ?/?>)", re.DOTALL)
_SPEAKER = re.compile(r"(?!\[)((?:[^\[:]|\[[^\]]*\]|:(?! |$))*+):(?: |$)")
_TAG = re.compile(r"\[([^\[\]]*)\]")
_RESULT = re.compile(r"\[(?:([^=]*)= ?)?(-?\d{1,9})(?:\.\d+)?\]")
# The letter is the die's colour. A green d20 is advantage and a red one disadvantage.
_TERM = re.compile(
    r"(?P<sign>^|[+-])"
    r"(?:(?P<count>\d{0,9})[a-z](?P<sides>[1-9]\d{0,3}|F)(?P<rule>[a-z!][a-z!\d]*)?|(?P<number>\d{1,9}))"
)
_COLOUR = re.compile(r"((?:^|[+-])\d*)[a-z]")
_BEST_OR_WORST = re.compile(r"[gr]20\b")
_DROPPED = re.compile(r"\[DROPPED ([1-9]|1\d|20)\]")
_DC = re.compile(r"[(\[]vs\.? DC (\d{1,4})[)\]]")
_VERDICT = re.compile(r"\[?(Attack|Save|Concentration)\b.*?\[(-?\d{1,9})\]")
_ACTION = re.compile(r"[A-Z]+")
_ACTIONS: dict[str, tuple[Kind, str]] = {
    "SKILL": ("check", "{}"),
    "CHECK": ("check", "{}"),
    "SAVE": ("save", "{}"),
    "ATTACK": ("attack", "{}"),
    "INIT": ("check", "Initiative {}"),
    "DEATH": ("save", "Death {}"),
    "CONCENTRATION": ("save", "Concentration {}"),
    "DAMAGE": ("dice", "{} damage"),
    "HEAL": ("dice", "{} healing"),
    "RECOVERY": ("dice", "Recovery {}"),
    "TABLE": ("dice", "{} table"),
}
_OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("SUCCESS", "CRITICAL SUCCESS", "HIT", "CRITICAL HIT", "AUTOMATIC HIT"), "success"),
    **dict.fromkeys(("FAILURE", "CRITICAL FAILURE", "MISS", "AUTOMATIC MISS"), "failure"),
}
_REMARKS = re.compile(r"ADV|DIS|MANUAL ROLL|CRITICAL.*|AUTOMATIC .*")
_SECRET = re.compile(r"\[(TOWER|GM)\]")
_VERDICT_WITHIN = 20


class _Stretch(Struct):
    """What was rolled between one start of the program and the next."""

    started: datetime | None = None
    finds: list[Find] = []


class ChatLog:
    """Takes the file in pieces, as it grows."""

    def __init__(self, options: Options) -> None:
        self._options, self._line = options, 1
        self._keys, self._stretches = Keys(), [_Stretch()]
        self._log = FoundLog("Fantasy Grounds (chatlog.html)", gms={"GM"})
        """All but the finds."""

    def take(self, data: bytes) -> int:
        """Gives how many bytes it took. The program may be writing, so the rest can stop even within a letter."""
        whole = _WHOLE_MESSAGES.match(data, 0, data.rfind(b">") + 1)
        lines = text_of(whole[0], self._options.encoding).split("\n") if whole else [""]
        for number, line in enumerate([*lines[:-1], *_BREAK.split(lines[-1])], self._line):
            for part in _BREAK.split(line):
                if header := _HEADER.search(part):
                    self._stretches.append(_Stretch(_started(header)))
                elif font := _FONT.search(part):
                    _read_message(part[font.end() :], f"line {number}", self._stretches[-1], self._keys, self._log)
        self._line += len(lines) - 1
        return whole.end() if whole else 0

    def results(self) -> int:
        """How many of the messages so far are more than chat."""
        rolls = sum(len(stretch.finds) for stretch in self._stretches)
        return rolls + sum(each.count for each in self._log.skipped.values())

    def found(self) -> FoundLog:
        log = deepcopy(self._log)
        # A log that was merged from two computers has its stretches out of order.
        for stretch in sorted(self._stretches, key=lambda stretch: stretch.started or datetime.min):
            for find in stretch.finds:
                log.take(find, find.speaker)
        # The time at which the program started tells sessions apart, but is no roll's own.
        log.name_sessions(self._options.gap)
        log.finds = [replace(find, roll=replace(find.roll, time=None)) for find in log.finds]
        if public := sum(not find.secret for find in log.finds):
            log.assume("seen by the players, since the log marks only the dice tower's rolls as hidden", public)
        return log


def read_chat_log(data: bytes, options: Options) -> FoundLog:
    chat = ChatLog(options)
    chat.take(data)
    return chat.found()


def _started(header: re.Match[str]) -> datetime | None:
    first, month, last, hour, minute = map(int, header.group(1, 3, 4, 5, 6))
    year, day = (first, last) if first > 31 else (last, first)
    try:
        return datetime(year, month, day, hour, minute) if 1970 < year < 2200 else None
    except ValueError:
        return None


def _moment(started: datetime | None) -> int | None:
    return int(started.timestamp() * 1000) if started else None


def _read_message(html: str, where: str, stretch: _Stretch, keys: Keys, log: FoundLog) -> None:
    said, _, shown = (tidy(unescape(part)) or "" for part in html.partition("</font>"))
    if not shown:
        _take_verdict(said, stretch.finds)
        log.chat += 1
        return
    named = _SPEAKER.match(said)
    speaker, words = (named[1].strip() or None, said[named.end() :]) if named else (None, said)
    secret = bool(_SECRET.search(said)) or "->" in (speaker or "")
    result = _RESULT.fullmatch(shown)
    formula = (result[1] or "").replace(" ", "") if result else ""
    if result and not re.search("[a-zA-Z]", formula):
        log.skip("a number with no dice, such as a result that the GM applied", where, dice=False)
    elif result and not _TERM.sub("", formula):
        roll = _roll(where, words, formula, int(result[2]), stretch.started)
        key = keys.key(f"{stretch.started}|{said}|{shown}")
        stretch.finds.append(Find(key, roll, speaker, secret=secret))
    else:
        log.skip("dice that could not be read", where, secret=secret, when=_moment(stretch.started))


def _roll(where: str, words: str, formula: str, total: int, started: datetime | None) -> FoundRoll:
    tags = _TAG.findall(words)
    terms = list(_TERM.finditer(formula))
    modifier = sum(int(term["sign"] + term["number"]) for term in terms if term["number"])
    pools = [term for term in terms if term["sides"]]
    dice = _dice(pools, total - modifier)
    has_one_d20 = sum(die.sides == 20 for die in dice) == 1
    dropped = _DROPPED.search(words)
    if has_one_d20 and (dropped or _BEST_OR_WORST.search(formula)):
        dice.append(FoundDie(20, int(dropped[1]) if dropped else None, kept=False))

    actions = (_ACTIONS.get(found[0]) for found in map(_ACTION.match, tags) if found)
    kind, title = next(filter(None, actions), ("check" if has_one_d20 else "dice", "{}"))
    dc = _DC.search(words)
    return FoundRoll(
        where=where,
        kind=kind,
        what=tidy(title.format(_TAG.sub("", _DC.sub("", words)))),
        formula=_COLOUR.sub(r"\1d", formula),
        dice=tuple(dice),
        modifiers=(("", modifier),) if modifier else (),
        total=total,
        dc=int(dc[1]) if dc else None,
        outcome=_outcome(tags),
        note=", ".join(filter(_REMARKS.fullmatch, tags)).lower() or None,
        time=_moment(started),
        clock=started.date().isoformat() if started else None,
    )


def _dice(pools: list[re.Match[str]], rolled: int) -> list[FoundDie]:
    """The log has only the total, so a face is known where one plain die was thrown alone."""
    counts = [int(pool["count"] or 1) for pool in pools]
    if sum(counts) > MAX_DICE:
        return []
    sizes = [None if pool["sides"] == "F" else int(pool["sides"]) for pool in pools]
    if counts == [1] and not pools[0]["rule"]:
        face = -rolled if pools[0]["sign"] == "-" else rolled
        return [FoundDie(sizes[0], face if 1 <= face <= (sizes[0] or 0) else None)]
    return [FoundDie(size, None) for size, count in zip(sizes, counts, strict=True) for _ in range(count)]


def _outcome(tags: list[str]) -> Outcome | None:
    return next(filter(None, map(_OUTCOMES.get, tags)), None)


def _take_verdict(said: str, finds: list[Find]) -> None:
    """A line such as "Save [14][vs. DC 13] -> [for Mira] [SUCCESS]" judges a recent roll with that total."""
    before, arrow, after = said.partition("->")
    verdict = _VERDICT.match(before) if arrow else None
    tags = _TAG.findall(after)
    if not verdict or _SPEAKER.match(before) or not (outcome := _outcome(tags)):
        return
    wanted = ("attack" if verdict[1] == "Attack" else "save", int(verdict[2]))
    saver = next((tag.removeprefix("for ") for tag in tags if tag.startswith("for ")), None)
    for at in reversed(range(len(finds))[-_VERDICT_WITHIN:]):
        find = finds[at]
        if (find.roll.kind, find.roll.total) == wanted and saver in (None, find.speaker):
            # The log doesn't say who saw this line, so its DC is the GM's.
            dc = _DC.search(before)
            withheld = GmOnly(dc=int(dc[1])) if dc and find.roll.dc is None else None
            if not find.roll.outcome:
                finds[at] = replace(find, roll=replace(find.roll, outcome=outcome), withheld=withheld)
            return
