"""Values that are no ratings are refused, and ratings that are only lopsided are not."""

import random

import pytest


@pytest.fixture
def rated(write):
    def rated(values):
        rows = "".join(f"{n // 20},{n % 20},{value}\n" for n, value in enumerate(values))
        return write("r.csv", "user,movie,rating\n" + rows)

    return rated


def draws(draw, count=300, seed=0):
    chance = random.Random(seed)
    return [draw(chance) for _ in range(count)]


def stars(chance):
    return chance.choices([1, 2, 3, 4, 5], [6, 11, 27, 34, 22])[0]


def ten_points(chance):
    return chance.choices(range(1, 11), [1, 1, 2, 3, 8, 9, 18, 24, 16, 18])[0]


def jester(chance):
    return round(chance.uniform(-10, 10), 2)


HONEST = {
    "mostly fives": lambda c: c.choices([1, 2, 3, 4, 5], [1, 0, 0, 9, 90])[0],
    "mostly ones": lambda c: c.choices([1, 2, 3, 4, 5], [80, 8, 5, 3, 4])[0],
    "a few zeros on 0 to 10": lambda c: 0 if c.random() < 0.04 else ten_points(c),
    "even 0 to 5": lambda c: c.randint(0, 5),
    "continuous": jester,
    "bell": lambda c: round(c.gauss(0, 3), 3),
    "0 and 1": lambda c: int(c.random() < 0.1),
    "-1, 0 and 1": lambda c: c.choices([-1, 0, 1], [7, 1, 2])[0],
    "percent": lambda c: c.choices([0, 20, 40, 60, 80, 100], [1, 1, 1, 1, 2, 9])[0],
    "play counts": lambda c: int(c.paretovariate(1.1)),
    "play counts with zeros": lambda c: int(c.paretovariate(1.1)) - 1,
    "hours": lambda c: round(c.lognormvariate(2, 1.8), 1),
}


@pytest.mark.parametrize("kind", HONEST)
@pytest.mark.parametrize("count", [25, 600])
def test_honest_skew_loads_with_no_flag(load, rated, kind, count):
    values = draws(HONEST[kind], count)
    assert [row[2] for row in load(rated(values)).ratings] == values


@pytest.mark.parametrize(
    ("draw", "stray", "count", "share"),
    [
        (stars, 55, 1, "0.332%"),
        (stars, 10, 1, "0.332%"),
        (HONEST["mostly ones"], 55, 1, "0.332%"),
        (stars, -1, 2, "0.662%"),
        (ten_points, -1, 60, "16.7%"),
        (ten_points, 0, 500, "62.5%"),
        (stars, 0, 100, "25%"),
        (jester, 99, 100, "25%"),
        (jester, -99, 100, "25%"),
        (HONEST["0 and 1"], 99, 100, "25%"),
    ],
)
def test_a_value_that_is_no_rating_is_refused(load, refusal, rated, draw, stray, count, share):
    values = draws(draw)
    file = rated(values[:99] + [stray] * count + values[99:])
    message = refusal(file)
    assert f"line 101: the rating '{stray}'" in message
    assert f"{count} of the ratings ({share})" in message
    loaded = load(file, not_rated=[str(stray)])
    assert [row[2] for row in loaded.ratings] == values
    assert (loaded.summary["not rated"], loaded.summary["blank"]) == (count, 0)


def test_a_given_scale_is_held_to_and_shown(load, refusal, rated):
    assert "line 3: the rating '6'" in refusal(rated([2, 6]), scale=(1, 5))
    (layout,) = load(rated([2, 6]), scale=(0, 10)).rows("SELECT layout FROM load_files")
    assert layout[0].endswith("scale 0 to 10")


def test_a_stray_is_found_before_an_average_hides_it_and_in_the_future(refusal, rated, write):
    future = write("future.csv", "user,movie,rating\n0,0,1\n0,0,9\n")
    assert "future.csv, line 3: the rating '9'" in refusal(rated(draws(stars)), future=future)
