"""Lines as a GM types them who has not read the manual."""

import shlex

import pytest

from cli.guesses import answers, vocabulary
from cli.main import command_named


@pytest.fixture(scope="module")
def keep(new_game):
    game = new_game()
    game(
        "new Keep Thorin Lyra --rules 5e",
        "character set Thorin --attack longsword=5 --damage longsword=1d8+3",
        "character add Orc --npc --met --ac 13",
        "points grant Lyra 1",
        "check Lyra stealth --dc 12 --dice 4",
        "attack Thorin longsword --target Orc --dice 15",
    )
    return game


def offered(game, line):
    before = game("state")["position"]
    hint = game.answer(line)["error"]["hint"]
    assert game("state")["position"] == before
    return [each.partition("letitroll ")[2] for each in hint.splitlines()]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("initiative Thorin Goblin", "initiative Thorin Goblin --npc"),
        ("check Lyra stealth +3", "check Lyra stealth --mod 3"),
        ("check stealth Lyra", "check Lyra stealth"),
        ("chek Lyar arcana --adv", "check Lyra arcana --advantage"),
        ("Lyra sleight of hand dc15 secret", 'check Lyra "sleight of hand" --dc 15 --secret'),
        ("roll Thorin dexterity save vs 14", "save Thorin dex --dc 14"),
        ("roll Lyra 2d6 + 3", "dice Lyra 2d6+3"),
        ("Thorin attacks Orc with longsword", "attack Thorin longsword --target Orc"),
        ("export recap.html", "export --output recap.html"),
        ("points Lyra +1", "points grant Lyra 1"),
        ("points Lyra -1", "points remove Lyra 1"),
        ("character set Thorin str=16 --stealth 7", "character set Thorin --ability str=16 --skill stealth=7"),
        ("add monster Goblin ac 15", "character add Goblin --npc --met --ac 15"),
        ("contest Thorin athletics Orc athletics", "contest Thorin:athletics Orc:athletics"),
        ("reroll Lyra", "reroll 1"),
        ("void last wrong character", 'void 2 --why "wrong character"'),
        ("undo roll 1", 'void 1 --why "WHY"'),
        ("amend 1 dc 10", 'amend 1 --dc 10 --why "WHY"'),
        ("note the door was open", 'note "the door was open"'),
        ("bless Lyra Thorin", "effect add Lyra,Thorin bless"),
        ("rename campaign Barovia", "rename Barovia"),
        ("publish --obsidian vault", "publish vault --format md"),
        ("roll initiative", "initiative party"),
        ("bless Lyra", "effect add Lyra bless"),
        ("check Lyra arcana 15 disadvantage --rolled 3,4", "check Lyra arcana --dc 15 --dice 3,4 --disadvantage"),
        ("level up Lyra", 'character set Lyra --level "LEVEL"'),
        ("level up Lyra to 4", "character set Lyra --level 4"),
        ("new campaign Strahd 5e", "new Strahd --rules 5e"),
        ("attack Thorin Orc", "attack Thorin longsword --target Orc"),
        ("attack Orc Thorin", "attack Orc --target Thorin"),
        ("roll Lyra 4d6 drop lowest", "dice Lyra 4d6dl1"),
        ("roll Lyra acrobatics with disadvantage", "check Lyra acrobatics --disadvantage"),
        ("save Lyra --dex --dc 15", "save Lyra dex --dc 15"),
        ("check Thorin thieves tools", 'check Thorin "thieves tools"'),
        ("check Lyra arcana --help-from Thorin", "check Lyra arcana --helper Thorin"),
        ("sneak attack Lyra 2d6", "damage Lyra 2d6"),
        ("add Wolf x4", "character add Wolf --npc --count 4"),
        ("condition Lyra stunned", "effect add Lyra stunned"),
        ("new npc Sildar", "character add Sildar --npc --met"),
        ("new character Dara", "character add Dara"),
        ("new session", "session start"),
        ("start session 2", "session start"),
        ("change dc 1 10", 'amend 1 --dc 10 --why "WHY"'),
        ("export recap.pdf", "export --output recap.html"),
    ],
)
def test_a_guess_with_one_meaning_gets_the_exact_command_and_records_nothing(keep, line, meant):
    assert offered(keep, line) == [meant]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("log Lyra", "log --character Lyra"),
        ("search stealth", "log --skill stealth"),
        ("audit last", "audit 2"),
        ("last", "audit 2"),
        ("log today", "log --since today"),
        ("stats", "luck"),
        ("recap", "export --format md"),
        ("sheet Lyra", "character show Lyra"),
        ("--view players session 1", "log --session 1 --view players"),
    ],
)
def test_a_guess_that_only_reads_is_run_but_not_for_a_program(keep, line, meant):
    status, out, err = keep.run(line)
    assert (status, out) == (0, keep.text(meant))
    assert err == f"Taken as: letitroll {meant.removesuffix(' --view players')}\n"
    assert keep.refused(line) == "bad_input"


def test_a_guess_with_two_meanings_gets_both(keep):
    assert offered(keep, "check Thorin athletics 15") == [
        f"check Thorin athletics --{each} 15" for each in ("dc", "dice")
    ]


@pytest.mark.parametrize("line", ["roll 1d20+5", "dice 1d20+5"])
def test_dice_with_no_roller_are_told_so(keep, line):
    assert "who rolls" in keep.answer(line)["error"]["message"]
    assert offered(keep, line) == ['dice "WHO" 1d20+5', "dice GM 1d20+5 --npc"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("audit 99", "no roll #99"),
        ("check Lyra arcana --dc 10 --dice 21", "21"),
        ("heal Thorin 5", "no hit points"),
        ("character add Zed --class wizard", "no option --class"),
        ("effect end Lyra 'lucky charm'", 'no effect "lucky charm"'),
        ("long rest", "no rests"),
        ("export pdf", "no pdf files"),
        ("export --format=docx", "no docx files"),
        ("export -o recap.pdf", "no pdf files"),
        ("export --format png", "'png' is not one of"),
        ("check Lyra arcana --task loot --twice", "no option --twice"),
        ("redo", "can't be taken back"),
        ("character set Lyra --level +1", "not added to"),
        ("xyzzy", 'no command "xyzzy"'),
    ],
)
def test_a_refusal_keeps_its_real_reason(keep, line, said):
    assert said in keep.answer(line)["error"]["message"]


@pytest.mark.parametrize("agrees", [True, False])
def test_at_a_terminal_a_guess_is_recorded_only_after_a_yes(game, monkeypatch, agrees):
    game("new Keep Lyra")
    asked = []
    monkeypatch.setattr(answers, "can_ask", lambda _: True)
    monkeypatch.setattr(answers, "says_yes", lambda question: asked.append(question) or agrees)
    game.run("points Lyra +2")
    assert asked == ["Did you mean: letitroll points grant Lyra 2"]
    assert game("character show Lyra")["points"] == 2 * agrees


def test_before_the_first_campaign_a_guess_is_told_to_make_one(game):
    assert "no campaign" in game.answer("character create Oswin str=10")["error"]["message"]
    assert "letitroll new Keep" in game.answer("create campaign Keep")["error"]["hint"]


def test_an_unknown_command_is_not_likened_to_one_that_only_shares_its_letters(keep):
    assert keep.answer("travel")["error"]["nearest"] == []


def test_a_program_that_names_no_command_gets_no_guess(keep):
    assert keep.answer("character")["error"]["reason"] == "no_command"


def test_help_is_a_command_too(game):
    assert game.text("help") == game.text("--help")
    assert game.text("help points grant") == game.text("points grant --help")


def test_the_vocabulary_names_real_commands_and_flags():
    for meaning in {each for meanings in vocabulary.COMMANDS.values() for each in meanings}:
        words = shlex.split(meaning)
        is_a_verb = words[1:] and words[1] in getattr(command_named(words[0]), "commands", ())
        command = command_named(" ".join(words[: 1 + bool(is_a_verb)]))
        assert {each for each in words if each.startswith("--")} <= {
            flag for each in command.params for flag in each.opts
        }


@pytest.mark.parametrize(
    "line",
    [
        "character rename Cy Cyrus",
        "save Lyra poison --dc 12",
        "export --session 2 -o a.md",
        "character merge Lyar Lyra",
    ],
)
def test_a_line_of_the_right_form_gets_no_far_fetched_reading(keep, line):
    assert "you may mean" not in keep.answer(line)["error"]["hint"]
