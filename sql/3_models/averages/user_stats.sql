-- Each user's mean rating and number of ratings. One row per user in train.
SELECT
    user_id,
    avg(rating) AS mean,
    count(*) AS support
FROM train
GROUP BY user_id
