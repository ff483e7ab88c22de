import errno
import json
import os
import shutil
import zipfile
from io import BytesIO
from itertools import count
from pathlib import Path

import pytest

from application.publishing.publications import Publish, publish_zip
from tests.folders import MANIFEST, files_in, saying
from web.checker import checker_page

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
FIRST, SECOND = "sessions/Session 1.md", "sessions/Session 2.md"


def left(answer):
    return [(each["file"], each["why"]) for each in answer["left"]]


def edit(path):
    path.write_bytes(path.read_bytes() + b"\nMy own thoughts.\n")
    return path.read_bytes()


@pytest.mark.parametrize("format", ["html", "md"])
def test_publishing_again_rewrites_only_what_changed(keep, folder, format):
    first = keep.publish(f"--format {format}")
    assert {*first["written"], MANIFEST} == set(files_in(folder))
    stamps = {each: (each.stat().st_ino, each.stat().st_mtime_ns) for each in (folder, *folder.rglob("*"))}
    again = keep.publish()
    assert (again["format"], again["written"], again["unchanged"]) == (format, [], len(first["written"]))
    assert {each: (each.stat().st_ino, each.stat().st_mtime_ns) for each in stamps} == stamps
    keep("note 'A storm came.'")
    written = [name for name in keep.publish()["written"] if name.startswith("sessions/")]
    assert written == [SECOND if format == "md" else "sessions/2.html"]


@pytest.mark.parametrize("format", ["html", "md"])
def test_secrets_are_published_only_when_asked_for(keep, folder, tmp_path, format):
    keep("note 'Zqx is behind it.' --secret")
    assert keep.publish(f"--format {format}")["view"] == "players"
    assert saying(folder, "Zqx") == []
    keep(f"publish '{tmp_path}/gm' --view gm --format {format}")
    assert set(saying(tmp_path / "gm", "Zqx")) - {"players.jsonl"} == set(saying(tmp_path / "gm", "Zqx")) != set()


def test_the_sites_log_verifies(keep, folder):
    keep("note 'Zqx is behind it.' --secret")
    fingerprint = keep.publish()["fingerprint"]
    assert keep(f"verify '{folder}/players.jsonl' --fingerprint {fingerprint}")["ok"]


@pytest.mark.parametrize("format", ["html", "md"])
def test_an_earlier_point_leaves_out_what_came_after(keep, folder, format):
    keep.publish(f"--format {format}")
    assert keep.publish("--at session:1")["removed"]
    assert saying(folder, "dawn") == []


def test_a_rename_moves_the_note_and_leaves_the_users_own_files(keep, folder):
    (folder / "characters").mkdir(parents=True)
    (folder / "characters/Villain.md").write_text("mine")
    keep.publish("--format md")
    keep("character rename Bo Bodo")
    assert keep.publish()["removed"] == ["characters/Bo.md"]
    assert sorted(files_in(folder / "characters")) == ["Bodo.md", "Mira.md", "Villain.md"]


def test_an_edited_file_is_left_and_named_until_it_is_deleted_or_put_back(keep, folder):
    keep.publish("--format md")
    original = (folder / SECOND).read_bytes()
    edited = {name: edit(folder / name) for name in ("characters/Bo.md", SECOND)}
    keep("character rename Bo Bodo")
    for _ in range(2):
        assert left(keep.publish()) == [(name, "edited") for name in edited]
    assert f"{SECOND} has been edited" in keep.text(f"publish '{folder}'")
    assert edited.items() <= files_in(folder).items()
    (folder / "characters/Bo.md").unlink()
    (folder / SECOND).write_bytes(original)
    done = keep.publish()
    assert (done["left"], done["written"]) == ([], [SECOND])


def test_a_file_of_the_users_in_the_way_is_left(keep, folder):
    folder.mkdir()
    (folder / "index.md").write_text("mine")
    (folder / "characters").write_text("mine")
    (folder / FIRST).mkdir(parents=True)
    for _ in range(2):
        names = ["characters/Bo.md", "characters/Mira.md", "index.md", FIRST]
        assert left(keep.publish("--format md")) == [(name, "foreign") for name in names]
    assert saying(folder, "mine") == ["characters", "index.md"]


@posix_only
def test_no_link_is_followed_but_the_folders_own(keep, folder, tmp_path):
    (tmp_path / "real").mkdir()
    folder.symlink_to(tmp_path / "real")
    keep.publish("--format md")
    outside = tmp_path / "outside"
    outside.mkdir()
    for name in ("characters", "index.md"):
        (folder / name).rename(outside / name)
        (folder / name).symlink_to(outside / name)
    before = files_in(outside)
    keep("character rename Bo Bodo")
    assert [name for name, _ in left(keep.publish())][-1] == "index.md"
    assert files_in(outside) == before and (folder / "index.md").is_symlink()


@posix_only
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_name_that_changes_only_its_case_is_the_same_file_on_some_disks(keep, folder, is_edited):
    keep.publish("--format md")
    old, new = folder / "characters/Bo.md", folder / "characters/BO.md"
    if not new.exists():
        # This disk heeds case, so a second name for the same file stands in for one that doesn't.
        new.hardlink_to(old)
    if is_edited:
        edit(old)
    keep("character rename Bo BO")
    assert left(keep.publish()) == [("characters/Bo.md", "edited")] * is_edited
    assert ("# BO" in new.read_text("utf-8")) != is_edited


def test_gits_line_endings_are_no_edit(keep, folder):
    keep.publish("--format md")
    for name, content in files_in(folder).items():
        (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert keep.publish()["written"] == []
    keep("character rename Bo Bodo")
    done = keep.publish()
    assert (done["left"], done["removed"]) == ([], ["characters/Bo.md"])


@pytest.mark.parametrize(
    "path", ["../mine.md", "{}/mine.md", "a/../../mine.md", "..\\mine.md", "C:mine.md", ".git/x", ""]
)
def test_a_manifest_that_names_a_path_outside_the_folder_is_refused(keep, folder, tmp_path, path):
    keep.publish("--format md")
    shutil.copy(folder / "index.md", tmp_path / "mine.md")
    manifest = json.loads((folder / MANIFEST).read_bytes())
    manifest["files"][path.format(tmp_path)] = manifest["files"]["index.md"]
    (folder / MANIFEST).write_text(json.dumps(manifest))
    assert keep.why(f"publish '{folder}'") == "bad_input: damaged_manifest"
    assert (tmp_path / "mine.md").exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"<<<<<<< HEAD", "damaged_manifest"), (b"\xff", "damaged_manifest"), (b'{"letitroll":2}', "newer_folder")],
)
def test_a_manifest_that_cant_be_read_stops_all(keep, folder, content, reason):
    keep.publish("--format md")
    (folder / MANIFEST).write_bytes(content)
    before = files_in(folder)
    keep("note more")
    assert keep.why(f"publish '{folder}'") == f"bad_input: {reason}"
    assert files_in(folder) == before


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
def test_after_a_failure_at_any_point_the_next_run_finishes_the_job(keep, folder, tmp_path, monkeypatch, step):
    keep.publish("--format md")
    real = getattr(Path, step)
    for allowed in count():
        before, calls = files_in(folder), count()

        def failing(*given, calls=calls, allowed=allowed):
            if next(calls) >= allowed:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*given)

        keep(f"character rename {'Bo' if not allowed else f'Then{allowed - 1}'} Now{allowed}")
        with monkeypatch.context() as patched:
            patched.setattr(Path, step, failing)
            answer = keep.answer(f"publish '{folder}'")
        if "error" not in answer:
            break
        assert answer["error"]["code"] == "disk_full"
        assert allowed or files_in(folder) == before
        keep(f"character rename Now{allowed} Then{allowed}", f"publish '{tmp_path}/fresh{allowed}' --format md")
        assert keep.publish()["left"] == []
        assert files_in(folder) == files_in(tmp_path / f"fresh{allowed}")
    assert allowed > 3


def test_what_a_killed_run_left_aside_is_cleared(keep, folder):
    (folder / ".letitroll-0123abcd.staging").mkdir(parents=True)
    (folder / ".letitroll-0123abcd.staging/0").write_text("Zqx")
    keep.publish("--format md")
    assert saying(folder, "Zqx") == []


def test_a_folder_keeps_its_campaign_and_format_and_the_players_their_view(keep, folder, tmp_path):
    keep.publish("--format md")
    before = files_in(folder)
    assert keep.why(f"publish '{folder}' --view gm") == "not_allowed: players_folder"
    assert keep.why(f"publish '{folder}/gm/mine' --view gm") == "not_allowed: players_folder"
    assert keep.why(f"publish '{folder}' --format html") == "not_allowed: another_format"
    assert keep.why(f"publish '{folder}/index.md'") == "bad_input: not_a_folder"
    assert keep.why("publish ''") == "bad_input: not_a_folder"
    keep("new Other Zed")
    assert keep.why(f"publish '{folder}'") == "not_allowed: another_campaigns_folder"
    assert files_in(folder) == before


def test_a_players_folder_that_has_lost_its_manifest_still_gets_no_secrets(keep, folder):
    keep.publish("--format md")
    (folder / MANIFEST).unlink()
    keep("session start", "note Zqx --secret")
    assert keep.why(f"publish '{folder}' --view gm --format md") == "not_allowed: players_folder"
    assert saying(folder, "Zqx") == []


def test_a_gms_folder_becomes_the_players_only_when_asked_and_if_no_secret_can_stay(keep, folder, tmp_path):
    keep("note Zqx --secret")
    keep.publish("--format md --view gm")
    assert keep.why(f"publish '{folder}'") == keep.why(f"publish '{tmp_path}'") == "not_allowed: gms_folder"
    edit(folder / SECOND)
    assert keep.why(f"publish '{folder}' --view players") == "not_allowed: secrets_would_stay"
    (folder / SECOND).unlink()
    keep.publish("--view players")
    fresh = Path(keep(f"publish '{tmp_path}/fresh' --format md")["folder"])
    assert files_in(folder) == files_in(fresh)
    assert all((folder / each.relative_to(fresh)).stat().st_mode == each.stat().st_mode for each in fresh.rglob("*"))


@posix_only
def test_only_its_owner_can_read_a_gms_folder(keep, folder):
    keep.publish("--view gm")
    assert {each.stat().st_mode & 0o077 for each in (folder, *folder.rglob("*"))} == {0}


def test_a_database_in_the_players_folder_is_warned_of(keep, tmp_path):
    assert "table.db is in this folder" in keep.text(f"publish '{tmp_path}' --format md")


@pytest.mark.parametrize("format", ["html", "md"])
def test_a_zip_unpacks_into_the_same_folder(keep, folder, tmp_path, format):
    packed = BytesIO()
    publish_zip(keep.scope(), Publish(format), packed, checker_page)
    zipfile.ZipFile(packed).extractall(tmp_path / "unpacked")
    keep.publish(f"--format {format}")
    assert files_in(tmp_path / "unpacked") == files_in(folder)
