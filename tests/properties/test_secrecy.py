"""Nothing that a player reads or asks is answered differently because of a secret."""

import zipfile
from functools import cache
from random import Random

import pytest

from application.queries.history.suggestions import read_suggestions
from application.queries.screen_model import read_screen_model
from application.queries.story.reels import read_previously
from domain.refusals import up_to_the_gm
from tests.chance import IS_SOAK, seeded
from tests.game import Game
from tests.projections.site.reading import broken_links, roll_links, site_of
from tests.properties.hidden import SECRET_MARK, secret_word
from tests.properties.moves import Move
from tests.properties.moves.names import SKILLS, TASKS
from tests.properties.moves.seats import SEAT
from tests.properties.random_play import EACH_RULEBOOK
from tests.properties.records import hashless
from tests.properties.stories import all_reels, whole_story
from tests.properties.twins import Twins

READS = (
    *("state", "log --all", "replay", "replay --summary", "luck", "rules", "character list", "session list"),
    *("verify", "log --limit 3", "log --outcome success", "log --outcome partial", "log --skill dex"),
    *("character show Ogre", "log --character Ogre", "luck Ogre", "odds Ogre climb --dc 10", "odds Ash climb --dc 10"),
    *("log --session 1", "luck --session 1", "replay --session 1", *(f"log --task {task}" for task in TASKS)),
    *(f"log --search '{words}'" for words in ("natural 20", "nat 1", "secret", "hidden", "reroll", "dc 10", "ogre")),
    *(f"log --search {number}" for number in (5, 10, 12, 15)),
    *("fight", "fight list", "odds Ash none/blade --kind attack --target Ogre", "log --search blast"),
    *("log --since 2000 --limit 5", "log --until 2000", "log --skill i", "log --task a"),
)
GUESSES = (
    "log --search {}",
    "log --task {}",
    "log --skill {}",
    "log --character {}",
    "luck {}",
    "character show {}",
    "odds Ash {} --dc 10",
    "odds {} climb --dc 10",
    "odds Ash climb --dc 10 --helper {}",
)


@pytest.fixture(scope="module")
def twins_of(new_game):
    @cache
    def play(seed):
        game, other = new_game(), new_game()
        with seeded(f"twins/{seed}"):
            twins = Twins(game, other, seed)
            list(twins.turns(160))
            while SECRET_MARK not in game.text("replay"):
                list(twins.turns(20))
        assert SECRET_MARK in game.text("replay") != other.text("replay")
        return twins

    return play


@pytest.fixture(params=EACH_RULEBOOK)
def twins(request, twins_of):
    """Tests share them, and so may only read."""
    return twins_of(request.param)


def seen_by_players(twins, line):
    """What the line gives a player, which must be the same in both campaigns."""
    seen = ""
    for form in ("", "--json"):
        one, other = (hashless(repr(game.run(f"{line} --view players {form}"))) for game in twins.games)
        assert one.split("\\n") == other.split("\\n"), line
        assert "can't handle" not in one, line
        seen += one
    return seen


def test_every_read_gives_players_the_same_and_no_secret_word(twins):
    earlier = Random(twins.seed).randrange(1, twins.moves.position)
    lines = [f"{read} {at}" for read in READS for at in ("", f"--at {earlier}")]
    for id in range(1, len(twins.moves.rolls) + 2):
        lines += [f"audit {id}", f"state --at check:{id}"]
    for line in lines:
        assert SECRET_MARK not in seen_by_players(twins, line), line


@pytest.mark.parametrize("twins", EACH_RULEBOOK[::3], indirect=True)
def test_a_right_or_a_near_guess_at_a_secret_is_answered_like_a_wrong_one(twins):
    for word in (
        *(secret_word(stem).one for stem in ("spy", "gate", "plot")),
        f"{SECRET_MARK}lore",
        f"{SECRET_MARK}hex",
    ):
        for guess in GUESSES:
            seen_by_players(twins, guess.format(word))
            assert word not in seen_by_players(twins, guess.format(word[:-1] + "z"))
            seen_by_players(twins, guess.format(word[1:-1]))
        for typed in (None, word, word[:3], word[:-1] + "z"):
            one, other = (read_suggestions(game.scope(view="players"), typed, typed) for game in twins.games)
            assert one == other and SECRET_MARK not in repr(one)


def seat_moves(random, ids):
    """All that a seat can send, about the latest rolls and one that never was."""
    for id in (*ids[-4:], max(ids, default=0) + 1):
        yield Move("ask-deal", {"id": id})
        for name in ("roll", "reroll"):
            yield Move(name, {"id": id} | random.choice(({}, {}, {"dice": (99,)}, {"word": " "})))
        yield Move("roll", {"id": id, "heroic": True})
        yield Move("boost", {"id": id} | random.choice(({"heroic": True}, {"heroic": True}, {"mod": "2"})))
    yield Move("reroll")
    yield Move("dice", {"who": random.choice(("Ash", "Br", "Og", SECRET_MARK)), "formula": "2d6"})
    yield Move("try", {"who": random.choice(("Ash", "Ogre", secret_word("spy").one[:-1])), "task": "gate"})


def own_moves(random, ids):
    """A player's own play, which no secret may refuse."""
    who, near_a_secret = random.choice(("Ash", "Bryn")), f"none/{SECRET_MARK[:2]}"
    task = random.choice(({}, {"task": random.choice(list(TASKS))}))
    for name in ("check", "ask-again"):
        yield Move(name, {"who": who, "what": random.choice((*SKILLS, near_a_secret))} | task)
    yield Move("attack", {"who": who, "what": "none/blade", "target": random.choice(("Ogre", "Cato", "Imp 1"))})
    yield Move("damage", {"who": who} | random.choice(({}, {"attack": max(ids, default=1)})))
    yield random.choice(
        (
            Move("initiative", {"members": (who,)}),
            Move("effect add", {"who": who, "name": "knack", "on": (SECRET_MARK[:2],), "mod": ("1",)}),
            Move("appeal", {"id": max(ids, default=1), "why": "unfair"}),
        )
    )


@pytest.mark.parametrize("seed", EACH_RULEBOOK)
def test_nothing_that_a_seat_sends_or_is_offered_tells_the_twins_apart(game, tmp_path, seed):
    random = Random(seed)
    with Game(tmp_path / "twin.db") as other:
        twins = Twins(game, other, seed)
        for _ in range(25):
            list(twins.turns(6))
            one, two = (hashless(repr(read_screen_model(each.scope(view="players")))) for each in twins.games)
            assert one == two and SECRET_MARK not in one
            for move in seat_moves(random, sorted(twins.moves.rolls)):
                answers = twins.send(SEAT, move)
                if len(answers) == 1:
                    assert answers == [vars(up_to_the_gm())], move
                assert len({hashless(repr(each)) for each in answers}) <= 1, move
                assert move.name in ("try", "dice") or SECRET_MARK not in repr(answers), move
            for move in own_moves(random, sorted(twins.moves.rolls)):
                answers = twins.send(SEAT, move)
                assert len(answers) != 1 and vars(up_to_the_gm()) not in answers, move
                assert len({hashless(repr(each)) for each in answers}) <= 1 and SECRET_MARK not in repr(answers), move


def test_the_story_is_the_same_for_players(twins):
    for at in (None, str(Random(twins.seed).randrange(1, twins.moves.position))):
        one, other = (hashless(repr(whole_story(game.scope(view="players", at=at)))) for game in twins.games)
        assert one.split("), ") == other.split("), ") and SECRET_MARK not in one
    # In some of the soak's games, no secret word is part of the story.
    assert SECRET_MARK in repr(whole_story(twins.games[0].scope())) or IS_SOAK


def test_the_replay_is_the_same_for_players(twins):
    scopes = (game.scope(view="players") for game in twins.games)
    one, other = (repr([*all_reels(scope), read_previously(scope)]) for scope in scopes)
    assert one.split("), ") == other.split("), ") and SECRET_MARK not in one


def _contents(path):
    if not zipfile.is_zipfile(path):
        return path.read_text("utf-8")
    with zipfile.ZipFile(path) as book:
        # The document's properties hold the time of the export.
        return "\n".join(book.read(name).decode() for name in book.namelist() if not name.startswith("docProps"))


def test_every_export_gives_players_the_same_and_no_secret_word(twins, tmp_path):
    for format in ("jsonl", "csv", "md", "html", "xlsx"):
        for part in ("", "--session 1", *(("--brief", "--brief --session 1") if format in ("md", "html") else ())):
            written = []
            for number, game in enumerate(twins.games):
                path = tmp_path / f"{number}{len(part)}.{format}"
                game(f"export --format {format} --view players {part} -o '{path.as_posix()}'")
                written.append(hashless(_contents(path)))
            assert written[0].splitlines() == written[1].splitlines(), format
            assert SECRET_MARK not in written[0], format


def test_the_site_gives_players_the_same_and_no_secret_word_and_links_to_each_roll(twins):
    one, other = map(site_of, twins.games)
    assert one.keys() == other.keys()
    for path, text in one.items():
        assert hashless(text).splitlines() == hashless(other[path]).splitlines(), path
        assert SECRET_MARK not in text, path
    for view, site in (("players", one), ("gm", site_of(twins.games[0], "gm"))):
        log = twins.games[0](f"log --all --view {view}")["entries"]
        assert {each["check"]["id"] for each in log if each["type"] == "roll"} <= set(roll_links(site))
        assert broken_links(site) == []
