-- Each movie's mean rating and number of ratings. One row per movie in train.
-- @shareable
SELECT
    movie_id,
    avg(rating) AS mean,
    count(*) AS support
FROM train
GROUP BY movie_id
