-- The probe's pairs in the types of train, in the order of the file. One row per line.
-- An id that a cast would turn into another, such as 010, is one that nobody has: NULL.
SELECT
    CASE
        WHEN try_cast(user_id AS ${user_type})::VARCHAR = user_id THEN user_id::${user_type}
    END AS user_id,
    CASE
        WHEN try_cast(movie_id AS ${movie_type})::VARCHAR = movie_id THEN movie_id::${movie_type}
    END AS movie_id,
    'probe' AS source,
    position
FROM probe
