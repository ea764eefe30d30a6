-- The rows of cosines('unit_signals', 'unit_signals') whose neighbor is in the pool of most-rated
-- movies, worked out for a few movies at a time. One row per pair.
-- @batches cosine_batches

-- The movies, numbered from the most rated down. DuckDB sums over small numbers in an array, and
-- not in a hash table. One row per movie in train.
CREATE TEMP TABLE movie_numbers AS
SELECT
    movie_id,
    (row_number() OVER (ORDER BY support DESC, movie_id ASC))::INTEGER AS movie
FROM movie_stats;

-- Train, with numbers for ids. One row per rating of a user who is drawn.
--
-- All are drawn while their pairs of ratings fit the budget. Past that, light users have the better
-- chance, since a user costs the square of their ratings.
CREATE TEMP VIEW drawn_ratings AS
WITH lots AS (
    SELECT
        user_id,
        support,
        uniform('rankers', user_id, 0) * sqrt(support) AS lot,
        sum(support * (least(support, pool) + 200)) OVER (ORDER BY lot) <= budget AS is_drawn
    FROM user_stats
    CROSS JOIN _ranking_plan
),

cutoff AS (
    SELECT min(lot) AS first_left_out
    FROM lots
    WHERE NOT is_drawn
),

drawn AS (
    SELECT
        user_id,
        (row_number() OVER (ORDER BY user_id))::INTEGER AS number,
        support,
        least(1, cutoff.first_left_out / sqrt(support)) AS chance
    FROM lots
    CROSS JOIN cutoff
    WHERE is_drawn
)

SELECT
    drawn.number AS user_id,
    movie_numbers.movie,
    train.rating,
    train.rated_at,
    drawn.support,
    drawn.chance
FROM train
INNER JOIN drawn ON train.user_id = drawn.user_id
INNER JOIN movie_numbers ON train.movie_id = movie_numbers.movie_id;

-- Each movie's norm, and how many of unit_signals it has. One row per movie there.
CREATE TEMP TABLE movie_norms AS
SELECT
    movie,
    any_value(norm) AS norm,
    count(*) AS support
FROM unit_signals
GROUP BY movie;

-- A batch fills an array of about a million cells. Movies that meet few others come in far larger
-- batches, which DuckDB sums in a hash table. One row per batch.
CREATE TEMP TABLE cosine_batches AS
WITH met AS (
    SELECT avg(movies * movies) / avg(movies) AS per_rating
    FROM (
        SELECT count(*) AS movies FROM unit_signals
        GROUP BY user_id
    ) AS users
),

running AS (
    SELECT
        movie_norms.movie,
        _ranking_plan.pool,
        sum(least(4 * movie_norms.support * met.per_rating, pow(2, ceil(log2(pool + 1)))))
            OVER (ORDER BY movie_norms.movie) AS cells
    FROM movie_norms
    CROSS JOIN met
    CROSS JOIN _ranking_plan
)

SELECT
    floor(cells / 1030000) AS batch,
    min(movie) AS low,
    max(movie) AS high,
    least(high, any_value(pool)) AS last_neighbor
FROM running
GROUP BY batch;

CREATE TEMP TABLE movie_cosines AS
WITH this_batch AS (
    SELECT * FROM unit_signals
    WHERE movie BETWEEN getvariable('low') AND getvariable('high')
),

in_pool AS (
    SELECT * FROM unit_signals
    WHERE movie <= getvariable('last_neighbor')
)

SELECT * FROM cosines('this_batch', 'in_pool')
