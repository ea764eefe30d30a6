"""Outside information: what is let in, what it gains, and that no average gets through."""

import random
from collections import defaultdict
from statistics import fmean

import pytest

from netflix_sql import Project

GENRES = ("comedy", "drama", "western")


def world(seed=0):
    """Genres, directors and jobs decide the ratings. The last movies and users are new."""
    rng = random.Random(seed)
    skill = [rng.gauss(0, 0.5) for _ in range(60)]
    tastes = [rng.gauss(0, 0.5) for _ in range(200)]
    past, future = [], []
    for user in range(200):
        for movie in rng.sample(range(240), 25):
            liking = (0.4 + tastes[user]) * (movie % 3 - 1) + skill[movie // 3 % 60]
            stars = 3 + liking + (user % 2 - 0.5) * 0.8 + rng.gauss(0, 0.4)
            is_later = user >= 180 or movie >= 220 or rng.random() < 0.05
            (future if is_later else past).append((user, movie, round(min(max(stars, 1), 5), 1)))
    return past, future


def table(path, header, rows):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return path


@pytest.fixture
def loaded(tmp_path, write_csv):
    """Makes a Project with outside tables, each given as a header and rows."""
    made = []

    def make(past, future, **outside):
        made.append(Project(tmp_path / f"{len(made)}.duckdb"))
        files = {name: table(tmp_path / f"{name}.txt", *rows) for name, rows in outside.items()}
        made[-1].load(write_csv("p.csv", past), future=write_csv("f.csv", future), outside=files)
        return made[-1]

    yield make
    for project in made:
        project.close()


FILMS = (
    "movie_id,kind,director,colour",
    [(m, GENRES[m % 3], f"d{m // 3 % 60}", random.Random(m).choice("rgb")) for m in range(240)],
)
PEOPLE = "user_id,job", [(user, ("critic", "fan")[user % 2]) for user in range(200)]


def test_attributes_help_most_with_new_movies_and_users(loaded, predictions_of):
    past, future = world()
    without, informed = loaded(past, future), loaded(past, future, films=FILMS, people=PEOPLE)

    def error(project, model, rows):
        found = predictions_of(project, model)
        return fmean((found[user, movie] - stars) ** 2 for user, movie, stars in rows) ** 0.5

    new_movies = [row for row in future if row[1] >= 220 and row[0] < 180]
    new_users = [row for row in future if row[0] >= 180 and row[1] < 220]
    for model in ("factors", "blend"):
        assert error(informed, model, new_movies) < 0.7 * error(without, model, new_movies)
        assert error(informed, model, new_users) < 0.9 * error(without, model, new_users)

    worth = {row["attribute"]: row for row in informed.query("attribute_worth").to_dicts()}
    assert next(iter(worth)) == "films.kind" and worth["films.kind"]["gain_by_taste"] > 0.02
    assert min(worth[name]["gain_if_new"] for name in ("films.director", "people.job")) > 0.05
    assert max(worth["films.colour"][gain] for gain in ("gain_if_new", "gain_by_taste")) < 0.005


def test_labels_and_their_effects(loaded, steps_of):
    past = [(user, movie, (user + 2 * movie) % 5 + 1) for user in range(5) for movie in range(5)]
    past = [row for row in past if row[0] <= row[1] + 1]
    films = (
        "movie_id,style,made_year,minutes",
        [(0, "Noir| War", 1994, 90), (2, "noir;4.5", 1999, 90), (3, "noir", 2001, 95)],
    )
    people = "user_id,age,occupation,zip", [(0, 23, 7, 55455), (4, 29, 7, 55455), (3, 41, 2, 1)]
    tags = "user_id,movie_id,tag", [(1, 0, "Slow"), (2, 3, "slow"), (4, 0, "bad"), (2, 2, "bad")]
    project = loaded(past, [(4, 0, 1)], films=films, people=people, tags=tags)
    found = steps_of(project, "SELECT user_id, movie_id, attribute, label FROM allowed_labels")
    assert {row[2:] for row in found if row[:2] == (None, 0)} == {
        ("films.style", "noir"),
        ("films.style", "war"),
        ("films.made_year", "1990s"),
        ("tags.tag", "slow"),  # what user 4 said of it belongs to a held-out pair
    }
    assert {row[2:] for row in found if row[0] == 4} == {
        ("people.age", "20s"),
        ("people.occupation", "7"),
    }
    assert not {"4.5", "90", "55455"} & {row[3] for row in found}


def test_an_effect_is_the_shrunk_lead_of_the_others_with_the_label(loaded, steps_of):
    past, future = world()
    stars = defaultdict(list)
    for _, movie, rating in past:
        stars[movie].append(rating)
    weight = {movie: len(given) / (len(given) + 5) for movie, given in stars.items()}
    usual = fmean([fmean(given) for given in stars.values()], weight.values())
    query = "SELECT movie_id, effect FROM _attributes WHERE label = 'd14'"
    found = dict(steps_of(loaded(past, future, films=FILMS), query))
    assert found.keys() == {42, 43, 44, 222, 223, 224}
    for movie, effect in found.items():
        others = {42, 43, 44} - {movie}
        lead = sum(weight[other] * (fmean(stars[other]) - usual) for other in others)
        assert effect == pytest.approx(lead / (sum(weight[other] for other in others) + 2))


DISGUISES = {
    "quality": lambda mean: f"{mean:.2f}",
    "percent": lambda mean: round(20 * mean),
    "made_year": lambda mean: round(400 * mean),
    "age": lambda mean: round(10 * mean, 1),
    "verdict": lambda mean: f"{mean:.1f} stars",
    "note": lambda mean: f"about {mean:.1f}",
    "tier": lambda mean: f"tier {round(4 * mean)}",
    "grade": lambda mean: "abcdefghijklmnopqrstu"[round(4 * mean)],
    "user_rating": lambda mean: "good" if mean > 3 else "bad",
}


@pytest.mark.parametrize("side", [0, 1])
def test_an_average_rating_gets_in_under_no_name(loaded, steps_of, side):
    past, future = world()
    stars = defaultdict(list)
    for row in past + future:
        stars[row[side]].append(row[2])
    header = ",".join([("user_id", "movie_id")[side], *DISGUISES, "letter"])
    rows = [
        (key, *(disguise(fmean(given)) for disguise in DISGUISES.values()), "xy"[key % 2])
        for key, given in stars.items()
    ]
    project = loaded(past, future, site=(header, rows))
    assert steps_of(project, "SELECT DISTINCT attribute FROM _attributes") == [("site.letter",)]
