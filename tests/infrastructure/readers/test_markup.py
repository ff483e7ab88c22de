"""HTML that is nested too deeply to parse."""

import json
import subprocess
import sys

import pytest

from benchmarks.logs import foundry_message, foundry_roll, roll20_div, roll20_page

CAPPED = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
runpy.run_module("cli", run_name="__main__")
"""
DEEP = ["<DIV>", "<Div/>", "<article>", "<x-y>", "<div></b>", "<div><!--</div>-->", '<div title="</div>">', "<li><dd>"]


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("tag", DEEP)
def test_any_deep_markup_is_refused_within_a_cap_on_memory_and_time(tmp_path, tag):
    path = tmp_path / "archive.html"
    path.write_text(roll20_page([roll20_div(0, tag * 200_000), roll20_div(1, "hello")]))
    done = subprocess.run([sys.executable, "-c", CAPPED, "import", path], capture_output=True, text=True, check=False)
    assert "nested more than" in done.stderr


@pytest.mark.parametrize("field", ["flavor", "content"])
def test_a_deep_foundry_card_is_refused(refusal, field):
    deep = "<DIV>" * 2000 + '<li class="roll die d6">1</li>'
    assert "nested" in refusal(json.dumps(foundry_message("m1", foundry_roll(3), **{field: deep})))


def test_tags_that_need_no_end_are_not_deep(reading):
    assert reading(roll20_page([roll20_div(0, "<p>a<BR><img src=x><ul><li>b</ul>" * 2000)])).chat == 1
