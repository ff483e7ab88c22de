import json
import shlex

import pytest

from tests.folders import MANIFEST, files_in, saying

PAGES = {"html": ("sessions/1.html", "sessions/2.html"), "md": ("sessions/Session 1.md", "sessions/Session 2.md")}


def edit(folder, *names):
    for name in names:
        (folder / name).write_bytes((folder / name).read_bytes() + b"\nMy own thoughts.\n")


def warned(answer):
    return {each["file"]: each["erased_words"] for each in answer["left"]}


@pytest.mark.parametrize("format", PAGES)
def test_erased_words_and_names_leave_the_folder(keep, folder, format):
    keep.publish(f"--format {format}")
    assert saying(folder, "wight") and saying(folder, "Mira")
    keep(f"erase {keep.spoiler} --why spoiler --yes", "erase --character Mira --why left --yes")
    keep.publish()
    assert saying(folder, "wight") == saying(folder, "Mira") == []


@pytest.mark.parametrize("format", PAGES)
def test_only_an_edited_file_that_holds_erased_words_is_warned_of_and_every_time(keep, folder, tmp_path, format):
    keep.publish(f"--format {format}")
    before, (first, second) = json.loads((folder / MANIFEST).read_bytes()), PAGES[format]
    edit(folder, first, second)
    assert warned(keep.publish()) == {first: False, second: False}
    keep(f"erase {keep.spoiler} --why spoiler --yes")
    assert warned(keep.publish()) == warned(keep.publish()) == {first: True, second: False}
    assert keep.text(f"publish '{folder}'").count("erased words") == 1

    # No hash is left against which a guess could be tested.
    after = json.loads((folder / MANIFEST).read_bytes())
    assert set(after["phrases"]) < set(before["phrases"]) and after["files"][first] == []
    for name in (first, second):
        (folder / name).unlink()
    keep.publish()
    keep(f"publish '{tmp_path}/fresh' --format {format}")
    assert files_in(folder) == files_in(tmp_path / "fresh")


def test_a_file_from_which_the_words_were_cut_by_hand_is_not_warned_of(keep, folder):
    keep.publish("--format md")
    page = folder / PAGES["md"][0]
    page.write_bytes(page.read_bytes().replace(b"The abbot is the wight.", b"..."))
    keep(f"erase {keep.spoiler} --why spoiler --yes")
    assert list(warned(keep.publish()).values()) == [False]


@pytest.mark.parametrize("format", PAGES)
@pytest.mark.parametrize(
    "line",
    [
        "note 4711",
        "note '<b>Tom & \"Jerry\"</b> #hid ==the_key=='",
        "note '院长就是尸妖。'",
        "session summary '1. They *met* [the abbot](https://example.com/a) & fled'",
        f"note '{' '.join(f'w{number}' for number in range(40))}'",
    ],
)
def test_words_are_found_however_the_page_sets_them(keep, folder, format, line):
    keep(line)
    keep.publish(f"--format {format}")
    names = [PAGES[format][1], *["players.jsonl"] * (format == "html")]
    edit(folder, *names)
    keep("undo")
    assert warned(keep.publish()) == dict.fromkeys(names, True)


def test_the_manifest_forgets_a_file_that_is_called_after_an_erased_name(keep, folder):
    keep.publish("--format md")
    edit(folder, "characters/Mira.md")
    keep("erase --character Mira --why left --yes")
    assert warned(keep.publish()) == {"characters/Mira.md": True}
    assert saying(folder, "Mira") == ["characters/Mira.md"]


@pytest.mark.parametrize("format", PAGES)
def test_an_edited_file_with_the_rolls_of_an_undone_import_is_warned_of(keep, folder, tmp_path, format):
    (tmp_path / "log.csv").write_text("Episode,Character,Skill,Natural,Total\nC2E1,Bo,Stealth,20,27\n")
    keep("session end")
    event = keep(f"import '{tmp_path}/log.csv'")["event"]
    keep.publish(f"--format {format}")
    first = PAGES[format][0]
    edit(folder, first, third := first.replace("1", "3"))
    keep(f"undo {event} --yes")
    assert warned(keep.publish()) == {first: False, third: True}


def test_an_erasure_says_how_to_publish_again_once_there_is_something_to_publish_again(keep, folder, tmp_path):
    assert "publish" not in keep.text("undo")
    keep.publish("--format md")
    keep(f"publish '{tmp_path}/the gm' --view gm --format md")
    told = keep.text(f"erase {keep.spoiler} --why spoiler --yes")
    assert "has been published" in told
    for line in told.splitlines():
        if "publish again: letitroll" in line:
            keep(shlex.join(shlex.split(line)[4:]))
    assert saying(folder, "wight") == saying(tmp_path / "the gm", "wight") == []


def test_earlier_versions_are_listed_with_a_step_that_erases_them(keep, folder):
    keep(f"note 'The abbot is odd.' --replace {keep.spoiler}", "session summary Zqx", "session summary 'They swam.'")
    secret = keep("note 'A plot.' --secret", "log")["entries"][-1]["position"]
    keep(f"note 'Another plot.' --replace {secret}")
    listed = keep.publish()["earlier_versions"]
    assert [(each["what"], each["earlier"][0]["text"], each["latest"]["text"]) for each in listed] == [
        (f"the note at event {keep.spoiler}", "The abbot is the wight.", "The abbot is odd."),
        ("the summary of session 2", "Zqx", "They swam."),
    ]
    assert saying(folder, "wight") == ["players.jsonl"]
    told = keep.text(f"publish '{folder}'")
    assert 'was "Zqx"' in told
    keep(f"{told.rpartition('letitroll ')[2]} --yes")
    assert keep.publish()["earlier_versions"] == saying(folder, "wight") == saying(folder, "Zqx") == []
    assert "sessions/1.html" in saying(folder, "The abbot is odd.")
