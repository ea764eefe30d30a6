-- The mean rating by how many ratings a movie has. One row per band.
-- @bars mean
-- @column ratings_from: The band's lowest number of ratings.
-- @column movie_count: How many movies.
CREATE VIEW mean_by_popularity AS
SELECT
    _band(support) AS ratings_from,
    count(*) AS movie_count,
    sum(mean * support) / sum(support) AS mean
FROM movie_summary
GROUP BY ratings_from
ORDER BY ratings_from
