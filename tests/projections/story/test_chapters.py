"""A chapter in reading order, and the moments that it leads with."""

import pytest

from application.queries.story import reads
from domain.refusals import Refusal
from projections.story import leaves
from projections.story.documents import FightCard, Fold, StoryRoll
from tests.application.transfer.fantasy_grounds import AMBUSH, written
from tests.application.transfer.test_chat import EVENING
from tests.properties.stories import rolls_in, told_afresh, whole_chapter, whole_story


def chapter(game, number=1, view="players"):
    return whole_chapter(game.scope(view=view), number)


def moments(game, number=1, view="players"):
    return [(each.label or each.title, each.roll) for each in chapter(game, number, view).moments]


def item(each):
    if isinstance(each, Fold | FightCard):
        return f"[{each.label if isinstance(each, Fold) else each.title}]"
    return each.id if isinstance(each, StoryRoll) else each.text


def scenes(game, number=1, view="players"):
    return [(scene.name, [item(each) for each in scene.items]) for scene in chapter(game, number, view).scenes]


def card(game, number=1, view="players"):
    [found] = (each for scene in chapter(game, number, view).scenes for each in scene.items if type(each) is FightCard)
    return found.title, {each.label: each.text for each in found.lines}, [each.label for each in found.moments]


def sheet(tmp_path, *rows, header="Session,Character,Type,Natural,Total"):
    (tmp_path / "rolls.csv").write_text("\n".join([header, *rows]))
    return f"'{tmp_path / 'rolls.csv'}'"


@pytest.fixture
def ambush(game):
    game("new Road Aldric Bo --rules 5e", "character add Ogre --npc", "scene Road", "note 'Rain, and no birds.'")
    game("check Aldric perception --dc 19 --dice 19", "check Bo perception --dc 10 --dice 9", "scene Ford")
    game("initiative Aldric Bo Ogre --dice 15/10/5", "attack Bo str --target Ogre --dc 10 --dice 12")
    game("damage Bo 1d8 --dice 7", "fight next", "fight next", "note 'The ogre laughs.'")
    game("attack Ogre str --target Aldric --dc 10 --dice 14", "damage Ogre 2d8 --dice 8,6", "fight down Aldric")
    game("fight next", "save Aldric death --dice 5", "save Aldric death --dice 1", "fight end")
    game("check Bo medicine --dc 10 --dice 8")
    return game


def test_an_evening_leads_with_its_death_and_keeps_its_notes_in_view(ambush):
    assert moments(ambush) == [("Aldric falls", 9), ("Aldric dies", 11), ("Against the odds", 1)]
    assert scenes(ambush) == [
        ("Road", ["Rain, and no birds.", 1, "[1 roll: Bo, perception]"]),
        ("Ford", ["[A fight with Ogre]", "The ogre laughs.", "[1 roll: Bo, medicine]"]),
    ]


def test_a_fights_card_says_who_fought_fell_and_dealt_the_most(ambush):
    assert card(ambush, view="gm")[1:] == (
        {
            "Who fought": "Aldric, Bo and Ogre",
            "How long": "2 rounds, 2 attacks",
            "Who fell": "Aldric (died)",
            "Most damage": "Ogre, with 14",
        },
        ["Aldric falls", "Aldric dies"],
    )


def test_the_brief_has_the_same_order_and_fits_a_chat_with_any_summary(ambush):
    ambush("session summary 'Aldric **fell** at the ford.'")
    brief = ambush.text("export --brief --session 1")
    places = [brief.index(each) for each in ("Session 1", "Aldric fell at", "Aldric dies", "Who fell", "In numbers")]
    assert places == sorted(places)
    ambush(f"session summary '{'@everyone 🎲 [a](https://x.example) <b>_</b>' * 40}'", "session end", "session start")
    for options in ("", "--session 1"):
        brief = ambush.text(f"export --brief {options}")
        assert len(brief.encode("utf-16-le")) // 2 <= 2_000 and "Aldric dies" in brief
        assert "everyone" in brief and "@everyone" not in brief and "://" not in brief


def test_a_voided_death_save_takes_the_death_back(ambush):
    assert ("Aldric dies", 11) in moments(ambush)
    ambush("session end", "session start", "void 11 --why 'cocked die'")
    assert "Aldric dies" not in repr(chapter(ambush)) and card(ambush)[1]["Who fell"] == "Aldric"
    assert "cocked die" in repr(scenes(ambush, 2))


def test_stars_replace_the_chosen_moments_and_a_secret_one_shows_the_players_nothing(ambush):
    chosen = moments(ambush)
    ambush("note 'The ogre is her brother.' --secret")
    ambush(f"star --event {ambush('state')['position']}")
    assert (moments(ambush), moments(ambush, view="gm")) == (chosen, [("The ogre is her brother.", None)])
    ambush("star 12")
    assert [roll for _, roll in moments(ambush)] == [12] and scenes(ambush)[1][1][-1] == 12
    assert [(each.label, each.roll) for each in chapter(ambush).suggested] == chosen
    ambush("star 12 --off")
    assert moments(ambush) == chosen


def test_a_point_that_turned_a_roll_and_a_task_done_at_last_outweigh_long_odds(game):
    game("new Crypt Mira Bo", "check Mira listen --dc 20 --dice 20", "check Bo search --dc 19 --dice 19")
    game(
        "check Mira climb --task wall --dc 15 --dice 4",
        "reroll 3 --dice 17",
        "check Bo str --task gate --dc 15 --dice 3",
    )
    game("change 'a lever' --task gate", "check Bo str --task gate --dc 15 --dice 16")
    assert moments(game) == [("Saved by a heroic point", 3), ("Done after 1 failure", 5), ("Against the odds", 1)]


def test_a_moment_has_how_its_roll_was_tried_and_its_public_notes(game):
    game("new Crypt Mira", "check Mira climb --dc 20 --dice 20 --how 'by the ivy'", "note 'It holds.' --check 1")
    game("note 'For now.' --check 1 --secret")
    assert chapter(game, view="gm").moments[0].words == ["by the ivy", "It holds."]
    assert all("It holds." in game.text(f"export {each}") for each in ("--brief", "--brief --format html"))


def test_a_summary_and_a_later_note_join_their_session_and_leave_when_erased(game):
    game("new Keep Mira", "check Mira climb --dc 10 --dice 9", "session end", "session start")
    whole_story(game.scope(view="players"))
    game("session summary 'They *reached* the gate.' --session 1", "note 'The hinge was rusted.' --session 1")
    game(f"star --event {(note := game('state')['position'])}")
    assert scenes(game)[-1] == ("Added later", ["The hinge was rusted."]) and scenes(game, 2) == []
    first, second = reads.read_contents(game.scope()).chapters
    assert (first.opening, first.moments[0].title) == ("They reached the gate.", "The hinge was rusted.")
    assert (second.opening, second.moments) == (None, [])
    assert reads.read_place(game.scope(), None, note).number == 1
    game(*(f"erase {each} --why spoiler --yes" for each in (note, chapter(game).summary.position)))
    left = repr(whole_story(game.scope(view="players")))
    assert "hinge" not in left and "reached" not in left


def test_what_follows_the_last_session_has_the_number_of_the_next(game):
    game("new Keep Mira")
    assert reads.read_contents(game.scope()).chapters == [] and scenes(game) == []
    game("session start", "session end", "note 'A letter comes.'")
    assert (chapter(game, 2).name, chapter(game, 2).session) == ("Since the last session", None)
    game("session start Reply")
    assert (chapter(game, 2).name, scenes(game, 2)) == ("Session 2: Reply", [(None, ["A letter comes."])])
    with pytest.raises(Refusal, match="no session 3"):
        chapter(game, 3)


def test_a_note_on_a_roll_in_a_fight_is_told_once(game):
    game("new Road Bo --rules 5e", "character add Ogre --npc", "check Bo athletics --task cart --dc 15 --dice 2")
    game("initiative Bo Ogre --dice 15/5", "attack Bo str --target Ogre --dc 10 --dice 12")
    heave = game("check Bo athletics --task cart --dc 15 --dice 18 --override fate")["id"]
    game(f"note 'It tips over.' --check {heave}", "attack Ogre str --target Bo --dc 10 --dice 3", "fight end")
    assert scenes(game)[0][1].count("It tips over.") == 1


def test_a_fight_that_goes_on_in_the_next_session_has_a_card_in_each(game):
    game("new Road Bo --rules 5e", "character add Ogre --npc", "initiative Bo Ogre --dice 15/5")
    game("fight next", "fight next", "session end", "session start")
    game(
        "attack Bo str --target Ogre --dc 10 --dice 12", "fight next", "fight next", "check Bo history --dc 5 --dice 9"
    )
    assert card(game)[1]["How long"] == "2 rounds"
    assert card(game, 2)[:2] == (
        "The fight with Ogre goes on",
        {"Who fought": "Bo and Ogre", "How long": "rounds 2 to 3, 1 attack"},
    )
    assert scenes(game, 2)[0][1][-1] == "[1 roll: Bo, history]"


def test_an_imported_fight_claims_only_what_its_log_shows(game, tmp_path):
    game(f"import {written(tmp_path, AMBUSH)} --new Road --party Orla --show gm-rolls")
    _, lines, turning = card(game)
    assert (lines["How long"][:17], lines["Who fell"], turning[0]) == (
        "at least 2 rounds",
        "Bandit 1",
        "Bandit 1 falls",
    )
    assert chapter(game).name == "Session 1" and chapter(game).date


def test_an_import_of_nothing_but_rolls_leads_with_who_was_down(game, tmp_path):
    rows = ["Beau,Initiative,20,22", "Nott,Initiative,3,5", "Beau,Attack,20,25", "Nott,Death Save,4,4"]
    rows += ["Nott,Death Save,12,12", "Beau,Stealth,1,8", "Beau,Arcana,9,9"]
    game(f"import {sheet(tmp_path, *(f'E1,{each}' for each in rows))} --new Nein")
    assert moments(game) == [("Nott is down", 5), ("Natural 20", 3), ("Natural 1", 6)]
    assert card(game)[1] == {"Who fought": "Beau and Nott", "How long": "1 attack", "Who fell": "Nott"}


def test_a_game_in_text_reads_as_its_chat_with_the_rolls_between(game, tmp_path):
    game(f"import {written(tmp_path, EVENING)} --new Road --chat")
    told = ["The door is barred.", "Orla: Stand back, Bryn.", "[1 roll: Orla, Athletics]", "Orla dusts off her hands."]
    assert scenes(game)[0][1][:4] == told
    assert reads.read_contents(game.scope()).chapters[0].opening == "The door is barred."
    game(f"star --event {chapter(game).scenes[0].items[1].position}")
    assert [each.title for each in reads.read_character_story(game.scope(), 1).moments] == ["Orla: Stand back, Bryn."]


def test_an_edited_note_is_told_once_in_its_place_and_an_undone_scene_not_at_all(game):
    game("new Keep Mira", "scene Gate", "note Rust", "check Mira climb --dc 10 --dice 9", "note Slips --check 1")
    first, second = (each["position"] for each in game("log")["entries"] if "note" in each)
    game("scene Gaet", "scene Gate", "note Rain", "session end", "session start")
    game(f"note Rusty --replace {first}", f"note Slid --replace {second}")
    assert (scenes(game), scenes(game, 2)) == ([("Gate", ["Rusty", 1, "Rain"])], [])
    assert [each.text for each in chapter(game).scenes[0].items[1].notes] == ["Slid"]


def test_a_long_chapter_comes_in_leaves_that_cut_no_fight(game, tmp_path, monkeypatch):
    monkeypatch.setattr(leaves, "LONGEST", 30)
    monkeypatch.setattr(leaves, "_MARGIN", 5)
    fight = ["Beau,Initiative,9,9", "Nott,Initiative,3,5", *["Beau,Attack,12,15"] * 12]
    rows = [*["Beau,Arcana,9,9"] * 18, *fight, *["Nott,Arcana,9,9"] * 40]
    game(f"import {sheet(tmp_path, *(f'E1,{each}' for each in rows))} --new Nein")
    assert reads.read_chapter(game.scope(), 1).next
    assert sorted(each.id for each in rolls_in(chapter(game).scenes)) == list(range(1, 73))
    assert card(game)[1]["How long"] == "12 attacks" and chapter(game).facts == ["72 rolls", "1 fight"]
    assert whole_story(game.scope()) == told_afresh(game.scope())


def test_a_character_keeps_their_id_and_shows_what_changed_on_their_sheet(game):
    game("new Keep Mira Bo", "character set Mira --ability dex=2", "check Mira climb --dc 20 --dice 20", "session end")
    game("character set Mira --ability dex=3 --level 2", "character rename Mira Mirabel")
    story = reads.read_character_story(game.scope(view="players"), 1)
    assert (story.name, [each.roll for each in story.moments]) == ("Mirabel", [1])
    assert [(each.chapter, each.text) for each in story.changes] == [(1, "dex 2"), (2, "level 1 → 2, dex 2 → 3")]
    game("character add Spy --npc")
    for id in (3, 4):
        with pytest.raises(Refusal, match=f"no player character has the number {id}"):
            reads.read_character_story(game.scope(view="players"), id)


def test_the_place_of_a_secret_event_tells_the_players_nothing_of_it(game):
    game("new Crypt Mira", "check Mira climb --dc 9", "session end", "session start")
    after = game("state")["position"]
    game("note late --session 1 --secret", "note trapped --check 1 --secret", "check Mira swim --secret")
    secrets = range(after + 1, game("state")["position"] + 1)
    places = [reads.read_place(game.scope(view="players"), None, each) for each in secrets]
    assert [(each.number, each.position) for each in places] == [(2, each) for each in secrets]
    assert reads.read_place(game.scope(view="gm"), None, after + 1).number == 1
