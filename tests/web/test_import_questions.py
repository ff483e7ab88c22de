"""What an upload is asked about, and what its campaign is called."""

import json

import pytest

from benchmarks.logs import foundry_message, foundry_roll
from tests.web.service import succeeded
from tests.web.test_files import upload

FACES = "Name,Skill,Result\nMira,Stealth,12\nBo,Climb,20\nIda,Lore,17\n"
HALF = "Name,Skill,Result\nMira,Stealth,12\nBo,Climb,20\n", "Name,Skill,Result\nMira,Stealth,12\nIda,Swim,3\n"


@pytest.mark.parametrize(
    ("saves", "step", "imported"),
    [(HALF, 0, 1), (HALF, 1, 2), ((FACES, f"{FACES}Bo,Swim,23\n"), 0, 4), ((FACES, f"{FACES}Bo,Swim,23\n"), 1, 1)],
    ids=["later", "new", "afresh", "faces"],
)
def test_each_step_of_a_question_is_an_option_of_the_upload(service, saves, step, imported):
    gm = service.gm()
    succeeded(upload(gm, "import", saves[0]))
    refused = upload(gm, "import", saves[1])
    assert refused.status_code == 400
    options = refused.json()["error"]["steps"][step]["arguments"]
    assert succeeded(upload(gm, "import", saves[1], **options))["imported"] == imported


def test_two_chat_logs_called_messages_make_two_campaigns_and_a_repeat_makes_none(service):
    def sent(name, request):
        files = {"file": ("messages.db", json.dumps(foundry_message(name, foundry_roll(7))))}
        return succeeded(service.host.post("/api/import", files=files, headers={"Idempotency-Key": request}))

    made = [sent(name, name)["campaign"] for name in ("a", "b", "b")]
    assert made == ["Foundry campaign", "Foundry campaign 2", "Foundry campaign 2"]


def test_a_form_that_is_cut_off_before_its_options_records_nothing(service):
    part = '--b\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'
    form = part.format("file", '; filename="rolls.csv"', FACES) + part.format("dry_run", "", "true") + "--b--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    refused = service.host.post("/api/import", content=form[:-12], headers=headers)
    assert refused.json()["error"]["reason"] == "upload_cut_off"
    assert succeeded(service.host.post("/api/import", content=form, headers=headers))["created"]
