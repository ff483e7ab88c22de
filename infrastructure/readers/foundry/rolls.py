"""The rolls in one version of one Foundry message."""

from msgspec import Struct
from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.imports.finds import Actor, Find, GmOnly
from infrastructure.readers.found_log import Keys
from infrastructure.readers.foundry.cards import Page, inline_throws, read_card
from infrastructure.readers.foundry.combat import Combat
from infrastructure.readers.foundry.dice import DieResult, Verdict, throw_of, without_a_set_d20
from infrastructure.readers.foundry.flavor import flavor_of
from infrastructure.readers.foundry.message import Json, Message, part, words
from infrastructure.readers.foundry.settings import Settings
from infrastructure.readers.foundry.speakers import Speakers, joining
from infrastructure.readers.foundry.systems import midi
from infrastructure.readers.foundry.systems.dnd5e import apply_dnd5e
from infrastructure.readers.foundry.systems.modules import with_modules
from infrastructure.readers.foundry.systems.pf2e import apply_pf2e, pf2e_in
from infrastructure.readers.foundry.systems.system_data import apply_result, further_throws
from infrastructure.readers.foundry.titles import entitle, first_line_of, title_in, title_on
from infrastructure.readers.values import has_d20, kind_named, spelled

_NOTHING = GmOnly()
_UNJUDGED = Verdict()


class Yield(Struct, gc=False):
    finds: list[Find]
    assumed: list[str] = []
    unread: bool = False
    """The message shows dice that are not among the finds."""
    has_copies: bool = False


def rolls_in(message: Message, speakers: Speakers, combat: Combat) -> Yield:
    flags, settings = message.flagged, speakers.world.settings
    system = message.system if isinstance(message.system, dict) else {}
    flavor = message.flavor if isinstance(message.flavor, str) else ""
    page = Page(message.content if isinstance(message.content, str) else "")
    stored = message.rolls or ([message.roll] if message.roll else ())
    throws = [throw for roll in stored if roll and (throw := throw_of(roll)).dice] if stored else []
    throws = with_modules(throws, message) if flags else throws
    if throws:
        _describe(throws, message, system, flavor, page.html, settings)
    # Each source comes after those that earlier releases read, so that the keys of their rolls stay the same.
    unread = False
    if "<" in page.html:
        throws += inline_throws(page)
        drawn, unread = read_card(page, throws)
        throws += drawn
    if system:
        throws += further_throws(system, throws)
    if not throws:
        return Yield([], [], unread)

    if "midi-qol" in flags:
        midi.apply_hits(throws, message.flags("midi-qol"), page, settings)
    elif len(throws) == 2:
        midi.mark_reprint(throws[0], throws[1], flavor)
    keys, found, title = Keys(), Yield([], [], unread), None
    for throw in throws:
        key = keys.key(f"{message.id} {spelled(throw.dice)}")
        if not throw.is_superseded:
            if not (throw.what or title):
                title = _title(flavor, system, page)
            entitle(throw, title)
            found.finds.append(_find(key, throw, message, speakers, combat))
            found.has_copies |= throw.may_be_a_copy
            found.assumed += throw.assumed
    return found


def _describe(
    throws: list[DieResult], message: Message, system: Json, flavor: str, content: str, settings: Settings
) -> None:
    is_initiative = message.flags("core").get("initiativeRoll")
    heading, pf2e = "Initiative" if is_initiative else flavor_of(flavor).heading, pf2e_in(message)
    for throw in throws:
        throw.what = throw.what or heading or title_in(throw.options)
        if throw.formula and ("dt" in throw.formula or "do" in throw.formula):
            from infrastructure.readers.foundry.systems.percentile import apply_percentile

            apply_percentile(throw, flavor, content, len(throws) == 1)
        if pf2e is None:
            apply_dnd5e(throw, message.flags("dnd5e"), message.type, system, settings)
        elif throw is throws[0]:
            apply_pf2e(throw, pf2e, flavor, content, settings)
        if is_initiative:
            throw.kind = "check"
    if system:
        apply_result(throws[0], system)


def _title(flavor: str, system: Json, page: Page) -> str | None:
    """The name over the whole card, for the rolls that have none of their own."""
    # Above an item's card, the flavor is a remark that its owner wrote.
    heading = None if "item-name" in page.html else flavor_of(flavor).heading or title_in(system)
    heading = heading or title_on(page) or flavor_of(flavor).heading
    return heading or words(part(system, "item").get("name")) or first_line_of(page)


def _speaker(throw: DieResult, message: Message, speakers: Speakers) -> tuple[str | None, Actor]:
    actor, alias = (throw.actor, throw.speaker) if throw.speaker else message.speaking
    name = speakers.name(actor, alias) or speakers.name_of_account(message.account())
    if alias and name and name != alias:
        throw.assumed.append(joining(alias, name))
    return name, speakers.actor(actor, name, message)


def _find(key: str, throw: DieResult, message: Message, speakers: Speakers, combat: Combat) -> Find:
    speaker, actor = _speaker(throw, message, speakers)
    world, where, time = speakers.world, f"message {message.id}", message.time or 0
    if world.settings.midi_hides != "none" and speakers.may_be_a_gms(message.account()):
        midi.hide_a_gms_roll(throw, world.settings, bool(speakers.gms) and world.characters.get(actor.id, False))
    kind = throw.kind or (kind_named(throw.what) if has_d20(throw.dice) else "dice")
    if throw.is_set:
        without_a_set_d20(throw)
    verdict = throw.verdict or _UNJUDGED
    targets = (
        tuple([speakers.called(each.name, each.actor) for each in verdict.targets if each.name])
        if verdict.targets
        else ()
    )
    roll = FoundRoll(
        where=where,
        kind=kind,
        what=throw.what,
        formula=throw.formula,
        dice=throw.dice,
        counts=throw.counts,
        modifiers=throw.modifiers,
        total=throw.total,
        dc=verdict.dc if verdict.shows_dc else None,
        outcome=verdict.outcome if verdict.shows_outcome else None,
        critical=verdict.critical and verdict.shows_outcome,
        note=throw.note,
        time=message.time,
        round=throw.round or combat.round_at(time),
        rerolled_by=throw.rerolled_by,
        doubled=throw.doubled,
    )
    secret = throw.secret or message.is_secret()
    withheld = _withheld(verdict, targets) if throw.verdict else None
    if throw.dice_hidden and not secret:
        withheld = replace(withheld or _NOTHING, roll=roll)
        roll = replace(roll, formula=None, dice=(), counts=(), modifiers=(), rerolled_by=None, doubled=None)
    attack_at = ""
    if kind == "attack":
        combat.note_attack(speaker, where, where, time)
        combat.note_attack(speaker, throw.action or where, where, time)
    elif throw.is_damage:
        attack_at = combat.attack_behind(speaker, where, time) or combat.attack_behind(
            speaker, throw.action or "", time
        )
    return Find(
        key,
        roll,
        speaker,
        secret=secret,
        withheld=withheld,
        may_be_a_copy=throw.may_be_a_copy,
        actor=actor,
        is_archived=bool(message.original_id),
        targets=() if withheld and withheld.targets else targets,
        attack_at=attack_at,
        fell=(speaker,) if throw.is_dying and speaker and not secret else (),
        unseen_if_gms=throw.unseen_if_gms or world.settings.hides_names,
    )


def _withheld(verdict: Verdict, targets: tuple[str, ...]) -> GmOnly | None:
    withheld = GmOnly(
        None if verdict.shows_dc else verdict.dc,
        None if verdict.shows_outcome else verdict.outcome,
        critical=verdict.critical and not verdict.shows_outcome,
        targets=() if verdict.shows_targets and not verdict.hides_names else targets,
        hides_names=verdict.hides_names and bool(targets),
    )
    return None if withheld == _NOTHING else withheld
