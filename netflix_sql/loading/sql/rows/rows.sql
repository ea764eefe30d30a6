-- The rows of any table, with a name for the field of each role. One row per record that is not
-- blank. A role that the table lacks is NULL.
SELECT
    *,
    ${user} AS user_field,
    ${movie} AS movie_field,
    ${value} AS value_field,
    ${date} AS date_field,
    CASE  -- cast once here, since a macro would do it for each use
        WHEN typeof(${date}) = 'VARCHAR' AND NOT contains(${date}::VARCHAR, '-')
            THEN try_cast(${date} AS DOUBLE)
    END AS date_number,
    ${flag} AS flag_field,
    ${is_ragged} AS is_ragged
FROM (${fields})
WHERE NOT (${is_blank})
