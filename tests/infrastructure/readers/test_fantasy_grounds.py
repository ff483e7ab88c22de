"""Fantasy Grounds' chatlog.html, in the shapes that Unity and Classic write."""

import pytest

from domain.found_rolls import FoundDie
from domain.imports.finds import GmOnly

UNITY = '<br />\n<a name="2024-03-01" /><b>Session started at 2024-03-01 / 19:00</b>\n<br />\n'


def classic(started):
    return f"<br />\n<b>Chat log started at {started}</b><br/>\n"


def line(said, result=None):
    return f'<font color="#101010">{said}</font>{f" [{result}]" if result else ""}<br />\n'


def d20(face, kept=True):
    return FoundDie(20, face, kept)


@pytest.mark.parametrize(
    ("said", "result", "kind", "what", "dice"),
    [
        ("[SKILL] Stealth [PROF]", "d20+4 = 20", "check", "Stealth", [d20(16)]),
        ("[SAVE] Wisdom", "1d20-2 = -1", "save", "Wisdom", [d20(1)]),
        ("[ATTACK #2 (M)] Axe [ADV] [DROPPED 3]", "g20+1 = 10", "attack", "Axe", [d20(9), d20(3, False)]),
        ("[INIT] [DIS]", "1r20 = 4", "check", "Initiative", [d20(4), d20(None, False)]),
        ("[CHECK] Strength", "d20+p4+1 = 12", "check", "Strength", [d20(None), FoundDie(4, None)]),
        ("[DAMAGE] Axe [TYPE: slashing (1d8=5)]", "g8+2 = 7", "dice", "Axe damage", [FoundDie(8, 5)]),
        ("[ATTACK] Axe [MANUAL ROLL]", "1d20+5 = 5", "attack", "Axe", [d20(None)]),
        ("", "3d6k2 = 9", "dice", None, [FoundDie(6, None)] * 3),
        ("", "999999999d20 = 9", "dice", None, []),
    ],
)
def test_a_face_is_the_total_less_the_modifier(reading, said, result, kind, what, dice):
    [find] = reading(UNITY + line(f"Zo&#235;: {said}", result)).finds
    assert (find.speaker, find.secret, find.roll.kind, find.roll.what) == ("Zoë", False, kind, what)
    assert (list(find.roll.dice), find.roll.total) == (dice, int(result.split()[-1]))
    assert (find.session, find.roll.clock, find.roll.time) == ("2024-03-01", "2024-03-01", None)


def test_the_tower_is_secret_with_or_without_a_speaker(reading):
    found = reading(UNITY + line("Ida: [TOWER] ", "d20 = 3") + line("[TOWER] [DAMAGE] [TYPE: fire]", "d6 = 3"))
    assert [(find.speaker, find.secret) for find in found.finds] == [("Ida", True), (None, True)]


@pytest.mark.parametrize("said", [" -&#62; Ida: ", "Ida -&#62; GM: [SKILL] Stealth", "GM -> Ida: ", "Ida: [GM] "])
def test_a_whispered_roll_is_kept_from_the_players(game, tmp_path, said):
    log = tmp_path / "chatlog.html"
    log.write_text(UNITY + line(said, "d20 = 17") + line("Bo: [ATTACK] Bow -&#62; Orc", "d20 = 4"))
    assert game(f"import {log}")["secret"] == 1
    seen = [each["check"] for each in game("log --view players")["entries"] if each["type"] == "roll"]
    assert [(each["character"], each["total"]) for each in seen] == [("Bo", 4)]
    assert "Ida" not in game.text("export --format jsonl --view players")


def test_only_dice_that_cant_be_read_are_missing_from_luck(reading):
    found = reading(
        UNITY
        + line("GM: [ATTACK] Bow [DROPPED 2]", " = 24")
        + line("GM: [EFFECT] AC: 3", "8")
        + line("Ida: I rolled [d20 = 20]")
        + line("Ida: [TOWER] ", "(d6)*2 = 8")
    )
    assert (found.finds, found.chat, [each.count for each in found.skipped.values()]) == ([], 1, [2, 1])
    assert [(each.where, each.secret) for each in found.unread] == [("line 7", True)]


def test_an_outcome_goes_to_the_roll_with_its_total_and_name(reading):
    ida, bo, axe, inline = reading(
        UNITY
        + line("Ida: [SAVE] Dexterity", "d20 = 14")
        + line("Bo: [SAVE] Dexterity", "d20 = 14")
        + line("Bo: [ATTACK (M)] Axe", "d20 = 14")
        + line("Save [14][vs. DC 13] -&#62; [for Ida] [vs Hag] [SUCCESS]")
        + line("[Attack (M)] Axe [14] -&#62; [at Hag] [MISS]")
        + line("Ida: [SAVE] Wisdom (vs. DC 11) [FAILURE]", "1d20 = 2")
    ).finds
    assert (ida.roll.outcome, ida.roll.dc, ida.withheld) == ("success", None, GmOnly(13))
    assert (bo.roll.outcome, axe.roll.outcome) == (None, "failure")
    assert (inline.roll.what, inline.roll.dc, inline.roll.outcome) == ("Wisdom", 11, "failure")


def test_sessions_follow_the_starts_in_order_of_time(reading):
    starts = ["4.2.2024 / 20:00:00", "2.1.2024 / 22:00:00", "3.1.2024 / 00:30:00"]
    log = "=======\n".join(classic(start) + line("Bo: ", f"1d6 = {nth}") for nth, start in enumerate(starts, 1))
    sessions = [(find.session, find.roll.total) for find in reading(log + classic("9.9.2024 / 9:00:00")).finds]
    assert sessions == [("2024-01-02", 2), ("2024-01-02", 3), ("2024-02-04", 1)]
    assert reading(log, gap=1).finds[1].session == "2024-01-03"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_save_that_stops_anywhere_gives_the_first_rolls_of_the_whole(reading, ending):
    lines = [line("Zoë: [SAVE] Wits", "d20+1 = 15"), line("Save [15][vs. DC 9] -&#62; [for Zoë] [SUCCESS]")] * 2
    whole = (UNITY + "".join(lines)).replace("\n", ending).encode()
    keys = [find.key for find in reading(whole).finds]
    assert len(set(keys)) == 2
    for cut in range(len(UNITY), len(whole)):
        found = reading(whole[:cut])
        assert [find.key for find in found.finds] == keys[: whole[:cut].count(b"]<br />")]
        assert not found.skipped


def test_a_log_is_the_same_in_pieces_of_any_size(reading, monkeypatch):
    line = '<font color="#660066">Zoë: [DAMAGE] Extra damage</font> [d6 = {}]<br />\n'
    log = "<b>Session started at 2024-03-01 / 19:00</b><br />\n" + "".join(map(line.format, range(1, 7)))
    whole = reading(log).finds
    assert [(find.roll.what, find.roll.total) for find in whole] == [("Extra damage", n) for n in range(1, 7)]
    for size in range(40, 60):
        monkeypatch.setattr("infrastructure.readers.formats._PIECE", size)
        assert reading(log).finds == whole
