-- The movies of train that pass the filters. A movie of unknown genre or year passes none on that.
CREATE OR REPLACE TEMP TABLE _allowed AS
SELECT movie_stats.movie_id
FROM movie_stats
LEFT JOIN movies ON movie_stats.movie_id = movies.movie_id
WHERE
    (
        len($genres) = 0
        OR list_has_any([lower(genre) FOR genre IN movies.genres], $genres::VARCHAR[])
    )
    AND ($first IS NULL OR movies.year >= $first)
    AND ($last IS NULL OR movies.year <= $last)
