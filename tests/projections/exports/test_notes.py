import re
import shlex
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from projections.exports.text import one_line
from projections.exports.vault.text import text
from tests.folders import MANIFEST, WIKILINK, dangling_wikilinks, files_in, note

LIVE = re.compile(r"\[\[|\[!|==|%%|::|\{[{%#]|(?:^| )#\d*[^\W\d]|\^[\w-]+$")
"""What Obsidian, Quartz or a template would act on."""
AWKWARD = (
    "![[secret]] [[a|b]] #tag #1st ==<img src=x>== %%hid%% $x$ {{ site }} {% raw %} <% tp %> key:: value ^id",
    '"quoted": [yes] # no & *all* `= this` \\ | ~~x~~',
    "[!danger] 2024-01-01",
    "---",
    "null",
)


def runs_of_text(page):
    return [node.text_content for node in page.body.traverse(include_text=True) if node.is_text_node]


@given(st.lists(st.sampled_from([*"[]!#^=%{}:$<>&;*_`\\|~-+.()1a é\n", "amp", "x"]), max_size=12).map("".join))
def test_any_text_shows_as_it_was_typed_and_nothing_in_it_is_live(words):
    written = text(words)
    page = LexborHTMLParser(MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(written))
    assert page.body.text().strip() == one_line(words)
    assert {node.tag for node in page.css("body *")} <= {"p"}
    assert not any(map(LIVE.search, [written, *runs_of_text(page)]))


def test_the_sample_has_an_index_and_a_note_for_each_session_and_character(sample, tmp_path):
    sample(f"publish '{tmp_path}/out' --format md")
    folder = tmp_path / "out"
    party = [
        f"characters/{each['name']}.md" for each in sample("character list")["characters"].values() if not each["npc"]
    ]
    assert set(files_in(folder)) == {MANIFEST, "index.md", *party, *(f"sessions/Session {n}.md" for n in (1, 2, 3, 4))}
    assert dangling_wikilinks(folder) == []
    linked = {f"{target}.md" for target, _ in WIKILINK.findall((folder / "index.md").read_text("utf-8"))}
    assert linked == set(files_in(folder)) - {MANIFEST, "index.md"}
    front, _ = note(folder / "sessions/Session 3.md")
    assert (front["title"], front["session"], type(front["date"])) == ("Session 3: The Sexton", 3, date)
    assert "[[characters/Mira]]" in front["characters"]

    told = "".join(content.decode() for name, content in sorted(files_in(folder).items()) if "Session" in name)
    anchors = sorted(map(int, re.findall(r" \^roll-(\d+)$", told, re.MULTILINE)))
    assert anchors == sorted(map(int, re.findall(r"^(\d+),", sample.text("export --format csv"), re.MULTILINE)))
    assert re.search(r"\[!abstract\] Summary.*## Moments.*\[!danger\].*\[!example\]- .*## The numbers", told, re.S)


@pytest.mark.parametrize("words", AWKWARD)
def test_users_text_stays_text_everywhere_in_a_note(game, tmp_path, words):
    said, name = shlex.quote(words), shlex.quote(f"x{words}")
    game(f"new -- {said} {name}", f"session start -- {said}", f"scene {name}")
    game(
        f"check {name} climb --task {name} --dc 19 --dice 20", f"note --check 1 -- {said}", f"note -- {said}", "star 1"
    )
    game(f"publish '{tmp_path}/out' --format md")
    folder = tmp_path / "out"
    assert dangling_wikilinks(folder) == []
    titles = set()
    for path in folder.rglob("*.md"):
        front, page = note(path)
        titles.add(front["title"])
        assert page.css_first("h1").text() == front["title"]
        assert not page.css("img, a, table, hr, s, pre")
        for run in runs_of_text(page):
            ours = re.sub(r"^\[!(example|danger|abstract)\]| \^roll-1$", "", WIKILINK.sub("", run).rstrip())
            assert not LIVE.search(ours), run
        assert not re.search(r"%%|\{[{%]|<%", path.read_text("utf-8"))
    assert titles == {words, f"x{words}", f"Session 1: {words}"}
    assert " ".join(note(folder / "sessions/Session 1.md")[1].body.text().split()).count(f" {words}") >= 3


def test_a_summary_keeps_its_own_markup_and_gains_none(game, tmp_path):
    summary = (
        "They *fled* the **old `crypt`**, ![a map](https://example.com/map.png) in hand\\![see](https://example.com/a_(b))"
        "\n\n#\n\n3. first\n4. second\n   - inner\n\n> <script>x</script> ![[secret]] #tag `$= dv.run()`"
    )
    game("new Keep Mira", "session start", f"session summary {shlex.quote(summary)}")
    game(f"publish '{tmp_path}/out' --format md")
    _, page = note(tmp_path / "out/sessions/Session 1.md")
    shown = {
        selector: [node.text().strip() for node in page.css(f"blockquote {selector}")]
        for selector in ("em", "code", "ol ul li")
    }
    assert shown == {"em": ["fled"], "code": ["crypt"], "ol ul li": ["inner"]}
    assert page.css_first("ol").attributes["start"] == "3"
    assert page.css("a")[-1].attributes["href"] == "https://example.com/a_%28b%29"
    assert not page.css("img, script, hr")
    assert "<script>x</script> ![[secret]] #tag $= dv.run()" in page.css_first("blockquote blockquote").text()
    assert dangling_wikilinks(tmp_path / "out") == []
