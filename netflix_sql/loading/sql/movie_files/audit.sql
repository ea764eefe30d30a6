-- Whether the quick read of the mv_ files can be trusted. One row.
-- DuckDB skips empty lines, and reads the id '007' as 7 and the id '3.5' as 4. But a line exactly
-- as Netflix wrote it, such as `1488844,3,2005-09-06`, takes the id's digits and 14 more bytes,
-- so the ratings must add up to the size of the files.
WITH lengths AS (
    SELECT
        sum(
            14 + CASE
                WHEN user_id BETWEEN 1000000 AND 9999999 THEN 7
                WHEN user_id BETWEEN 100000 AND 999999 THEN 6
                ELSE strlen(user_id::VARCHAR)
            END
        ) AS bytes
    FROM train
),

-- These come from the table's statistics, without a scan.
ranges AS (
    SELECT
        count(*) = least(count(user_id), count(rating), count(rated_at))
        AND min(user_id) >= 0
        AND min(rating) >= ${lowest} AND max(rating) <= ${highest}
        AND min(rated_at) >= DATE '1900-01-01' AND max(rated_at) < DATE '2100-01-01' AS are_valid
    FROM train
)

SELECT ranges.are_valid AND lengths.bytes = ${bytes} AS is_trusted
FROM lengths
CROSS JOIN ranges
