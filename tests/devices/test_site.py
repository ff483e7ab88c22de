"""The published site from a disk, in WebKit and Firefox, whose content policies treat files in their own ways."""

import pytest

from tests.devices.browsers import Firefox, WebKit, as_a_phone


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_search_and_an_old_link_to_a_folded_roll(engine, sample, tmp_path):
    sample(f"publish '{tmp_path}/site'")
    site = (tmp_path / "site").as_uri()
    with as_a_phone(engine, tmp_path / "home") as phone:
        phone.open(f"{site}/search.html")
        phone.type("q", "boathook")
        phone.sees("#found", "boathook damage")
        anchor = phone.evaluate("document.querySelector('#found a').hash")
        phone.open(f"{site}/sessions/2.html{anchor}")
        phone.sees("details[open] :target", "boathook damage")
        assert phone.evaluate("getComputedStyle(document.body).marginTop") == "0px"
        phone.fits_a_phone(tmp_path / "roll.png")
