"""What dnd5e records about a roll: its skill, kind, targets and DC. Other systems use some of the same names."""

from infrastructure.readers.foundry.dice import DieResult, Target, Verdict
from infrastructure.readers.foundry.message import Json, part, words
from infrastructure.readers.foundry.settings import Settings
from infrastructure.readers.values import Kind, whole

_SKILLS = {
    "acr": "Acrobatics", "ani": "Animal Handling", "arc": "Arcana", "ath": "Athletics", "dec": "Deception",
    "his": "History", "ins": "Insight", "itm": "Intimidation", "inv": "Investigation", "med": "Medicine",
    "nat": "Nature", "prc": "Perception", "prf": "Performance", "per": "Persuasion", "rel": "Religion",
    "slt": "Sleight of Hand", "ste": "Stealth", "sur": "Survival",
}  # fmt: skip
_KINDS: dict[str | None, Kind] = {
    "attack": "attack", "save": "save", "death": "save", "concentration": "save",
    "skill": "check", "ability": "check", "tool": "check", "check": "check",
    "damage": "dice", "healing": "dice", "hitDie": "dice", "hitPoints": "dice",
}  # fmt: skip
_DEATH_SAVE_DC = 10


def apply_dnd5e(throw: DieResult, flags: Json, typed: object, system: Json, settings: Settings) -> None:
    """Its facts are in `flags.dnd5e`, or in newer versions in the message's `type` and `system`."""
    about, options = part(flags.get("roll")), throw.options
    named = about.get("type") or ("death" if system.get("type") == "death" else typed)
    if not (isinstance(named, str) and named in _KINDS):
        named = words(part(options.get("midi-qol")).get("rollType") or options.get("type"))
    throw.kind = throw.kind or _KINDS.get(named)
    throw.is_damage |= named == "damage"
    if skill := about.get("skillId") or system.get("skill"):
        # The key is the same in every language, unlike the heading.
        throw.what = _SKILLS.get(str(skill), throw.what)
    if (
        action := flags.get("originatingMessage")
        or system.get("origin")
        or about.get("itemId")
        or (system and part(system, "item").get("id"))
    ):
        throw.action = str(action)
    if throw.is_damage or throw.kind == "dice":
        return
    dc = whole(target) if (target := options.get("target") or options.get("targetValue")) else None
    if named == "death":
        throw.verdict = _verdict(throw, [dc or _DEATH_SAVE_DC], has_criticals=True).shown(True, True)
        throw.is_dying = True
    elif throw.kind == "attack":
        _judge_attack(throw, listed(flags.get("targets") or system.get("targets")), dc, settings)
    elif dc is not None and not throw.verdict:
        # In some other systems a target is to be rolled under.
        verdict = _verdict(throw, [dc], has_criticals=False) if named or throw.is_d20_test else Verdict(dc)
        if about.get("forceSuccess") or system.get("resisted"):
            verdict.outcome = "success"
        throw.verdict = verdict.shown(settings.shows_challenges, settings.shows_challenges)


def listed(targets: object) -> list[Json]:
    return [each for each in targets if isinstance(each, dict)] if isinstance(targets, list) else []


def target_of(entry: Json) -> Target:
    address = words(entry.get("uuid") or entry.get("actor") or entry.get("actorId")) or ""
    return Target(words(entry.get("name")) or "", address.partition("Actor.")[2] or None)


def _judge_attack(throw: DieResult, targets: list[Json], dc: int | None, settings: Settings) -> None:
    armours = [ac for each in targets if (ac := whole(each.get("ac"))) is not None] or ([] if dc is None else [dc])
    if armours or targets:
        verdict = _verdict(throw, armours, has_criticals=True) if armours else Verdict()
        if targets and all(each.get("ac", 0) is None for each in targets):
            verdict.outcome = "failure"  # total cover
        verdict.targets = tuple(map(target_of, targets))
        throw.verdict = verdict.shown(settings.shows_ac, settings.shows_hits)


def _verdict(throw: DieResult, dcs: list[int], has_criticals: bool) -> Verdict:
    """An attack on several targets succeeds if it hits one."""
    verdict = Verdict(dcs[0] if len(set(dcs)) == 1 else None)
    face = next((each.face for each in throw.dice if each.sides == 20 and each.kept), None)
    if face is None or throw.total is None:
        return verdict
    limits = part(next(iter(throw.terms), None), "options") | throw.options
    if has_criticals and face >= (whole(limits.get("criticalSuccess") or limits.get("critical")) or 20):
        verdict.outcome, verdict.critical = "success", True
    elif has_criticals and face <= (whole(limits.get("criticalFailure") or limits.get("fumble")) or 1):
        verdict.outcome = "failure"
    else:
        verdict.outcome = "success" if throw.total >= min(dcs) else "failure"
    return verdict
