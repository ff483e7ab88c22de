"""The messages of a Roll20 archive as the browser drew them."""

from functools import lru_cache

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from domain.notation.tree import FATE
from domain.patterns import regex
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.markup import classes_of, parsed
from infrastructure.readers.roll20 import beacon
from infrastructure.readers.roll20.messages import Edge, Said, add_message, note_gm
from infrastructure.readers.roll20.throws import FATE_FACES, Throw
from infrastructure.readers.values import die, has_d20, tidy, whole

# Half of all inline rolls are plain sums, whose tooltips have no "d" and need no reading.
_INLINE = f':is(.inlinerollresult, {beacon.ROLLED}):is([title*="d" i], [original-title*="d" i])'
_ROLLED = f".diceroll, {_INLINE}, {beacon.ROLL_CARD}"
_NAMES = "caption, .sheet-charname, .sheet-label, .sheet-rollname, .sheet-header, .sheet-title, .sheet-name"
_PRIVATE = regex(r"private|whisper|secret|hidden|gmroll")
_SENDER = regex(r"\(From (.*)\)")
_SIDES = regex(r"\bd(\d+)\b")
_BONUS = regex(r"\([+-]?\d+\)\s*$")


def read_divs(page: str) -> FoundLog:
    log = FoundLog("Roll20 chat archive")
    messages: dict[str, tuple[LexborNode, LexborNode | None, list[LexborNode]]] = {}
    message = header = None
    # One query in the page's order costs far less than one for each message.
    for node in parsed(page).css(f":is(div.message, span.by, {_ROLLED})"):
        role = _role(classes_of(node))
        if role == "message":
            message, rolled = node, list[LexborNode]()
            log.chat += 1
        elif role == "by":
            header = node  # a run of messages from one speaker has only one
        elif message is not None:
            if not rolled:
                messages[message.attrs.get("data-messageid") or f"number {log.chat}"] = (message, header, rolled)
            rolled.append(node)
    log.chat -= len(messages)
    for name, parts in messages.items():
        _read_message(name, *parts, log)
    log.sort_by_time()
    return log


@lru_cache(maxsize=256)
def _role(classes: str) -> str | None:
    return next((role for role in ("message", "by") if role in classes.split()), None)


@lru_cache(maxsize=256)
def _kinds(classes: str) -> str:
    """A message's classes without its player's id, whose letters could spell anything."""
    return " ".join(word for word in classes.split() if not word.startswith("player-"))


def _read_message(
    name: str, message: LexborNode, header: LexborNode | None, rolled: list[LexborNode], log: FoundLog
) -> None:
    classes = _kinds(classes_of(message))
    by = header.text().strip().removesuffix(":") if header else ""
    # Emotes and descriptions name no one, and a whisper that was sent names who it was for.
    nameless = by.startswith("(To ") or "emote" in classes or "desc" in classes
    sender = _SENDER.fullmatch(by)
    speaker = None if nameless else sender[1] if sender else by
    # Only a /roll names its account, but the name over any message may be a GM's own.
    account = message.attrs.get("data-playerid") or speaker
    note_gm(speaker, account, log)

    named = {"charname" in classes_of(node): node for node in reversed(message.css(_NAMES))}
    title, character = _own_words(named.get(False)), _own_words(named.get(True))
    dice = [node for node in rolled if node.tag == "div" and "diceroll" in classes_of(node)]
    cards = [node for node in rolled if node.tag == "rolltemplate"]
    inline = rolled
    if dice or cards:
        inline = [node for node in rolled if node.tag != "rolltemplate" and "diceroll" not in classes_of(node)]
    throws = [_inline(node) for node in inline]
    edge = _paired(message, inline, throws) if len(throws) > 1 else None
    said = Said(name, character or speaker, bool(_PRIVATE.search(classes)), title, account=account, edge=edge)
    if dice:
        throws.insert(0, _command(message, dice))
    add_message(beacon.with_card(said, message) if cards else said, throws, log)


def _own_words(node: LexborNode | None) -> str | None:
    """A sheet's heading without the bonus in brackets that follows it."""
    return tidy(_BONUS.sub("", node.text())) if node else None


def _command(message: LexborNode, nodes: list[LexborNode]) -> Throw:
    """A /roll."""
    said, total = message.css_first(".formula"), message.css_first(".rolled")
    formula = said.text().partition("rolling ")[2] if said else ""
    # A Fate die is drawn as a d6.
    fate = "df" in formula.lower()
    dice = []
    for node in nodes:
        classes = classes_of(node)
        shown = node.css_first(".didroll")
        face = shown.text().strip() if shown else ""
        sides = _SIDES.search(classes)
        size = sides and (FATE if fate and sides[1] == "6" else sides[1])
        dice.append(die(size, FATE_FACES.get(face, face), "dropped" not in classes))
    return Throw(tuple(dice), formula, whole(total.text()) if total else None)


def _inline(node: LexborNode) -> Throw:
    """A [[roll]], whose dice are in its tooltip."""
    cell = node.parent
    row = cell.parent if cell is not None and cell.tag == "td" else None
    label = next(row.iter(), None) if row else None
    return beacon.drawn_throw(node, label.text(deep=False).strip().removesuffix(":") if label else "")


def _paired(message: LexborNode, nodes: list[LexborNode], throws: list[Throw]) -> Edge | None:
    """Name the two d20 rolls that a sheet draws side by side, and tell the edge from the one that it greys out."""
    pair = [at for at, throw in enumerate(throws) if has_d20(throw.dice)]
    if len(pair) != 2 or not message.css_first(".sheet-adv, .sheet-grey"):
        return None
    for at, field in zip(pair, ("r1", "r2"), strict=True):
        throws[at] = replace(throws[at], field=field)
    grey = {node.mem_id for node in message.css(".sheet-grey .inlinerollresult")}
    lit = [throws[at].total or 0 for at in pair if nodes[at].mem_id not in grey]
    low, high = sorted(throws[at].total or 0 for at in pair)
    if low == high or lit == [high]:
        return "advantage"
    return "disadvantage" if lit == [low] else None
