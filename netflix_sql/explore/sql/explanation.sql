-- The parts of one prediction, and a last row for whatever they leave over, so that the
-- contributions always add up to it.
WITH parts AS MATERIALIZED (
    SELECT * FROM ${macro}('asked_pairs')
),

all_parts AS (
    SELECT * FROM parts
    UNION ALL BY NAME
    SELECT
        1000000 AS position,
        $rest AS part,
        prediction - (SELECT coalesce(sum(contribution), 0) FROM parts) AS contribution
    FROM ${predictions}
)

SELECT * EXCLUDE (position)
FROM all_parts
WHERE part != $rest OR abs(contribution) > 1e-9
ORDER BY position
