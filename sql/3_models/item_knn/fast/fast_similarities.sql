-- Which movies are compared with which, and in which batch. One row per movie.
CREATE TEMP TABLE movie_plan AS
WITH subjects AS (
    SELECT
        movie_id AS id,
        support
    FROM movie_stats
)

SELECT *
FROM comparison_plan('subjects', 'user_stats', (SELECT pool FROM item_knn_settings));

CREATE TEMP TABLE movie_batches AS
SELECT
    batch,
    min(movie_plan.number) AS low,
    max(movie_plan.number) AS high,
    max(max(movie_plan.pool_number)) OVER () AS members,
    any_value(item_knn_settings.measure) AS measure,
    any_value(item_knn_settings.shrinkage) AS shrinkage
FROM movie_plan
CROSS JOIN item_knn_settings
GROUP BY movie_plan.batch;

CREATE TEMP TABLE user_ranges AS
WITH running AS (
    SELECT
        user_id,
        sum(support) OVER (ORDER BY user_id)
        // least(greatest(sum(support) OVER () // 8, 100000), 10000000) AS batch
    FROM user_stats
)

SELECT
    batch,
    min(user_id) AS low,
    max(user_id) AS high
FROM running
GROUP BY batch;

-- @batches user_ranges
CREATE TEMP TABLE user_lists AS
SELECT
    given.user_id,
    list(movie_plan.pool_number) AS pool_numbers,
    list(given.value) AS pool_values
FROM _compared AS given
INNER JOIN movie_plan ON given.movie_id = movie_plan.id
WHERE
    movie_plan.pool_number IS NOT NULL
    AND given.user_id BETWEEN getvariable('low') AND getvariable('high')
GROUP BY given.user_id;

-- @batches user_ranges
CREATE TEMP TABLE sampled_ratings AS
SELECT
    movie_plan.number,
    given.user_id,
    given.value
FROM _compared AS given
INNER JOIN movie_plan ON given.movie_id = movie_plan.id
WHERE
    given.user_id BETWEEN getvariable('low') AND getvariable('high')
    AND uniform('sample', given.movie_id, given.user_id) < movie_plan.sampled_share
ORDER BY movie_plan.number;

CREATE TEMP MACRO batch_similarities() AS TABLE
    WITH numbered_co_ratings AS (
        SELECT
            own.number AS movie_id,
            own.value AS x,
            unnest(others.pool_numbers) % (getvariable('members') + 1)::UINTEGER AS neighbor_id,
            unnest(others.pool_values) AS y
        FROM sampled_ratings AS own
        INNER JOIN user_lists AS others ON own.user_id = others.user_id
        WHERE own.number BETWEEN getvariable('low') AND getvariable('high')
    )

    SELECT
        movie.id AS movie_id,
        neighbor.id AS neighbor_id,
        found.similarity::FLOAT AS similarity,
        found.support::INTEGER AS support,
        neighbor.pool_number AS popularity
    FROM
        similarities('numbered_co_ratings', getvariable('measure'), getvariable('shrinkage'))
            AS found
    INNER JOIN movie_plan AS movie ON found.movie_id = movie.number
    INNER JOIN movie_plan AS neighbor ON found.neighbor_id = neighbor.pool_number
    WHERE movie.id != neighbor.id;

CREATE TEMP VIEW fast_similarities AS
SELECT * FROM batch_similarities()
