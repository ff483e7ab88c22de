"""What the server tells a page about its game."""

import json
import re

import pytest

from domain.rulebooks import BUNDLED, bundled_text

ROLLS = {"file": ("rolls.csv", "character,skill,total\nMira,stealth,14\n")}


@pytest.mark.parametrize("book", BUNDLED)
def test_each_page_is_served_and_the_rulebook_comes_back(service, book):
    made = service.host.do("/api/campaigns", name="Other", characters=["Lin"], rules=book)["campaign_id"]
    for page in ("", "/sessions", "/sessions/1", "/characters/1", "/setup", "/seat", "/replay", "/audit/1"):
        assert service.host.get(f"/c/{made}{page}").status_code == 200
    data = json.loads(re.search(r'id="page-data">(.*?)</script>', service.host.get(f"/c/{made}/table").text)[1])
    terms = [field["name"] for field in data["forms"]["check"]["fields"]]
    assert ("dc" in terms) == (book not in ("2d6", "blades"))
    assert ("floor" in terms) == (book not in ("2d6", "blades", "fate"))
    assert service.host.get(f"/api/campaigns/{made}/rules/export").text == bundled_text(book)


def test_saves_are_offered_once_and_not_as_skills(service):
    service.host.do("rules/load", rules="pf2e")
    choices = service.host.see("rules")["choices"]
    assert choices["saves"] == choices["entries"] == ["fortitude", "reflex", "will"]
    assert "perception" in choices["skills"]
    assert "will" not in choices["skills"]


def test_an_import_takes_the_rulebook_of_the_campaign_that_it_makes(service):
    made = service.host.post("/api/import", files=ROLLS, data={"rules": bundled_text("fate").replace("\n", "\r\n")})
    assert service.host.get(f"/api/campaigns/{made.json()['campaign_id']}/rules/export").text == bundled_text("fate")
    refused = service.host.post("/api/import", files=ROLLS, data={"name": "Next", "rules": "6e", "dry_run": True})
    assert refused.json()["error"]["reason"] == "unknown_rulebook"
