-- Without a catalogue that was taken, there are no titles.
CREATE TEMP TABLE IF NOT EXISTS titles (
    record BIGINT, movie_id VARCHAR, title VARCHAR, year INTEGER, genres VARCHAR[]
);

-- The ratings' types of id, and the narrowest that holds the catalogue's movie ids as well.
SELECT
    typeof(any_value(user_id)) AS user_type,
    typeof(any_value(movie_id)) AS rated_type,
    CASE
        WHEN rated_type = 'VARCHAR' OR 'VARCHAR' IN (SELECT id_type(movie_id) FROM titles)
            THEN 'VARCHAR'
        WHEN 'BIGINT' IN (SELECT id_type(movie_id) FROM titles) THEN 'BIGINT'
        ELSE rated_type
    END AS movie_type
FROM (SELECT * FROM train LIMIT 0) AS no_rows;  -- noqa: AM09
