-- The narrowest type that holds every movie id of the titles file.
SELECT
    CASE
        WHEN bool_or(id_type(movie_id) = 'VARCHAR') THEN 'VARCHAR'
        WHEN bool_or(id_type(movie_id) = 'BIGINT') THEN 'BIGINT'
        ELSE 'INTEGER'
    END AS movie_type
FROM titles
