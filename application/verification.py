"""Checking a record in one pass: its chain, its fingerprints, its rules, its receipts and its projections."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from application.scope import Progress, Scope, position_at, quietly
from domain import hints
from domain.log.chain import GM, digest, fingerprint, read_fingerprint
from domain.model.codec import FromLaterRelease
from domain.refusals import Refusal
from domain.text import counted
from domain.verify.receipts import Receipt, Verdict, judge_receipt, read_receipt
from domain.verify.verifier import Verifier
from infrastructure.comparer import comparing
from infrastructure.faults import SENSELESS, later_event
from infrastructure.jsonl import export_file
from infrastructure.jsonl.chain_reader import Chain, Lines
from infrastructure.store.comparison import reaches_past_the_log
from infrastructure.store.erasures import erasures_after
from infrastructure.store.stream import Line, spans
from projections.documents.verification import Fault, ReceiptDocument, RollCounts, Verification

MOST_PROBLEMS = 50
_SAID = {"confirmed": "confirmed", "unused": "unused", "failed": "not confirmed", "unchecked": "not checked"}


class _Pass:
    def __init__(
        self, campaign: str, lines: Lines, sees_secrets: bool, pins: Sequence[str], receipts: Sequence[str]
    ) -> None:
        self.receipts = list(dict.fromkeys(map(read_receipt, receipts)))
        self.pins = sorted(
            {*map(read_fingerprint, pins), *((each.position, each.fingerprint) for each in self.receipts)}
        )
        self.lines = lines
        self.problems: list[Fault] = []
        self.chain = Chain(campaign, self.reporter("chain"), self._meet_later)
        self.later: tuple[int, FromLaterRelease] | None = None
        """The first event of a later release. Nothing from there on is judged."""
        self.verifier = Verifier(lines, sees_secrets, self._report_rule)
        self.can_judge = True
        self.withheld = 0

    def reporter(self, kind: str) -> Callable[[int, str], None]:
        def report(position: int, message: str) -> None:
            if len(self.problems) < MOST_PROBLEMS or kind not in ("chain", "rule"):
                self.problems.append(Fault(position, kind, message))

        return report

    def _report_rule(self, position: int, refusal: Refusal) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.reporter("rule")(position, refusal.message)
            self.problems[-1].reason = refusal.reason

    def _meet_later(self, position: int, error: FromLaterRelease) -> None:
        self.later = position, error

    def read(self, pages: Iterable[list[Line]], end: int, progress: Progress) -> None:
        verifier = self.verifier
        for page in pages:
            events = list(self.chain.follow(page))
            try:
                for event in events if self.can_judge else ():
                    if type(event) is int:
                        self.withheld += 1
                        verifier.withhold(event)
                    else:
                        verifier.take(event)
            except (LookupError, ValueError, AttributeError, TypeError):
                self.can_judge = False
                position = event if type(event) is int else event.position
                self.reporter("rule")(position, SENSELESS)
            verifier.forget()
            progress(self.chain.position, end)

    @property
    def is_whole(self) -> bool:
        return self.can_judge and not self.later and self.chain.sound_until is None

    def _fingerprint(self, position: int) -> str:
        return fingerprint(position, self.lines.link(position))

    def _check_pins(self) -> int:
        """The position up to which fingerprints pin the history."""
        pinned, report = 0, self.reporter("fingerprint")
        sound = self.chain.position if self.chain.sound_until is None else self.chain.sound_until
        for position, pin in self.pins:
            if position > sound:
                if self.chain.sound_until is None:
                    report(sound + 1, f"fingerprint {pin} pins event {position}, and the log ends before that")
                break
            if position < 1 or self._fingerprint(position) != pin:
                report(
                    position, f"fingerprint {pin} fails: something in events {pinned + 1} to {position} was rewritten"
                )
                self.problems[-1].range = [pinned + 1, position]
                break
            pinned = position
        return pinned

    def _verdict(self, receipt: Receipt, is_sound: bool, pinned: int) -> Verdict:
        if not is_sound:
            return Verdict("unchecked", "the log itself has a problem")
        if not 0 < receipt.position <= pinned or receipt.fingerprint != self._fingerprint(receipt.position):
            return Verdict("unchecked", "its fingerprint, or an earlier one, is not in this log")
        return judge_receipt(receipt, self.verifier.find(receipt.check))

    def _check_receipts(self, pinned: int) -> list[ReceiptDocument]:
        found = []
        is_sound = self.is_whole and not any(problem.kind in ("chain", "rule") for problem in self.problems)
        for receipt in self.receipts:
            verdict = self._verdict(receipt, is_sound, pinned)
            message = (
                f"the receipt for {receipt.asked} on #{receipt.check} is {_SAID[verdict.verdict]}: {verdict.reason}"
            )
            if verdict.verdict == "failed":
                self.reporter("receipt")(receipt.position, message)
            found.append(
                ReceiptDocument(
                    receipt=str(receipt),
                    check=receipt.check,
                    verdict=verdict.verdict,
                    message=message,
                    position=verdict.position,
                    since=list(verdict.since),
                )
            )
        return found

    def document(self, projections: bool | None) -> Verification:
        """`projections` says whether they were found to match the events. A file has none."""
        verifier, chain = self.verifier, self.chain
        if self.is_whole:
            verifier.finish()
        pinned = self._check_pins()
        receipts, origins = self._check_receipts(pinned), verifier.origins
        if self.later:
            refusal = later_event(*self.later, projections is None)
            if not self.problems:
                raise refusal
            self.reporter("release")(self.later[0], f"{refusal.message} To judge it, upgrade letitroll")
        confirmed = len({each.position for each in receipts if each.verdict == "confirmed"})
        return Verification(
            ok=not self.problems,
            events=chain.position,
            problems=sorted(self.problems, key=lambda problem: problem.position),
            campaign=verifier.campaign.name,
            fingerprint=fingerprint(chain.position, chain.link) if chain.sound_until is None else None,
            sound_until=chain.sound_until,
            pinned=pinned,
            rolls=RollCounts(
                confirmed=confirmed,
                witnessed=origins["witnessed"] - confirmed,
                rolled=origins["rolled"],
                typed=origins["typed"],
                imported=origins["imported"],
                withheld=max(verifier.campaign.last_check - verifier.checks_seen, 0),
            ),
            receipts=receipts,
            withheld_events=self.withheld,
            not_checked=len(verifier.not_checked),
            projections=projections,
        )


def verify_file(
    path: Path, fingerprints: Sequence[str] = (), receipts: Sequence[str] = (), progress: Progress = quietly
) -> Verification:
    with export_file.opened(path) as file:
        header = file.header
        run = _Pass(header.campaign, Lines(file.line), header.view == "gm", fingerprints, receipts)
        run.read(file.pages(), header.events, progress)
        run.chain.end_at(header.events, header.fingerprint)
        if run.withheld and header.view == "gm":
            run.reporter("chain")(run.verifier.last_withheld, "it is withheld from what claims to be the GM's export")
        return run.document(projections=None)


def verify(
    scope: Scope, fingerprints: Sequence[str] = (), receipts: Sequence[str] = (), progress: Progress = quietly
) -> Verification:
    try:
        return _verify(scope, fingerprints, receipts, progress)
    except Refusal as refusal:
        if refusal.code != "damaged":
            raise
        return _survey(scope, refusal)


def _survey(scope: Scope, damage: Refusal) -> Verification:
    """How far the chain can be followed in a database that can't be read whole."""
    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        run = _Pass(stream.campaign, Lines(stream.line), False, (), ())
        with suppress(Refusal), scope.database.explained():
            while line := stream.lines(run.chain.position, run.chain.position + 1):
                list(run.chain.follow(line))
    read = run.chain.position
    extent = f"The first {counted(read, 'event')} can be reached" if read else "No event can be reached"
    run.reporter("database")(read + 1, f"{damage.message} {extent}: restore your latest backup or jsonl export")
    return replace(run.document(projections=False), fingerprint=None)


def _verify(scope: Scope, fingerprints: Sequence[str], receipts: Sequence[str], progress: Progress) -> Verification:
    def as_seen(line: Line) -> Line:
        position, audience, link, stored, _ = line
        is_withheld = audience == GM and scope.audience != GM
        return (position, audience, link, export_file.Withheld(digest(stored)), None) if is_withheld else line

    with scope.database.connect() as sql:
        stream = scope.stream(sql)
        end = position_at(stream, scope.at, scope.audience)
        end = end if scope.at is None else stream.whole_command(end)
        lines = Lines(lambda position: as_seen(stream.line(position)))
        run = _Pass(stream.campaign, lines, scope.audience == GM, fingerprints, receipts)
        pages = (stream.lines(*span) for span in spans(0, end))
        if scope.audience != GM:
            run.read((list(map(as_seen, page)) for page in pages), end, progress)
            run.chain.account_for_words(erasures_after(stream, end, scope.audience))
            return run.document(projections=False)
        with comparing(scope.database, stream, end) as differing_tables:
            run.read(pages, end, progress)
            run.chain.account_for_words(erasures_after(stream, end, GM))
            is_sound = run.is_whole and not run.problems
            if reaches_past_the_log(stream, end):
                run.reporter("chain")(end + 1, "the log is cut off: its projections go further")
            elif is_sound and (differing := differing_tables()):
                message = f"the {' and '.join(differing)} don't match the events, which are sound"
                run.problems.append(Fault(end, "projections", message, steps=[hints.run("rebuild them", "rebuild")]))
        return run.document(projections=is_sound)
