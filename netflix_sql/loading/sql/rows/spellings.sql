-- The spellings that read the most of the dates that are neither ISO nor Unix times. One row each.
-- Of those that make the same times of them, only one `is_first`.
WITH readings AS (
    SELECT
        date_field,
        unnest([${readings}]) AS reading
    FROM (SELECT DISTINCT * FROM (${dates})) AS dates (date_field)
    WHERE standard_time(date_field) IS NULL
),

best AS (
    SELECT
        reading[1] AS spelling,
        bit_xor(hash(date_field, reading[2])) AS digest
    FROM readings
    GROUP BY spelling
    QUALIFY count(reading[2]) = max(count(reading[2])) OVER () AND count(reading[2]) > 0
)

SELECT
    spelling,
    spelling = min(spelling) OVER (PARTITION BY digest) AS is_first
FROM best
ORDER BY spelling
