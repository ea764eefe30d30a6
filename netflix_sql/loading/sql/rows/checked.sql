-- Fields become values, and each row is checked. One row per row of the source.
-- `problem` is NULL for a good row, or else names the first thing wrong with it. It may also say
-- that a good row needs a wider type than the one asked for.
WITH typed AS (
    SELECT
        *,
        ${read_user} AS user_id,
        ${read_movie} AS movie_id,
        read_number(value_field) AS value,
        ${read_date} AS rated_at,
        try_cast(flag_field AS INTEGER) AS flag
    FROM (${rows})
)

SELECT
    *,
    CASE
        WHEN is_ragged THEN 'ragged'
        WHEN ${has_user} AND NOT same_id(user_id, user_field) THEN 'user'
        WHEN NOT same_id(movie_id, movie_field) THEN 'movie'
        WHEN ${digits_only} AND has_non_digit(user_id) THEN 'user digits'
        WHEN ${digits_only} AND has_non_digit(movie_id) THEN 'movie digits'
        WHEN ${has_value} AND (value IS NULL OR value NOT BETWEEN ${lowest} AND ${highest})
            THEN 'value'
        WHEN ${has_flag} AND NOT same_id(flag, flag_field) THEN 'flag'
        WHEN rated_at IS NULL
            THEN CASE WHEN ${needs_date} OR read_id(date_field) IS NOT NULL THEN 'date' END
        WHEN rated_at < TIMESTAMP '1900-01-01' OR rated_at >= TIMESTAMP '2100-01-01' THEN 'date'
        WHEN '${date_type}' = 'DATE' AND epoch_us(rated_at) % 86400000000 != 0 THEN 'time of day'
    END AS problem
FROM typed
