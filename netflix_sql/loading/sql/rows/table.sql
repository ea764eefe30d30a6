-- The rows of a delimited or Parquet table, with each column under the name of its role.
-- One row per record that is not blank. A role that the table lacks is NULL.
SELECT
    filename,
    record,
    NULL::BIGINT AS block,
    ${user} AS user_field,
    ${movie} AS movie_field,
    ${rating} AS value_field,
    ${date} AS date_field,
    ${flag} AS flag_field,
    ${ragged_test} AS is_ragged
FROM (${fields})
WHERE NOT (${blank_test})
