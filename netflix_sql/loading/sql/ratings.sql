-- The ratings of one source, as they are stored. One row per rating, repeats included.
-- The first problem stops the query and names its file: no row is ever skipped.
SELECT
    user_id,
    movie_id,
    rating,
    rated_at::${date_type} AS rated_at
FROM (${checked})
WHERE CASE WHEN problem IS NULL THEN TRUE ELSE error(filename || chr(10)) END
