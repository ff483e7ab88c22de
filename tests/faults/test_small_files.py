"""Small files that stand for huge ones. Each is answered by a process with little memory and time."""

import io
import json
import os
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits")

HEADER = '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'


def xlsx(rows="", after="", text="x", tabs=("Rolls",), strings="", packing=ZIP_DEFLATED):
    """The shared strings are d20, Notes and `text`."""
    with ZipFile(file := io.BytesIO(), "w", packing) as archive:
        sheets = "".join(f'<sheet name="{name}" sheetId="1" r:id="a"/>' for name in tabs)
        link = '<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/'
        archive.writestr(
            "_rels/.rels", f'{link}relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>'
        )
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{sheets}</sheets></workbook>')
        archive.writestr(
            "xl/_rels/workbook.xml.rels", f'{link}relationships/worksheet" Target="a.xml"/></Relationships>'
        )
        items = "".join(f"<si><t>{each}</t></si>" for each in ("d20", "Notes", text))
        archive.writestr("xl/sharedStrings.xml", f"<sst {strings}>{items}</sst>")
        archive.writestr("xl/a.xml", f"<worksheet><sheetData>{HEADER}{rows}</sheetData>{after}</worksheet>")
    return file.getvalue()


def rolls(count, note='<c r="B{0}" t="s"><v>2</v></c>'):
    return "".join(f'<row r="{n}"><c r="A{n}"><v>7</v></c>{note.format(n)}</row>' for n in range(2, count + 2))


def merges(*ranges):
    return "<mergeCells>" + "".join(f'<mergeCell ref="{each}"/>' for each in ranges) + "</mergeCells>"


LONG = "x" * 32_000
ONE_NOTE = (
    '<row r="2"><c r="A2"><v>7</v></c><c r="B2" t="s"><v>2</v></c></row>' + rolls(60_000, "").partition("</row>")[2]
)
LOGS = {
    "one string in many cells": (lambda: xlsx(rolls(60_000), text=LONG), "written out in every cell"),
    "the same with no addresses": (
        lambda: xlsx("<row><c t='s'><v>2</v></c></row>" * 60_000, text=LONG),
        "written out in every cell",
    ),
    "one merged note": (lambda: xlsx(ONE_NOTE, merges("B2:B60001"), LONG), "written out in every cell"),
    "many merges": (lambda: xlsx(rolls(5000), merges(*["B2:B1000000"] * 20_000)), 5000),
    "a far cell that comes first": (lambda: xlsx('<row><c r="Z1000000"><v>1</v></c></row>' + rolls(1)), "stray cell"),
    "a far cell with no address": (
        lambda: xlsx("<row/>" * 200_000 + "<row>" + "<c/>" * 9000 + "<c><v>1</v></c></row>"),
        "stray cell",
    ),
    "a far cell behind padding": (
        lambda: xlsx(rolls(20_000) + " " * 9_000_000 + '<row><c r="J999999"><v>1</v></c></row>'),
        "stray cell",
    ),
    "a cell in the last row": (lambda: xlsx('<row r="1048576"><c r="A1048576"><v>1</v></c></row>'), 1),
    "one tab many times": (lambda: xlsx(rolls(20_000), tabs=range(2000)), "a tab twice"),
    "a long name for a tab": (lambda: xlsx(rolls(60_000), tabs=[LONG]), "name is over"),
    "a false count of strings": (lambda: xlsx(rolls(1), strings='uniqueCount="4000000000"'), 1),
    "a string that isn't there": (lambda: xlsx(rolls(1, '<c r="B2" t="s"><v>9</v></c>')), "damaged"),
    "padding": (lambda: xlsx(" " * 30_000_000), "unpacked"),
    "bzip2": (lambda: xlsx(packing=ZIP_BZIP2), "packed in the usual way"),
    "a wide CSV": (lambda: "d20" + "," * 30_000 + "\n7" + "," * 30_000 + "\n" + "7\n" * 20_000, 20_001),
    "a long session": (lambda: f"Session,d20\n{LONG},1\n" + ",7\n" * 60_000, "session's name"),
}
PARTIES = {
    "a dotted key": (lambda: "a" + ".a" * 20_000 + " = 1", "line 1 has more than 12 parts"),
    "a quoted one": (lambda: '[Ida]\n"a"' + " . 'b.'" * 20_000 + " = 1", "line 2 has more than 12 parts"),
    "a dotted table": (lambda: "[a" + ".a" * 20_000 + "]", "more than 12 parts"),
    "many tables": (lambda: "".join(f"k{n}.a.a.a.a.a.a.a.a.a = 1\n" for n in range(30_000)), "20,000 tables"),
    "open strings": (lambda: "a = " + '"""\\' * 200_000, "line 1 of the file"),
    "a huge number": (lambda: "[Ida]\ndex = 0x" + "f" * 500_000, "64 bits"),
    "dots in a string": (lambda: '[Ida]\nnotes = "' + "a." * 20_000 + '" # ' + "a." * 20_000, 1),
    "many columns": (lambda: "Name" + "".join(f",s{n}" for n in range(100_000)) + "\nIda", "1,000 columns"),
    "many skills": (
        lambda: "".join(f"[P{n}]\n" + "".join(f"s{n}x{k} = 1\n" for k in range(200)) for n in range(200)),
        "skills",
    ),
    "full sheets": (
        lambda: "Name" + "".join(f",s{n}" for n in range(100)) + "".join(f"\nP{n}" + ",1" * 100 for n in range(200)),
        200,
    ),
    "a workbook": (lambda: xlsx(rolls(60_000), text=LONG), "written out in every cell"),
}


@pytest.fixture
def cramped(game, tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (6, 6))

    def answer(command, content):
        """How many were imported, or the words of the refusal."""
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        with game.start(f"--json {command} '{tmp_path / 'file'}'", preexec_fn=cap) as process:
            out, err = process.communicate()
        assert (process.returncode >= 0, err) == (True, "")
        if error := json.loads(out).get("error"):
            assert error["code"] == "bad_input"
            return f"{error['message']} {error['hint']}"
        return json.loads(out)["imported"]

    game("new Keep")
    return answer


@pytest.mark.parametrize(
    ("command", "make", "expected"),
    [
        pytest.param(command, *case, id=name)
        for command, cases in (("import", LOGS), ("character import", PARTIES))
        for name, case in cases.items()
    ],
)
def test_a_small_file_gets_a_cheap_answer(cramped, command, make, expected):
    answer = cramped(command, make())
    assert answer == expected if isinstance(expected, int) else expected in answer


@pytest.mark.parametrize("command", ["import", "character import"])
@pytest.mark.parametrize("codec", ["utf-7", "punycode", "unicode_escape", "rot13", "undefined"])
def test_a_codec_that_is_not_for_files_is_refused(cramped, command, codec):
    text = "Name,d20\n+2AA-\\ud800,7\n-" + "a" * 500_000
    assert "not a text encoding" in cramped(f"{command} --encoding {codec}", text)
