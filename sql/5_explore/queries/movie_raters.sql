-- Who rated a movie, latest first.
--     movie: An id or part of a title. By default, the first movie that is scored.
CREATE MACRO movie_raters(movie := NULL) AS TABLE
    SELECT
        user_id,
        rating,
        rated_at
    FROM ratings
    WHERE movie_id = _the_movie(movie)
    ORDER BY rated_at DESC, user_id ASC
