"""Dates: their spellings, two-digit years and offsets."""

from datetime import UTC, datetime, timedelta

import pytest

from ffd.files.columns import open_columns
from ffd.inputs.errors import InputError
from support.columns import flagged, saved


def dated(folder, *cells):
    return saved(folder, "y;ts", *(f"0;{cell}" for cell in cells))


def times(path, **reading):
    with open_columns(path, ["ts"], **reading) as columns:
        return columns.times("ts").tolist()


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d %H:%M:%S.000 %z",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y-%m-%d %H:%M:%S UTC",
        "%d-%b-%y %I.%M.%S %p",
        "%d-%b-%y %I.%M.%S.000000000 %p +00:00",
        "%d%b%Y:%H:%M:%S",
        "%d%b%y:%H:%M:%S",
        "%d/%m/%y %H:%M:%S",
        "%Y.%m.%d %H:%M:%S",
        "%m/%d/%Y %I:%M:%S%p",
        "%m/%d/%Y %I:%M:%S %p",
        "%d.%m.%Y %H:%M:%S",
    ],
)
def test_times_as_databases_export_them(tmp_path, form):
    moments = [datetime(2026, 1, 1, 13, 48, 52), datetime(2026, 2, 20, 0, 5, 1)]
    cells = [moment.replace(tzinfo=UTC).strftime(form).upper() for moment in moments]
    assert times(dated(tmp_path, *cells)) == moments


@pytest.mark.parametrize("form", ["%y/%m/%d", "%y-%m-%d %H:%M", "%y-%b-%d"])
def test_a_year_that_may_come_first_is_asked_about(tmp_path, form):
    days = [datetime(2026, 1, 1) + timedelta(days) for days in range(90)]
    path = dated(tmp_path, *(day.strftime(form) for day in days))
    with pytest.raises(InputError, match="--dates ymd"):
        times(path)
    assert times(path, dates="ymd") == days


@pytest.mark.parametrize(
    "years",
    [
        [1948, 1955, 1990, 1978],
        [1935, 1990],
        [*range(1924, 2006, 3)],
        [1970, 2025, 2026],
        [2026, 2031],
    ],
)
def test_two_digit_years_get_their_century(tmp_path, years):
    path = dated(tmp_path, *(f"3/19/{year % 100:02}" for year in years))
    assert [day.year for day in times(path)] == years


def test_a_century_that_cannot_be_told_is_not_guessed(tmp_path):
    with pytest.raises(InputError, match="either century"):
        times(dated(tmp_path, *(f"3/19/{year:02}" for year in range(100))))


@pytest.mark.parametrize("date", ["'10/03/26'", "'10/03/2026'", "DATE '10-03-26'"])
def test_an_ambiguous_date_in_a_rule_is_asked_about(tmp_path, date):
    path = dated(tmp_path, "13/03/2026", "01/03/2026", "20/02/2026")
    with pytest.raises(InputError, match="--dates"):
        flagged(path, f"ts >= {date}")
    assert flagged(path, f"ts >= {date}", dates="dmy") == [0]
    assert flagged(path, "ts BETWEEN '21/02/2026' AND '12 Mar 2026'") == [1]


def test_hours_are_as_written_and_order_is_by_the_instant(tmp_path):
    path = dated(tmp_path, "2026-03-01T02:30:00-08:00", "2026-03-01 09:00:00.000 +0100", "")
    assert flagged(path, "hour(ts) < 6") == flagged(path, "ts < '2026-03-01 06:00'") == [0]
    assert flagged(path, "ts < '2026-03-01T10:00:00+01:00'") == [1]
    with open_columns(path, ["ts"], where="ts IS NOT NULL") as columns:
        assert columns.frame()["ts"].dt.hour.tolist() == [2, 9]
        assert columns.frame(instant=["ts"])["ts"].dt.hour.tolist() == [10, 8]
        assert columns.times("ts").argsort().tolist() == [1, 0]


def test_the_time_between_two_columns_allows_for_their_offsets(tmp_path):
    path = saved(tmp_path, "y,a,b", "0,2026-03-01T02:00:00-08:00,2026-03-01T11:30:00+01:00")
    assert flagged(path, "b < a + INTERVAL 1 HOUR AND date_diff('minute', a, b) = 30") == [0]


def test_rows_left_out_still_show_which_comes_first(tmp_path):
    path = dated(tmp_path, "13/02/2026", "01/03/2026")
    assert times(path, where="ts >= '2026-03-01'") == [datetime(2026, 3, 1)]


@pytest.mark.parametrize(
    "cell", ["2026-03", "202603", "20260301", "1772323200", "1772323200000", "1772323200.0"]
)
def test_months_and_numbered_dates_are_dates(tmp_path, cell):
    with open_columns(dated(tmp_path, cell), ["ts"]) as columns:
        assert columns.times("ts").tolist() == [datetime(2026, 3, 1)]
        assert str(columns.days("ts")[0]) == "2026-03-01"


@pytest.mark.parametrize("numbers", [[0, 172_792], [202_601, 202_613], [20_260_301, 20_260_399]])
def test_other_numbers_stay_numbers(tmp_path, numbers):
    assert times(dated(tmp_path, *numbers)) == numbers


@pytest.mark.parametrize(
    ("last", "meant"),
    [
        ("14.03.26", datetime(2026, 3, 14)),
        ("14/03/2026", datetime(2026, 3, 14)),
        ("14.03.2026 1:05 PM", datetime(2026, 3, 14, 13, 5)),
        ("2026-03-14", datetime(2026, 3, 14)),
        ("14.03.2026 10:00 +02:00", datetime(2026, 3, 14, 8)),
    ],
)
def test_a_date_that_is_not_spelled_like_the_first_is_still_read(tmp_path, last, meant):
    found = times(dated(tmp_path, *["13.03.2026"] * 1500, last))
    assert (found[0], found[-1]) == (datetime(2026, 3, 13), meant)


def test_the_last_row_may_settle_or_unsettle_the_order(tmp_path):
    early = ["01/02/2026"] * 1500
    assert times(dated(tmp_path, *early, "13/02/2026"))[0] == datetime(2026, 2, 1)
    assert times(dated(tmp_path, *early, "02/13/2026"))[0] == datetime(2026, 1, 2)
    with pytest.raises(InputError, match="ambiguous date"):
        times(dated(tmp_path, *early, "12/02/2026"))
    with pytest.raises(InputError, match="mixes two spellings"):
        times(dated(tmp_path, *early, "13/02/2026", "02/13/2026"))
