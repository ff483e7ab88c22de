"""An audit's facts in words, for the terminal, the page and a chat message alike."""

from collections.abc import Callable, Iterator

from domain.notation.spelling import face_name
from projections.documents.audit import AnyAudit, AuditFact, Face, ImportAudit, Instant, PlayAudit, RollLink
from projections.text.chances import chances
from projections.text.modifiers import by_source, numbers_in_words

Part = str | Instant | RollLink


def _fact(label: str, *parts: Part | None, in_the_sum: bool = False, folded: bool = False) -> AuditFact:
    return AuditFact(label, [part for part in parts if part], in_the_sum, folded)


def _at(time: str | None) -> Instant | None:
    return Instant(time) if time else None


def _place(audit: AnyAudit) -> str:
    return ", ".join(filter(None, (f"session {audit.session}" if audit.session else None, audit.scene)))


def _face(die: Face) -> str:
    if die.face is None:
        return f"{die.die} ?"
    return f"{die.die} {face_name(die.sides, die.face) if die.sides else die.face}"


def _dice(audit: AnyAudit) -> str:
    by_source: dict[str, list[str]] = {}
    for die in audit.faces:
        face = f"{_face(die)} [{die.label}]" if die.label else _face(die)
        by_source.setdefault(die.source, []).append(face if die.kept else f"{face} (not counted)")
    return "; ".join(f"{', '.join(faces)}: {source}" for source, faces in by_source.items())


def _sum(audit: AnyAudit) -> Iterator[AuditFact]:
    yield _fact("Modifiers", by_source(audit.modifiers), in_the_sum=True)
    yield _fact("Dice", _dice(audit), in_the_sum=True)


def _of_an_import(audit: ImportAudit) -> Iterator[AuditFact]:
    source, place = audit.source, _place(audit)
    # Both are empty once they are erased.
    origin = f"from {', '.join(filter(None, (source.file, source.where))) or 'a source that is erased'}, on "
    yield _fact("Imported", origin, _at(audit.imported_at), ", as found: not judged by letitroll")
    yield _fact("Rolled", _at(audit.time) or audit.clock or "time unknown", place and f", {place}")
    yield _fact("Formula", source.formula)
    yield _fact("Note", audit.remark or None)
    yield _fact("Signature", audit.signature)
    yield from (_fact("Once held", each) for each in audit.overwritten)
    yield _fact("Since", audit.in_its_source)
    yield from _sum(audit)


def _of_play(audit: PlayAudit) -> Iterator[AuditFact]:
    called, rules, place = audit.called, audit.rules, _place(audit)
    if audit.group:
        yield _fact("Part of", RollLink(audit.group))
    yield _fact("Called", f"by {called.by}, ", _at(called.time), place and f" ({place})")
    yield _fact("How", audit.how)
    yield _fact("Task", audit.task_set and f"{audit.task}, set {audit.task_set}")
    if audit.attack:
        yield _fact("Dealt by", RollLink(audit.attack))
    if audit.dc_set:
        name = f" ({audit.dc_name})" if audit.dc_name else ""
        verb = "" if audit.dc_set.startswith("changed") else "set "
        yield _fact("DC", f"{'hidden' if audit.dc is None else audit.dc}{name}, {verb}{audit.dc_set}")
    yield _fact("Terms", ", ".join(audit.terms))
    yield _fact("Numbers", numbers_in_words(audit.numbers))
    yield _fact("Effects", ", ".join(audit.effects))
    yield from (_fact("Clashes with", "the secret result of ", RollLink(each)) for each in audit.clashes)
    yield from _sum(audit)
    if odds := audit.odds:
        is_a_guess = any(each.value is None for each in audit.numbers)
        yield _fact("Chance", chances(odds.results), " (with the rulebook's usual numbers)" * is_a_guess)
    if audit.degree is not None:
        yield _fact("Degree", f"{audit.degree:+}")
    if lock := audit.lock:
        yield _fact("Lock", f"stands on {lock.on}" if lock.stands else f"released. {lock.released_by}")
    later: list[Part] = []
    for each in audit.later:
        later += [", ", RollLink(each)] if later else [RollLink(each)]
    yield _fact("Later tries", *later)
    yield _fact("Rules", f"{rules.rulebook}: " + " ".join(f"{k}={v}" for k, v in rules.switches.items()), folded=True)
    yield _fact("Sheet then", audit.sheet, folded=True)


def facts(audit: AnyAudit) -> list[AuditFact]:
    """A line for each thing that there is to say."""
    return [
        fact for fact in (_of_an_import(audit) if isinstance(audit, ImportAudit) else _of_play(audit)) if fact.parts
    ]


def as_text(fact: AuditFact, when: Callable[[str], str]) -> str:
    """`when` spells a time for whoever will read it."""
    return "".join(
        when(part.time) if isinstance(part, Instant) else f"#{part.id}" if isinstance(part, RollLink) else part
        for part in fact.parts
    )
