-- How the targets lie in time against train, told from their dates alone. One row.
--
-- In a random split, as much of a user's history follows a target as precedes it. If far less
-- does, the split is by time: at one date if most targets follow all of train, and else by user.
-- With no targets at all, what is wanted is each user's next ratings.
-- @shareable
-- @column shape: 'random', 'latest' (each user's latest ratings) or 'date' (all after one moment).
-- @column targets_each: How many targets a user with any has, on average.
WITH dates AS (
    SELECT
        min(rated_at) AS first_at,
        max(rated_at) AS last_at
    FROM train
),

some_targets AS (
    SELECT *
    FROM targets
    ORDER BY uniform('shape', user_id, movie_id)
    LIMIT 1000
),

histories AS (
    SELECT
        avg((train.rated_at < some_targets.rated_at)::INTEGER) AS share_before,
        avg((train.rated_at > some_targets.rated_at)::INTEGER) AS share_after
    FROM train
    INNER JOIN some_targets ON train.user_id = some_targets.user_id
    GROUP BY some_targets.user_id, some_targets.movie_id
),

asked AS (
    SELECT
        count(*) AS pairs,
        count(DISTINCT user_id) AS users,
        avg((rated_at >= (SELECT last_at FROM dates))::INTEGER) AS share_after_all
    FROM targets
)

SELECT
    CASE
        WHEN coalesce(dates.first_at = dates.last_at, TRUE) THEN 'random'
        WHEN asked.pairs = 0 THEN 'latest'
        WHEN asked.share_after_all > 0.75 THEN 'date'
        WHEN (SELECT 3 * sum(share_after) < sum(share_before) FROM histories) THEN 'latest'
        ELSE 'random'
    END AS shape,
    coalesce(round(asked.pairs / nullif(asked.users, 0)), 3)::INTEGER AS targets_each
FROM dates
CROSS JOIN asked
