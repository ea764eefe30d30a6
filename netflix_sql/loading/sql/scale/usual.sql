-- The scale that the ratings keep to, without values at either end that are no ratings. One row.
-- Each gap between two values is judged by the rest of the ratings, which lie on its inner side.
-- The low end is looked at in a mirror, where `side` is -1, so that inner always means lower.
WITH counts AS (
    SELECT
        min(rating) AS lowest,
        max(rating) AS highest,
        count(*) AS ratings
    FROM all_read
    GROUP BY (rating * 1000)::INTEGER
),

mirrored AS (
    SELECT
        sides.side,
        greatest(sides.side * counts.lowest, sides.side * counts.highest) AS value,
        counts.ratings,
        value - lag(value) OVER (PARTITION BY sides.side ORDER BY value) AS step
    FROM counts
    CROSS JOIN (VALUES (1), (-1)) AS sides (side)
),

gaps AS (
    SELECT
        side,
        value AS top,
        ratings AS at_top,
        lead(value) OVER rest AS stray,
        lead(ratings) OVER rest AS at_stray,
        min(value) OVER rest AS bottom,
        sum(ratings) OVER rest AS rest_ratings,
        count(*) OVER rest AS rest_values,
        count(*) OVER (PARTITION BY side) - rest_values AS stray_values,
        max(step) OVER rest AS widest_step,
        min(step) OVER rest AS narrowest_step,
        -- Where the mean lies, from 0 at the lowest rating to 1 at the highest.
        side * (sum(ratings * value) OVER rest / rest_ratings - (top + bottom) / 2)
        / nullif(top - bottom, 0) + 0.5 AS place_of_mean
    FROM mirrored
    WINDOW rest AS (PARTITION BY side ORDER BY value)
),

judged AS (
    SELECT
        side,
        top,
        -- Counts crowd at their low end and thin out. Stars end in a value that many have.
        coalesce(place_of_mean, 0) < 0.4 AS is_crowded_low,
        top IN (1, 5, 10) AND at_top >= 10 AND widest_step = narrowest_step AS ends_like_stars,
        -- 55 among stars, or 99 beside -10 to 10.
        stray > 5 AND stray - top >= greatest(3 * widest_step, (top - least(bottom, 0)) / 2)
        AND (rest_ratings >= 10 OR (rest_ratings >= 3 AND top = 5))
        AND (ends_like_stars OR NOT is_crowded_low) AS is_far,
        -- -1 below 1 to 10.
        side = -1 AND top <= 0 AND stray > 0 AND stray = round(stray)
        AND (bottom <= -4 OR stray >= 9) AS is_lone_negative,
        -- 0, or a top that no scale has, with a fifth of the ratings and twice its neighbor's.
        at_stray >= greatest(10, rest_ratings / 4, 2 * at_top) AND rest_values >= 3
        AND NOT is_crowded_low
        AND CASE side WHEN -1 THEN stray = 0 ELSE stray > 10 AND stray NOT IN (20, 100) END
            AS towers,
        is_far OR (stray_values = 1 AND (is_lone_negative OR towers)) AS is_end,
        stray_values = 0 AS is_last
    FROM gaps
    WHERE stray_values <= 5
)

SELECT
    -min(top) FILTER (side = -1) AS low,
    min(top) FILTER (side = 1) AS high
FROM judged
WHERE is_end OR is_last
