-- Each user with the count and mean of all their ratings, held-out ones included.
-- One row per user. For exploring only: models use user_stats.
CREATE VIEW user_summary AS
SELECT
    user_id,
    count(*) AS support,
    avg(rating) AS mean
FROM ratings
GROUP BY user_id
