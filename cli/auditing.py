"""One roll on one screen."""

from collections.abc import Iterator

import click

from application import looking
from cli.building import NUMBER, command
from cli.looking import chances
from cli.output import Document, bold, columns, dim, local, show, struck
from cli.rolls import roll_line
from cli.settings import Settings
from projections.narration import ORIGINS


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


def _facts(audit: Document) -> Iterator[tuple[str, str | None]]:
    place = ", ".join(filter(None, (audit["session"] and f"session {audit['session']}", audit["scene"])))
    if source := audit.get("source"):
        yield "Imported", f"from {source['file']}, {source['where']}, as found: not judged by letitroll"
        yield "Rolled", ", ".join(filter(None, (local(audit["time"]) or audit["clock"] or "time unknown", place)))
        yield "Formula", source["formula"]
        yield "Note", audit["remark"]
        yield "Signature", audit["signature"]
        yield from (("Once held", each) for each in audit["overwritten"])
        if audit["fate"] != "live":
            yield "Since", f"{audit['fate']} in its log, which modules do as well as people. Luck leaves it out."
    else:
        called, rules = audit["called"], audit["rules"]
        yield "Called", f"by {called['by']}, {local(called['time'], '%Y-%m-%d %H:%M:%S')}" + (place and f" ({place})")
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


def _audit_lines(audit: Document) -> Iterator[str]:
    yield from map(roll_line, (audit, *audit.get("members", ())))
    yield from columns([(dim(label), text) for label, text in _facts(audit) if text], "  ")
    yield bold("History")
    day, rows = local(audit["history"][0]["time"], "%F"), []
    for step in audit["history"]:
        when = local(step["time"], "%H:%M:%S" if local(step["time"], "%F") == day else "%Y-%m-%d %H:%M")
        text = f"{struck(step['text'])} {dim('[no longer counts]')}" if step.get("struck") else step["text"]
        rows.append((dim(str(step["position"])), dim(when), dim(step["actor"]), text + " [secret]" * step["secret"]))
    yield from columns(rows, "  ")


@command("audit", "audit 1")
@click.argument("check", type=NUMBER, metavar="ID")
@click.option("--format", "layout", type=click.Choice(["text", "md"]), default="text", help="md fits a chat message.")
def audit(settings: Settings, check: int, layout: str) -> None:
    """Show all that bears on one roll: its terms, dice, modifiers, points, corrections and lock.

    A message in Markdown gets passed around, so it holds the players' view unless you ask for --view gm.
    """
    document = looking.audit(settings.to_read("players" if layout == "md" else "gm"), check)
    if layout == "md":
        from projections.exports.audit_message import audit_message

        lines = audit_message(document).splitlines()
        show(settings, document | {"markdown": "\n".join(lines)} if settings.json else {"": lines}, lambda m: m[""])
    else:
        show(settings, document, _audit_lines)
