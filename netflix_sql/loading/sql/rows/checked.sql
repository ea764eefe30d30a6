-- Fields become values, and each row is checked. One row per row of the source.
-- `problem` is NULL for a good row, or else names the first thing wrong with it. It may also say
-- that a good row needs a wider type than the one asked for.
WITH typed AS (
    SELECT
        *,
        CASE
            WHEN '${user_type}' = 'VARCHAR' THEN try_cast(read_id(user_field) AS ${user_type})
            ELSE try_cast(user_field AS ${user_type})
        END AS user_id,
        CASE
            WHEN '${movie_type}' = 'VARCHAR' THEN try_cast(read_id(movie_field) AS ${movie_type})
            ELSE try_cast(movie_field AS ${movie_type})
        END AS movie_id,
        CASE WHEN NOT coalesce(${is_not_rated}, FALSE) THEN read_number(value_field) END AS value,
        ${rated_at} AS rated_at,
        try_cast(flag_field AS INTEGER) AS flag
    FROM (${rows})
)

SELECT
    *,
    if('rating' IN ${roles}, value, 1) AS rating,  -- 1 for a click, and NULL for "not rated"
    CASE
        WHEN is_ragged THEN 'ragged'
        WHEN 'user' IN ${roles} AND NOT same_id(user_id, user_field) THEN 'user'
        WHEN
            ('blocks' IN ${roles} OR ('movie' IN ${roles} AND 'title' NOT IN ${roles}))
            AND NOT same_id(movie_id, movie_field)
            THEN 'movie'
        WHEN ${is_published} AND 'rating' IN ${roles} AND has_non_digit(user_id) THEN 'user digits'
        WHEN
            ${is_published} AND 'rating' IN ${roles} AND has_non_digit(movie_id)
            THEN 'movie digits'
        WHEN
            list_has_any(${roles}, ['rating', 'rank', 'score'])
            AND (value IS NULL OR abs(value) > if('score' IN ${roles}, 1e300, 1e6))
            AND NOT coalesce(${is_not_rated}, FALSE)
            THEN 'value'
        WHEN 'flag' IN ${roles} AND NOT same_id(flag, flag_field) THEN 'flag'
        WHEN rated_at IS NULL
            THEN
                CASE
                    WHEN
                        (${is_published} AND 'date' IN ${roles}) OR read_id(date_field) IS NOT NULL
                        THEN 'date'
                END
        WHEN rated_at < TIMESTAMP '1900-01-01' OR rated_at >= TIMESTAMP '2100-01-01' THEN 'date'
        WHEN '${date_type}' = 'DATE' AND epoch_us(rated_at) % 86400000000 != 0 THEN 'date and time'
    END AS problem
FROM typed
