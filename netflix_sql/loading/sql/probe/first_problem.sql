-- The first probe line with an id that is no number, where all the ratings' ids are numbers.
-- That is damage, and not just a pair that a partial download lacks. No row if all is well.
SELECT
    line,
    CASE
        WHEN '${user_type}' != 'VARCHAR' AND has_non_digit(user_id) THEN user_id
        WHEN '${movie_type}' != 'VARCHAR' AND has_non_digit(movie_id) THEN movie_id
    END AS id
FROM probe
WHERE id IS NOT NULL
ORDER BY line
LIMIT 1
