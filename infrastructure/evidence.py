"""The fingerprints and receipts in a file, such as a seat's download or messages from the group's chat."""

from pathlib import Path
from typing import NamedTuple

from domain.log.chain import fingerprints_in
from domain.refusals import Refusal, bad_input
from domain.verify.receipts import receipt_in
from infrastructure.faults import explain
from infrastructure.jsonl.recognition import is_log

LARGEST = 2**24
_WHICH_FILE = 'name the file that "Download my receipts" gave you'


class Evidence(NamedTuple):
    fingerprints: list[str]
    receipts: list[str]


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise bad_input("no_file", f"there is no file {path}.", _WHICH_FILE)
    if is_log(path):
        raise bad_input("log_as_receipts", f"{path} is a log, not a file of receipts or fingerprints.", _WHICH_FILE)
    if path.stat().st_size > LARGEST:
        raise bad_input(
            "receipts_too_large", f"{path} is over 16 MB, which is too large for a file of receipts.", _WHICH_FILE
        )
    return path.read_text(encoding="utf-8-sig")


def read_evidence(path: Path) -> Evidence:
    try:
        text = _text_of(path)
    except UnicodeError:
        raise bad_input("not_utf8", f"{path} is not text in UTF-8.", f"save it as UTF-8, or {_WHICH_FILE}") from None
    except OSError as error:
        raise explain(error, str(path)) from error
    found = Evidence([], [])
    for number, line in enumerate(text.split("\n"), 1):
        if receipt := receipt_in(line):
            found.receipts.append(str(receipt))
            continue
        try:
            found.fingerprints.extend(pin for _, pin in fingerprints_in(line))
        except Refusal:
            raise bad_input(
                "bad_receipt",
                f'line {number} of {path} is not a whole fingerprint or receipt: "{line[:80]}".',
                "copy it whole: a fingerprint has 32 letters and digits after its dash, "
                "and a receipt is CHECK:FINGERPRINT:WORD",
            ) from None
    if not any(found):
        raise bad_input("no_receipts", f"{path} holds no fingerprint or receipt.", _WHICH_FILE)
    return found
