"""`verify --receipts`, and writing the checker."""

import shlex
from pathlib import Path

import pytest


@pytest.fixture
def receipt(game):
    return game("new Keep Mira", "call Mira climb --dc 15", "roll 1 --word 'pêche: 2'")["receipt"]


@pytest.mark.parametrize(
    "layout",
    ["{pin}\n{receipt}\n", "\ufeff{pin}\r\n\r\n{receipt} \r\n", "GM: keep **{pin}**!\rhi\rMira: `{receipt}`, ok"],
)
def test_a_file_gives_the_same_report_as_flags(game, receipt, tmp_path, layout):
    pin, file = game("fingerprint")["fingerprint"], tmp_path / "receipts.txt"
    file.write_bytes(layout.format(pin=pin, receipt=receipt).encode())
    report = game(f"verify --receipts '{file}'")
    assert report == game(f"verify --fingerprint {pin} --receipt '{receipt}'")
    assert (report["pinned"], report["rolls"]["confirmed"]) == (report["events"], 1)


def test_a_file_that_would_leave_something_unchecked_is_refused(game, receipt, tmp_path):
    pin, file = game("fingerprint")["fingerprint"], tmp_path / "receipts.txt"
    assert game.why(f"verify --receipts '{file}'") == "bad_input: no_file"
    for content, reason in (
        (b"", "no_receipts"),
        (f"{pin}\n{pin[:-1]}".encode(), "bad_receipt"),
        (f"1+twice:{pin}:plum".encode(), "bad_receipt"),
        (f"1:{pin}: ".encode(), "bad_receipt"),
        (receipt.encode("cp1252"), "not_utf8"),
        (game.text("export --view players").encode(), "log_as_receipts"),
    ):
        file.write_bytes(content)
        assert game.why(f"verify --receipts '{file}'") == f"bad_input: {reason}"


def test_a_fingerprint_may_be_pasted_with_its_message_but_not_as_a_receipt(game, receipt):
    pinned = game("fingerprint")
    message = shlex.quote(f"Keep {pinned['fingerprint']}, then answer with any word.")
    assert game(f"verify --fingerprint {message}")["pinned"] == pinned["position"]
    assert game.why(f"verify --fingerprint '{receipt}'") == "bad_input: bad_fingerprint"


def test_the_checker_needs_no_campaign_and_is_the_same_wherever_it_goes(game, tmp_path):
    file = tmp_path / "checker.html"
    assert game(f"checker -o '{file}'") == {"bytes": file.stat().st_size, "file": str(file)}
    assert file.read_text(encoding="utf-8") == game.text("checker") == game("checker")["content"]
    assert "Permission is hereby granted" in game.text("checker")
    assert not Path(game.location).exists()
