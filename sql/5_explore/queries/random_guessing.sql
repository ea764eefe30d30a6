-- Why random guessing scores almost the same on every run: the RMSE to expect, and how little it
-- moves from seed to seed as the number of ratings grows.
--
-- A guess has nothing to do with the rating, so with d = (mean guess - rating) and v and m4 for
-- the guesses' variance and fourth central moment:
--     expected RMSE = sqrt(v + avg(d^2))
--     spread        = sqrt((m4 - v^2 + 4 * v * avg(d^2)) / n) / (2 * expected RMSE)
-- A hundred times the ratings leave a tenth of the spread. The last row of each model is for the
-- held-out ratings of this database, with the RMSE that was measured.
-- @column n: A number of ratings to guess.
-- @column expected_rmse: The RMSE to expect, in closed form.
-- @column spread: The RMSE's standard deviation from seed to seed.
-- @column measured_rmse: The model's score here, if it is built.
CREATE VIEW random_guessing AS
WITH ranges AS (
    SELECT
        lowest,
        highest,
        floor(highest) - ceil(lowest) + 1 AS stars
    FROM overall
),

guesses AS (
    SELECT
        unnest(['random_from_zero', 'random_whole', 'random_uniform']) AS model,
        unnest([highest, ceil(lowest) + floor(highest), lowest + highest]) / 2 AS mean,
        unnest([pow(highest, 2), pow(stars, 2) - 1, pow(highest - lowest, 2)]) / 12 AS v,
        unnest([
            pow(highest, 4) / 80,
            (pow(stars, 2) - 1) * (3 * pow(stars, 2) - 7) / 240,
            pow(highest - lowest, 4) / 80
        ]) AS m4
    FROM ranges
),

held_out AS (
    SELECT
        count(*) AS n,
        avg(rating) AS mean,
        var_pop(rating) AS variance
    FROM answers
),

expected AS (
    SELECT
        guesses.*,
        held_out.variance + pow(guesses.mean - held_out.mean, 2) AS d2,
        unnest(list_filter(
            [10, 100, 1000, 10000, 100000, 1000000], lambda size: size < held_out.n
        ) || [held_out.n]) AS n
    FROM guesses
    CROSS JOIN held_out
)

SELECT
    expected.model,
    expected.n,
    sqrt(expected.v + expected.d2) AS expected_rmse,
    sqrt((expected.m4 - pow(expected.v, 2) + 4 * expected.v * expected.d2) / expected.n)
    / nullif(2 * sqrt(expected.v + expected.d2), 0) AS spread,
    scores.rmse AS measured_rmse
FROM expected
LEFT JOIN scores ON expected.model = scores.model AND expected.n = scores.n
ORDER BY expected_rmse DESC, expected.n ASC
