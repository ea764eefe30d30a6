-- Where a model gains on the yardstick and where it does not, from the bands of one side, as
-- error_by_activity gives them. One row per sentence.
WITH bands AS (
    SELECT *
    FROM (${bands}) AS given (ratings_from, n, yardstick_rmse, rmse)
),

-- The unknown, the less known of the rest, and the better known, who hold at most half of it.
grouped AS (
    SELECT
        *,
        CASE
            WHEN ratings_from = 0 THEN 'new'
            WHEN
                sum(n) OVER (ORDER BY ratings_from DESC) - n
                < sum(n * sign(ratings_from)) OVER () / 2 THEN 'thick'
            ELSE 'thin'
        END AS kind
    FROM bands
),

summed AS (
    SELECT
        kind,
        min(ratings_from) AS fewest,
        100 * sum(n) / sum(sum(n)) OVER () AS share,
        coalesce(
            100 - 100 * sqrt(sum(n * rmse ** 2) / nullif(sum(n * yardstick_rmse ** 2), 0)), 0
        ) AS gain
    FROM grouped
    GROUP BY kind
)

SELECT
    format(
        '{} of the held-out ratings belong to {}s with {} in train. There {} {}.{}',
        if(share < 1, 'Under 1%', format('{:.0f}%', share)),
        $side,
        CASE kind
            WHEN 'new' THEN 'no rating'
            WHEN 'thin' THEN format('fewer than {:,} ratings', lead(fewest) OVER (ORDER BY fewest))
            ELSE format('{:,} or more ratings', fewest)
        END,
        $model,
        CASE
            WHEN abs(gain) < 0.05 THEN 'gains nothing on each movie''s mean'
            WHEN gain > 0 THEN format('beats each movie''s mean by {:.1f}%', gain)
            ELSE format('trails each movie''s mean by {:.1f}%', -gain)
        END,
        CASE
            WHEN kind = 'new' AND $side = 'user'
                THEN
                    ' A new user has no neighbors and has shown no taste, so a model has little'
                    || ' but the movie to go on.'
            WHEN kind = 'new'
                THEN ' A new movie has no neighbors and no mean, so the user''s habits count most.'
            WHEN kind = 'thick' AND fewest < 8 THEN ' So few ratings say little.'
            ELSE ''
        END
    ) AS sentence
FROM summed
ORDER BY fewest
