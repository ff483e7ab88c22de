"""Sheets that name nobody, or spell a name two ways."""

import pytest

IDA, BO = "Roll\n12\n20\n", "Roll\n12\n20\n3\n"


@pytest.fixture
def imports(game, tmp_path):
    game("new Crypt")

    def imported(name, text, options=""):
        (tmp_path / name).write_text(text, encoding="utf-8")
        report = game(f"import '{tmp_path / name}' {options}")
        return {each["name"]: each["rolls"] for each in report["characters"]}

    return imported


@pytest.mark.parametrize("bos_file", ["bo.csv", "tally.csv"])
def test_two_players_tallies_may_look_alike(imports, bos_file):
    assert imports("tally.csv", IDA, "--as Unnamed=Ida") == {"Ida": 2}
    assert imports(bos_file, BO, "--as Unnamed=Bo") == {"Bo": 3}
    assert imports(bos_file, BO, "--as Unnamed=Bo") == {}
    assert imports("later.csv", BO + "5\n", "--as Unnamed=Ida") == {"Ida": 2}
    assert imports("later.csv", BO + "5\n", "--as Unnamed=Ida") == {}


def test_a_later_save_stays_with_its_player(imports, game):
    imports("ida.csv", IDA, "--as Unnamed=Ida")
    imports("bo.csv", BO, "--as Unnamed=Bo")
    game("character rename Ida Idunn")
    assert imports("ida.csv", IDA, "--as Unnamed=Ida") == {}
    assert imports("ida.csv", IDA + "3\n") == {"Idunn": 1}
    assert imports("bo.csv", BO + "7\n") == {"Bo": 1}


def test_naming_the_player_later_doubles_nothing(imports):
    assert imports("week 1.csv", IDA) == {"Unnamed": 2}
    assert imports("week 2.csv", BO, "--as Unnamed=Bo") == {"Bo": 1}
    assert imports("week 2.csv", BO) == {}


def test_stray_punctuation_makes_no_second_character(imports):
    assert imports("a.csv", "Name,Roll\nIda.,4\nIda,5\nSam Jr.,6\n") == {"Ida": 2, "Sam Jr.": 1}
    assert imports("b.csv", "Name,Roll\nida!,7\n") == {"Ida": 1}
