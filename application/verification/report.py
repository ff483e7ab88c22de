"""What an inspection proves, held against the fingerprints and receipts that the players kept."""

from collections.abc import Sequence

from application.verification.inspection import Inspection
from domain.log.chain import fingerprint, read_fingerprint
from domain.verify.receipts import Receipt, Verdict, judge_receipt, read_receipt
from infrastructure.faults import later_event
from projections.documents.verification import ChangeDocument, ReceiptDocument, RollCounts, Verification

_SAID = {"failed": "not confirmed", "unchecked": "not checked"}


class Evidence:
    def __init__(self, fingerprints: Sequence[str] = (), receipts: Sequence[str] = ()) -> None:
        self.receipts = list(dict.fromkeys(map(read_receipt, receipts)))
        self.pins = sorted(
            {*map(read_fingerprint, fingerprints), *((each.position, each.fingerprint) for each in self.receipts)}
        )


def _fingerprint(done: Inspection, position: int) -> str:
    return fingerprint(position, done.lines.link(position))


def _check_pins(done: Inspection, pins: Sequence[tuple[int, str]]) -> int:
    """The position up to which fingerprints pin the history."""
    chain, pinned, report = done.chain, 0, done.reporter("fingerprint")
    sound = chain.position if chain.sound_until is None else chain.sound_until
    for position, pin in pins:
        if position > sound:
            if chain.sound_until is None:
                report(sound + 1, f"fingerprint {pin} pins event {position}, and the log ends before that")
            break
        if position < 1 or _fingerprint(done, position) != pin:
            report(position, f"fingerprint {pin} fails: something in events {pinned + 1} to {position} was rewritten")
            done.problems[-1].range = [pinned + 1, position]
            break
        pinned = position
    return pinned


def _verdict(done: Inspection, receipt: Receipt, pinned: int) -> Verdict:
    if not done.is_sound:
        return Verdict("unchecked", "the log itself has a problem")
    if not 0 < receipt.position <= pinned or receipt.fingerprint != _fingerprint(done, receipt.position):
        return Verdict("unchecked", "its fingerprint, or an earlier one, is not in this log")
    return judge_receipt(receipt, done.verifier.find(receipt.check), done.verifier.archive)


def _check_receipt(done: Inspection, receipt: Receipt, pinned: int) -> ReceiptDocument:
    verdict = _verdict(done, receipt, pinned)
    said = _SAID.get(verdict.verdict, verdict.verdict)
    message = f"the receipt for {receipt.asked} on #{receipt.check} is {said}: {verdict.reason}"
    if verdict.verdict == "failed":
        done.reporter("receipt")(receipt.position, message)
    return ReceiptDocument(
        receipt=str(receipt),
        check=receipt.check,
        verdict=verdict.verdict,
        message=message,
        position=verdict.position,
        since=list(verdict.since),
        changes=[ChangeDocument(*each) for each in verdict.changes],
    )


def report_on(done: Inspection, evidence: Evidence, projections: bool | None) -> Verification:
    """`projections` says whether they were held against the events. A file has none."""
    campaign, chain, counts = done.verifier.campaign, done.chain, done.verifier.counts
    pinned = _check_pins(done, evidence.pins)
    receipts = [_check_receipt(done, receipt, pinned) for receipt in evidence.receipts]
    if done.later:
        refusal = later_event(*done.later, projections is None)
        if not done.problems:
            raise refusal
        done.reporter("release")(done.later[0], f"{refusal.message} To judge it, upgrade letitroll")
    confirmed = {each.position for each in receipts if each.verdict == "confirmed"}
    changed = {each.position for each in receipts if each.verdict == "changed"}
    withheld = max(done.withheld - len(counts.opened), 0)
    return Verification(
        ok=not done.problems,
        events=chain.position,
        problems=sorted(done.problems, key=lambda problem: problem.position),
        campaign=campaign.name,
        fingerprint=fingerprint(chain.position, chain.link) if chain.sound_until is None else None,
        sound_until=chain.sound_until,
        pinned=pinned,
        rolls=RollCounts(
            confirmed=len(confirmed),
            changed=len(changed),
            witnessed=counts.origins["witnessed"] - len(confirmed | changed),
            rolled=counts.origins["rolled"],
            typed=counts.origins["typed"],
            imported=counts.origins["imported"],
            withheld=max(campaign.last_check - counts.checks, 0),
        ),
        receipts=receipts,
        withheld_events=withheld,
        secret_events=max(withheld - len(done.sealed_calls), 0),
        not_checked=sum(counts.unchecked.values()),
        projections=projections,
    )
