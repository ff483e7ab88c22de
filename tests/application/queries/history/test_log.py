"""The log's lines, and how much each repeats."""


def test_a_later_line_about_a_contest_repeats_only_its_first_and_latest_rounds(game):
    game("new Keep Mira Bo", "contest Mira:str Bo:str --dice 1/1")
    game(*(f"settle 1 --again --dice {face}/{face}" for face in range(2, 8)))
    own, *later = (each["check"] for each in game("log --all")["entries"] if (each["check"] or {}).get("id") == 1)
    assert [each["total"] for each in own["members"][::2]] == [1, 2, 3, 4, 5, 6, 7]
    assert [[member["total"] for member in each["members"][::2]] for each in later] == [[1, 5, 6, 7]] * 6
