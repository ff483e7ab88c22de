"""The messages of a Roll20 archive as the browser drew them."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from domain.found import FoundDie
from infrastructure.readers.limits import check_depth
from infrastructure.readers.reading import Reading
from infrastructure.readers.roll20.rolls import Said, Throw, add_message
from infrastructure.readers.values import die, tidy, whole

_ROLLED = '.diceroll, .inlinerollresult:is([title*="basicdiceroll"], [original-title*="basicdiceroll"])'
_TITLE = "caption, .sheet-label, .sheet-rollname, .sheet-header, .sheet-title, .sheet-name"
_PRIVATE = re.compile(r"private|whisper|secret|hidden|gmroll")
_SIDES = re.compile(r"\bd(\d+)\b")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_DICE_TERM = re.compile(r"(?<![a-zA-Z])(\d*)(?:[dD](\d+|[fF]|%)|t(?=\[))")
_FATE = {"+": "1", "-": "-1"}


def read_divs(page: str) -> Reading:
    check_depth(page)
    document = LexborHTMLParser(page)
    # One query over the page for each thing costs far less than one for each message.
    headers = {message.mem_id: node for node in document.css("span.by") if (message := _message_of(node))}
    rolled: dict[int, list[LexborNode]] = {}
    for node in document.css(f":is({_ROLLED})"):
        if message := _message_of(node):
            rolled.setdefault(message.mem_id, []).append(node)

    reading = Reading("Roll20 chat archive")
    seen = set()
    header = None
    for message in document.css("div.message[data-messageid]"):
        # A run of messages from one speaker has one header.
        header = headers.get(message.mem_id, header)
        if message.mem_id not in rolled:
            reading.chat += 1
        elif (name := message.attributes["data-messageid"] or "") not in seen:
            seen.add(name)
            _read_message(name, message, header, rolled[message.mem_id], reading)
    reading.sort_by_time()
    return reading


def _message_of(node: LexborNode) -> LexborNode | None:
    above = node.parent
    while above is not None and not (above.tag == "div" and "data-messageid" in above.attrs):
        above = above.parent
    return above


def _read_message(
    name: str, message: LexborNode, header: LexborNode | None, rolled: list[LexborNode], reading: Reading
) -> None:
    classes = " ".join(word for word in (message.attrs["class"] or "").split() if not word.startswith("player-"))
    by = header.text().strip().removesuffix(":") if header else ""
    # Emotes and descriptions name no one, and a whisper that was sent names who it was for.
    nameless = by.startswith("(To ") or "emote" in classes or "desc" in classes
    speaker = None if nameless else re.sub(r"^\(From (.*)\)$", r"\1", by)

    dice = [node for node in rolled if node.tag == "div"]
    throws = [_command(message, dice)] if dice else []
    throws += [_inline(node) for node in rolled if node.tag != "div"]
    title = tidy(_own_words(message.css_first(_TITLE)))
    character = tidy(_own_words(message.css_first(".sheet-charname")))
    if throws := [throw for throw in throws if throw.dice]:
        add_message(Said(name, character or speaker, bool(_PRIVATE.search(classes)), title), throws, reading)
    else:
        reading.skip("a roll with no dice", f"message {tidy(name)}")


def _own_words(node: LexborNode | None) -> str:
    """A sheet's heading without the bonus in brackets that follows it."""
    return re.sub(r"\([+-]?\d+\)\s*$", "", node.text()) if node else ""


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
    label = row.css_first("td") if row else None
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
