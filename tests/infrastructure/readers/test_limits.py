"""Files that are too large, too deep, missing or of no known format."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from benchmarks.logs import roll20_div, roll20_page
from domain.refusals import Refusal
from infrastructure.readers import limits
from infrastructure.readers.formats import read


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(Refusal, match="500 MB"):
        read(tmp_path / "huge")


@pytest.mark.parametrize("part", ["xl/workbook.xml", "world/data/messages.db"])
def test_the_limit_holds_after_decompression(refusal, monkeypatch, part):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(part, bytes(2**21))
    assert "unpacked" in refusal(packed.getvalue())


def test_deep_nesting_is_refused(refusal):
    assert "nested" in refusal("[" * 200_000 + "]" * 200_000)
    assert "nested" in refusal(roll20_page([roll20_div(0, "<div>" * 200_000 + "</div>" * 200_000)]))


@pytest.mark.parametrize("content", ["", "Dear diary,\ntoday we rolled.\n", b"%PDF-1.7 \xff"])
def test_an_unknown_file_is_told_what_was_expected(refusal, content):
    assert "Roll20" in refusal(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match="nothing at"):
        read(tmp_path / "nowhere.csv")
