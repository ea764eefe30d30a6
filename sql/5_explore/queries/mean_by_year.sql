-- The mean rating by the movies' year of release.
-- @bars mean
-- @column movie_count: How many movies.
CREATE VIEW mean_by_year AS
SELECT
    year,
    count(*) AS movie_count,
    sum(support)::BIGINT AS support,
    sum(mean * support) / sum(support) AS mean
FROM movie_summary
WHERE year IS NOT NULL
GROUP BY year
ORDER BY year
