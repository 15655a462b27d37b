from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from rescind.language.dates import periods

WEDNESDAY = datetime(2025, 3, 12, 10, tzinfo=UTC)


def days(text):
    """Each period as its first day and its length."""
    return [(f"{start:%Y-%m-%d}", (end - start).days) for start, end in periods(text, WEDNESDAY)]


@pytest.mark.parametrize(
    ("text", "first", "length"),
    [
        ("yesterday", "2025-03-11", 1),
        ("the day after tomorrow", "2025-03-14", 1),
        ("last week", "2025-03-03", 7),
        ("this weekend", "2025-03-15", 2),
        ("We hiked this weekend", "2025-03-08", 2),
        ("last weekend", "2025-03-08", 2),
        ("next month", "2025-04-01", 30),
        ("last year", "2024-01-01", 366),
        ("in May 2023", "2023-05-01", 31),
        ("What did I do in May?", "2024-05-01", 31),
        ("I'm going in May", "2025-05-01", 31),
        ("last March", "2024-03-01", 31),
        ("What happened on 8 May?", "2024-05-08", 1),
        ("The talk is on Thursday, May 8th", "2025-05-08", 1),
        ("on the 8th of May, 2023", "2023-05-08", 1),
        ("May 8 last year", "2024-05-08", 1),
        ("I'm away 3-7 June", "2025-06-03", 5),
        ("It is on 29 February", "2028-02-29", 1),
        ("2025-04-01", "2025-04-01", 1),
        ("25/12/2025", "2025-12-25", 1),
        ("I flew on 2/15", "2025-02-15", 1),
        ("this Thursday", "2025-03-13", 1),
        ("next Thursday", "2025-03-20", 1),
        ("next Monday", "2025-03-17", 1),
        ("last Wednesday", "2025-03-05", 1),
        ("I saw her on Friday", "2025-03-07", 1),
        ("It was postponed to Friday", "2025-03-14", 1),
        ("Friday next week", "2025-03-21", 1),
        ("Rent is due on the 1st.", "2025-04-01", 1),
        ("three days ago", "2025-03-09", 1),
        ("a couple of months ago", "2025-01-01", 31),
        ("in two weeks", "2025-03-24", 7),
        ("ten days from now", "2025-03-22", 1),
        ("over the past two weeks", "2025-02-26", 15),
        ("last summer", "2024-06-01", 92),
        ("I lived there in 2010", "2010-01-01", 365),
    ],
)
def test_a_period_is_read_from_the_day_it_was_said(text, first, length):
    assert days(text) == [(first, length)]


@pytest.mark.parametrize(
    "text",
    [
        "I may march on",
        "This may be wrong",
        "I row on Sundays and every Monday",
        "on 31 February",
        "9999-12-31",
        "Flat 14, version 3.11, 1/2 cup",
        "I read it in three days",
        "on the 3rd floor",
        "Ich komme morgen",
    ],
)
def test_what_names_no_time_gives_none(text):
    assert days(text) == []


def test_several_periods_keep_their_order_and_an_ambiguous_date_gives_both():
    assert days("tomorrow or on 3/4/2025") == [
        ("2025-03-13", 1),
        ("2025-03-04", 1),
        ("2025-04-03", 1),
    ]


def test_days_are_the_speakers_own():
    late = datetime(2025, 3, 12, 23, 30, tzinfo=timezone(timedelta(hours=-10)))
    assert periods("tomorrow", late) == [
        (datetime(2025, 3, 13, 10, tzinfo=UTC), datetime(2025, 3, 14, 10, tzinfo=UTC))
    ]


def test_a_named_zone_follows_its_clock_change():
    [(_, end)] = periods("tomorrow", datetime(2025, 3, 29, 12, tzinfo=ZoneInfo("Europe/Brussels")))
    assert end == datetime(2025, 3, 30, 22, tzinfo=UTC)
