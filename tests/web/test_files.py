"""Uploads and downloads."""

import json
from urllib.parse import unquote

from benchmarks.logs import foundry_message, foundry_roll
from tests.game import Game
from tests.web.service import InThread, succeeded

SHEET = b"Character,Skill,Natural,Total\nSam,Stealth,12,15\nBo,Perception,3,4\n"


def upload(client, path, content, called="rolls.csv", **options):
    return client.post(path, files={"file": (called, content)}, data=options)


def test_a_log_is_previewed_then_imported_once(any_service):
    gm = any_service.gm()
    before = gm.see("fingerprint")
    assert succeeded(upload(gm, "import?dry_run=true", SHEET))["imported"] == 2
    assert gm.see("fingerprint") == before
    first, again = (succeeded(upload(gm, "import", SHEET, **{"as": "Sam=Mira"})) for _ in range(2))
    assert (first["imported"], first["source"], again["already_there"]) == (2, "rolls.csv", 2)
    assert gm.see("audit/1")["character"] == "Mira"


def test_an_upload_to_no_campaign_makes_one(service):
    for options, name in (({}, "Old Keep"), ({"name": "Second"}, "Second")):
        made = succeeded(upload(service.host, "/api/import", SHEET, "Old Keep.csv", **options))
        assert service.host.see(f"/api/campaigns/{made['campaign_id']}/state")["campaign"] == name
    assert service.host.see("state")["position"] == 3


def test_the_names_in_an_uploaded_folder_are_never_followed(service, tmp_path):
    chat = json.dumps(foundry_message("a", foundry_roll(7)))
    names = ("crypt/data/messages.db", f"crypt/{tmp_path}/astray", f"crypt/../../../../..{tmp_path}/astray")
    report = succeeded(service.host.post("import", files=[("folder", (name, chat)) for name in names]))
    assert (report["imported"], report["source"], (tmp_path / "astray").exists()) == (1, "crypt", False)
    for names in (["crypt/a", "crypt/a"], ["loose"], ["crypt/map.webp"]):
        refused = service.host.post("import", files=[("folder", (name, chat)) for name in names])
        assert refused.json()["error"]["code"] == "bad_input"


def test_a_bad_upload_is_refused_by_its_own_name(service):
    message = upload(service.host, "import", b"%PDF-1.7", "../notes.pdf").json()["error"]["message"]
    assert message.startswith("../notes.pdf is not")
    for response in (service.host.post("import", json={}), upload(service.host, "import", SHEET, dryrun="true")):
        assert response.json()["error"]["code"] == "bad_input"


def test_an_export_restores_on_another_server(service, game, tmp_path):
    game("check Mira climb --dc 10 --secret")
    assert service.host.get("export").json()["error"]["code"] == "bad_input"
    backup = service.host.get("export?view=gm").content
    with InThread(str(tmp_path / "other.db")) as other:
        succeeded(upload(other.host, "/api/import", backup))
        assert other.host.see("fingerprint") == service.host.see("fingerprint")


def test_a_gm_cannot_reach_another_campaign_by_uploading_its_export(service, tmp_path):
    with Game(tmp_path / "other.db") as other:
        other("new Other Zed")
        theirs = other.text("export")
    assert upload(service.gm(), "import", theirs.encode()).status_code == 403
    assert len(service.host.see("/api/campaigns")["campaigns"]) == 1


def test_exports_are_downloads_in_the_players_view_whatever_the_campaign_is_called(service, game):
    service.host.campaign = service.host.see("me")["campaign"]
    game("note xyzzy --secret", "note plain", """rename 'Кри"пта; a/b'""")
    recap = service.host.get("export?format=md&session=&view=")
    assert "plain" in recap.text and "xyzzy" not in recap.text
    disposition = recap.headers["content-disposition"]
    assert disposition.startswith("attachment;") and unquote(disposition).endswith("Кри_пта; a_b - players.md")
    assert "xyzzy" in service.host.get("export?format=md&view=gm").text
    assert service.host.get("export?format=xlsx").content.startswith(b"PK")
    assert service.host.get("export?format=pdf").status_code == 400


def test_a_party_goes_out_and_comes_back_in(service, game):
    game("character set Mira --skill climb=5", "character add Ogre --npc --skill xyzzy=9", "new Other")
    assert "xyzzy" not in service.seat("Mira").get("party/export").text
    for format in ("toml", "csv"):
        party = service.host.get("party/export", params={"format": format, "view": "gm"}).content
        succeeded(upload(service.host, "/api/campaigns/Other/party/import", party, f"party.{format}"))
        assert game("character list")["characters"] == service.host.see("characters")["characters"]


def test_a_zip_is_for_the_gm_and_an_erasure_then_says_to_publish_again(any_service):
    gm = any_service.gm()
    gm.do("note", text="A bell.")
    assert any_service.seat("Mira").get("publish").status_code == 403
    for _ in range(2):
        assert unquote(gm.get("publish?format=md").headers["content-disposition"]).endswith(" - notes - players.zip")
    assert "has been published" in gm.do("undo")["notices"][-1]


def test_the_preview_is_the_players_site_and_only_the_gm_gets_it(service):
    gm = service.gm()
    gm.do("note", text="Zqx", secret=True)
    gm.do("note", text="A bell.")
    assert service.seat("Mira").get("preview/index.html").status_code == 403
    for path in ("sessions/1.html", "players.jsonl"):
        page = gm.get(f"preview/{path}").text
        assert "A bell." in page and "Zqx" not in page
    gm.do("undo")
    assert "A bell." not in gm.get("preview/players.jsonl").text
    assert gm.get("preview/sessions/9.html", follow_redirects=False).headers["location"].endswith("/preview/index.html")
