-- The number of ratings and their mean, month by month.
-- @shareable
-- @bars support
-- @column month: The month, as YYYY-MM.
CREATE VIEW ratings_by_month AS
WITH days AS (  -- by day first, so that a month is worked out once a day, not once a rating
    SELECT
        rated_at::DATE AS day,
        sum(rating) AS total,
        count(*) AS support
    FROM ratings
    GROUP BY day
)

SELECT
    strftime(day, '%Y-%m') AS month,
    sum(total) / sum(support) AS mean,
    sum(support)::BIGINT AS support
FROM days
WHERE day IS NOT NULL
GROUP BY month
ORDER BY month
