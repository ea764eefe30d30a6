-- The movies on which people disagree most.
--
-- Each variance is drawn toward the usual one, or a movie with one 1 and one 5 would win.
--     n: How many rows.
--     shrinkage: How many ratings of the usual variance are added to each movie's own.
CREATE MACRO most_divisive(n := 20, shrinkage := 25.0) AS TABLE
    WITH variances AS (
        SELECT
            * EXCLUDE (mean),
            mean AS mean_rating,
            spread * spread AS mean
        FROM movie_summary
    )

    SELECT
        movie_id,
        title,
        support,
        mean_rating AS mean,
        spread,
        sqrt(shrunk_mean) AS shrunk_spread
    FROM _with_shrunk_mean('variances', shrinkage)
    ORDER BY shrunk_spread DESC, movie_id ASC
    LIMIT n
