"""From the tabs of a spreadsheet to rolls, whichever kind of file held them."""

from functools import cache
from itertools import compress, repeat
from operator import attrgetter
from typing import NamedTuple

from domain.found_rolls import FoundRoll
from domain.hints import Blank, retry
from domain.imports.finds import Find
from domain.patterns import regex
from domain.refusals import bad_input
from infrastructure.readers.found_log import DateOrder, FoundLog, Keys, Options
from infrastructure.readers.spreadsheet import cells, dice, remarks, secrecy
from infrastructure.readers.spreadsheet.cells import Cell, each
from infrastructure.readers.spreadsheet.columns import check_titles, squeezed
from infrastructure.readers.spreadsheet.guesses import Guess, as_meant
from infrastructure.readers.spreadsheet.sessions import Session, in_order, sessions_named, sessions_of
from infrastructure.readers.spreadsheet.tabs import Tab
from infrastructure.readers.spreadsheet.times import When, date_order, whens_of

_DIGIT = regex(r"\d")


class _Parsed(NamedTuple):
    """Each has an entry for every row of a tab."""

    sessions: list[Session | None]
    whens: list[When]
    speakers: list[str | None]
    purposes: list[dice.Purpose]
    rolls: list[dice.Rolled | None]
    said: list[remarks.Remarks]


class _Parser:
    """Rows repeat their cells, also from tab to tab, so each distinct set of them is parsed once."""

    def __init__(self, named: dict[Cell, Session | None], order: DateOrder) -> None:
        self.named, self.order = named, order
        self.purpose, self.remarks, self.rolled = cache(dice.purpose), cache(remarks.remarks), cache(dice.rolled)

    def parse(self, tab: Tab) -> _Parsed:
        whens, is_export, hidden = whens_of(tab, self.order), tab.is_export, secrecy.hidden_details(tab)
        purposes = tab.parsed(self.purpose, "what", "formula", "kind")
        # In an export these hold the rulebook's name for the outcome, and its score. Elsewhere they hold other things.
        own = {name: tab.header.doubtful.get(name) for name in ("result", "score") if is_export}
        shown = {name: tab.column(at) for name, at in own.items() if at not in tab.hidden.columns}
        marked = tab.having(secret=secrecy.marks(tab), **shown)
        said = marked.parsed(lambda row: self.remarks(row, is_export, hidden), *remarks.FIELDS)
        sides, dropped = [why.sides for why in purposes], [note.dropped for note in said]
        rolls = list(map(self.rolled, sides, dropped, tab.together(*dice.FIELDS), repeat(is_export)))
        speakers = each(cells.known, tab["character"])
        return _Parsed(sessions_of(tab, self.named, whens), whens, speakers, purposes, rolls, said)


def read_tabs(tabs: list[Tab], options: Options, log: FoundLog) -> FoundLog:
    check_titles(options.columns, [tab.header for tab in tabs])
    dates = (cell for tab in tabs for field in ("date", "time", "session") for cell in dict.fromkeys(tab[field]))
    order = date_order(dates, options.dates)
    named = sessions_named((label for tab in tabs for label in (tab.name, *dict.fromkeys(tab["session"]))), order)
    # A session's title is public, so it can't come from a hidden tab or cell, unless it is a mere number or date.
    shown = {named[label] for tab in tabs for label in secrecy.shown_sessions(tab)}
    unshown = {session for session in named.values() if session and not session.rank and session not in shown}
    keys, parser = Keys(), _Parser(named, order)
    finds: dict[Session | None, list[Find]] = {}
    unread: list[str] = []
    for stored in tabs:
        guesses: list[Guess] = []
        tab = as_meant(stored.unmerged(), guesses)
        parsed = parser.parse(tab)
        _check_faces(tab, parsed.rolls)
        # A guess can change as the sheet grows, so a row is known by its cells as they are stored.
        facts = _facts(parsed if tab is stored else parser.parse(stored), parsed)
        _read_tab(tab, parsed, facts, unshown, keys, finds, log)
        for guess in (*guesses, *_assumed(tab, parsed)):
            if guess.rows:
                log.assume(guess.words, guess.rows)
                if guess.otherwise:
                    log.suggest(guess.otherwise)
                log.guessed |= guess.columns
        for notice in secrecy.notices(tab):
            log.notice(notice)
        unread += [] if tab.is_export else tab.unread()
    log.finds = in_order(finds)

    chosen = set(map(squeezed, options.columns))
    if unread := [title for title in dict.fromkeys(unread) if squeezed(title) not in chosen]:
        log.notice(f"Columns not read: {', '.join(unread)}.")
        log.suggest(retry("to read another column, say what it holds", column=Blank("HEADER=FIELD")))
    return log


def _facts(stored: _Parsed, meant: _Parsed) -> list[str]:
    """What each row is known by. Not its line, which moves, nor its notes and DC, which people fill in later."""
    rolls = stored.rolls
    if stored is not meant:
        rolls = [as_stored or as_meant for as_stored, as_meant in zip(rolls, meant.rolls, strict=True)]
    rows = zip(stored.sessions, stored.whens, stored.speakers, stored.purposes, rolls, strict=True)
    return [
        f"{session and session.identity}|{when.written}|{speaker}|{why.what}|{rolled and rolled.written}"
        for session, when, speaker, why, rolled in rows
    ]


def _read_tab(
    tab: Tab,
    parsed: _Parsed,
    facts: list[str],
    unshown: set[Session],
    keys: Keys,
    finds: dict[Session | None, list[Find]],
    log: FoundLog,
) -> None:
    sums, is_export = tab.sums(), tab.is_export
    ids = dict(zip(tab.places, map(cells.number, tab["id"]), strict=True)) if is_export else {}
    rows = zip(tab.places, facts, *parsed, strict=True)
    for at, (place, known_by, session, when, speaker, why, rolled, said) in enumerate(rows):
        title = None if session is None or (unshown and session in unshown) else session.name
        if said.skip or rolled is None or place in sums or (is_export and not speaker):
            _skip(tab, at, "a sum or average of other rows" if place in sums else None, said, title or when.time, log)
            continue
        note = said.note
        if rolled.impossible is not None:
            note = "; ".join(filter(None, [note, f"the sheet gives an impossible face, {rolled.impossible}"]))
        roll = FoundRoll(
            where=place,
            kind=why.kind,
            what=why.what,
            task=said.task,
            formula=why.formula,
            dice=rolled.dice,
            modifiers=rolled.modifiers,
            total=rolled.total,
            dc=said.dc,
            outcome=said.outcome,
            result=said.result,
            note=note,
            time=when.time,
            clock=when.clock,
            fate=said.fate,
        )
        if (exported_as := ids.get(place)) and when.time:
            known_by = f"{exported_as}|{when.written}"  # a reroll or a rename changes the rest
        find = Find(keys.numbered(known_by), roll, speaker, title, said.secret, said.withheld, exported_as)
        finds.setdefault(session, []).append(find)


def _skip(tab: Tab, at: int, reason: str | None, said: remarks.Remarks, when: str | int | None, log: FoundLog) -> None:
    row, titles = tab.rows[at], tab.header.titles
    if not any(map(cells.text, row)):
        return
    columns = (tab.header.columns.get(field, len(row)) for field in ("die", "dice", "total"))
    results = [cells.text(row[column]) or "" for column in columns if column < len(row)]
    if reason := said.skip or reason:
        log.skip(reason, tab.places[at], dice=False)
    elif any(_DIGIT.search(result) and result not in titles for result in results):
        log.skip("a die or total that could not be read", tab.places[at], secret=said.secret, when=when)
    else:
        log.skip("a row with no die or total", tab.places[at], dice=False)


def _assumed(tab: Tab, parsed: _Parsed) -> list[Guess]:
    local = sum(map(attrgetter("local"), compress(parsed.whens, parsed.rolls)))
    guesses = [Guess("this computer's time zone, since the sheet's times have none", local)]
    if not (tab.is_export or dice.names_a_d20(tab.header)):
        rows = compress(zip(parsed.purposes, tab["sides"], strict=True), parsed.rolls)
        unsized = sum([why.is_assumed for why, sides in rows if not (sides and cells.known(sides))])
        guesses.append(Guess("a d20, since the sheet gives no size", unsized))
    return guesses


def _check_faces(tab: Tab, rolls: list[dice.Rolled | None]) -> None:
    """A column called Roll may hold totals, which would pass for suspiciously good dice."""
    if not tab.header.vague or "total" in tab.header.columns:
        return
    odd = [rolled.impossible for rolled in rolls if rolled and rolled.impossible is not None]
    if len(odd) > len(rolls) / 50:
        title = tab.title("die")
        raise bad_input(
            "totals_or_faces",
            f'the column "{title}" has values such as {odd[0]}, so it may hold totals and not faces.',
            retry("say that the column is the total", column=(f"{title}=total",)),
            retry("say that it is the die", column=(f"{title}=die",)),
        )
