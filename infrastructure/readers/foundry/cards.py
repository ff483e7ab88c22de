"""The rolls that a message's HTML draws. Many systems and modules keep no other record of them."""

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from domain.found_rolls import FoundDie
from domain.notation.tree import FATE
from infrastructure.readers.formulas import formula_of, worked_out
from infrastructure.readers.foundry.dice import DieResult, throw_of
from infrastructure.readers.foundry.flavor import GM_ONLY, MAY_HIDE, keep_public_words
from infrastructure.readers.markup import classes_of, parsed, text_at
from infrastructure.readers.values import die, has_d20, tidy, whole

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_PARTS = ":is(.dice-rolls > li, .die, .roll, .dice, .dice-formula, .dice-total)"
_DRAWS_A_DIE = re.compile(r"""class=["'](?:[^"'<>]{0,80} )?d\d{1,3}["' ]""")
_SIDES = re.compile(r"(?<![\w-])d(\d+)(?![\w-])")
_DROPPED = re.compile(r"\b(discarded|rerolled|ignored)\b")
_PURPOSE = re.compile(r"attack|damage|midi-qol-saves")
_TITLES = ".item-name, .card-header .title, .card-header h3, h1, h2, h3"
_BLOCK_DEPTH = 12
"""How far above a die its roll's own element is looked for."""


class Card(NamedTuple):
    throws: list[DieResult]
    """The rolls that are only in the HTML."""
    title: str | None = None
    unread: bool = False
    """It shows a roll whose faces are missing, or are no numbers."""


class _Block(NamedTuple):
    """The elements that draw one roll."""

    node: "LexborNode"
    faces: list["LexborNode"]
    formulas: list["LexborNode"]
    totals: list["LexborNode"]


def read_card(content: str, stored: list[DieResult]) -> Card | None:
    """What the HTML adds to the stored rolls. Those of them that it hides from the players are marked so."""
    if not _may_tell(content, bool(stored)):
        return None
    page = parsed(content)
    hidden = _hidden(page)
    drawn = [_drawn(block, hidden) for block in _blocks(page)]
    new = [throw for throw in _without_copies(drawn, stored) if throw.dice]
    own = [throw for throw in drawn if throw.kind != "save"]
    # A card that hides every total, and draws no faces to tell them by, hides all its rolls.
    if own and all(throw.secret and not throw.dice for throw in own):
        for throw in stored:
            throw.secret = True
    read = [throw for throw in new if all(each.face is not None for each in throw.dice)]
    # If the message has stored rolls, unreadable HTML dice are taken to show those, and are not reported.
    unread = not stored and (len(read) < len(new) or any(map(_lacks_faces, drawn)) or _shows_a_roll(page, drawn))
    if not read:
        return Card([], None, unread)
    keep_public_words(page)
    return Card(read, tidy(text_at(page.root, _TITLES)) if page.root else None, unread)


def _may_tell(content: str, has_stored: bool) -> bool:
    """Most messages can be passed over without parsing them."""
    if "dice-rolls" in content or "roll die" in content or 'class="die ' in content or _DRAWS_A_DIE.search(content):
        return True
    has_sum = "dice-total" in content or "dice-formula" in content
    if has_stored:
        return has_sum and bool(MAY_HIDE.search(content))
    return has_sum or "roll-card" in content or content.count("inline-result") > content.count("data-roll=")


def _hidden(page: "LexborHTMLParser") -> set[int]:
    """Every element that the players don't see."""
    hidden: set[int] = set()
    for part in page.css(GM_ONLY):
        if part.mem_id not in hidden:
            hidden.update([part.mem_id], (node.mem_id for node in part.css("*")))
    return hidden


def _above(node: "LexborNode") -> list["LexborNode"]:
    """The element and those around it, innermost first."""
    line = [node]
    while len(line) < _BLOCK_DEPTH and (parent := line[-1].parent) is not None and parent.tag != "html":
        line.append(parent)
    return line


def _blocks(page: "LexborHTMLParser") -> list[_Block]:
    blocks: dict[int, _Block] = {}
    for node in page.css(_PARTS):
        classes = classes_of(node).split()
        if not _is_a_part(node, classes):
            continue
        line = _above(node)
        around = (each for each in line if {"dice-roll", "dice-result"} & set(classes_of(each).split()))
        # The formula may stand outside a .dice-result, so the .dice-roll around one is preferred.
        owner = min(around, key=lambda each: "dice-roll" not in classes_of(each).split(), default=line[:2][-1])
        block = blocks.setdefault(owner.mem_id, _Block(owner, [], [], []))
        if "dice-formula" in classes:
            block.formulas.append(node)
        elif "dice-total" in classes:
            block.totals.append(node)
        elif "die" in classes or _SIDES.search(classes_of(node)) or "dice-rolls" in classes_of(line[:2][-1]):
            block.faces.append(node)
    return [block for block in blocks.values() if block.faces or block.formulas or block.totals]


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
    line = _above(node)
    purpose = next(filter(None, [_PURPOSE.search(classes_of(each)) for each in line]), [""])[0]
    if purpose == "midi-qol-saves":
        # These are the targets' saves, on the card of whoever forced them.
        names = (text_at(each, ".midi-qol-target-name, .midi-qol-save-name") for each in line)
        throw.speaker, throw.what, throw.kind = tidy(next(filter(None, names), None)), "Save", "save"
        throw.secret = throw.may_be_a_copy = True
    elif purpose == "attack" and has_d20(throw.dice):
        throw.kind = "attack"
    throw.is_damage = purpose == "damage"


def _without_copies(drawn: list[DieResult], stored: list[DieResult]) -> list[DieResult]:
    """Leave out the HTML rolls that only show a stored one. What the HTML hides is then hidden in the stored roll."""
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


def _lacks_faces(throw: DieResult) -> bool:
    if throw.dice:
        return False
    return bool(formula_of(throw.formula).terms) if throw.formula else throw.total is not None


def _shows_a_roll(page: "LexborHTMLParser", drawn: list[DieResult]) -> bool:
    """An inline roll that has lost its data, or a system's own card with a result and no dice."""
    bare = page.css(".inline-result:not([data-roll])")
    formulas = [node.attrs.get("title") or node.attrs.get("data-tooltip") or "" for node in bare]
    if any(formula_of(formula).terms for formula in formulas):
        return True
    return not drawn and page.css_first(".roll-card[data-result]") is not None


def inline_throws(content: str) -> list[DieResult]:
    """The [[1d20]] rolls in a message's text."""
    throws = []
    page = parsed(content)
    hidden = _hidden(page)
    for node in page.css("[data-roll]"):
        # Systems use the same attribute on buttons, for a formula yet to be rolled.
        if (roll := unquote(node.attributes["data-roll"] or "")).startswith("{"):
            throw = throw_of(roll)
            throw.secret = node.mem_id in hidden
            throws.append(throw)
    return throws


def discarded_dice(content: str) -> tuple[FoundDie, ...]:
    """The d20 that a pf2e reroll replaced, which survives only in the card."""
    shown = parsed(content).css('[class*="reroll-discard"] li.d20')
    return tuple(die(20, node.text(), False) for node in shown)
