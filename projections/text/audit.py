"""An audit's facts in words, for the terminal and for a chat message."""

from collections.abc import Callable, Iterator

from projections.documents.state import Document
from projections.text.narration import ORIGINS

When = Callable[[str | None], str]
"""Spells a time for whoever will read it."""


def percent(chance: float) -> str:
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def chances(odds: Document) -> str:
    shown = [name for name in ("success", "partial", "failure") if odds[name] or name != "partial"]
    return ", ".join(f"{name} {percent(odds[name])}" for name in shown)


def _dice(audit: Document) -> str:
    by_origin: dict[str, list[str]] = {}
    for die in audit["faces"]:
        face = f"d{die['sides'] or '?'} {'?' if die['face'] is None else die['face']}"
        by_origin.setdefault(die["origin"], []).append(face if die["kept"] else f"{face} (not counted)")
    return "; ".join(f"{', '.join(faces)}: {ORIGINS.get(origin, 'as found')}" for origin, faces in by_origin.items())


def _modifiers(audit: Document) -> str:
    by_source: dict[str, list[str]] = {}
    for each in audit["modifiers"]:
        by_source.setdefault(each["source"], []).append(f"{each['label']} {each['amount']}".strip())
    return "; ".join(f"{', '.join(parts)} from {source}" for source, parts in by_source.items())


def _facts(audit: Document, when: When) -> Iterator[tuple[str, str | None]]:
    place = ", ".join(filter(None, (audit["session"] and f"session {audit['session']}", audit["scene"])))
    if source := audit.get("source"):
        origin = f"from {source['file']}, {source['where']}, on {when(audit['imported_at'])}"
        yield "Imported", f"{origin}, as found: not judged by letitroll"
        yield "Rolled", ", ".join(filter(None, (when(audit["time"]) or audit["clock"] or "time unknown", place)))
        yield "Formula", source["formula"]
        yield "Note", audit["remark"]
        yield "Signature", audit["signature"]
        yield from (("Once held", each) for each in audit["overwritten"])
        yield "Since", audit["in_its_source"]
    else:
        called, rules = audit["called"], audit["rules"]
        yield "Called", f"by {called['by']}, {when(called['time'])}" + (place and f" ({place})")
        yield "How", audit["how"]
        if audit["dc_set"]:
            name = f" ({audit['dc_name']})" if audit["dc_name"] else ""
            verb = "" if audit["dc_set"].startswith("changed") else "set "
            yield "DC", f"{'hidden' if audit['dc'] is None else audit['dc']}{name}, {verb}{audit['dc_set']}"
        yield "Rules", f"{rules['rulebook']}: " + " ".join(f"{k}={v}" for k, v in rules["switches"].items())
        yield "Terms", ", ".join(audit["terms"])
        yield "Sheet then", audit["sheet"]
    yield "Modifiers", _modifiers(audit)
    yield "Dice", _dice(audit)
    yield "Chance", audit.get("odds") and chances(audit["odds"])
    yield "Degree", "" if audit["degree"] is None else f"{audit['degree']:+}"
    if lock := audit.get("lock"):
        yield "Lock", f"stands on {lock['on']}" if lock["stands"] else f"released. {lock['released_by']}"
    yield "Later tries", ", ".join(f"#{each}" for each in audit.get("later", ()))


def facts(audit: Document, when: When) -> list[tuple[str, str]]:
    """A label and a line for each thing that there is to say."""
    return [(label, text) for label, text in _facts(audit, when) if text]
