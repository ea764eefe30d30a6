-- The number of ratings, if the quick read of the mv_ files can be trusted; otherwise no row.
-- DuckDB skips empty lines, and reads '007' as 7 and '3.5' as 4. But a line exactly as Netflix
-- wrote it, such as `1488844,3,2005-09-06`, takes the id's digits and 14 more bytes, so the
-- ratings must add up to the size of the files.
-- All but the bytes come from the table's statistics, without a scan.
SELECT count(*) AS ratings
FROM train
HAVING
    count(*) = least(count(user_id), count(rating), count(rated_at))
    AND min(user_id) >= 0
    AND min(rating) >= 1 AND max(rating) <= 5
    AND min(rated_at) >= DATE '1900-01-01' AND max(rated_at) < DATE '2100-01-01'
    AND ${bytes} = (
        SELECT sum(ids.ratings * (14 + strlen(ids.id::VARCHAR))) FROM train_user_ids AS ids
    )
