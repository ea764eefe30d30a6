-- What a user rated, latest first.
--     user: An id. By default, the first user who is scored.
CREATE MACRO user_history(user := NULL) AS TABLE
    SELECT
        ratings.movie_id,
        movies.title,
        ratings.rating,
        ratings.rated_at
    FROM ratings
    LEFT JOIN movies ON ratings.movie_id = movies.movie_id
    WHERE ratings.user_id = _the_user(user)
    ORDER BY ratings.rated_at DESC, ratings.movie_id ASC
