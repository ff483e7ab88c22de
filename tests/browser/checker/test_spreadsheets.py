"""The checker knows the events of a spreadsheet's import, also once their words are erased."""

from tests.application.transfer.spreadsheets import Desk

ROWS = ["Mira,Stealth,12,", "Bo,Climb,4,", "Ida,Lore,20,"]


def test_mended_rows_hold_before_and_after_an_undo(checker, game, tmp_path):
    desk = Desk(game, tmp_path)
    desk.take(ROWS)
    desk.take(["Mira,Stealth,2,", *ROWS[1:]])
    last = desk.take(["Mira,Stealth,2,", ROWS[1], "Ida,Lore,1,yes"])
    for command in ("state", f"undo {last['event']} --yes"):
        game(command)
        assert checker.agrees_in_both_views(game, tmp_path, game("fingerprint")["fingerprint"]).holds
