-- A movie's id from a number or from text. NULL means the first movie with a held-out rating.
CREATE MACRO _the_movie(wanted) AS
(
    SELECT CASE WHEN wanted IS NULL THEN min(movie_id) ELSE _as_id(wanted, min(movie_id)) END
    FROM targets
)
