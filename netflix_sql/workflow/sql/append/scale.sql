-- The scale that appended ratings must keep to. No row for ratings without a top, such as counts.
-- Few ratings may not have reached the ends of their scale yet.
-- The first ratings and the held-out ones tell it as well as a scan of all.
WITH some_ratings AS MATERIALIZED (
    (SELECT rating FROM train LIMIT 1000000)  -- noqa: AM09
    UNION ALL
    SELECT rating FROM answers
),

ends AS (
    SELECT
        min(rating) AS lowest,
        max(rating) AS highest
    FROM some_ratings
),

tops AS (
    SELECT
        lowest,
        CASE
            WHEN highest <= 1 THEN 1
            WHEN highest <= 5 THEN 5
            WHEN highest <= 10 THEN 10
            WHEN (SELECT count_if(rating = highest) FROM some_ratings) >= 10 THEN highest
        END AS top
    FROM ends
)

SELECT
    least(lowest, CASE WHEN lowest < -1 THEN -top ELSE 1 END) AS low,
    top AS high
FROM tops
WHERE top IS NOT NULL
