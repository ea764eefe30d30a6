-- The movies that two users both rated, with the widest disagreement first.
--     user: An id. By default, the first user who is scored.
--     other: Another id. By default, the last user who is scored.
CREATE MACRO movies_in_common(user := NULL, other := NULL) AS TABLE
    SELECT
        own.movie_id,
        own.title,
        own.rating,
        theirs.rating AS other_rating
    FROM user_history(user := user) AS own
    INNER JOIN user_history(
        user := coalesce(other::VARCHAR, (SELECT max(targets.user_id)::VARCHAR FROM targets))
    ) AS theirs ON own.movie_id = theirs.movie_id
    ORDER BY abs(own.rating - theirs.rating) DESC, own.movie_id ASC
