import re
import unicodedata
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.exports.file_names import file_names


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Mira", "Mira"),
        ("Vex'ahlia", "Vex'ahlia"),
        ("Dr. Anne-Marie Vale", "Dr. Anne-Marie Vale"),
        ("Zoe\u0308", "Zoë"),
        ("李小龙", "李小龙"),
        ("CON", "CON (7)"),
        ("Con. Artist", "Con Artist (7)"),
        ("com¹", "com¹ (7)"),
        ("nul.txt", "nul txt (7)"),
        ("Index", "Index (7)"),
        ("../../etc", "etc (7)"),
        (".hidden.", "hidden (7)"),
        ("a|b]] #c ^d %%e", "a b c d e (7)"),
        ("🐉", "Character (7)"),
        ("é" * 200, "é" * 40 + " (7)"),
    ],
)
def test_a_name_is_kept_if_it_is_safe_and_gets_its_id_if_not(name, stem):
    assert file_names({7: name}, "Character") == {7: stem}


def test_a_newcomer_never_takes_the_file_of_someone_who_was_there():
    names = dict(enumerate(["Anne Marie", "Ilk", "Who?", "anne-marie", "ılk", "Who", "Who (3)"], 1))
    everyone = file_names(names, "Character")
    assert list(everyone.values())[3:] == ["anne-marie (4)", "ılk (5)", "Who", "Who 3 (7)"]
    assert file_names(dict(list(names.items())[:3]), "Character").items() <= everyone.items()


@given(st.lists(st.text(max_size=200) | st.text("aAıİßſ .-()1é\u0301\u200c", max_size=5), max_size=8))
def test_any_names_make_files_that_every_system_takes_and_tells_apart(names):
    stems = list(file_names(dict(enumerate(names, 1)), "Character").values())
    for fold in (str.casefold, str.upper):
        assert len({unicodedata.normalize("NFD", fold(stem)) for stem in stems}) == len(names)
    for stem in stems:
        assert not re.search(r'[\x00-\x1f<>:"/\\|?*#^%\[\]]|^[ .]|[ .]$', stem)
        assert not PureWindowsPath(f"{stem}.md").is_reserved()
        assert len(unicodedata.normalize("NFD", stem).encode()) < 250
