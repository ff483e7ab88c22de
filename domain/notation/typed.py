"""What is refused in dice that someone types now, or loads in a new rulebook, though the grammar can read it.

Nothing that is stored comes through here, so a refusal can be added without harm to any campaign.
"""

import re

from msgspec.structs import replace

from domain.notation.limits import Fault, dice_fault, ensure_bounded
from domain.notation.parser import SPACE_BEFORE_OPERATORS, Parser
from domain.notation.tree import Choice, Dice, Node, Operator, whole
from domain.patterns import regex

_WORDS = regex(r"\s+[^-+*/,)}\[#\s]")
_DIGITS = regex(r" *([0-9]+)")
_SIGNED_DIE = regex(r"\s*([-+])\s*(d(?:[0-9]+|%)(?:(?:r[or]|min?|max?)[<>=]*[0-9]+)*)(?![0-9a-z!<>=])", re.I)

Written = tuple[re.Match[str], Operator]
"""An operator, with the text that it was read from."""


class TypedParser(Parser):
    """Refuses spellings that have another meaning in another tool, and dice that can't be thrown.

    Whether a rulebook's dice can be thrown depends on a sheet, so for those it checks only the spelling.
    """

    written: tuple[Written, ...] = ()
    """Every operator that has been read."""

    def read(self) -> Node:
        node = super().read()
        if self.names is None:
            try:
                ensure_bounded(node)
            except Fault as fault:
                raise self.refusal(fault.what, fault.mend, 0) from None
        return node

    def ensure_sign_is_arithmetic(self) -> None:
        """For a whole roll, like -d20+5. In a modifier, like -d4, the sign can only mean to add or subtract."""
        if not (found := _SIGNED_DIE.match(self.plain)):
            return
        sign, die, rest = found[1], found[2], self.text[found.end() :]
        lean, keep, plain = ("advantage", "kh1", "one die") if sign == "+" else ("disadvantage", "kl1", "minus one die")
        raise self.refusal(
            f"is {lean} in Dice Maiden, and {plain} in other tools",
            f"write 2{die}{keep}{rest} for {lean}, or {sign.strip('+')}1{die}{rest} for {plain}",
            found.start(1),
        )

    def _choice(self) -> Choice:
        choice = super()._choice()
        if self.names is None and (fault := dice_fault(Dice(len(choice.options), 2, (choice.keep,)))):
            raise self.refusal(fault.what, fault.mend, self.written[-1][0].start())
        return choice

    def _dice(self, count: Node, die: str, start: int) -> Dice:
        if re.fullmatch("d0*66", die):
            raise self.refusal("could be one die of 66 sides, or two d6", "for tens and units, write d6*10+d6", start)
        dice = super()._dice(count, die, start)
        written = [each for each in self.written if each[0].start() > start]
        fault = dice_fault(dice) if self.names is None else None
        for found, _ in written:
            self._ensure_x_is_not_times(found, fault)
        if fault:
            raise self.refusal(fault.what, self._with_its_number(dice, written) or fault.mend, start)
        return dice

    def _operator(self, found: re.Match[str]) -> Operator:
        before, after = self.text[: found.start()], self.text[found.end() :]
        stands_alone = found[0] == "!" and before[-1].isspace() and _WORDS.match(self.plain, found.end())
        if self.names is None and stands_alone and not SPACE_BEFORE_OPERATORS.match(self.plain, found.end()):
            raise self.refusal(
                "has a ! that starts a comment in Dice Maiden, and explodes the dice in other tools",
                f'write "{before}#{after}" for a comment, or "{before.rstrip()}!{after}" to explode',
                found.start(),
            )
        operator = super()._operator(found)
        self.written += ((found, operator),)
        return operator

    def _ensure_x_is_not_times(self, found: re.Match[str], fault: Fault | None) -> None:
        """`fault` is what is wrong with these dice if the x explodes them."""
        start, end = found.span(1)
        number = _DIGITS.match(self.plain, end)
        if found[1].lower() != "x" or not (number or self.plain.startswith("(", end)):
            return
        before, after = self.text[:start].rstrip(), self.text[end:].lstrip()
        if fault:
            raise self.refusal(fault.what, f"x explodes the dice; to multiply, write {before}*{after}", start)
        raise self.refusal(
            "could multiply, or explode on that face as in Foundry",
            f"write {before}*{after} to multiply, or {before}!{after} to explode",
            start,
        )

    def _with_its_number(self, dice: Dice, written: list[Written]) -> str | None:
        """A hint for dice like 1d20ro<1, which work in Roll20 because its < and > include the number."""
        for place, (found, operator) in enumerate(written):
            if found[2] not in ("<", ">"):
                continue
            operators = list(dice.operators)
            operators[place] = replace(operator, number=whole(operator.number) + (1 if found[2] == "<" else -1))
            if not dice_fault(replace(dice, operators=tuple(operators))):
                before, after = self.text[: found.start(2)], self.text[found.start(3) :]
                # A bare number after x would be refused in its turn.
                exactly = f"{before}={after}" if found[1].lower() == "x" else before + after
                return f"{found[2]} leaves out the {found[3]}; write {exactly} or {before}{found[2]}={after}"
        return None
