-- The movies with the most ratings.
--     n: How many rows.
-- @bars support
CREATE MACRO most_rated(n := 20) AS TABLE
    SELECT
        movie_id,
        title,
        mean,
        support
    FROM movie_summary
    ORDER BY support DESC, movie_id ASC
    LIMIT n
