"""Chat as plain text is refused by name, with the way to a log that marks its secrets."""

import pytest

RULE = "-" * 27


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        "[3/4/2025, 7:15:02 PM] Wren\n1d20 + 1 = 6 + 1 = 7",
        f"[04.03.2025, 19:15:02] Wren\nHallo\n{RULE}\n[04.03.2025, 19:16:00] Bo\nRoll\n12",
        f"[2025/3/4 19:15:02] Wren\n7\n{RULE}\n",
    ],
)
def test_foundrys_exported_text(refusal, text, newline):
    said = refusal(text.replace("\n", newline))
    assert "Export Chat Log" in said
    assert "world's folder" in said


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        "Wren:rolling 1d20+1\n(\n6\n)+1\n=7",
        "Wren:\nrolling d20\n(6)\n= 6",
        "Wren: rolling 1d20 + 1 (6) + 1 = 7",
        "March 04, 2025 7:15PMWren:\n12\nSTEALTH (3)",
        "Sam (GM):Roll\n12\n4",
    ],
)
def test_text_copied_from_roll20(refusal, text, newline):
    said = refusal(text.replace("\n", newline))
    assert "copied from Roll20" in said
    assert "Show on One Page" in said


def test_a_sheet_that_only_sounds_like_chat_is_read(reading):
    sheet = 'Time,Character,Roll,Notes\n7:15PM,Sam (GM),12,"Sam (GM): rolling 1d20 (again)"\n7:16 PM,Bo,3,\n'
    assert len(reading(sheet).finds) == 2
