"""Imports as a campaign takes them: once each, all or nothing, and with their secrets kept."""

import gzip
import json
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from application.queries.history.filters import Filters
from application.scope import Scope, reading
from application.transfer.imports import Import
from benchmarks.logs import foundry_message as message
from benchmarks.logs import foundry_roll as roll
from benchmarks.logs import tombstone, write_nedb
from domain.campaigns.house_rules import NewCampaign
from domain.characters.sheets import RenameCharacter
from domain.checks.secrecy import Reveal
from domain.refusals import Refusal
from infrastructure.db.database import Database
from tests.answers import import_log, play, read_audit, read_fingerprint, read_log, read_luck, read_sessions, read_state

DAY = 24 * 60
A, B, C = (message(name, roll(face), minute=face) for name, face in (("a", 1), ("b", 2), ("c", 3)))


@pytest.fixture
def gm(tmp_path):
    database = Database(str(tmp_path / "campaigns.db"))
    yield Scope(database)
    database.close()


@pytest.fixture
def take(gm, tmp_path):
    """Imports messages as a Foundry database, or text as it is, under another file name each time."""
    saves = count(1)

    def take(content, scope=gm, **asked):
        path = tmp_path / f"save{next(saves)}.db"
        path.write_text(content) if isinstance(content, str) else write_nedb(path, content)
        return import_log(scope, path, Import(**asked))

    return take


def rolls(scope, **filters):
    return [entry["check"] for entry in read_log(scope, Filters(**filters))["entries"] if entry["type"] == "roll"]


def fates(scope):
    return {check["total"]: check["fate"] for check in rolls(scope)}


def gone_since(scope):
    audits = (read_audit(scope, check["id"]) for check in rolls(scope))
    return {audit["total"]: audit["gone_since"] for audit in audits if audit["gone_since"]}


def test_the_same_log_again_changes_nothing(gm, take):
    assert take([A, B])["imported"] == 2
    pinned = read_fingerprint(gm)
    again = take([B, A])
    assert (again["imported"], again["already_there"], read_fingerprint(gm)) == (0, 2, pinned)


def test_a_later_save_carries_on_the_evening_and_a_long_gap_starts_another(gm, take):
    take([A])
    assert take([A, B, message("next week", roll(9), minute=7 * DAY)])["sessions"] == 1
    assert [[check["total"] for check in rolls(gm, session=each)] for each in (1, 2)] == [[1, 2], [9]]


@pytest.mark.parametrize("ending", ["session end", "session start", "undo {event} --yes"])
def test_the_end_of_an_imported_session_is_marked_as_no_time_of_play(game, tmp_path, ending):
    report = game(f"import {write_nedb(tmp_path / 'chat.db', [A])} --new Road")
    game(ending.format_map(report), "verify", f"export --format jsonl --view gm -o {tmp_path / 'log.jsonl'}")
    [end] = [line for line in (tmp_path / "log.jsonl").read_text().splitlines() if "session.ended" in line]
    assert '"imported":true' in end


def test_identical_rows_are_counted_and_an_ended_session_is_continued(gm, take):
    take("session,roll\n1,7\n1,7\n2,4\n")
    later = take("Session;Roll\n1;7\n1;7\n1;7\n2;4\n")
    assert (later["imported"], later["already_there"]) == (1, 3)
    assert read_sessions(gm)["sessions"][-1]["title"] == "Session 1 (continued)"
    assert read_luck(gm)["d20"]["count"] == 4


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([A, B, C, tombstone("b")], {2: "deleted"}),
        ([A, C, tombstone("b")], {2: "deleted"}),
        ([A, C], {2: "deleted"}),
        ([A, B, C, message("b", roll(20), minute=2)], {2: "overwritten"}),
        ([A, C, message("b", roll(20), minute=2)], {2: "overwritten"}),
        ([C], {1: "cleared", 2: "cleared"}),
        ([A, B, C, *map(tombstone, "abc")], {1: "cleared", 2: "cleared", 3: "cleared"}),
        ([A, B, C, tombstone("a")], {1: "deleted"}),
        ([A], {}),
        (json.dumps([A, C]), {}),
        ([message("x", minute=0), message("y", minute=9)], {}),
    ],
    ids=[
        "marked",
        "compacted",
        "vanished",
        "replaced",
        "only new",
        "pruned",
        "cleared",
        "the oldest",
        "older",
        "selection",
        "other world",
    ],
)
def test_what_a_later_save_shows_of_known_rolls(gm, take, later, expected):
    take([A, B, C])
    take(later)
    assert gone_since(gm) == expected
    assert set(fates(gm).values()) == {"live"}
    assert read_luck(gm)["d20"]["histogram"][:3] == [1, 1, 1]
    assert take(later)["superseded"] == []


def test_the_report_names_a_few_deleted_rolls_and_only_counts_a_cleared_stretch(gm, take):
    chat = [message(f"m{n}", roll(n % 20 + 1), minute=n) for n in range(30)]
    take(chat)
    later = take(chat[:2] + chat[20:25] + chat[26:])
    assert (later["superseded"], later["cleared"]) == ([{"id": 26, "fate": "deleted"}], 18)
    assert [each["type"] for each in read_log(gm, Filters())["entries"]].count("roll.superseded") == 1
    assert read_luck(gm)["d20"]["count"] == 30


def test_a_chat_that_was_cleared_and_compacted_is_known_by_its_name(gm, take):
    take([A, B], name="crypt")
    assert take([C], name="crypt")["cleared"] == 2
    assert "chat was cleared. It still counts." in read_audit(gm, 1)["in_its_source"]


def test_a_campaign_whose_rolls_the_first_release_struck_counts_them_again(game):
    """Its 300 rolls were imported, the chat was cleared, and it was imported again."""
    Path(game.location).write_bytes(gzip.decompress((Path(__file__).parent / "struck.db.gz").read_bytes()))
    assert game("luck")["d20"]["histogram"] == [15] * 20
    assert (game("audit 7")["fate"], game("audit 7")["gone_since"]) == ("live", "deleted")
    assert game("verify")["ok"]


def test_the_report_names_a_public_roll_that_the_source_has_made_private(gm, take):
    take([A, B])
    later = take([A, B | {"whisper": ["gm"]}])
    assert later["now_secret"] == [2]
    assert "#2" in later["notices"][0]


def test_luck_counts_each_skipped_message_once_until_it_is_read(gm, take):
    broken = B | {"rolls": ["{"]}
    for save in ([A, broken], [A, broken], [A, broken, C]):
        take(save)
        assert read_luck(gm)["sentence"].endswith("incomplete: an import skipped 1 message with dice.")
    assert read_luck(replace(gm, view="players"), session=1)["skipped_messages"] == 1
    take([A, B, C])
    assert read_luck(gm)["sentence"] == "Nothing unusual in 3 rolls."


def test_the_gap_sets_what_splits_sessions(gm, take):
    evening = [A, message("late", roll(9), minute=181)]
    assert [take(evening, dry_run=True, gap=gap)["sessions"] for gap in (2.5, 3)] == [2, 1]
    with pytest.raises(Refusal, match="more than 0"):
        take(evening, gap=float("nan"))


@pytest.mark.parametrize("saves", [1, 2])
def test_an_audit_shows_the_gm_what_a_message_once_held(gm, take, saves):
    take([A] * (saves - 1) + [C])
    take([C, A, message("a", roll(20), minute=1)])
    [live] = [check["id"] for check in rolls(gm) if check["total"] == 20]
    [before] = read_audit(gm, live)["overwritten"]
    assert "d20 (1)" in before
    # The table saw the first die only if it was imported while it still stood.
    assert len(read_audit(replace(gm, view="players"), live)["overwritten"]) == saves - 1


def test_an_older_save_does_not_displace_newer_dice(gm, take):
    take([message("a", roll(20), minute=1), C])
    take([A])
    assert fates(gm) == {20: "live", 3: "live", 1: "overwritten"}


def test_the_table_learns_nothing_secret(gm, take):
    players = replace(gm, view="players")
    context = {"pf2e": {"context": {"dc": {"value": 777}, "outcome": "failure"}}}
    take(
        [
            message("a", roll(5), flags=context, minute=1),
            message("b", roll(6), who="Strahd", whisper=["gm"], flavor="Ambush", minute=2),
            message("c", roll(7), who="Ghost", minute=3),
            tombstone("c"),
        ]
    )
    with reading(players) as table:
        told = repr([replace(event, time=0) for event in table.stream.events(0, table.position, table.audience)])
    assert "Mira" in told
    assert not [word for word in ("Strahd", "Ambush", "Ghost", "dc=777", "failure") if word in told]
    assert [(check["dc"], check["outcome"]) for check in rolls(players)] == [(None, None)]
    assert [(check["dc"], check["outcome"]) for check in rolls(gm)][:1] == [(777, "failure")]

    play(gm, Reveal(1))
    assert rolls(players)[0]["dc"] == 777
    take([message("d", roll(8), who="Strahd", minute=4)])
    assert list(read_state(players)["characters"]) == ["Mira", "Strahd"]


def test_speakers_merge_and_stay_merged(gm, take):
    play(gm, NewCampaign("Crypt", ("Mira",)))
    first = [message("a", roll(1), who="Sam"), message("b", roll(2), who="mira"), message("c", roll(3), who="Bo, Jr")]
    take(first, aliases={"sam": "Mira"})
    play(gm, RenameCharacter("Bo Jr", "Bob"))
    take([*first, message("d", roll(4), who="Sam"), message("e", roll(5), who="Bo, Jr")])
    assert [check["character"] for check in rolls(gm)] == ["Mira", "Mira", "Bob", "Mira", "Bob"]
    state = read_state(gm)
    assert (state["locks"], state["characters"]["Mira"]["points"]) == ([], 0)
    with pytest.raises(Refusal, match="Sem"):
        take(first, aliases={"Sem": "Mira"})


def test_a_dry_run_reports_the_same_and_makes_nothing(gm, take):
    rehearsed = take([A, B], new="Crypt", dry_run=True)
    assert not gm.database.path.exists()
    facts = [*rehearsed["facts"], {"label": "Event", "text": "1, by which undo takes it back"}]
    assert take([A, B], new="Crypt") == rehearsed | {"dry_run": False, "source": "save2.db", "event": 1, "facts": facts}
    assert take([A, B, C], dry_run=True)["imported"] == 1
    assert len(rolls(gm)) == 2


@pytest.mark.parametrize("new", [None, "Second"])
def test_a_repeated_request_gets_its_first_answer(gm, take, new):
    take([A])
    once = replace(gm, request_id="upload-1")
    first = take([A, B], once, new=new)
    pinned = read_fingerprint(gm)
    assert take([A, B], once, new=new) | {"source": first["source"]} == first
    assert read_fingerprint(gm) == pinned


def test_an_import_that_is_stopped_leaves_nothing(gm, take, tmp_path):
    take([A])
    pinned = read_fingerprint(gm)
    (tmp_path / "long.csv").write_text("roll\n" + "7\n" * 5000)

    def interrupt(done, total):
        if done > 3000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_log(gm, tmp_path / "long.csv", progress=interrupt)
    assert read_fingerprint(gm) == pinned
    assert import_log(gm, tmp_path / "long.csv")["imported"] == 5000


@pytest.mark.parametrize(("name", "campaign"), [("crypt.DB", "crypt"), ("crypt-v0.8", "crypt-v0.8"), ("St.Elmo",) * 2])
def test_a_new_campaign_is_named_after_its_source(take, name, campaign):
    assert take([A], name=name)["campaign"] == campaign


@pytest.mark.parametrize("options", [{}, {"showBreakdown": False}])
def test_a_die_counts_once_though_a_module_adds_others_to_its_roll(gm, take, options):
    for faces in ([11], [11, 15], [11, 15, 11]):
        take([message("a", roll(*faces, **options), minute=1), C])
    histogram = read_luck(gm)["d20"]["histogram"]
    assert {face: count for face, count in enumerate(histogram, 1) if count} == {3: 1, 11: 2, 15: 1}


@pytest.mark.parametrize(
    "log",
    [
        [A, message("x", rolls=["{"], minute=DAY), message("b", roll(2), minute=DAY + 5)],
        "Session,Total\n1,4\n2,1x2\n2,5\n",
    ],
    ids=["Foundry", "sheet"],
)
def test_only_the_session_that_lacks_a_message_is_incomplete(gm, take, log):
    take(log)
    take(log)
    assert [read_luck(gm, session=each)["skipped_messages"] for each in (1, 2, None)] == [0, 1, 1]


def test_the_report_points_out_names_that_look_alike(take):
    report = take("Name,d20\nOrla,1\nOrla?,2\nOlra,3\nÓrla,4\nRat 1,5\nRat 2,6\n")
    assert [each.split(",")[0] for each in report["notices"]] == [
        '"Orla?" was taken for Orla.',
        '"Olra" looks like Orla',
        '"Órla" looks like Orla',
        "The party was guessed to be Orla",
    ]


@pytest.mark.parametrize(
    ("place", "campaign"), [("crypt/data/messages.db", "crypt"), ("Downloads/messages.db", "Foundry campaign")]
)
def test_a_log_that_every_world_has_names_no_campaign(game, tmp_path, place, campaign):
    assert game(f"import '{write_nedb(tmp_path / place, [A])}'")["campaign"] == campaign
