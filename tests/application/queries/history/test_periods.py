"""Dates and times as people type them."""

import time
from datetime import datetime

import pytest

from application.queries.history.periods import between
from domain.refusals import Refusal

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone can't be set")


@pytest.fixture(autouse=True)
def new_york(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


def at(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


def period(since, until):
    """As read on a Wednesday night."""
    return between(since, until, at("2026-03-18 21:15"))


PERIODS = {
    ("2026-03-14", "2026-03-15"): (
        "2026-03-14|2026/3/14|20260314|14/03/2026|3/14/2026|14.3.2026|14 March|March 14th, 2026|Sat 14 Mar 2026|"
        "14-mar-2026|saturday|last Sat|4 days ago|4d"
    ),
    ("2026-03-08", "2026-03-09"): "2026-03-08|8.3.2026",
    ("2026-03-18", "2026-03-19"): " Today |wednesday",
    ("2026-03-17", "2026-03-18"): "yesterday|a day ago",
    ("2026-03-11", "2026-03-12"): "last wednesday|last week|1 week ago",
    ("2025-12-24", "2025-12-25"): "24 dec|Dec. 24",
    ("2025-12-01", "2026-01-01"): "december|2025-12|Dec 2025",
    ("2025-01-01", "2026-01-01"): "2025",
    ("2026-03-14 19:30", "2026-03-14 19:31"): (
        "2026-03-14 19:30|2026-03-14T19:30|14 March at 7:30 p.m.|saturday 7:30pm|2026-03-14T23:30Z|"
        "2026-03-15 00:30+01:00"
    ),
    ("2026-03-14 19:30:05", "2026-03-14 19:30:06"): "2026-03-14T23:30:05.000Z|2026-03-14T23:30:05+00:00",
    ("2026-03-18 20:00", "2026-03-18 20:01"): "8pm|20:00|today 8 PM",
    ("2026-03-18 00:00", "2026-03-18 00:01"): "12am",
    ("2026-03-17 23:00", "2026-03-17 23:01"): "11pm",
}


@pytest.mark.parametrize(("typed", "ends"), [(each, ends) for ends, all in PERIODS.items() for each in all.split("|")])
def test_a_period_runs_from_the_start_to_the_end_of_what_is_typed(typed, ends):
    assert period(typed, typed) == range(*map(at, ends))


@pytest.mark.parametrize("typed", ["2 hours ago", "2h", "120 min"])
def test_hours_count_back_from_now(typed):
    assert period(typed, None).start == period(None, typed).stop == at("2026-03-18 19:15")


@pytest.mark.parametrize(
    "typed", ["soon", "5", "2026-02-30", "2026-13", "25:00", "13pm", "march 8pm", "1/2/26", "9999", "0000", "-", "²"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="is not a date or a time"):
        period(typed, None)


def test_an_ambiguous_date_and_a_period_that_runs_backward_are_refused():
    with pytest.raises(Refusal) as refused:
        period("01/02/2026", None)
    assert refused.value.reason == "ambiguous_date" and "2026-02-01 or 2026-01-02" in str(vars(refused.value))
    with pytest.raises(Refusal, match="comes after"):
        period("today", "yesterday")
