"""Knowing a spreadsheet's rows again, by what its earlier saves held and meant."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from domain.found_rolls import FoundRoll
from domain.hints import retry, run, without
from domain.imports.plan import is_own
from domain.imports.spreadsheets.earlier import Earlier
from domain.imports.spreadsheets.saves import Comparison, Contradiction
from domain.imports.spreadsheets.terms import Importer, Save
from domain.refusals import Refusal, bad_input
from domain.text import counted, listed
from infrastructure.readers.found_log import FoundLog
from infrastructure.readers.spreadsheet.columns import squeezed

Columns = dict[str, str]
QUESTIONS = ("unclear_sheet", "sheet_read_otherwise")
"""The reasons of the refusals that wait for the GM's word on a spreadsheet."""


def answered_by_an_import(question: Refusal, path: Path) -> Refusal:
    """A watch that is running, or one under `serve`, can't be given an option. An import beside it can."""
    answers = (step for step in question.steps if step.arguments)
    return question.with_steps(*(run(each.words, "import", path=str(path), **each.arguments) for each in answers))


def recognised_sheet(log: FoundLog, importer: Importer, columns: Mapping[str, str]) -> tuple[FoundLog, Save]:
    """The log with each roll's mark for its key. `columns` are those that it was read with."""
    given = dict(columns)
    comparison, remembered = _as_read_before(log, importer, given)
    _ensure_clear(comparison, importer)
    is_afresh = importer.answer == "afresh"
    if not is_afresh and (meant := _together(remembered, given)) != given:
        log, columns = _read_again(log, meant) or log, meant
    changes = comparison.changes(log.finds)
    if changes.contradictions and not is_afresh:
        # Numbers that a d20 could show may well be totals, as they were before. The reverse needs the GM's word.
        meant = {**columns, **{title: "total" for title, field in log.guessed.items() if field == "die"}}
        again = _read_again(log, meant) if meant != columns else None
        if not again or (as_totals := comparison.changes(again.finds)).contradictions:
            raise _read_otherwise(log, importer.source, changes.contradictions, bool(given))
        log, columns, changes = again, meant, as_totals
    if changes.outdated:
        log.notice(
            f"This looks like an older save, so later corrections to {counted(changes.outdated, 'row')} are kept."
        )
        log.suggest(retry("if it is a later save, put those rows back as it has them", sheet="later"))
    if kept := [f'"{title}" as {field}' for title, field in columns.items() if title not in given]:
        log.notice(f"Kept from this sheet's earlier import: {listed(kept)}.")
    replaced = changes.mended | {each.find.roll.where for each in changes.contradictions}
    finds, save = comparison.save(log.finds, replaced, dict(columns))
    return replace(log, finds=finds), save


def _compared(log: FoundLog, importer: Importer, earlier: Earlier | None = None) -> Comparison:
    finds = log.finds
    if any(find.exported_as for find in finds):
        finds = [find for find in finds if not is_own(importer.campaign, find, importer.look_up)]
    return Comparison(importer, finds, earlier)


def _as_read_before(log: FoundLog, importer: Importer, given: Columns) -> tuple[Comparison, Columns]:
    """A sheet's rows are only the same when its columns are read as they were, so each earlier way is tried."""
    comparison = _compared(log, importer)
    if importer.answer == "new" or (comparison.sheets and comparison.columns == given):
        return comparison, {}
    ways = {tuple(sheet.columns.items()): sheet.columns for sheet in reversed(comparison.earlier.sheets)}
    for columns in ways.values():
        if columns != given and (other := _read_again(log, columns)):
            compared = _compared(other, importer, comparison.earlier)
            if compared.sheets and compared.columns == columns and _shared(compared) >= _shared(comparison):
                return compared, columns
    return comparison, {}


def _shared(comparison: Comparison) -> int:
    return comparison.closest.shared if comparison.closest and comparison.sheets else 0


def _read_again(log: FoundLog, columns: Columns) -> FoundLog | None:
    """None if the file can't be read so, as when it lacks one of those columns."""
    assert log.read_again
    try:
        return log.read_again(columns)
    except Refusal:
        return None


def _together(remembered: Columns, given: Columns) -> Columns:
    titles = set(map(squeezed, given))
    return {title: field for title, field in remembered.items() if squeezed(title) not in titles} | given


def _ensure_clear(comparison: Comparison, importer: Importer) -> None:
    if not (closest := comparison.closest):
        return
    source, earlier = importer.source, closest.sheet.source or "a sheet"
    is_whole = closest.is_certain and closest.shared == len(closest.sheet.rolls)
    if importer.answer == "new" and is_whole and earlier == source:
        # The option was most likely left on a command that is run again.
        raise bad_input(
            "sheet_not_new",
            f"{source} still has all the {closest.shared:,} rows of its earlier import, which would count twice.",
            without("sheet", words="to add only its new rows, don't call it a new sheet"),
        )
    if closest.verdict == "unclear" and importer.answer is None:
        raise bad_input(
            "unclear_sheet",
            f"{source} may be a later save of {earlier}, imported at event {closest.sheet.id}, or a new sheet: "
            f"it has {closest.shared:,} of that one's {counted(closest.expected, 'row')}.",
            retry("if it is a later save, add only its new and mended rows", sheet="later"),
            retry("if it is a new sheet, add all its rows", sheet="new"),
        )


def _as_read(roll: FoundRoll) -> str:
    faces = [f"{die.face} on a d{die.sides}" if die.sides else f"a face of {die.face}" for die in roll.dice if die.face]
    return listed([*faces[:3], *([] if roll.total is None else [f"a total of {roll.total}"])]) or "an unknown roll"


def _read_otherwise(log: FoundLog, source: str, contradictions: list[Contradiction], has_columns: bool) -> Refusal:
    roll, find = contradictions[0].roll, contradictions[0].find
    was, now = _as_read(roll.found), _as_read(find.roll)
    change = f"as {was}, and would now be {now}" if was != now else "with another character, type, session or time"
    message = f"{source} would change the meaning of {counted(len(contradictions), 'row')} imported before: "
    message += f"{find.roll.where} came in {change} (#{roll.check})."
    steps = [retry("read the whole sheet afresh, and replace the rolls that then differ", sheet="afresh")]
    for title in (title for title, field in log.guessed.items() if field == "total"):
        message += f' Its values now suggest that "{title}" holds totals.'
        words = f'keep "{title}" as faces, and take a value that is too high for an unknown face'
        steps.append(retry(words, column=(f"{title}=die",)))
    if has_columns:
        steps.append(without("column", words="to read it as before, don't say what its columns hold"))
    return bad_input("sheet_read_otherwise", message, *steps)
