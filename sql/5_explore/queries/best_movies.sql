-- The best-rated movies, allowing for how few ratings some have.
--     n: How many rows.
--     shrinkage: How many average ratings are added to each movie's own.
CREATE MACRO best_movies(n := 20, shrinkage := 25.0) AS TABLE
    SELECT
        movie_id,
        title,
        year,
        support,
        mean,
        shrunk_mean
    FROM _with_shrunk_mean('movie_summary', shrinkage)
    ORDER BY shrunk_mean DESC, movie_id ASC
    LIMIT n
