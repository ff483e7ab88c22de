import pytest

from domain.refusals import Refusal
from domain.rulebooks.reader import read_rulebook


def results(*conditions):
    entries = [f'  {{ name = "r{at}", is = "success", when = "{each}" }},\n' for at, each in enumerate(conditions)]
    return "results = [\n" + "".join(entries) + '  { name = "no", is = "failure" },\n]\n'


@pytest.mark.parametrize(
    ("check", "line", "place", "mend"),
    [
        ("", 2, "check.dice", "add dice"),
        ('dice = "d20"\n\n# dice\nadvantge = "2d20kh"', 6, "check.advantge", "did you mean advantage"),
        ('dice = "d20"\n' + results("total > 9", "totl > 3"), 6, "check.results[2].when", "total, dc"),
        ('dice = "d20"\n' + results("total >= dc", "total >= dc + 5"), 6, "check.results[2].when", "best to the worst"),
        ('dice = "d%"\n' + results("total <= skill"), 4, "check.results", "stat + modifier"),
        ('dice = "(skill)d10cs>=8"', 3, "check.dice", "(modifier)d"),
        ('dice = "2d6"\n' + results("total != 7 = 1"), 5, "check.results[1].when", "with and"),
        ('dice = "(skill)d6"\n' + results("count(6)"), 4, "check.results", "(modifier)d6"),
        ('dice = "2d6 + skill"\nadvantage = "3d6kh2"', 4, "check.advantage", "in both"),
        ('dice = "d(skill)"\n[abilities]', 2, "check.modifiers", "stat in place of skill"),
        ('dice = "d(ability)"', None, "abilities", "add [abilities]"),
        ('dice = "2d6"\n' + results("face(0) > total"), 5, "check.results[1].when", "face(1)"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mistake_is_refused_with_its_line_and_its_mend(check, line, place, mend, newline):
    with pytest.raises(Refusal) as caught:
        read_rulebook(f'name = "mine"\n[check]\n{check}'.replace("\n", newline))
    assert caught.value.details == {"place": place, "line": line}
    assert mend in " ".join(step.words for step in caught.value.steps)


def test_a_game_can_add_its_modifier_to_a_roll_that_should_be_low():
    assert read_rulebook('name = "mine"\n[check]\ndice = "3d6 + modifier"\n' + results("total <= skill")).check.adds
