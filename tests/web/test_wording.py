"""A dialog speaks to a GM or a player, and not to a program."""

import re

from web import forms
from web.page_data import command_forms

FOR_PROGRAMS = re.compile(
    r'\b(ids?|events?|commands?|default|toml|json|npc|dry run|witnessed)\b|--|""|_', re.IGNORECASE
)


def test_no_form_uses_the_words_of_the_api_or_the_command_line():
    shown = {
        (command, text)
        for command, form in command_forms(forms.fields).items()
        for text in (form.purpose, *(words for field in form.fields for words in (field.label, field.help)))
    }
    assert len(shown) > 100
    assert sorted(each for each in shown if FOR_PROGRAMS.search(each[1])) == []
