"""The messages of a Roll20 archive as the browser drew them."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from domain.imports.finds import FoundDie
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.limits import check_depth
from infrastructure.readers.roll20.rolls import Said, Throw, add_message, note_gm
from infrastructure.readers.values import die, tidy, whole

_ROLLED = '.diceroll, .inlinerollresult:is([title*="basicdiceroll"], [original-title*="basicdiceroll"])'
_NAMES = "caption, .sheet-charname, .sheet-label, .sheet-rollname, .sheet-header, .sheet-title, .sheet-name"
_PRIVATE = re.compile(r"private|whisper|secret|hidden|gmroll")
_SIDES = re.compile(r"\bd(\d+)\b")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_DICE_TERM = re.compile(r"(?<![a-zA-Z])(\d*)(?:[dD](\d+|[fF]|%)|t(?=\[))")
_BONUS = re.compile(r"\([+-]?\d+\)\s*$")
_FATE = {"+": "1", "-": "-1"}


def read_divs(page: str) -> FoundLog:
    check_depth(page)
    reading = FoundLog("Roll20 chat archive")
    messages: dict[str, tuple[LexborNode, LexborNode | None, list[LexborNode]]] = {}
    message = header = None
    # One query in the page's order costs far less than one for each message.
    for node in LexborHTMLParser(page).css(f":is(div.message, span.by, {_ROLLED})"):
        classes = (node.attrs["class"] or "").split()
        if "message" in classes:
            message, rolled = node, list[LexborNode]()
            reading.chat += 1
        elif "by" in classes:
            header = node  # a run of messages from one speaker has only one
        elif message is not None:
            if not rolled:
                messages[message.attrs.get("data-messageid") or f"number {reading.chat}"] = (message, header, rolled)
            rolled.append(node)
    reading.chat -= len(messages)
    for name, parts in messages.items():
        _read_message(name, *parts, reading)
    reading.sort_by_time()
    return reading


def _read_message(
    name: str, message: LexborNode, header: LexborNode | None, rolled: list[LexborNode], reading: FoundLog
) -> None:
    classes = " ".join(word for word in (message.attrs["class"] or "").split() if not word.startswith("player-"))
    by = header.text().strip().removesuffix(":") if header else ""
    # Emotes and descriptions name no one, and a whisper that was sent names who it was for.
    nameless = by.startswith("(To ") or "emote" in classes or "desc" in classes
    speaker = None if nameless else re.sub(r"^\(From (.*)\)$", r"\1", by)
    # Only a /roll names its account, but the name over any message may be a GM's own.
    account = message.attrs.get("data-playerid") or speaker
    note_gm(speaker, account, reading)

    dice = [node for node in rolled if node.tag == "div"]
    throws = [_command(message, dice)] if dice else []
    throws += [_inline(node) for node in rolled if node.tag != "div"]
    named = {"charname" in (node.attrs.get("class") or ""): node for node in reversed(message.css(_NAMES))}
    title, character = _own_words(named.get(False)), _own_words(named.get(True))
    if throws := [throw for throw in throws if throw.dice]:
        said = Said(name, character or speaker, bool(_PRIVATE.search(classes)), title, account=account)
        add_message(said, throws, reading)
    else:
        reading.skip("a roll with no dice", f"message {tidy(name)}")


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
        classes = node.attrs["class"] or ""
        shown = node.css_first(".didroll")
        face = shown.text().strip() if shown else ""
        sides = _SIDES.search(classes)
        size = sides[1] if sides and not (fate and sides[1] == "6") else None
        dice.append(die(size, _FATE.get(face, face), "dropped" not in classes))
    return Throw(tuple(dice), formula, whole(total.text()) if total else None)


def _inline(node: LexborNode) -> Throw:
    """A [[roll]], whose dice are in its tooltip."""
    formula, dice = _tooltip(node.attrs.get("original-title") or node.attrs.get("title") or "")
    cell = node.parent
    row = cell.parent if cell is not None and cell.tag == "td" else None
    label = next(row.iter(), None) if row else None
    field = label.text(deep=False).strip().removesuffix(":") if label else ""
    return Throw(dice, formula, whole(node.text()), field)


@lru_cache(maxsize=4096)
def _tooltip(html: str) -> tuple[str, tuple[FoundDie, ...]]:
    """Reads "Rolling 2d20kh1 + 1d4 = (3+17)+(2)". Only the formula tells the size of each bracket's dice."""
    check_depth(html)
    body = LexborHTMLParser(html).body
    assert body is not None
    formula = body.text().partition("Rolling ")[2].rpartition(" = ")[0]
    groups: list[list[LexborNode]] = []
    for face in body.css(".basicdiceroll"):
        before = face.prev
        if not groups or (before is not None and before.text().endswith("(")):
            groups.append([])
        groups[-1].append(face)
    terms = _DICE_TERM.findall(_LABEL.sub("[]", formula))
    sizes = [sides.replace("%", "100") for count, sides in terms if not count or count.strip("0")]
    if len(sizes) != len(groups):
        sizes = [sizes[0] if len(set(sizes)) == 1 else ""] * len(groups)
    return formula, tuple(
        die(size, _FATE.get(face.text(), face.text()), "dropped" not in (face.attrs["class"] or ""))
        for size, group in zip(sizes, groups, strict=True)
        for face in group
    )
