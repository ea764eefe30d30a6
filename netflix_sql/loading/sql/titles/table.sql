-- A table of titles with a header, such as MovieLens's movies.csv. One row per record,
-- and `line` counts records.
SELECT
    record AS line,
    ${movie} AS id_field,
    CASE WHEN NOT (${ragged_test}) THEN ${title} END AS title,
    ${year} AS year_field,
    string_split(${genres}, '|') AS genres
FROM (${fields})
WHERE NOT (${blank_test})
