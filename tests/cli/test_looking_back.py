import pytest


@pytest.fixture
def keep(game):
    game(
        "new Keep Mira Bo",
        "character set Mira --ability dex=3 --skill climb=2",
        "check Mira climb --task 'Café wall' --dc 15 --mod rope=1 --dice 4",
        "reroll 1 --dice 12",
        "check Bo listen --dc 12 --dice 3",
        "session start",
        "note 'The ivy gives way.'",
        "change 'it rained' --task 'cafe wall'",
        "check Bo climb --task 'cafe wall' --dc 15 --dice 2",
        "character set Mira --skill climb=9",
    )
    return game


@pytest.mark.parametrize(
    ("filters", "rolls"),
    [
        ("--session 1", [1, 2]),
        ("--character bo", [2, 3]),
        ("--skill Climb", [1, 3]),
        ("--skill dexterity", [1, 3]),
        ("--task 'the CAFE wall'", [1, 3]),
        ("--outcome failure", [2, 3]),
        ("--outcome failure --at check:1", [1]),
        ("--search 'wall mira'", [1]),
        ("--search %", []),
        ("--character Bo --skill climb --session 2", [3]),
    ],
)
def test_the_log_filters_by_what_a_roll_now_is(keep, filters, rolls):
    assert [each["check"]["id"] for each in keep(f"log {filters}")["entries"] if each["type"] == "roll"] == rolls


def test_pages_of_the_log_join_up(keep):
    whole, paged, page = keep("log --all")["entries"], [], keep("log --limit 3")
    while page["more"]:
        paged, page = page["entries"] + paged, keep(f"log --limit 3 --before {page['entries'][0]['position']}")
    assert page["entries"] + paged == whole


def test_an_audit_holds_all_that_a_dispute_needs(keep):
    screen = keep.text("audit 1 --all")
    for fact in (
        "by GM",
        "15, set with the faces, in one command",
        "natural-20=on",
        "dex +3, climb +2 from the sheet; rope +1 from the call",
        "d20 4 (not counted), d20 12: typed in from real dice",
        "spends a heroic point (1 → 0)",
        'released. The situation changes for "Café wall": it rained',
        "success 60%",
    ):
        assert fact in screen
    assert len(keep.text("audit 1").splitlines()) <= 24
    assert keep("amend 1 --dc 20 --why steeper", "audit 1")["dc_set"] == "changed after the roll"


def test_a_replay_says_what_each_event_changed(keep):
    changes = [change for step in keep("replay --session 1")["steps"] for change in step["changes"]]
    assert {"what": "Mira's points", "before": 1, "after": 0} in changes
    assert {"what": "lock #1", "before": "failure", "after": "success"} in changes
    assert keep("replay --summary --session 1") == keep("state --at session:1")


def test_columns_line_up_under_wide_names(game):
    game("new Keep Mira 李雷 🐉")
    assert game.text("character list").splitlines() == [
        "  Mira  0 heroic points",
        "  李雷  0 heroic points",
        "  🐉    0 heroic points",
    ]


def test_a_write_says_when_only_the_gm_will_see_it(game):
    game("new Keep Mira", "check Mira listen --dc 5 --secret")
    said = [game.text(f"note hush {options}").strip() for options in ("", "--secret", "--check 1")]
    assert said == ["Note: hush", "Note: hush [secret]", "Note on #1: hush [secret]"]
