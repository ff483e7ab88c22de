"""From the tabs of a spreadsheet to rolls, whichever kind of file held them."""

from domain.imports.finds import Find, FoundRoll
from domain.refusals import bad_input
from infrastructure.readers.found_log import FoundLog, Keys, Options
from infrastructure.readers.spreadsheet import cells, dice, remarks
from infrastructure.readers.spreadsheet.cells import each
from infrastructure.readers.spreadsheet.columns import check_titles, squeezed
from infrastructure.readers.spreadsheet.sessions import Session, in_order, sessions_named, sessions_of
from infrastructure.readers.spreadsheet.tabs import Tab
from infrastructure.readers.spreadsheet.times import When, date_order, whens_of


def read_tabs(tabs: list[Tab], options: Options, reading: FoundLog) -> FoundLog:
    check_titles(options.columns, [tab.header for tab in tabs])
    dates = (cell for tab in tabs for field in ("date", "time", "session") for cell in dict.fromkeys(tab[field]))
    order = date_order(dates, options.dates)
    named = sessions_named((label for tab in tabs for label in (tab.name, *dict.fromkeys(tab["session"]))), order)
    keys = Keys()
    finds: dict[Session | None, list[Find]] = {}
    for tab in tabs:
        whens = whens_of(tab, order)
        if any(when.local for when in whens):
            reading.notice("The sheet's times have no zone, and were read as this computer's local time.")
        _read_tab(tab, whens, sessions_of(tab, named, whens), keys, finds, reading)
    reading.finds = in_order(finds)

    chosen = set(map(squeezed, options.columns))
    unread = [title for tab in tabs if not tab.is_export for title in tab.unread() if squeezed(title) not in chosen]
    if unread:
        reading.notice(f'Columns not read: {", ".join(dict.fromkeys(unread))}. --column "HEADER=FIELD" reads one.')
    return reading


def _read_tab(
    tab: Tab,
    whens: list[When],
    sessions: list[Session | None],
    keys: Keys,
    finds: dict[Session | None, list[Find]],
    reading: FoundLog,
) -> None:
    purposes = each(dice.purpose, tab.together("what", "formula", "kind"))
    said = each(lambda row: remarks.remarks(row, tab.is_export), tab.together(*remarks.FIELDS))
    numbers = zip(
        [why.sides for why in purposes],
        [note.dropped for note in said],
        tab.together(*dice.FIELDS),
        strict=True,
    )
    rolls = each(lambda row: dice.rolled(*row, tab.is_export), list(numbers))
    _check_faces(tab, rolls)
    sums = tab.sums()
    ids = dict(zip(tab.places, map(cells.number, tab["id"]), strict=True)) if tab.is_export else {}
    speakers = each(cells.known, tab["character"])
    rows = zip(tab.rows, tab.places, sessions, whens, speakers, purposes, rolls, said, strict=True)
    for row, place, session, when, speaker, why, rolled, (
        skip,
        _,
        fate,
        secret,
        task,
        dc,
        outcome,
        note,
        withheld,
    ) in rows:
        if skip or rolled is None or place in sums or (tab.is_export and not speaker):
            if any(map(cells.text, row)):
                reason = "a sum or average of other rows" if place in sums else "a row with no die or total"
                reading.skip(skip or reason, place)
            continue
        if rolled.impossible is not None:
            note = "; ".join(filter(None, [note, f"the sheet gives an impossible face, {rolled.impossible}"]))
        roll = FoundRoll(
            where=place,
            kind=why.kind,
            what=why.what,
            task=task,
            formula=why.formula,
            dice=rolled.dice,
            modifiers=rolled.modifiers,
            total=rolled.total,
            dc=dc,
            outcome=outcome,
            note=note,
            time=when.time,
            clock=when.clock,
            fate=fate,
        )
        # Not the line, which moves, nor the notes and the DC, which people fill in later.
        facts = f"{session and session.identity}|{when.written}|{speaker}|{why.what}|{rolled.written}"
        if (exported_as := ids.get(place)) and when.time:
            facts = f"{exported_as}|{when.written}"  # a reroll or a rename changes the rest
        find = Find(keys.key(facts), roll, speaker, session and session.name, secret, withheld, exported_as)
        finds.setdefault(session, []).append(find)


def _check_faces(tab: Tab, rolls: list[dice.Rolled | None]) -> None:
    """A column called Roll may hold totals, which would pass for suspiciously good dice."""
    if not tab.header.vague:
        return
    odd = [rolled.impossible for rolled in rolls if rolled and rolled.impossible is not None]
    if len(odd) > len(rolls) / 50:
        title = tab.title("die")
        raise bad_input(
            f'the column "{title}" has values such as {odd[0]}, so it may hold totals and not faces.',
            f'say which: --column "{title}=total" or --column "{title}=die"',
        )
