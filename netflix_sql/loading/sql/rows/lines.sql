-- The records of a file whose lines are read whole and then divided. One row per line that is not
-- blank. All fields are NULL where a line cannot be divided.
SELECT
    filename,
    record,
    ${columns}
FROM (
    SELECT
        *,
        ${division} AS parts
    FROM (${lines})
    WHERE regexp_matches(text, '[^\s,;|"]')
) AS divided
