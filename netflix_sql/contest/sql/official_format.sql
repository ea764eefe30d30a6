-- The contest's format: a line "movie:" wherever a movie begins, then one prediction a line.
SELECT
    if(
        movie_id = lag(movie_id) OVER () AND block IS NOT DISTINCT FROM lag(block) OVER (),
        '',
        movie_id || ':' || chr(10)
    ) || prediction::DECIMAL(38, 6) AS line
FROM submission_rows
