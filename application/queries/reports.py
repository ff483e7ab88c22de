"""The short reads: state, sheets, rules, sessions, one roll's audit, odds and luck."""

from msgspec.structs import asdict

from application.queries.log import Filters, entries
from application.scope import Scope, StoredView, position_at, reading
from domain.checks.calls import complete, ensure_dc, outline, several
from domain.checks.rolls import AskOdds, ensure_heroic
from domain.dice.odds import odds as chances
from domain.log.chain import GM, fingerprint
from domain.model import events as e
from domain.model.mentions import session_key
from domain.refusals import not_allowed
from domain.text import ensure_storable
from infrastructure.store.projector import tally_at
from projections.documents.audit import audit_document
from projections.documents.state import Document, character_document, rules_document, stamp, state_document
from projections.luck.report import luck_document
from projections.luck.tally import Counts, count_check
from projections.text import phrases


def state(scope: Scope, most_locks: int | None = None) -> Document:
    with reading(scope) as view:
        return state_document(view.campaign, view.archive.standing(view.campaign.last_check, most_locks))


def characters(scope: Scope) -> Document:
    with reading(scope) as view:
        return {"characters": state_document(view.campaign, ())["characters"], **rules_document(view.campaign)}


def character(scope: Scope, name: str) -> Document:
    with reading(scope) as view:
        return character_document(view.campaign, view.campaign.named(name))


def rules(scope: Scope) -> Document:
    with reading(scope) as view:
        return rules_document(view.campaign)


def sessions_of(view: StoredView, first: int = 1) -> list[Document]:
    found: dict[int, Document] = {}
    for event in view.archive.about_range(session_key(first), session_key(view.campaign.sessions)):
        if isinstance(event, e.SessionStarted):
            found[event.session] = {
                "session": event.session,
                "title": event.title,
                "started": None if event.imported else stamp(event.time),
                "absent": [view.campaign.name_of(each) for each in event.absent],
                "imported": event.imported,
                "start": event.position,
                "end": None,
            }
        else:
            change = {"end": event.position} if isinstance(event, e.SessionEnded) else {"title": event.title}
            found[event.session] |= change
    return list(found.values())


def sessions(scope: Scope, latest: int | None = None) -> Document:
    with reading(scope) as view:
        return {"sessions": sessions_of(view, 1 if latest is None else max(view.campaign.sessions - latest + 1, 1))}


def audit(scope: Scope, check: int) -> Document:
    with reading(scope) as view:
        return audit_document(view, view.check(check))


def pin(scope: Scope) -> Document:
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        position = position_at(stream, scope.at, scope.audience)
        return {"fingerprint": fingerprint(position, stream.line(position)[2]), "position": position}


def odds(scope: Scope, question: AskOdds) -> Document:
    ensure_storable(tuple(asdict(question).values()))
    with reading(scope) as view:
        campaign = view.campaign
        rollers = several(campaign, question.who)
        call = outline(campaign, "team" if rollers[1:] else question.kind, rollers, question.what or None, question)
        if view.audience != GM and any(campaign.characters[each].npc for each in call.rollers + call.helpers):
            raise not_allowed(
                "odds_on_a_secret", "those odds rest on the GM's sheet.", "ask for a player character's odds"
            )
        question.ensure_nothing_is_rolled()
        call = complete(campaign, call, question.what, question, question.mod)
        if question.heroic:
            ensure_heroic(campaign, call)
        ensure_dc(call)
        found, can_spend = chances(call, question.heroic), campaign.is_on("heroic-points") and call.is_d20
        can_buy = can_spend and not (call.advantage or question.heroic)
        return {
            "success": found.success,
            "partial": found.partial,
            "failure": found.failure,
            "heroic": {
                "before": chances(call, True).success if can_buy else None,
                "after": found.with_reroll if can_spend else None,
            },
            "title": ", ".join(filter(None, (phrases.roller(campaign, call), phrases.called_for(call)))),
            "formula": phrases.formula(call, question.heroic),
            "working": phrases.formula(call, question.heroic) + phrases.against(call),
        }


def luck_of(view: StoredView, who: str | None = None, session: int | None = None) -> Document:
    character = None if who is None else view.campaign.named(who).id
    tally = tally_at(view.stream, view.position)
    skipped = tally.skipped + (tally.skipped_secrets if view.audience == GM else 0)
    if session is None:
        sources = [tally.shared, tally.gm if view.audience == GM else tally.players]
    else:
        counts: Counts = {}
        for entry in entries(view, Filters(session=session)):
            count_check(counts, entry.check if entry.is_roll else None)
        sources = [counts]
        # A skipped message has no session, so any imported one may lack it.
        if not any("imported" in count.faces or count.unknown for count in counts.values()):
            skipped = 0
    return luck_document(view.campaign, sources, character, skipped) | {"session": session}


def luck(scope: Scope, who: str | None = None, session: int | None = None) -> Document:
    with reading(scope) as view:
        return luck_of(view, who, session)


def vocabulary(scope: Scope) -> dict[str, list[str]]:
    """What a front can offer while someone types."""
    with reading(scope) as view:
        campaign = view.campaign
        tasks = (lock.task for lock in reversed(view.archive.standing(campaign.last_check, 200)))
        return {
            "characters": [each.name for each in campaign.characters.values() if not each.retired],
            "skills": sorted(campaign.skills()),
            "tasks": list(dict.fromkeys(filter(None, tasks))),
            "dcs": list(campaign.book.dcs),
            "threats": list(campaign.book.threats),
        }
