-- The scale that appended ratings must keep to. No row for ratings without a top, such as counts.
-- Few ratings may not have reached the ends of their scale yet.
WITH ends AS (
    SELECT
        least((SELECT min(rating) FROM train), (SELECT min(rating) FROM answers)) AS lowest,
        greatest((SELECT max(rating) FROM train), (SELECT max(rating) FROM answers)) AS highest
),

tops AS (
    SELECT
        lowest,
        CASE
            WHEN highest <= 1 THEN 1
            WHEN highest <= 5 THEN 5
            WHEN highest <= 10 THEN 10
            WHEN (
                SELECT count(*) FROM train
                WHERE train.rating = (SELECT highest FROM ends)
            ) >= 10
                THEN highest
        END AS top
    FROM ends
)

SELECT
    least(lowest, CASE WHEN lowest < -1 THEN -top ELSE 1 END) AS low,
    top AS high
FROM tops
WHERE top IS NOT NULL
