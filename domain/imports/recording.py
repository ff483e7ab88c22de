"""Turning the plan of an import into events."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from domain.characters.sheets import introduce, recast
from domain.imports.cast import public_names
from domain.imports.finds import Find, Said
from domain.imports.known_speakers import remember
from domain.imports.plan import Plan
from domain.imports.reimport import Missed
from domain.imports.secrets import is_secret, make_private, record_in_parts
from domain.imports.showing import open_to_the_players, retell_lines
from domain.model import events as e
from domain.model.view import Draft
from domain.sessions import close_session


def _record_the_cast(draft: Draft, plan: Plan) -> None:
    public = {plan.cast[name] for name in public_names(plan.new)}
    for character, name in plan.newcomers.items():
        is_the_gms = character in plan.npcs
        draft.emit(e.CharacterAdded(character, name, is_the_gms), secret=is_the_gms and character not in public)
    introduce(draft, sorted(public | {who for who, npc in plan.recast.items() if not npc}))
    for who, npc in plan.recast.items():
        recast(draft, who, npc, draft.campaign.character(who).player)


def _record_roll(draft: Draft, plan: Plan, find: Find, source: str, attack: int) -> None:
    campaign, cast = draft.campaign, plan.cast.__getitem__
    check = campaign.last_check + 1
    roll = e.RollImported(check, cast(find.speaker), campaign.sessions, source, find.key, find.whole, plan.watched)
    if find.targets or attack or find.fell:
        roll = replace(roll, targets=tuple(map(cast, find.targets)), attack=attack, fell=tuple(map(cast, find.fell)))
    if withheld := find.withheld:
        record_in_parts(draft, roll, find, withheld, tuple(map(cast, withheld.targets)))
    else:
        draft.emit(roll, is_secret(find))
    if find.key in plan.short_lived:
        draft.emit(e.ImportSuperseded(check, plan.short_lived[find.key], find.roll.where, plan.watched))


def _record_line(draft: Draft, plan: Plan, find: Find, said: Said) -> None:
    who, session = plan.cast[find.speaker] if find.speaker else 0, draft.campaign.sessions
    draft.emit(
        e.ChatImported(
            0,
            said.text,
            is_secret(find),
            character=who,
            session=session,
            style=said.style,
            mark=find.key,
            said_at=find.roll.time,
            watched=plan.watched,
        )
    )


def record_import(draft: Draft, plan: Plan, source: str, batch: int) -> Iterator[int]:
    """Emit a plan's events. Pauses with the number of lines so far after each batch, for it to be stored."""
    campaign = draft.campaign
    _record_the_cast(draft, plan)
    for roll, fate in plan.superseded:
        draft.emit(e.ImportSuperseded(roll.check, fate, roll.found.where, plan.watched))
    make_private(draft, [(roll, find) for roll, find in plan.now_secret if roll.words_salt])
    for opening in plan.openings:
        open_to_the_players(draft, opening, plan.cast)
    retell_lines(draft, plan.retold)
    if plan.unmet:
        from domain.erasure.unseen import withdraw_names

        withdraw_names(draft, plan.unmet)
    if plan.choices:
        draft.emit(plan.choices)
    mended = plan.mended(campaign.last_check)
    for roll, _ in mended:
        draft.emit(e.ImportSuperseded(roll.check, "mended", roll.found.where, plan.watched))
    done, sessions, attacks = 0, dict(plan.sessions), dict(plan.attacks)
    for evening in plan.evenings:
        if not evening.continues:
            if campaign.session:
                close_session(draft)
            draft.emit(e.SessionStarted(campaign.sessions + 1, evening.title, imported=True))
        if plan.unread:
            sessions |= {find.session: campaign.sessions for find in evening.finds}
        for find in evening.finds:
            if find.said:
                _record_line(draft, plan, find, find.said)
            else:
                attack, was_secret = attacks.get(find.attack_at, (0, False))
                # A public roll that named a secret one would give it away.
                _record_roll(draft, plan, find, source, 0 if was_secret and not is_secret(find) else attack)
                if find.roll.kind == "attack" and find.roll.fate == "live":
                    attacks[find.roll.where] = campaign.last_check, find.secret
            done += 1
            if done % batch == 0:
                yield done
    _record_unread(draft, plan, sessions, batch)
    remember(draft, plan.speakers, batch)
    if (save := plan.spreadsheet) and (done or (save.has_new_columns and not plan.watched)):
        ids = tuple((roll.check, check) for roll, check in mended)
        draft.emit(e.SpreadsheetRead(save.continues, save.columns, ids, save.dropped))
    if done and plan.key:
        draft.emit(e.MarksKeyed(plan.key))
    yield done


def _record_unread(draft: Draft, plan: Plan, sessions: Mapping[str | None, int], batch: int) -> None:
    # A watch may see such a message alone, with no roll to place it by.
    otherwise = (draft.campaign.session or 0) if plan.watched else 0
    missed = [Missed(each.where, each.secret, sessions.get(each.session, otherwise)) for each in plan.unread]
    part = attrgetter("session", "secret")
    for messages, is_read in ((missed, False), (plan.read_at_last, True)):
        for (session, secret), alike in groupby(sorted(messages, key=part), part):
            places = tuple(each.where for each in alike)
            for at in range(0, len(places), batch):
                skipped, read = ((), places[at : at + batch]) if is_read else (places[at : at + batch], ())
                draft.emit(e.MessagesSkipped(skipped, read, plan.watched, session), secret)
