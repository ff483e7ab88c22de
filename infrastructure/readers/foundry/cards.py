"""The rolls that a message's HTML draws. Many systems and modules keep no other record of them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from domain.patterns import regex
from infrastructure.readers.formulas import formula_of, worked_out
from infrastructure.readers.foundry.dice import DieResult, throw_of
from infrastructure.readers.foundry.flavor import GM_ONLY, may_hide
from infrastructure.readers.foundry.message import words
from infrastructure.readers.markup import classes_of, parsed, text_at
from infrastructure.readers.values import die, has_d20, tidy, whole

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_PARTS = ":is(.dice-rolls > li, .die, .roll, .dice, .dice-formula, .dice-total)"
_MARKS = regex(r"""d(?:ice-total|ice-formula|ie|\d(?<=["' ]d\d))""")
"""What a card that draws dice holds. All start with one letter, which makes one quick pass over a long card."""
_DRAWS_A_DIE = regex(r"""class=["'](?:[^"'<>]{0,80} )?d\d{1,3}["' ]""")
_SIDES = regex(r"(?<![\w-])d(\d+)(?![\w-])")
_DROPPED = regex(r"\b(discarded|rerolled|ignored)\b")
_AWARD = regex(r"xp\b|experience|award|reward|currency|loot", re.IGNORECASE)
_PURPOSE = regex(r"attack|damage|midi-qol-saves")
_ESCAPES = [(f"%{ord(mark):X}", mark) for mark in '":,{}[] ']
_BLOCK_DEPTH = 12
"""How far above a die its roll's own element is looked for."""


class Page:
    """A message's HTML. Most needn't be parsed, and none more than once."""

    __slots__ = ("_hidden", "_parsed", "html")

    def __init__(self, html: str) -> None:
        self.html = html
        self._parsed: LexborHTMLParser | None = None
        self._hidden: set[int] | None = None

    def whole(self) -> "LexborHTMLParser":
        if self._parsed is None:
            self._parsed = parsed(self.html)
        return self._parsed

    def hidden(self) -> set[int]:
        """Every element that the players don't see."""
        if self._hidden is None:
            self._hidden = set()
            for part in self.whole().css(GM_ONLY) if may_hide(self.html) else ():
                if part.mem_id not in self._hidden:
                    self._hidden.update([part.mem_id], (node.mem_id for node in part.css("*")))
        return self._hidden


class _Block(Struct, frozen=True):
    """The elements that draw one roll."""

    node: "LexborNode"
    faces: list["LexborNode"]
    formulas: list["LexborNode"]
    totals: list["LexborNode"]


def read_card(page: Page, stored: list[DieResult]) -> tuple[list[DieResult], bool]:
    """The rolls that are only in the HTML, and whether it shows one whose faces are missing or are no numbers.

    The stored rolls that it hides from the players are marked so.
    """
    if not _may_tell(page.html, bool(stored)):
        return [], False
    blocks = _blocks(page.whole())
    drawn = [_drawn(block, page.hidden()) for block in blocks]
    new = [throw for throw in _without_copies(drawn, stored) if throw.dice]
    own = [throw for throw in drawn if throw.kind != "save"]
    # A card that hides every total, and draws no faces to tell them by, hides all its rolls.
    if own and all(throw.secret and not throw.dice for throw in own):
        for throw in stored:
            throw.secret = True
    read = [throw for throw in new if all(each.face is not None for each in throw.dice)]
    # If the message has stored rolls, unreadable HTML dice are taken to show those, and are not reported.
    if stored:
        return read, False
    faceless = any(map(_lacks_faces, drawn, blocks))
    return read, len(read) < len(new) or faceless or _shows_a_roll(page.whole(), drawn)


@lru_cache(maxsize=256)
def _may_tell(content: str, has_stored: bool) -> bool:
    """Most messages can be passed over without parsing them. An item's card is the same each time that it is used."""
    if "dice-rolls" in content:
        return True
    marks = set(_MARKS.findall(content))
    if "die" in marks and ("roll die" in content or 'class="die ' in content):
        return True
    if any(mark[1].isdigit() for mark in marks) and _DRAWS_A_DIE.search(content):
        return True
    has_sum = "dice-total" in marks or "dice-formula" in marks
    if has_stored:
        return has_sum and may_hide(content)
    return has_sum or "roll-card" in content or 0 < content.count("inline-result") > content.count("data-roll=")


def above(node: "LexborNode") -> Iterator["LexborNode"]:
    """The element and those around it, innermost first."""
    for _ in range(_BLOCK_DEPTH):
        yield node
        if (parent := node.parent) is None or parent.tag == "html":
            return
        node = parent


def _blocks(page: "LexborHTMLParser") -> list[_Block]:
    blocks: dict[int, _Block] = {}
    owners: dict[int, LexborNode] = {}
    for node in page.css(_PARTS):
        classes = classes_of(node).split()
        if not _is_a_part(node, classes):
            continue
        parent = node.parent or node
        owner = _owner(parent, owners) if "dice-roll" not in classes else node
        block = blocks.setdefault(owner.mem_id, _Block(owner, [], [], []))
        if "dice-formula" in classes:
            block.formulas.append(node)
        elif "dice-total" in classes:
            block.totals.append(node)
        elif "die" in classes or _SIDES.search(classes_of(node)) or "dice-rolls" in classes_of(parent):
            block.faces.append(node)
    return [block for block in blocks.values() if block.faces or block.formulas or block.totals]


def _owner(parent: "LexborNode", known: dict[int, "LexborNode"]) -> "LexborNode":
    """The element that holds a whole roll. The formula may stand outside a .dice-result, so .dice-roll is preferred."""
    if (owner := known.get(parent.mem_id)) is None:
        node: LexborNode | None = parent
        for _ in range(_BLOCK_DEPTH - 1):
            if node is None or node.tag == "html":
                break
            if "dice-r" in (classes := classes_of(node)):
                if "dice-roll" in classes.split():
                    owner = node
                    break
                if owner is None and "dice-result" in classes.split():
                    owner = node
            node = node.parent
        owner = known[parent.mem_id] = owner or parent
    return owner


def _is_a_part(node: "LexborNode", classes: list[str]) -> bool:
    """Outside Foundry's own list, the same classes are also on buttons and boxes, so a die must show its face."""
    if node.tag == "li" or "dice-formula" in classes or "dice-total" in classes or {"roll", "die"} <= set(classes):
        return True
    return bool(_SIDES.search(classes_of(node))) and node.text(deep=False).strip().isdecimal()


def _drawn(block: _Block, hidden: set[int]) -> DieResult:
    formula = tidy(block.formulas[0].text()) if block.formulas else None
    dice = [_die(face, formula) for face in block.faces]
    totals = [node for node in block.totals if "ignored" not in classes_of(node)]
    d20s = [at for at, each in enumerate(dice) if each.sides == 20]
    if len(block.totals) == len(d20s) > 1:  # Better Rolls draws a total for each d20, and greys out the unused
        for at, node in zip(d20s, block.totals, strict=True):
            dice[at] = replace(dice[at], kept="ignored" not in classes_of(node))
    total = whole(totals[0].text()) if len(totals) == 1 else None
    working = worked_out(formula, tuple(dice), total)
    throw = DieResult(working.dice, formula, working.modifiers, total, counts=working.counts)
    throw.doubled = working.doubled
    throw.dice_hidden = any(node.mem_id in hidden for node in (*block.faces, *block.formulas))
    throw.secret = any(node.mem_id in hidden for node in block.totals) or (throw.dice_hidden and total is None)
    _set_purpose(throw, block.node)
    return throw


def _die(face: "LexborNode", formula: str | None) -> FoundDie:
    classes = classes_of(face)
    named = _SIDES.search(classes)
    sizes = {whole(named[1])} if named else {term.sides for term in formula_of(formula or "").terms}
    shown = face.text().strip()
    if "fatedie" in classes:
        return die(FATE, {"+": "1", "-": "-1", "": "0"}.get(shown, shown), not _DROPPED.search(classes))
    return die(sizes.pop() if len(sizes) == 1 else None, shown, not _DROPPED.search(classes))


def _set_purpose(throw: DieResult, node: "LexborNode") -> None:
    purpose = next((found[0] for each in above(node) if (found := _PURPOSE.search(classes_of(each)))), "")
    if purpose == "midi-qol-saves":
        # These are the targets' saves, on the card of whoever forced them.
        throw.speaker, throw.what, throw.kind = next(filter(None, map(_saver, above(node))), None), "Save", "save"
        throw.secret = throw.may_be_a_copy = True
    elif purpose == "attack" and has_d20(throw.dice):
        throw.kind = "attack"
    throw.is_damage |= purpose == "damage"


def _saver(row: "LexborNode") -> str | None:
    """The element of a name may hold it twice, for the GM and for the players, and the whole roll as its tooltip."""
    if (named := row.css_first(".midi-qol-target-name, .midi-qol-save-name")) is None:
        return None
    return tidy(text_at(named, ".midi-qol-gmTokenName, .midi-qol-target-npc-GM, a") or named.text(deep=False))


def _without_copies(drawn: list[DieResult], stored: list[DieResult]) -> list[DieResult]:
    """Leave out the HTML rolls that only show a stored one. What the HTML hides is then hidden in the stored roll."""
    if not stored:
        return drawn
    unmatched = Counter((each.sides, each.face) for throw in stored for each in throw.dice)
    formulas = Counter(throw.formula for throw in stored)
    new = []
    for throw in drawn:
        faces = Counter((each.sides, each.face) for each in throw.dice)
        is_copy = bool(faces) and faces <= unmatched
        if is_copy:
            unmatched -= faces
        # A system may draw its own labels on the faces, or none.
        if is_copy or (throw.formula and formulas[throw.formula] > 0):
            formulas[throw.formula] -= 1
            _hand_on(throw, stored)
        else:
            new.append(throw)
    return new


def _hand_on(picture: DieResult, stored: list[DieResult]) -> None:
    if picture.secret or picture.dice_hidden:
        shown = {(each.sides, each.face) for each in picture.dice}
        alike = [throw for throw in stored if (throw.formula, throw.total) == (picture.formula, picture.total)]
        alike = alike or [throw for throw in stored if shown & {(each.sides, each.face) for each in throw.dice}]
        for throw in alike or [throw for throw in stored if throw.formula == picture.formula]:
            throw.secret |= picture.secret
            throw.dice_hidden |= picture.dice_hidden
            if picture.speaker and len(alike) == 1:
                throw.speaker, throw.what, throw.kind = picture.speaker, picture.what, picture.kind
                throw.may_be_a_copy = True


def _lacks_faces(throw: DieResult, block: _Block) -> bool:
    if throw.dice or throw.formula:
        return not throw.dice and bool(formula_of(throw.formula).terms)
    # Cards borrow the look of a total for what they hand out.
    return throw.total is not None and not any(_AWARD.search(classes_of(each)) for each in above(block.totals[0]))


def _shows_a_roll(page: "LexborHTMLParser", drawn: list[DieResult]) -> bool:
    """An inline roll that has lost its data, or a system's own card with a result and no dice."""
    bare = page.css(".inline-result:not([data-roll])")
    formulas = [node.attrs.get("title") or node.attrs.get("data-tooltip") or "" for node in bare]
    if any(formula_of(formula).terms for formula in formulas):
        return True
    return not drawn and page.css_first(".roll-card[data-result]") is not None


def inline_throws(page: Page) -> list[DieResult]:
    """The [[1d20]] rolls in a message's text. Some systems build their cards of them."""
    throws = []
    for node in page.whole().css("[data-roll]") if "data-roll=" in page.html else ():
        # Systems use the same attribute on buttons, for a formula yet to be rolled.
        if (roll := _unquoted(node.attributes["data-roll"] or "")).startswith("{") and (throw := throw_of(roll)).dice:
            throw.secret = node.mem_id in page.hidden()
            _set_purpose(throw, node)
            if throw.kind == "attack" and "Confirm" in (label := words(throw.options.get("flavor")) or ""):
                throw.kind, throw.what = "check", label  # it only settles whether the attack before it was critical
            throws.append(throw)
    return throws


def _unquoted(quoted: str) -> str:
    """`unquote` takes a step of Python for each escape, and most of those in JSON are for a few marks."""
    for escape, mark in _ESCAPES:
        quoted = quoted.replace(escape, mark)
    return unquote(quoted)


def discarded_dice(content: str) -> tuple[tuple[FoundDie, ...], bool]:
    """The d20 that lost in a pf2e reroll, which survives only in the card, and whether it was the first try."""
    page = parsed(content)
    shown = page.css('[class*="reroll-discard"] li.d20')
    is_the_first = page.css_first('[class*="reroll-discard"][class*="reroll-second"]') is None
    return tuple(die(20, node.text(), False) for node in shown), is_the_first
