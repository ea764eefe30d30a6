-- The limits that keep the rankers' time and memory in step with the data.

-- How much is compared, and how much of a history votes. One row.
-- @shareable
-- @column pool: How many of the most-rated movies can be another movie's neighbor.
-- @column budget: How many pairs of ratings the sample of users may hold.
-- @column is_hurried: Whether lists are made from fewer votes and directions.
-- @column links: How many links of a movie top_picks keeps.
CREATE TABLE _ranking_plan AS
WITH size AS (
    SELECT
        overall.support AS ratings,
        (SELECT count(*) FROM movie_stats) AS movies,
        CASE WHEN effort_settings.thorough THEN 8 ELSE 1 END AS effort
    FROM overall
    CROSS JOIN effort_settings
)

SELECT
    least(movies, greatest(1000, least(ratings / 30, 8000, effort * 8e7 / movies)))::INTEGER
        AS pool,
    effort * 1e9 AS budget,
    ratings > 20000000 AND effort = 1 AS is_hurried,
    CASE WHEN is_hurried THEN 48 ELSE 80 END AS links
FROM size;

-- How many directions of taste the data can support. One row.
-- @shareable
-- @column tastes: That number.
CREATE TABLE _taste_count AS
SELECT
    coalesce(
        nullif((SELECT tastes FROM top_picks_settings), 0),
        ceil(least(sqrt(overall.support) / 8, CASE WHEN is_hurried THEN 64 ELSE 128 END))
    )::INTEGER AS tastes
FROM overall
CROSS JOIN _ranking_plan;

-- On large data, what top_picks cuts short. One row if so.
CREATE VIEW _top_picks_shortcuts AS
SELECT 'the rankers learn from a sample of the users, and 25 movies of a history vote' AS shortcut
FROM _ranking_plan
WHERE is_hurried;

-- The ratings that vote. In a hurry, only those 25 of each user that have the most say.
CREATE MACRO _voters(says) AS TABLE
    SELECT *
    FROM query_table(says)
    WHERE NOT (SELECT is_hurried FROM _ranking_plan)
    UNION ALL
    SELECT *
    FROM query_table(says)
    WHERE (SELECT is_hurried FROM _ranking_plan)
    -- Of equal says, a seeded few.
    QUALIFY
        row_number() OVER (PARTITION BY user_id ORDER BY say + hash(movie_id) / 1e28 DESC) <= 25;

-- A FLOAT lowered by far less than its last digit, so that of two equals the lower number wins.
-- DuckDB finds the largest few by one key much faster than by two.
CREATE TEMP MACRO untied(value, number) AS (value::DOUBLE * (1 - 1e-14 * number))
