"""The verify command."""

from collections.abc import Iterator
from pathlib import Path

import click
from msgspec.structs import asdict

from cli.builder import PATH, command
from cli.output import advice, bold, progress, show
from cli.settings import Settings
from domain.hints import without
from domain.refusals import bad_input
from domain.text import capitalised, counted
from projections.documents.verification import Verification

_ROLLS = {
    "confirmed": "confirmed by a receipt: these are the dice that its word gives, rolled as it asked",
    "changed": "changed by the GM afterwards: the dice were those of a receipt's word",
    "witnessed": "witnessed: the dice follow from the key and the word, but only the player's receipt confirms them",
    "rolled": "rolled by letitroll: recorded, but nothing can prove that they were fair",
    "typed": "typed in from real dice: taken on trust",
    "imported": "imported: counted, not judged",
    "withheld": "or more withheld as secret",
}


def _receipts(report: Verification) -> Iterator[str]:
    if report.receipts:
        yield bold("Receipts")
        yield from (f"  {capitalised(each.message)}." for each in report.receipts)
        yield "  A receipt counts only if the player kept it themselves, from before they gave their word."


def _problems(report: Verification) -> Iterator[str]:
    yield click.style(f"Verification failed: {counted(len(report.problems), 'problem')}.", fg="red", bold=True)
    in_the_log = (each for each in report.problems if each.kind != "receipt")
    yield from (f"  Event {each.position}: {each.message.rstrip('.')}." for each in in_the_log)
    yield from advice((), (step for each in report.problems for step in each.steps or ()))
    if sound := report.sound_until:
        yield f"The chain is whole up to event {sound}, and that much can be read with --at {sound}."
    yield from _receipts(report)


def _proof(report: Verification) -> Iterator[str]:
    changed = len({each.check for each in report.receipts if each.verdict == "changed"})
    but = f", and the GM changed {counted(changed, 'roll')} after the dice" if changed else ""
    yield click.style(f"{report.campaign}: the record holds{but}.", fg="yellow" if changed else "green", bold=True)
    yield bold("Proved")
    yield f"  The chain of {counted(report.events, 'event')} is whole, and ends in {report.fingerprint}."
    yield f"  Every {'visible ' if report.secret_events else ''}event follows the rules."
    if report.projections:
        yield "  The indexes and totals match the events."
    if report.pinned:
        yield f"  Up to event {report.pinned}, the history is the one that your fingerprints pin."
    yield from _receipts(report)
    rolls = asdict(report.rolls)
    if any(rolls.values()):
        yield bold("Rolls")
        yield from (f"  {count:,} {_ROLLS[origin]}" for origin, count in rolls.items() if count)
    doubts = []
    if report.pinned < report.events:
        after = f"after event {report.pinned}" if report.pinned else "as a whole"
        doubts.append(f"That the history {after} wasn't rewritten. Pin it with a --fingerprint that you kept.")
    if report.secret_events:
        doubts.append(f"What is in the GM's {counted(report.secret_events, 'secret event')}.")
    if report.not_checked:
        doubts.append(
            f"The outcome or modifier of {counted(report.not_checked, 'roll')} whose DC or sheet is withheld."
        )
    if doubts:
        yield bold("Not proved")
        yield from (f"  {doubt}" for doubt in doubts)


@command("verify", "verify")
@click.argument("file", type=PATH, required=False)
@click.option("--fingerprint", "pins", multiple=True, metavar="F", help="A fingerprint that you kept.")
@click.option("--receipt", "receipts", multiple=True, metavar="R", help="A receipt that you kept for witnessed dice.")
@click.option(
    "--receipts",
    "kept",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="A seat's download, or any text with fingerprints and receipts.",
)
def verify(
    settings: Settings, file: Path | None, pins: tuple[str, ...], receipts: tuple[str, ...], kept: tuple[Path, ...]
) -> int:
    """Check that the log is unaltered and follows the rules. FILE is a jsonl export, and needs no database."""
    from application.verification import records
    from infrastructure.evidence import read_evidence

    if file and (settings.at or settings.view):
        raise bad_input(
            "file_is_verified_whole",
            "a file is verified whole, in the view that it was written in.",
            without("at", "view"),
        )
    for evidence in map(read_evidence, kept):
        pins, receipts = (*pins, *evidence.fingerprints), (*receipts, *evidence.receipts)
    with progress("Verifying") as advance:
        if file:
            report = records.verify_file(file, pins, receipts, advance)
        else:
            report = records.verify(settings.to_read(), pins, receipts, advance)
    show(settings, report, _proof if report.ok else _problems)
    return 0 if report.ok else 3
