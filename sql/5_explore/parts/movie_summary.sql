-- Each movie with the count, mean and spread of all its ratings, held-out ones included.
-- One row per rated movie. For exploring only: models use movie_stats.
-- @shareable
CREATE VIEW movie_summary AS
WITH totals AS (
    SELECT
        movie_id,
        count(*) AS support,
        avg(rating) AS mean,
        stddev_pop(rating) AS spread
    FROM ratings
    GROUP BY movie_id
)

SELECT
    totals.movie_id,
    movies.title,
    movies.year,
    totals.support,
    totals.mean,
    totals.spread
FROM totals
LEFT JOIN movies ON totals.movie_id = movies.movie_id
