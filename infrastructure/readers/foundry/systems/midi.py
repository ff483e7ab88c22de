"""What midi-qol adds to dnd5e: whom an attack hit, and the hiding of a GM's rolls."""

from typing import TYPE_CHECKING

from domain.patterns import regex
from infrastructure.readers.foundry.cards import Page
from infrastructure.readers.foundry.dice import DieResult, Target, Verdict
from infrastructure.readers.foundry.message import Json
from infrastructure.readers.foundry.settings import Settings
from infrastructure.readers.markup import classes_of, text_at
from infrastructure.readers.values import has_d20, tidy, whole

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_BONUS = regex(r" - .* \+ ?(@|\d*d\d)")
_LINK = regex(r"@UUID\[[^\]]{0,200}\]\{([^{}]*)\}")
_ONLY_DETAILS = ("details", "detailsDSN")


def apply_hits(throws: list[DieResult], midi: Json, page: Page, settings: Settings) -> None:
    tests = (each for each in throws if each.kind == "attack" or (midi.get("d20AttackRoll") and _may_attack(each)))
    if not (attack := next(tests, None)):
        return
    attack.kind = "attack"
    attack.unseen_if_gms |= midi.get("GMOnlyAttackRoll") is True
    shown = page.whole().css_first(".midi-qol-hits-display") if "midi-qol-target-n" in page.html else None
    names = shown.css(".midi-qol-target-name") if shown else []
    if not (shown and names):
        return
    gms, players = _names(names)
    hits = midi.get("hitTargetUuids", midi.get("isHit"))
    is_hit = bool(_shows_a_hit(shown) if hits is None else hits)
    armour = whole(text_at(shown, ".fa-shield-halved + span")) if len(gms) == 1 else None
    verdict = Verdict(
        attack.verdict.dc if armour is None and attack.verdict else armour,
        "success" if is_hit else "failure",
        is_hit and midi.get("isCritical") is True,
        tuple(map(Target, gms)),
    )
    attack.verdict = verdict.shown(False, settings.midi_shows_hits)
    verdict.hides_names = players != gms


def _may_attack(throw: DieResult) -> bool:
    return throw.kind is None and not throw.is_damage and has_d20(throw.dice)


def _names(nodes: list["LexborNode"]) -> tuple[list[str], list[str]]:
    """The targets as the GM saw them, and as the players did. Most versions write each name twice."""
    gms, players = [], []
    for node in nodes:
        classes, name = classes_of(node), tidy(_LINK.sub(r"\1", node.text())) or ""
        is_the_players = "npc-Player" in classes or "playerTokenName" in classes
        if not is_the_players:
            gms.append(name)
        if is_the_players or not ("target-npc" in classes or "gmTokenName" in classes):
            players.append(name)
    return gms, players


def _shows_a_hit(shown: "LexborNode") -> bool:
    return bool(shown.css_first(".hit, .success")) or any("hits" in each.text().split() for each in shown.css("strong"))


def hide_a_gms_roll(throw: DieResult, settings: Settings, is_for_the_party: bool) -> None:
    """The setting covers every message of a GM. Its middle steps show a die or a hit, but no total."""
    if settings.midi_hides in _ONLY_DETAILS:
        throw.dice_hidden = True
    else:
        throw.unseen_if_gms = True
        throw.secret |= is_for_the_party


def mark_reprint(before: DieResult, after: DieResult, flavor: str) -> None:
    """A bonus that is added afterwards gets a message with the roll before and after, beside the roll's own card."""
    if not (before.formula and after.formula and has_d20(before.dice)) or after.dice[: len(before.dice)] != before.dice:
        return
    # Some versions store the second roll twice, and then only the bonus in the heading tells them from two rolls.
    if after.formula.startswith(f"{before.formula} + ") or (after.formula == before.formula and _BONUS.search(flavor)):
        before.is_superseded = after.may_be_a_copy = True
