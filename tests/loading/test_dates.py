import pytest


@pytest.fixture
def dated(write):
    def dated(*dates, name="r.csv"):
        rows = "".join(f"{user};1;3;{date}\n" for user, date in enumerate(dates))
        return write(name, "user;movie;rating;date\n" + rows)

    return dated


def times(loaded):
    return [row[3] for row in loaded.ratings]


@pytest.mark.parametrize(
    "text",
    [
        "2005-12-25 18:30:00",
        "2005-12-25T18:30",
        "2005-12-25T18:30:00.000Z",
        "2005-12-25T20:30:00+02:00",
        "2005-12-25 13:30:00 -0500",
        "2005-12-25 18:30:00 UTC",
        "1135535400",
        "1135535400.0",
        "1135535400000",
        "1135535400000000",
        "25/12/2005 18:30",
        "12/25/2005 6:30:00 PM",
        "25.12.2005 18:30:00",
    ],
)
def test_a_time_is_stored_in_utc_whatever_the_local_zone(connection, load, dated, text):
    connection.execute("SET GLOBAL TimeZone = 'Asia/Kolkata'")
    assert times(load(dated(text))) == ["2005-12-25 18:30:00"]


@pytest.mark.parametrize(
    "text",
    ["2005/12/25", "20051225", "25-Dec-2005", "Dec 25, 2005", "25 December 2005", "12/25/05"],
)
def test_a_local_date_that_can_mean_one_day_only_is_read(load, dated, text):
    assert times(load(dated(text))) == ["2005-12-25"]


def test_one_time_of_day_makes_the_column_a_timestamp(load, dated):
    assert load(dated("2005-01-01", "")).types()[3] == "DATE"
    loaded = load(dated("2005-01-01", "", "2005-01-01 00:00:01"))
    assert times(loaded) == ["2005-01-01 00:00:00", None, "2005-01-01 00:00:01"]


def test_an_ambiguous_day_and_month_are_refused_until_the_format_is_given(load, refusal, dated):
    file = dated("01/02/2005", "03/04/2005")
    message = refusal(file)
    assert "line 2: the date '01/02/2005' is ambiguous" in message
    assert '--date-format "%d/%m/%Y" or --date-format "%m/%d/%Y"' in message
    assert times(load(file, date_format="%m/%d/%Y")) == ["2005-01-02", "2005-03-04"]


def test_a_date_in_any_file_settles_the_order_for_all(load, dated):
    past = dated(*["01/02/2005"] * 3000, "13/02/2005")
    assert times(load(past, future=dated("03/04/2005", name="future.csv")))[0] == "2005-04-03"


def test_a_file_that_mixes_both_orders_is_refused(refusal, dated):
    assert "line 3: '02/13/2005' is not a date" in refusal(dated("13/02/2005", "02/13/2005"))


@pytest.mark.parametrize("text", ["38476", "2005", "11355354", "2005-12-2", "epoch", "infinity"])
def test_what_only_looks_like_a_date_is_refused(refusal, dated, text):
    assert f"line 3: '{text}' is not a date" in refusal(dated("1135535400", text))


def test_small_unix_times_need_their_format(load, dated):
    assert times(load(dated("61"), date_format="%s")) == ["1970-01-01 00:01:01"]


@pytest.mark.parametrize("date_format", ["%Q", "DD/MM/YYYY", "'); --"])
def test_a_format_that_is_none_is_refused(refusal, dated, date_format):
    assert "--date-format" in refusal(dated("2005-01-01"), date_format=date_format)
