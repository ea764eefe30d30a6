-- The first row that has a problem, with its fields as text. No row if all is well.
-- Numbered rows come in the file's order, so the query stops there and needs no ORDER BY.
SELECT
    problem,
    record,
    user_field::VARCHAR AS user_text,
    movie_field::VARCHAR AS movie_text,
    value_field::VARCHAR AS value_text,
    date_field::VARCHAR AS date_text,
    flag_field::VARCHAR AS flag_text,
    read_id(CASE problem WHEN 'user' THEN user_text ELSE movie_text END) AS bad_id,
    id_type(bad_id) AS needed_type
FROM (${checked})
WHERE problem IS NOT NULL
LIMIT 1  -- noqa: AM09
