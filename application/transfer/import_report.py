"""What an import did, or would do, for the GM to check."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from domain.imports.plan import UNNAMED, Plan
from domain.model.campaign import Campaign
from infrastructure.readers.found_log import FoundLog
from projections.documents.state import Document

_A_PARTY = 8


def report(before: Campaign, log: FoundLog, plan: Plan, has_aliases: bool) -> Document:
    new = [find for evening in plan.evenings for find in evening.finds]
    fates = Counter([find.roll.fate for find in new])
    rolls = Counter([plan.cast[find.speaker] for find in new])
    return {
        "format": log.format,
        "imported": len(new),
        "already_there": plan.already_there,
        "skipped": sum(each.count for each in log.skipped.values()),
        "skipped_because": [asdict(each) for each in log.skipped.values()],
        "assumed": [{"what": what, "rolls": count} for what, count in log.assumed.items()],
        "chat": log.chat,
        "secret": sum([find.secret for find in new]),
        "hidden_dcs": sum([find.withheld.dc is not None for find in new if find.withheld and not find.secret]),
        "deleted": fates["deleted"],
        "overwritten": fates["overwritten"],
        "superseded": [{"id": roll.check, "fate": fate} for roll, fate in plan.superseded],
        "sessions": sum(not evening.continues for evening in plan.evenings),
        "characters": [
            {"name": plan.newcomers.get(each) or before.name_of(each), "rolls": count, "new": each in plan.newcomers}
            for each, count in rolls.most_common()
        ],
        "npcs": [name for each, name in plan.newcomers.items() if each in plan.npcs],
        "notices": [*log.notices, *_notices(before, plan, has_aliases)],
    }


def _notices(before: Campaign, plan: Plan, has_aliases: bool) -> Iterator[str]:
    if plan.evenings and before.session and not before.imported_session:
        yield f"Session {before.session} ends, since imported sessions come after it."
    if has_aliases and plan.already_there:
        yield "--as applies only to the rolls that are new."
    if UNNAMED in plan.newcomers.values():
        yield f'Rolls with no speaker go to "{UNNAMED}". To name them: letitroll character rename {UNNAMED} NAME'
    if any(plan.newcomers[each] != UNNAMED for each in plan.npcs):
        yield "To make one of the GM's a player character: letitroll character set NAME --pc"
    if len(plan.newcomers) - len(plan.npcs) > _A_PARTY:
        yield "Before playing on, take any monsters out of the party: letitroll character set NAME --npc"
