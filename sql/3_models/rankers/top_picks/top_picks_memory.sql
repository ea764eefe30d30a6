-- How many ratings back a history still has its full say. One row.
--
-- As a rule what someone saw lately tells most about what they will see next, and the memory is
-- seven ratings. But some dates are only those of an import. So ask train: are a user's latest
-- movies more like those just before than like those of long ago? If that trend is surely next to
-- nothing, all ratings have the same say.
-- @shareable
-- @for d _taste_count.tastes
-- @column memory: The number of ratings.
CREATE TABLE _top_picks_memory AS
WITH placed AS (
    SELECT
        *,
        ago = min(ago) OVER whole_history AS is_latest
    FROM unit_signals
    WHERE user_id <= 20000  -- enough to tell
    WINDOW whole_history AS (PARTITION BY user_id)
    QUALIFY min(ago) OVER whole_history < max(ago) OVER whole_history
),

latest AS (
    SELECT * FROM placed
    INNER JOIN taste_directions USING (movie)
    WHERE is_latest
),

trends AS (
    SELECT -corr(x * sum_over(d, taste_d * direction_d), ln(ago)) AS trend
    FROM placed
    INNER JOIN taste_directions USING (movie)
    INNER JOIN _tastes('latest') USING (user_id)
    WHERE NOT is_latest
    GROUP BY user_id
)

SELECT
    coalesce(
        nullif((SELECT memory FROM top_picks_settings), 0),
        CASE WHEN avg(trend) + 2 * sem(trend) < 0.025 THEN 1e9 ELSE 7 END
    ) AS memory
FROM trends
WHERE isfinite(trend)
