"""The JavaScript's types."""

from web.generation import TARGET, declarations


def test_the_types_are_those_of_todays_schema():
    assert TARGET.read_text("utf-8") == declarations(), "api.d.ts is stale: run make generated"
