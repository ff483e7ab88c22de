"""A slip in TOML is shown with its line, its likely cause and its mend."""

import pytest

from domain.refusals import Refusal
from domain.toml import read_toml

RESULT = '{ name = "a", is = "success" }'


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("dice = 2d6", 1, 'write it as "2d6"'),
        ("when = total >= dc # a remark", 1, 'write it as "total >= dc"'),
        ("r = [\n  { is = success },\n]", 2, 'write it as "success"'),
        ("names = [body, wits]", 1, "a list of words without quotes"),
        ("dice = “2d6”", 1, "curly quotes"),
        ('dice = "2d6\nb = 1', 1, "a quote with no partner"),
        ('dice: "2d6"', 1, "write = in its place"),
        ("very hard = 25", 1, 'put the key in quotes: "very hard"'),
        ("[saves.last stand]", 1, 'put the key in quotes: "last stand"'),
        ("stärke = 2", 1, 'put the key in quotes: "stärke"'),
        ("stacks = True", 1, "true or false"),
        ("a = 1\na = 2", 2, "keep one of the two"),
        ("[check]\n[save]\n[check]", 3, "a table that is there already"),
        ("[check\na = 1", 1, "without closing it"),
        (f"r = [\n  {RESULT}\n  {RESULT},\n]", 3, "end the line before it with a comma"),
        ('r = [{ name = "a" is = "b" }]', 1, "no comma between them"),
        ('r = [{ name = "a", }]', 1, "take that comma out"),
        ('r = [{ name = "a",\n is = "b" }]', 1, "on one line"),
        (f"r = [\n  {RESULT},\n\n[points]\na = 1", 4, "close the list"),
        (f"r = [\n  {RESULT},\ndc = 4", 3, "close the list"),
        (f"r = [\n  {RESULT},\n", 2, "close the list"),
        ("a = 1,\nb = 2", 1, "ends in a comma"),
        ("dc =", 1, "no value"),
        ("dc = 05", 1, "starts with 0"),
        ("// mine\na = 1", 1, "start it with #"),
        ("My own game\na = 1", 1, "start it with #"),
        ("```toml\na = 1", 1, "fence"),
        ("a\N{NO-BREAK SPACE}= 1", 1, "U+00A0"),
        ('a = "C:\\games"', 1, "backslash"),
    ],
)
def test_a_slip_is_explained(text, line, told, ending):
    with pytest.raises(Refusal) as caught:
        read_toml(text.replace("\n", ending), "start anew")
    refusal = caught.value
    assert refusal.details["line"] == line
    assert text.split("\n")[line - 1].strip().replace("\N{NO-BREAK SPACE}", " ") in refusal.message
    assert told in f"{refusal.message} {refusal.steps[0].words}"
