"""The static files, and the scripts that are joined from several modules."""

import re

import pytest

from web.modules import STATIC, modules_of


@pytest.mark.parametrize("path", ["/static/joined/seat/js/pages/seat.js", "/static/css/base.css"])
def test_a_text_is_compressed_and_asked_for_again_cheaply(service, path):
    stranger = service.client()
    first, plain = stranger.get(path), stranger.get(path, headers={"Accept-Encoding": "identity"})
    assert (first.headers["content-encoding"], first.text) == ("gzip", plain.text)
    assert first.num_bytes_downloaded * 2 < plain.num_bytes_downloaded
    assert stranger.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304


def test_only_the_pages_own_modules_are_joined(service):
    paths = ("seat/js/nothing.js", "table/js/pages/table.js", "seat/css/base.css", "seat")
    assert [service.client().get(f"/static/joined/{path}").status_code for path in paths] == [404] * 4


def test_every_module_keeps_to_what_can_be_joined():
    """A function can't hold another kind of import or export, and returns its exports' values only once."""
    for path in (STATIC / "js").rglob("*.js"):
        assert modules_of(path.relative_to(STATIC).as_posix()), "a cycle of imports would never end"
        unfit = re.findall(
            r"^(?:import [*\"]|export (?:let|default|\*)|await )|import\.meta", path.read_text("utf-8"), re.M
        )
        assert (path.name, unfit) == (path.name, [])
